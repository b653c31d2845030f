import pytest
from hypothesis import given
from hypothesis import strategies as st

from cqd.skill import Entity, Exchange, Reading
from cqd.values import Dictionary
from cqd_skills._shared.subject_names import resolve, spellings
from cqd_skills._shared.subject_questions import ends, read_questions
from cqd_skills._shared.subject_wording import figure, for_mouth, measure


def readings(text, previous=None, parse=None):
    return [(q.attribute, q.subject) for q in read_questions(text, parse or Reading.empty(text), previous)]


@pytest.mark.parametrize(
    ("text", "attribute", "subject"),
    [
        ("Could you tell me what the capital of Côte d'Ivoire is, please?", "capital", "cote d ivoire"),
        ("whats perus capital city", "capital", "peru"),
        ("do you know where Ada Lovelace was born", "birth place", "ada lovelace"),
        ("what is the date of birth of Joan of Arc", "birth date", "joan of arc"),
        ("what is the height of the Statue of Liberty", "height", "the statue of liberty"),
        ("who is Marie Curie's husband", "spouse", "marie curie"),
        ("who directed Apocalypse Now", "director", "apocalypse now"),
        ("how many teams are in the league", "number of teams", "the league"),
        ("when was the treaty ratified", "when ratified", "the treaty"),
        ("any clue how old Ada Lovelace might be", "age", "ada lovelace"),
        ("i can't remember what the populaton of Chad is", "population", "chad"),
        ("what is the curency of Chad", "currency", "chad"),
        ("which town serves as the capital of the Gambia", "capital", "the gambia"),
        ("Ada Lovelace died in what year", "death date", "ada lovelace"),
        ("the Shard is how tall", "height", "the shard"),
        ("which river in Asia is the longest", "longest river", "asia"),
        ("what is the largest country by population", "most populous country", "the world"),
    ],
)
def test_readings(text, attribute, subject):
    assert (attribute, subject) in readings(text)


def test_a_word_that_changes_the_meaning_is_never_dropped():
    for text in (
        "what was the population of Peru in 1950",
        "what is not the capital of Peru",
        "which city was the former capital of Peru",
        "how many people died in Peru",
        "what will the population of Peru be",
    ):
        assert not {("population", "peru"), ("capital", "peru")} & set(readings(text))


def test_follow_ups_need_an_antecedent():
    previous = Exchange("", "", "places", {"subject": "Peru", "attribute": "capital"})
    for text, reading in {
        "and of Spain": ("capital", "spain"),
        "what about the currency": ("currency", "peru"),
        "how many people live there": ("population", "peru"),
    }.items():
        assert reading in readings(text, previous)
        assert reading not in readings(text)


def test_the_parser_reads_what_no_frame_lists_if_only_small_talk_is_left_over():
    text = "cher and her vintage thanks"

    def parse(*unexplained):
        subject = Entity(0, 4, "subject", "cher")
        return Reading(text, "subject.age", 0.9, entities=(subject,), unexplained=unexplained)

    assert ("age", "cher") in readings(text, parse=parse("thanks"))
    assert ("age", "cher") not in readings(text, parse=parse("vintage", "thanks"))


def test_a_validated_reading_comes_first():
    text = "what is the vintage of cher"
    parse = Reading(text, "subject.age", 1.0, entities=(Entity(23, 27, "subject", "cher"),), validated=True)
    assert readings(text, parse=parse)[0] == ("age", "cher")


@given(st.lists(st.sampled_from(["what", "is", "the", "of", "'s", "in", "how", "and", "it", "(", "é", "\0"])))
def test_any_words_can_be_read(words):
    previous = Exchange("", "", "other", ["not", "a", "dict"])
    assert all(attribute and subject for attribute, subject in readings(" ".join(words), previous))


def test_ends_of_a_distance():
    assert ("oslo", "lima") in ends("from lima to oslo")
    assert ("trinidad and tobago", "peru") in ends("between trinidad and tobago and peru")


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
