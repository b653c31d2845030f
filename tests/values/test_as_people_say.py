from datetime import date, datetime, time
from fractions import Fraction

import pytest

from cqd.answering.moments import read_moment
from cqd.values import detect, evaluate

NOW = datetime(2026, 6, 10, 9, 20)  # a Wednesday


def whole(type, text, country="US"):
    value = evaluate(type, text, NOW, country=country)
    assert (value.start, value.end) == (0, len(text))
    return value


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("one eighty", ["180", "1.8"]),
        ("one oh five", ["105", "1.05"]),
        ("one oh one point five", ["101.5"]),
        ("twelve ninety nine", ["12.99", "1299"]),
        ("sixty two fifty", ["62.5", "6250"]),
        ("nineteen ninety nine", ["1999", "19.99"]),
    ],
)
def test_a_number_in_two_halves(text, readings):
    value = whole("number", text)
    assert [value.value, *value.alternatives] == [Fraction(one) for one in readings]


@pytest.mark.parametrize(
    ("text", "country", "amount", "unit"),
    [
        ("one eighty celsius", "US", "180", "degree Celsius"),
        ("minus one twenty fahrenheit", "US", "-120", "degree Fahrenheit"),
        ("twelve fifty meters", "US", "1250", "meter"),
        ("one meter eighty", "US", "1.8", "meter"),
        ("seven pounds six", "US", "7.375", "pound"),
        ("a dollar fifty", "US", "1.5", "dollar"),
        ("three dollars oh five", "US", "3.05", "dollar"),
        ("$5 and 20 cents", "US", "5.2", "dollar"),
        ("two fifty dollars", "US", "250", "dollar"),
        ("sixty two fifty dollars", "US", "62.5", "dollar"),
        ("86 pounds", "US", "86", "pound"),
        ("86 pounds", "GB", "86", "pound sterling"),
        ("three pounds fifty", "US", "3.5", "pound sterling"),
        ("two pounds and 5p", "GB", "2.05", "pound sterling"),
        ("7 pounds 8 ounces", "GB", "7.5", "pound"),
        ("75p", "GB", "75", "penny"),
        ("2 pints", "US", "2", "pint"),
        ("2 pints", "GB", "2", "imperial pint"),
        ("2 US gallons", "GB", "2", "gallon"),
        ("4 fl oz", "AU", "4", "imperial fluid ounce"),
    ],
)
def test_quantities(text, country, amount, unit):
    value = whole("quantity", text, country)
    assert (value.value, value.unit) == (Fraction(amount), unit)


@pytest.mark.parametrize("text", ["it weighs 9 pounds", "9 pounds of plums", "9 pounds in kilos"])
def test_british_pounds_are_a_weight_when_something_is_weighed(text):
    assert [value.unit for value in detect(text, NOW, ["quantity"], country="GB")] == ["pound"]


@pytest.mark.parametrize(
    ("text", "amount"),
    [("two ten dollar bills", 10), ("ninety dollars twelve ways", 90), ("one twenty minute nap", 20)],
)
def test_a_count_beside_an_amount_stays_apart(text, amount):
    assert [value.value for value in detect(text, NOW, ["quantity"])] == [amount]


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("1615", ["16:15"]),
        ("730", ["07:30", "19:30"]),
        ("0730", ["07:30"]),
        ("1030 hours", ["10:30"]),
        ("sixteen hundred", ["16:00"]),
        ("sixteen hundred hours", ["16:00"]),
        ("sixteen thirty hours", ["16:30"]),
        ("oh seven hundred", ["07:00"]),
        ("twenty two hundred", ["22:00"]),
    ],
)
def test_times_said_as_one_number(text, readings):
    value = whole("time", text)
    assert [value.value, *value.alternatives] == [time.fromisoformat(one) for one in readings]


@pytest.mark.parametrize("text", ["1675", "2500", "730 miles", "in 2030", "100 hours"])
def test_other_numbers_are_no_times(text):
    assert evaluate("time", text, NOW) is None


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("a week on Friday", "2026-06-19"),
        ("a week Friday", "2026-06-19"),
        ("a week on Wednesday", "2026-06-17"),
        ("two weeks on Monday", "2026-06-29"),
        ("three weeks this Sunday", "2026-07-05"),
        ("a week on the 15th", "2026-06-22"),
        ("Saturday week", "2026-06-20"),
        ("Friday fortnight", "2026-06-26"),
        ("Friday month", "2026-07-12"),
        ("tomorrow week", "2026-06-18"),
        ("a fortnight tomorrow", "2026-06-25"),
        ("a month today", "2026-07-10"),
        ("a week last Monday", "2026-06-01"),
        ("a week ago Friday", "2026-05-29"),
        ("two weeks ago yesterday", "2026-05-26"),
        ("the day after a week on Friday", "2026-06-20"),
    ],
)
def test_days_counted_from_another(text, day):
    assert whole("date", text).value == date.fromisoformat(day)


def test_a_rate_is_not_counted_from_its_day():
    (value,) = detect("twice a week on Friday", NOW, ["date"])
    assert value.value == date(2026, 6, 12)


@pytest.mark.parametrize(("country", "day"), [("US", date(2027, 3, 4)), ("GB", date(2027, 4, 3))])
def test_date_order_follows_the_country(country, day):
    for text in ("3/4/2027", "3-4-27", "3/4"):
        assert whole("date", text, country).value == day
    assert whole("date", "25/12/2026", country).value == date(2026, 12, 25)
    assert read_moment("3/4/2027", NOW, country).date() == day


@pytest.mark.parametrize(
    ("type", "text"),
    [
        ("number", "five 6"),
        ("number", "five ten fifteen"),
        ("quantity", "one 80 celsius"),
        ("quantity", "ninety eight six fahrenheit"),
        ("duration", "two three days"),
        ("time", "seven 80"),
        ("date", "March 5 27"),
        ("date", "Friday the 31st of June"),
        ("date", "ten days on Friday"),
        ("date", "Friday year"),
    ],
)
def test_a_span_with_part_of_a_value_left_over_has_none(type, text):
    assert evaluate(type, text, NOW) is None


def test_setting_the_clock_drops_no_number():
    assert read_moment("sixteen hundred", NOW) == datetime(2026, 6, 10, 16)
    assert read_moment("tomorrow 1615", NOW) == datetime(2026, 6, 11, 16, 15)
    assert [read_moment(words, NOW) for words in ("March 5 27", "2027", "5")] == [None] * 3
