import pytest

AMERICAN = {
    "what's a dollar fifty times six": "$1.50 times 6 is $9.",
    "what's twelve ninety nine times three": "12.99 times 3 is 38.97.",
    "what's nineteen ninety nine times three": "19.99 times 3 is 59.97.",
    "what's 2026 minus fourteen ninety two": "2,026 minus 1,492 is 534.",
    "what's an 18% tip on sixty two fifty": "The 18% tip on 62.50 is 11.25.",
    "what's 30 percent off 59.99": "30% off 59.99 is about 41.99.",
    "what's 3.14 times 2.25": "3.14 times 2.25 is 7.065.",
    "what's two fifty times four": "250 times 4 is 1,000.",
    "twenty dollars minus three fifty": "$20 minus $3.50 is $16.50.",
    "500 dollars minus one fifty": "$500 minus 150 is $350.",
    "5 dollars minus 8 dollars fifty": "$5 minus $8.50 is -$3.50.",
    "split ninety dollars twelve ways": "$90 divided by 12 is $7.50.",
    "split 3 dollars into 4": "$3 divided by 4 is $0.75.",
    "five bucks plus 75 cents": "$5 plus $0.75 is $5.75.",
    "$20 divided by $2.50": "$20 divided by $2.50 is 8.",
    "$20 divided by 2.50": "$20 divided by 2.50 is $8.",
    "$20 times 7.50": "$20 times 7.50 is $150.",
    "10 dollars plus 5 euros": None,
    "what's one eighty celsius in fahrenheit": "180 degrees Celsius is 356 degrees Fahrenheit.",
    "what's one fifty pounds in kilos": "150 pounds is about 68 kilograms.",
    "one 80 celsius in fahrenheit": None,
    "10 ounces of milk in ml": "10 fluid ounces of milk is about 296 milliliters.",
    "what day is 3/4/2027": "March 4, 2027 is a Thursday.",
}
BRITISH = {
    "what's 86 pounds divided by 4": "£86 divided by 4 is £21.50.",
    "a pound fifty plus eighty pence": "£1.50 plus £0.80 is £2.30.",
    "75p times 6": "£0.75 times 6 is £4.50.",
    "12 pounds in kilos": "12 pounds is about 5.44 kilograms.",
    "10 ounces of milk in ml": "10 imperial fluid ounces of milk is about 284 milliliters.",
    "40 litres in imperial": "40 liters is about 8.8 imperial gallons.",
    "what day is 3/4/2027": "April 3, 2027 is a Saturday.",
}


@pytest.mark.parametrize(("country", "answers"), [("US", AMERICAN), ("GB", BRITISH)])
def test_answers(bundled, country, answers):
    ask = bundled(f'[location]\ntimezone = "UTC"\ncountry = "{country}"')
    assert {question: ask(question).answer for question in answers} == answers


def test_money_is_carried_into_the_next_sum(bundled):
    ask = bundled('[location]\ntimezone = "UTC"\ncountry = "US"')
    ask("$43 times 2")
    assert ask("divide that by four").answer == "$86 divided by 4 is $21.50."
    assert ask("plus 5 euros").answer is None
