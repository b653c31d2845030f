from datetime import UTC, date, datetime, time, timedelta
from fractions import Fraction

import pytest
from dateutil.easter import easter
from hypothesis import given, settings
from hypothesis import strategies as st

from cqd.values import TYPES, detect, evaluate
from cqd.values.numbers import read_number
from cqd.values.spoken import spoken_form
from cqd.values.tokens import Tokens
from cqd.values.words import say_date, say_number, say_ordinal, say_time
from values import score

NOW = datetime(2026, 3, 14, 15, 9)  # a Saturday
seeded = settings(derandomize=True, deadline=None, max_examples=200, database=None)


def table(text):
    return [tuple(cell.strip() for cell in row.split("|")) for row in text.strip().splitlines()]


def only(text, type):
    (value,) = detect(text, NOW)
    assert (value.type, text[value.start : value.end]) == (type, text)
    return value


@pytest.mark.parametrize(
    ("text", "expected"),
    table("""
    nine hundred and four | 904
    seven thousand, three hundred and six | 7306
    eighteen hundred | 1800
    nineteen sixty-nine | 1969
    negative eight point oh five | -8.05
    point seven five | 0.75
    four and a half billion | 4500000000
    eight million and a quarter | 8250000
    three quarters of a million | 750000
    six hundred and five eighths | 600.625
    seven twenty-fifths | 7/25
    four out of five | 4/5
    one in eight | 1/8
    4 3/8 | 35/8
    7½ | 15/2
    half a dozen | 6
    three dozen and a half | 42
    4 crore 20 lakh | 42000000
    12,34,567 | 1234567
    8.5k | 8500
    2.5e-3 | 1/400
    3 × 10^8 | 300000000
    """),
)
def test_numbers(text, expected):
    assert only(text, "number").value == Fraction(expected)


@pytest.mark.parametrize(
    ("text", "amount", "unit"),
    table("""
    5 kilos | 5 | kilogram
    -40 °F | -40 | degree Fahrenheit
    twelve degrees centigrade below zero | -12 | degree Celsius
    a mile and a half | 3/2 | mile
    two thirds of a cup | 2/3 | cup
    five foot nine | 23/4 | foot
    6'3" | 25/4 | foot
    seven pounds four ounces | 29/4 | pound
    80km/h | 80 | kilometer per hour
    sixty kilometres an hour | 60 | kilometer per hour
    100 Mb | 100 | megabit
    100 mb | 100 | megabyte
    forty years old | 40 | year
    $2.5m | 2500000 | dollar
    six euros and ten cents | 6.1 | euro
    nine canadian dollars | 9 | canadian dollar
    """),
)
def test_quantities(text, amount, unit):
    value = only(text, "quantity")
    assert (value.value, value.unit) == (Fraction(amount), unit)


@pytest.mark.parametrize(
    ("text", "type", "expected"),
    table("""
    the day before yesterday | date | 2026-03-12
    Tuesday | date | 2026-03-17
    this Tuesday | date | 2026-03-17
    last Tuesday | date | 2026-03-03
    this past Tuesday | date | 2026-03-10
    Tuesday after next | date | 2026-03-24
    the 2nd Tuesday of next month | date | 2026-04-14
    the last day of February 2028 | date | 2028-02-29
    Feb 29 | date | 2028-02-29
    Sunday the 19th | date | 2026-04-19
    the ninth of June nineteen oh five | date | 1905-06-09
    2031-08-02 | date | 2031-08-02
    25/12/2030 | date | 2030-12-25
    Good Friday 2027 | date | 2027-03-26
    last Thanksgiving | date | 2025-11-27
    ten days after Halloween | date | 2026-11-10
    a month from January 31 2027 | date | 2027-02-28
    in a fortnight | date | 2026-03-28
    a week tomorrow | date | 2026-03-22
    in 6 working days | date | 2026-03-23
    the Friday before Easter | date | 2026-04-03
    Friday after Christmas | date | 2027-01-01
    the end of next month | date | 2026-04-30
    this time yesterday | datetime | 2026-03-13T15:09:00
    2h30m | duration | 9000
    twenty-five to six | time | 05:35:00
    quarter to one pm | time | 12:45:00
    six oh five in the evening | time | 18:05:00
    12:15 a.m. | time | 00:15:00
    21:04:09 | time | 21:04:09
    4ish | time | 04:00:00
    2 hours before noon | time | 10:00:00
    last night at 11 | datetime | 2026-03-13T23:00:00
    tonight at 1 | datetime | 2026-03-15T01:00:00
    noon on the 3rd of May | datetime | 2026-05-03T12:00:00
    in three quarters of an hour | datetime | 2026-03-14T15:54:00
    2026-12-16T12:23:59 | datetime | 2026-12-16T12:23:59
    two and a half minutes | duration | 150
    two minutes thirty | duration | 150
    2 and a 1/2 minutes | duration | 150
    2 days, 3 hours and 4 minutes | duration | 183840
    one hour twenty | duration | 4800
    250 ms | duration | 0.25
    """),
)
def test_dates_times_and_durations(text, type, expected):
    assert str(only(text, type).json_value()) == expected


@pytest.mark.parametrize(
    "text",
    ["may I ask how far the sun is", "give me a bit of help", "play the mp3", "hits of the 1990s", "", " - "],
)
def test_ordinary_words_are_no_values(text):
    assert [value for value in detect(text, NOW) if value.type != "number" or value.value != 1990] == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("what is 10 minus 5", [("number", 10), ("number", 5)]),
        ("10 times minus 5", [("number", 10), ("number", -5)]),
        ("two to the 10th", [("number", 2), ("ordinal", 10)]),
        ("between one hundred and two hundred", [("number", 100), ("number", 200)]),
        ("the 21st century", [("ordinal", 21)]),
        ("May 3-9", [("date", date(2026, 5, 3)), ("number", 9)]),
        ("at 1900 hours", [("time", time(19))]),
        ("for 1900 hours", [("duration", timedelta(hours=1900))]),
        ("February 30", [("number", 30)]),
        ("get a second opinion", [("ordinal", 2)]),
    ],
)
def test_neighbours_are_kept_apart(text, expected):
    assert [(value.type, value.value) for value in detect(text, NOW)] == expected


def test_tense_chooses_between_the_readings_of_an_open_date():
    (coming,), (gone,) = detect("what day is June 5", NOW), detect("what day was June 5", NOW)
    assert (coming.value, coming.alternatives) == (date(2026, 6, 5), (date(2025, 6, 5),))
    assert gone.value == date(2025, 6, 5)


def test_easter_agrees_with_dateutil():
    for year in range(1900, 2400):
        assert only(f"Easter {year}", "date").value == easter(year)


def test_types_limit_the_providers():
    assert [v.value for v in detect("in 5 minutes", NOW, ["duration"])] == [timedelta(minutes=5)]
    assert [v.value for v in detect("in 5 minutes", NOW, ["number"])] == [5]


def test_a_zone_on_now_gives_wall_clock_time():
    assert detect("in an hour", NOW.replace(tzinfo=UTC))[0].value == datetime(2026, 3, 14, 16, 9)


@pytest.mark.parametrize(
    ("type", "text", "expected"),
    [
        ("time", "seven", time(7)),
        ("date", "the third", date(2026, 4, 3)),
        ("date", "Monday at 5 pm", date(2026, 3, 16)),
        ("datetime", "tomorrow", datetime(2026, 3, 15)),
        ("datetime", "6 pm", datetime(2026, 3, 14, 18)),
        ("quantity", "3 hours", 3),
        ("ordinal", "7", 7),
        ("number", "banana", None),
        ("date", "5 pm", None),
    ],
)
def test_evaluate_uses_the_expected_type(type, text, expected):
    value = evaluate(type, text, NOW)
    assert (value and value.value) == expected


def test_a_calculator_keeps_its_operators():
    tokens = Tokens("2 ^ 3/4 minus 1 1/2")
    assert read_number(tokens, 2, operators=False)[:2] == (3, 3)
    assert read_number(tokens, 5, operators=False) is None
    assert read_number(tokens, 6, operators=False)[:2] == (10, Fraction(3, 2))


@seeded
@given(st.integers(-(10**30), 10**30), st.integers(1, 10**9))
def test_said_numbers_read_back(number, rank):
    assert only(say_number(number), "number").value == number
    assert only(say_ordinal(rank), "ordinal").value == rank


@seeded
@given(st.datetimes(datetime(1500, 1, 1), datetime(2199, 1, 1)))
def test_said_dates_and_times_read_back(moment):
    moment = moment.replace(second=0, microsecond=0)
    assert only(f"{say_date(moment, weekday=True)} at {say_time(moment)}", "datetime").value == moment


PIECES = (
    "a the of in at on and to past from ago before after next last minus point half quarter one two twenty "
    "oh hundred million dozen third fifths 0 1 12 31 2026 9999 0.0 1e999 1e-999 99999999999999999999 th "
    "/ : - . , ' $ % ^ × 10 ½ ² ٣ pm noon tonight day days years hour s feet dollars May Friday Easter end"
)
soup = st.lists(st.tuples(st.sampled_from(PIECES.split()), st.sampled_from([" ", " ", ""])), max_size=10)


@settings(seeded, max_examples=600)
@given(
    st.text() | soup.map(lambda pairs: "".join(map("".join, pairs))), st.datetimes(), st.sampled_from(TYPES)
)
def test_any_text_gives_ordered_spans_and_no_traceback(text, now, type):
    end = 0
    for value in detect(text, now):
        assert end <= value.start < value.end <= len(text)
        assert isinstance(value.json_value(), int | float | str)
        end = value.end
    value = evaluate(type, text, now)
    assert value is None or value.type == type
    assert not set(spoken_form(text)) & set("0123456789")


@pytest.mark.parametrize(
    "piece",
    [
        "9",
        "1,000",
        "million ",
        "the day after ",
        "1 day ",
        "point one ",
        "A, ",
        "one million one thousand and ",
    ],
)
def test_long_repetitions_end(piece):
    text = piece * (20_000 // len(piece))
    assert all(value.end <= len(text) for value in detect(text, NOW))
    assert spoken_form(text)


def test_public_cases_reach_their_targets(shared):
    scores = score(shared / "data" / "nlu")
    assert scores["numbers"].percent >= 95
    assert scores["dates"].percent >= 85
