from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pytest

from cqd.speaking.pieces import plain
from cqd.values.spoken import spoken_form
from cqd.values.words import say_number, say_year

CASES = """
It is 3:09 PM. | It is three oh nine PM.
It ends at 7 a.m. | It ends at seven AM.
15:00 or 9:00 | fifteen hundred or nine o'clock
Saturday, March 14, 2026 | Saturday, March fourteenth, twenty twenty-six
born 27 October 1939 | born the twenty-seventh of October nineteen thirty-nine
Built in 1889, 1,083 ft tall. | Built in eighteen eighty-nine, one thousand eighty-three feet tall.
1500 people | one thousand five hundred people
the 1980s, 1939–1945 | the nineteen eighties, nineteen thirty-nine to nineteen forty-five
-183 °C | minus one hundred eighty-three degrees Celsius
1 kg, 5-10 km² | one kilogram, five to ten square kilometers
15% | fifteen percent
3/4 and 2½ | three quarters and two and a half
$5, $1.01, $2.5 million | five dollars, one dollar and one cent, two point five million dollars
6.02 × 10^23 | six point zero two times ten to the power of twenty-three
1e-9 J | one times ten to the power of minus nine joules
Elizabeth II in World War II | Elizabeth the second in World War two
May I ask Malcolm X? | May I ask Malcolm X?
It is spelled C, A, T. | It is spelled C, A, T.
C-A-T | C, A, T
UTC+5:30 | UTC plus five thirty
H2O, the 21st | H two O, the twenty-first
Call 555-0142. | Call five five five, zero one four two.
"""


@pytest.mark.parametrize(("written", "spoken"), [row.split(" | ") for row in CASES.strip().splitlines()])
def test_spoken_form(written, spoken):
    assert spoken_form(written) == spoken
    assert spoken_form(spoken) == spoken


NOTES = Path(__file__).with_name("spoken_notes.txt").read_text(encoding="utf-8").split("\n\n")[1:]
ELEMENTS = Path(__file__).parents[2] / "skills/cqd_skills/facts/tables/elements.txt"


@pytest.mark.parametrize(("line", "spoken"), [pair.splitlines() for pair in NOTES])
def test_what_notes_hold(line, spoken):
    country, _, written = line.rpartition("|")
    assert spoken_form(written, country=country or "US") == spoken


def test_every_element_is_spelled_when_given_as_a_symbol():
    lines = ELEMENTS.read_text(encoding="utf-8").splitlines()
    rows = [line.split(" | ") for line in lines if " | element | " in line]
    assert len(rows) == 118
    for names, _, symbol, *_ in rows:
        name, letters = names.partition(";")[0], " ".join(symbol.upper())
        for frame in ("The symbol of {0} is {1}.", "{0} has the symbol {1} and is rare.", "{1} is {0}."):
            said = spoken_form(frame.format(name, symbol))
            assert said.replace(",", "") == frame.format(name, letters)


def test_the_voice_has_nothing_left_to_blank():
    said = spoken_form("<speak>Give\x01 [[one]] if >39\tor <35</speak>")
    assert plain(said) == said
    assert "greater than thirty-nine or less than thirty-five" in said


@pytest.mark.parametrize(
    ("number", "said"),
    [
        (-0.05, "minus zero point zero five"),
        (Decimal("2.50"), "two point five"),
        (Fraction(11, 4), "two and three quarters"),
        (Fraction(5, 113), "five over one hundred thirteen"),
        (float("inf"), "infinity"),
    ],
)
def test_say_number(number, said):
    assert say_number(number) == said


def test_say_year():
    said = [say_year(year) for year in (476, 1900, 1905, 2006)]
    assert said == ["four hundred seventy-six", "nineteen hundred", "nineteen oh five", "two thousand six"]


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("March 14, 2026", "March fourteenth, twenty twenty-six"),
        ("-183 °C", "minus one hundred eighty-three degrees Celsius"),
        ("$1.50", "one dollar and fifty cents"),
        ("6.02 × 10^23", "six point zero two times ten to the power of twenty-three"),
        ("the Roman numeral XIV; binary 1101", "the Roman numeral X I V; binary one one zero one"),
        ("Elizabeth II", "Elizabeth the second"),
        ("The symbol of iron is Fe.", "The symbol of iron is F E."),
        ("Dr. Lee, 1600 Elm St.", "Doctor Lee, sixteen hundred Elm Street."),
        (">39 or <35", "greater than thirty-nine or less than thirty-five"),
        ("password: Maple7!", "password: Maple with a capital M, seven, exclamation mark"),
        ("(312) 555-0142", "three one two, five five five, zero one four two"),
        ("NW1 6XE", "N W one, six X E"),
        ("due 1/2/2023", "due January second, twenty twenty-three"),
        ("due 3/4, add 3/4 cup", "due March fourth, add three quarters cup"),
        ("c. 1200", "circa twelve hundred"),
        ("£12.50/hr", "twelve pounds and fifty pence per hour"),
        ("jo@example.org", "jo at example dot org"),
    ],
)
def test_one_of_each_kind(written, spoken):
    assert spoken_form(written) == spoken
