import pytest

ANSWERS = {
    "how many pints to a bushel": "1 bushel is 64 dry pints.",
    "how far is a 10k": "10 kilometers is about 6.21 miles.",
    "we hiked 12 km, how many miles is that": "12 kilometers is about 7.46 miles.",
    "How many yards are there in three miles?": "3 miles is 5,280 yards.",
    "convert 26 kilometres to miles": "26 kilometers is about 16.2 miles.",
    "seven stone is how many pounds": "7 stone is 98 pounds.",
    "12 stone 4 in kilos": "12 stone 4 pounds is about 78 kilograms.",
    "five foot ten in metres": "5 feet 10 inches is 1.778 meters.",
    "183 cm in feet and inches": "183 centimeters is about 6 feet.",
    "how many teaspons in two thirds of a cup": "2/3 cup is 32 teaspoons.",
    "ounces in a quart": "1 quart is 32 fluid ounces.",
    "how many ounces in a cup of flour": "1 cup of flour is about 4.41 ounces.",
    "how many grams is a stick of butter": "1 stick of butter is about 113 grams.",
    "how much does a gallon of water weigh": "1 gallon of water is about 8.35 pounds.",
    "what's 400 degrees in celsius": "400 degrees Fahrenheit is about 204.4 degrees Celsius.",
    "minus 40 c to f": "-40 degrees Celsius is -40 degrees Fahrenheit.",
    "how do i turn celsius into fahrenheit": "To turn Celsius into Fahrenheit, multiply by 1.8 and add 32.",
    "30 knots in km/h": "30 knots is 55.56 kilometers per hour.",
    "how many seconds in 2 hours and 30 minutes": "2.5 hours is 9,000 seconds.",
    "how many weeks in a decade": "1 decade is about 521 weeks.",
    "2 hectares in acres": "2 hectares is about 4.94 acres.",
    "150 horsepower in kilowatts": "150 horsepower is about 112 kilowatts.",
    "how many mb's in 2 gb": "2 gigabytes is 2,000 megabytes. Counted in binary steps, it is 2,048.",
    "10k in miles": "10 kilometers is about 6.21 miles.",
    "how long is a furlong": "1 furlong is 220 yards.",
    "which is longer, a yard or a meter": "1 meter is more than 1 yard.",
    "how many tablespoons in a quarter cup": "1/4 cup is 4 tablespoons.",
    "a pound and a half in grams": "1.5 pounds is about 680 grams.",
    "sixty miles an hour in kilometers": "60 miles per hour is about 96.6 kilometers per hour.",
    "what's 350 in Celsius": "350 degrees Fahrenheit is about 176.7 degrees Celsius.",
    "what's 25 c": "25 degrees Celsius is 77 degrees Fahrenheit.",
    "gas mark 7 in fahrenheit": "Gas mark 7 is about 425 degrees Fahrenheit.",
    "how many cups in a 5 pound bag of flour": "5 pounds of flour is about 18.1 cups.",
    "how many tablesp in a cup": "1 cup is 16 tablespoons.",
    "2 pounds in metric": "2 pounds is about 0.907 kilograms.",
    "how long is 90 minutes": "90 minutes is 1 hour 30 minutes.",
    "how long is 30 days": "30 days is 4 weeks 2 days.",
    "how long is a day": "1 day is 24 hours.",
    "what gas mark is 200 degrees": "200 degrees Celsius is about gas mark 6.",
    "what's 350 fahrenheit in gas mark": "350 degrees Fahrenheit is about gas mark 4.",
    "are there 12 ounces in a pound": "1 pound is 16 ounces.",
    "what fraction of a gallon is a quart": "1 quart is 0.25 gallons.",
    "8 ounces of chicken breast in grams": "8 ounces of chicken breast is about 227 grams.",
    "which is more, a cup or 10 ounces": "10 fluid ounces is more than 1 cup.",
    "what's the celsius for 50 fahrenheit": "50 degrees Fahrenheit is 10 degrees Celsius.",
    "I weigh 11 stone, what's that in kilos": "11 stone is about 69.9 kilograms.",
}
NOT_CONVERSIONS = [
    "and in inches",  # First, so that it has no question to go on from.
    "what is 401k",
    "how much is 20k",
    "how many inches in 3 liters",
    "convert 20 pounds to dollars",
    "how many calories in a cup",
    "how many grams of protein in an ounce",
    "how many grams of sugar in a cup of milk",
    "how many ounces in a cup of gravel",
    "how many days in this month",
    "what day is it in 3 weeks",
    "how many hours should i sleep in a day",
    "how many work days in a year",
    "how many hours in a day on mars",
    "how big is a table",
    "how many cups in a stick of celery",
    "gas mark 12 in celsius",
    "what gas mark is 200 fahrenheit",
    "which is hotter, 30 degrees or 20 celsius",
    "2 kilos in metric",
    "minus 500 celsius in fahrenheit",
]


def test_answers(bundled):
    ask = bundled()
    assert {question: ask(question).answer for question in ANSWERS} == ANSWERS


def test_declines_what_is_not_wholly_a_conversion(bundled):
    ask = bundled()
    assert [question for question in NOT_CONVERSIONS if ask(question).skill == "units"] == []


def test_follow_ups(bundled):
    ask = bundled()
    assert ask("2 yards in feet").mouth == "6ft"
    assert ask("and in inches").answer == "2 yards is 72 inches."
    assert ask("what about 5 feet").answer == "5 feet is 60 inches."
    assert ask("and 7").answer == "7 feet is 84 inches."
    assert ask("and in gallons").answer is None


@pytest.mark.parametrize(
    ("questions", "answer"),
    [
        (["how many cups in a quart", "and in a gallon", "and three"], "3 gallons is 48 cups."),
        (["how many cups in a quart", "and in liters", "no, in pints"], "1 quart is 2 pints."),
        (["how many cups in a quart", "what's that in tablespoons"], "1 quart is 64 tablespoons."),
        (["what's 2 gallons in cups", "what about pints"], "2 gallons is 16 pints."),
        (["how many grams is a cup of flour", "and sugar"], "1 cup of sugar is about 200 grams."),
        (["how many cups in a quart", "and how many tablespoons"], "1 quart is 64 tablespoons."),
        (["fifteen yards in feet", "fifty, not fifteen"], "50 yards is 150 feet."),
        (["what's 212 in celsius", "and in kelvin"], "212 degrees Fahrenheit is 373.15 kelvins."),
        (["3 yards in feet", "the other way round"], "3 feet is 1 yard."),
    ],
)
def test_goes_on_from_a_conversion(bundled, questions, answer):
    ask = bundled()
    assert [ask(question).answer for question in questions][-1] == answer


MEASURING_SKILL = """
from datetime import timedelta
from fractions import Fraction
from cqd.skill import CommonQuerySkill, CQSMatchLevel
from cqd.values import Amount

VALUES = {"frobnicate the mast": Amount(Fraction(12), "meter"), "frobnicate the voyage": timedelta(weeks=3)}

class Measuring(CommonQuerySkill):
    def CQS_match_query_phrase(self, phrase):
        if phrase in VALUES:
            return phrase, CQSMatchLevel.EXACT, "Done.", {"value": VALUES[phrase]}

def create_skill():
    return Measuring()
"""


def test_converts_any_skills_value(bundled, user_skills):
    (user_skills / "measuring").mkdir(parents=True)
    (user_skills / "measuring" / "__init__.py").write_text(MEASURING_SKILL)
    ask = bundled()
    ask("frobnicate the mast")
    assert ask("what's that in feet").answer == "12 meters is about 39.4 feet."
    ask("frobnicate the mast")
    assert ask("no, in yards").answer == "12 meters is about 13.1 yards."
    ask("frobnicate the voyage")
    assert ask("how many days is that").answer == "That is 21 days."


def test_converts_the_measurement_in_another_skills_answer(bundled, tmp_path):
    (tmp_path / "notes.txt").write_text("How wide is the alcove?\n36 inches.\n")
    ask = bundled('[knowledge]\nnotes = "notes.txt"')
    ask("how wide is the alcove")
    assert ask("what's that in centimeters").answer == "36 inches is about 91.4 centimeters."


def test_pints_follow_the_country(bundled):
    ask = bundled('[location]\ntimezone = "Europe/London"\ncountry = "GB"')
    assert ask("how many ml in a pint").answer == "1 imperial pint is about 568 milliliters."
    assert ask("how many ml in a us pint").answer == "1 US pint is about 473 milliliters."
