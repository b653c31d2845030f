from fractions import Fraction

import pytest

from cqd.values import Amount, Dictionary
from cqd_skills._shared.figures import figure, for_mouth, measure, value_of
from cqd_skills._shared.names import resolve, spellings


def test_wordings(bundled):
    ask = bundled()
    for question, expected in {
        "Could you tell me what the capital of Côte d'Ivoire is, please?": "Yamoussoukro",
        "whats perus capital city": "Lima",
        "what is the height of the Statue of Liberty": "The Statue of Liberty is about",
        "any clue how old Eric Idle might be": "82 years old",
        "i can't remember what the populaton of Chad is": "The population of Chad",
        "what is the curency of Chad": "franc",
        "which town serves as the capital of the Gambia": "Banjul",
        "Graham Chapman died in what year": "1989",
        "the Shard is how tall": "The Shard is about",
        "which river in Asia is the longest": "Yangtze",
        "what is the largest country by population": "India",
        "how far is it from lima to oslo": "Oslo, Norway is about",
        "what is the distance between trinidad and tobago and peru": "Trinidad and Tobago is about",
        "is Sydney the capital of Australia": "Canberra",
    }.items():
        assert expected in (ask(question).answer or ""), question


def test_a_word_that_changes_the_meaning_is_never_dropped(bundled):
    ask = bundled()
    for question in (
        "what was the population of Peru in 1950",
        "what is not the capital of Peru",
        "which city was the former capital of Peru",
        "how many people died in Peru",
        "what will the population of Peru be",
        "where is the singer Georgia",
    ):
        assert ask(question).answer is None, question


@pytest.mark.parametrize(
    ("first", "then", "expected"),
    [
        ("what is the capital of Peru", "and of Spain", "Madrid"),
        ("what is the capital of Peru", "what about the currency", "The currency of Peru"),
        ("what is the capital of Peru", "how many people live there", "The population of Peru"),
        ("what is the capital of Peru", "how big is that country", "Peru covers"),
        ("where is Portland", "the one in Maine", "Portland is a city in Maine"),
        ("how tall is the Eiffel Tower", "what is that in inches", "1,083 feet is about 12,996 inches"),
        ("when was Eric Idle born", "how old is he", "Eric Idle is 82"),
    ],
)
def test_follow_ups_need_an_antecedent(bundled, first, then, expected):
    ask = bundled()
    assert ask(then).answer is None
    ask(first)
    assert expected in ask(then).answer


def test_what_that_stands_for():
    assert value_of("about 1,083 feet") == Amount(Fraction(1083), "foot")
    assert value_of("5.5 million") == 5_500_000
    assert value_of("Nairobi") == "Nairobi"


def test_names():
    names = Dictionary({"John Cleese": (), "Mars": ()})
    assert resolve(names, "jon cleese") == "John Cleese"
    assert resolve(names, "jane cleese") is None
    assert resolve(names, "marz") is None
    assert "henry viii" in spellings("henry the eighth")
    assert "apollo 11" in spellings("apollo eleven")


def test_figures():
    assert [figure(n) for n in (0, 1234, 999_999, 2.5e9)] == ["0", "1,230", "1 million", "2.5 billion"]
    assert figure(5.97e24) == "5.97 times 10 to the power of 24"
    assert for_mouth(measure(330, "meter", None, metric=False)) == "1083 ft"
