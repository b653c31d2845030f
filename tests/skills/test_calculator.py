import random
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cqd.answering.sources import open_validated
from cqd.parser.examples import Example
from cqd.paths import Paths
from cqd.values.words import say_number
from cqd_skills._shared.rounding import figure

ANSWERS = {
    "what is 2 plus 2": "2 plus 2 is 4.",
    "what number times 7 equals 63": "63 divided by 7 is 9.",
    "30 divided by what is 5": "30 divided by 5 is 6.",
    "12 minus what is 5": "12 minus 5 is 7.",
    "decrease 60 by 10 percent": "60 minus 10% is 54.",
    "take 4 away from 11": "11 minus 4 is 7.",
    "What's 7 plus 6 times 3?": "7 plus 6 times 3 is 25.",
    "(7+6)*3": "13 times 3 is 39.",
    "2^3^2": "2 to the power of 3 to the power of 2 is 512.",
    "-4^2": "The negative of 4 to the power of 2 is -16.",
    "negative four squared": "-4 squared is 16.",
    "could you work out ninety devided by eight please": "90 divided by 8 is 11.25.",
    "0.1 + 0.2": "0.1 plus 0.2 is 0.3.",
    "3/4 divided by 1/8": "3/4 divided by 1/8 is 6.",
    "one third plus one quarter": "1/3 plus 1/4 is 7/12, or about 0.5833.",
    "add 1/2 and 1/4": "1/2 plus 1/4 is 3/4, or 0.75.",
    "the average of ten twenty thirty": "The average of 10, 20 and 30 is 20.",
    "add five ten and fifteen": "The sum of 5, 10 and 15 is 30.",
    "add two fifty and seventy": "250 plus 70 is 320.",
    "what are seven eights": "7 times 8 is 56.",
    "half of three quarters": "Half of 3/4 is 3/8, or 0.375.",
    "i got 18 out of 20, what percent is that": "18 out of 20 is 90%.",
    "is eight times seven fifty six": "Yes, 8 times 7 is 56.",
    "5 - pi": "5 minus pi is about 1.858.",
    "half of 75": "Half of 75 is 37.5.",
    "two to the sixty fourth power": "2 to the power of 64 is 18,446,744,073,709,551,616.",
    "2 to the power of 200": "2 to the power of 200 is about 1.607 × 10^60.",
    "the square root of 49 plus 15": "The square root of 49 plus 15 is 22.",
    "cube root of -64": "The cube root of -64 is -4.",
    "root of 3": "The square root of 3 is about 1.732.",
    "60 plus 5 percent": "60 plus 5% is 63.",
    "35% off $80": "35% off $80 is $52.",
    "what percentage of 64 is 16": "16 out of 64 is 25%.",
    "an 18 percent tip on 42 dollars": "The 18% tip on $42 is $7.56.",
    "take 8 from 3": "3 minus 8 is -5.",
    "take six, add four and then double it": "Twice 10 is 20.",
    "the average of 2, 3 and 10": "The average of 2, 3 and 10 is 5.",
    "twenty thirty minus nineteen ninety": "2,030 minus 1,990 is 40.",
    "i had 9 plums and ate 2, how many plums are left": "9 minus 2 is 7.",
    "what is 4 less than 9": "4 less than 9 is 5.",
    "is 4 less than 9": "Yes, 4 is smaller than 9.",
    "is 221 prime": "No, 221 is 13 times 17.",
    "does 6 times 7 equal 42": "Yes, 6 times 7 is 42.",
    "round 2.675 to 2 places": "2.675, rounded, is 2.68.",
    "0.375 as a fraction": "0.375 is 3/8.",
    "log base 2 of 4096": "The base 2 logarithm of 4,096 is 12.",
    "cosine of 120 degrees": "The cosine of 120 degrees is -0.5.",
    "8 divided by 0": "Dividing by zero has no answer.",
    "square root of minus 9": "That root of a negative number is not a real number.",
    "9^9^9^9": "That has too many digits for me to work out.",
    "a billion factorial": "That has too many digits for me to work out.",
}
NOT_SUMS = [
    "what is twelve times one two",
    "what is 42",
    "what is 9/11",
    "what is 555-867-5309",
    "what is 3x - 1",
    "what is my balance minus 20",
    "add 3 lemons to the list",
    "what is 5 miles plus 2",
    "what is 2 plus 2 in base 3",
    "i had 9 plums and ate 2 pears, how many plums are left",
    "what is a quarter to six",
    "what is 10 to 3",
    "what is 20 3 plus 4",
    "times two",
]


@pytest.fixture
def value_of(bundled):
    """The exact value that the calculator gives for a text, or None."""
    ask = bundled()

    def run(text):
        (own,) = [each for each in ask(text).candidates if each.skill == "calculator"] or [None]
        assert own is None or own.error is None, text
        return own and own.bid and own.bid.data.value

    return run


def test_answers(bundled):
    ask = bundled()
    assert {question: ask(question).answer for question in ANSWERS} == ANSWERS


def test_declines_what_is_not_wholly_a_sum(bundled):
    ask = bundled()
    assert [question for question in NOT_SUMS if ask(question).skill == "calculator"] == []


def test_follow_ups_use_the_exact_result(bundled):
    ask = bundled()
    assert ask("10 divided by 3").mouth == "3.333"
    assert ask("times three").mouth == "10"
    assert ask("and add five").mouth == "15"
    assert ask("what's the square of that").mouth == "225"
    ask("2 feet in inches")
    assert ask("divide that by 8").mouth == "3"


@pytest.mark.parametrize(
    ("first", "second", "answer"),
    [
        ("what's 15 percent of 80", "what about 20 percent", "20% of 80 is 16."),
        ("what's 6 times 7", "no, minus 7", "6 minus 7 is -1."),
        ("what's 6 times 7", "no, I said 8", "6 times 8 is 48."),
        ("the square root of 64", "what about the cube root", "The cube root of 64 is 4."),
        ("5 squared", "what about cubed", "5 cubed is 125."),
        ("what's 7 times 8", "what about times 9", "7 times 9 is 63."),
        ("what's 7 times 8", "what about plus 3", "7 plus 3 is 10."),
        ("what's 15 times 3", "no, fifty", "50 times 3 is 150."),
        ("what's 50 minus 1", "and the square root", "The square root of 49 is 7."),
    ],
)
def test_one_part_of_a_sum_can_be_changed(bundled, first, second, answer):
    ask = bundled()
    ask(first)
    assert ask(second).answer == answer


def test_precedence_agrees_with_plain_arithmetic(value_of):
    rng = random.Random(1)
    for _ in range(200):
        a, b, c, d = (rng.randint(1, 99_999) for _ in range(4))
        for write in (str, say_number):
            text = f"{write(a)} minus {write(b)} divided by {write(c)} times {write(d)} plus {write(a)}"
            assert value_of(text) == a - Fraction(b, c) * d + a, text


PIECES = """0 1 2 9 -1 0.5 1e99 1e-99 1/3 pi third ( ) ^ / ! % plus minus times of to the by and root log
    base sine tangent radians squared factorial percent round places nearest prime divide gcd that then ,
    as fraction"""


def test_any_jumble_is_bounded(value_of):
    @given(st.lists(st.sampled_from(PIECES.split()), max_size=12))
    def check(pieces):
        assert abs(value_of(" ".join(pieces)) or 0) < 10**1001

    check()


@pytest.mark.parametrize("wording", ["1/{}", "1 over {}", "- 1/{}"])
def test_a_long_sum_is_answered_whole_or_not_at_all(value_of, wording):
    sign = -1 if wording.startswith("-") else 1
    for count in (8, 15, 40):
        below = range(2, 2 + count)
        value = value_of(" plus ".join(map(wording.format, below)))
        # Forty fractions are more words than a question may have.
        assert value == (sign * sum(Fraction(1, each) for each in below) if count < 40 else None)


@pytest.mark.parametrize("text", ["(" * 150 + "1", "minus " * 150 + "1", "2^" * 90 + "2", "2^" * 35 + "2"])
def test_deep_nesting_is_declined(value_of, text):
    assert value_of(text) is None


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (Fraction(1889), ("1,889", True)),
        (Fraction(2, 3), ("0.667", False)),
        (Fraction(100_000, 3), ("33,333", False)),
        (Fraction(-1, 8), ("-0.125", True)),
        (Fraction(1, 10**9), ("1 × 10^-9", True)),
        (Fraction(10**40 - 1), ("1 × 10^40", False)),
    ],
)
def test_figures(value, expected):
    assert figure(value, digits=3) == expected


def test_a_validated_sentence_explains_its_own_words(bundled):
    ask = bundled()
    assert ask("crunch 6 times 7").answer is None
    open_validated(Paths.find()).add(Example("crunch 6 times 7", "calculator.sum", ()))
    assert ask("crunch 6 times 7").mouth == "42"
