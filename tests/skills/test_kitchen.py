from fractions import Fraction

import pytest

from cqd.values import Measure, all_units, convert, measure_named
from cqd_skills.units.spoons import in_owned_measures

ANSWERS = {
    "half of a third of a cup": (
        "Half of a third of a cup is a sixth of a cup, which is 2 tablespoons plus 2 teaspoons."
    ),
    "what's half of a cup": "Half of 1 cup is 8 tablespoons.",
    "how much is half a cup": "1/2 cup is about 118 milliliters.",
    "double 3/4 cup of milk": "Twice three quarters of a cup of milk is 1 1/2 cups.",
    "2 cups of flour doubled in tablespoons": "Twice 2 cups of flour is 64 tablespoons.",
    "half of 2 cups of sugar in grams": "Half of 2 cups of sugar is about 200 grams.",
    "half of 3 eggs": "Half of 3 eggs is 1 1/2 eggs.",
    "one cup minus two tablespoons": (
        "1 cup minus 2 tablespoons is seven eighths of a cup, which is 14 tablespoons."
    ),
    "500 grams plus 1.2 kilos": "500 grams plus 1.2 kilograms is 1,700 grams, which is 1.7 kilograms.",
    "scale 300 grams from 4 to 6 people": "For 6 instead of 4, 300 grams is 450 grams.",
    "how many quarter cups in a cup": "A quarter of a cup goes into 1 cup 4 times.",
    "how many 8 ounce cups in a gallon": "8 fluid ounces goes into 1 gallon 16 times.",
    "gas mark 4 in a fan oven": "Gas mark 4 is about 160 degrees Celsius in a fan oven.",
    "what gas mark is 180 fan": "180 degrees Celsius in a fan oven is about gas mark 6.",
    "350 in a fan oven in celsius": "350 degrees Fahrenheit is about 160 degrees Celsius in a fan oven.",
}
DECLINED = [
    "2 cups plus 100 grams",
    "1 cup minus 2 cups",
    "divide 2 cups by 0",
    "double 20 celsius",
    "half of 2 cups of gravel in grams",
    "what's 900 in a fan oven",
]


def test_answers(bundled):
    ask = bundled()
    assert {question: ask(question).answer for question in ANSWERS} == ANSWERS


def test_declines(bundled):
    ask = bundled()
    assert [question for question in DECLINED if ask(question).skill == "units"] == []


def test_pounds_alone_are_money_in_britain(bundled):
    ask = bundled('[location]\ntimezone = "Europe/London"\ncountry = "GB"')
    assert ask("half of 3 pounds").answer == "Half of £3 is £1.50."
    assert ask("half of 3 pounds of apples").skill == "units"


@pytest.mark.parametrize("denominator", [6, 8, 12, 16, 48])
def test_cups_and_spoons_add_up_to_the_measure(denominator):
    cup = all_units()["cup"]
    for numerator in range(1, 2 * denominator):
        cups = Fraction(numerator, denominator)
        parts = map(measure_named, in_owned_measures(Measure(cups, cup)).text.split(" plus "))
        assert sum(convert(part.value, part.unit, cup) for part in parts) == cups
