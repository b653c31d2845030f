"""Word forms, sounds, abbreviations and the alphabet. The answers are model-labelled."""

import os

import pytest

from cqd.errors import InputError
from cqd_skills.dictionary.files import lines_with, package_file
from cqd_skills.dictionary.wordnet import find_folder


@pytest.fixture
def ask(bundled):
    try:
        find_folder(None)
    except InputError:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("WordNet is not installed")
    return bundled()


ANSWERS = {
    "what's the plural of leaf": "is leaves.",
    "plural of deer": "is deer.",
    "plural of fish": "is fish or fishes.",
    "plural of ox": "is oxen.",
    "plural of person": "is people.",
    "plural of mango": "mangoes",
    "plural of information": "no separate plural",
    "plural of mice": "already the plural of mouse",
    "what's the singular of leaves": "is leaf.",
    "how do you spell the plural of baby": "B, A, B, I, E, S",
    "past tense of put": "is put.",
    "past tense of pay": "is paid.",
    "past tense of can": "is could.",
    "past participle of lie": "is lain or lied.",
    "what's the past tense and past participle of swim": "is swam. The past participle of swim is swum.",
    "what's the superlative of beautiful": "is most beautiful.",
    "is quickly an adjective": "No. Quickly is an adverb.",
    "is dog a verb": "Dog is usually a noun, but it can also be a verb.",
    "what rhymes with cat": "hat, fat",
    "what rhymes with orange": "can't find a rhyme",
    "do dog and frog rhyme": "Yes",
    "does love rhyme with move": "No",
    "how many syllables in caterpillar": "4 syllables",
    "how many syllables in fire": "1 or 2 syllables",
    "what does f b i stand for": "Federal Bureau of Investigation",
    "what does laser stand for": "light amplification",
    "what does cd stand for": "CD can stand for compact disk",
    "what is lb short for": "pound",
    "what's the difference between affect and effect": "Affect, a verb,",
    "what's the difference between desert and dessert": "arid land",
    "is mice a word": "Yes",
    "is eated a word": "can't find",
    "what's a baby lion called": "a lion cub",
    "what do you call a group of geese": "a gaggle",
    "what letter comes after cue": "R comes after Q.",
    "what comes before a": "No letter",
    "how many letters are in the alphabet": "26 letters",
    "what's the last letter of the alphabet": "Z is letter number 26",
    "how many vowels are in happy": "1 vowel: A. That counts Y as a consonant.",
    "remind me what the capital of Peru is": "The capital of Peru is Lima.",
}
DECLINED = [
    "what part of speech is in",
    "what's the comparative of house",
    "what's the singular of scissors",
    "what rhymes with hello",
    "does begin rhyme with win",
    "how many syllables are in a haiku",
    "what does table stand for",
    "what's the difference between a frog and a toad",
    "what's the difference between london and paris",
    "what's the difference between today and tomorrow",
    "what's a baby cow called",
    "what comes after tea",
    "what's the thirtieth letter of the alphabet",
]


def test_answers(ask):
    answers = {question: ask(question).answer or "" for question in ANSWERS}
    assert {question: answer for question, answer in answers.items() if ANSWERS[question] not in answer} == {}


def test_declines_what_the_data_cannot_settle(ask):
    replies = {question: ask(question) for question in DECLINED}
    assert {q: each.answer for q, each in replies.items() if each.answer and each.skill == "dictionary"} == {}


@pytest.mark.parametrize(
    ("word", "coarse"), [("duck", "fuck"), ("happy", "crappy"), ("city", "shitty"), ("hex", "sex")]
)
def test_offers_no_coarse_rhyme(ask, word, coarse):
    answer = ask(f"what rhymes with {word}").answer
    assert "rhymes with" in answer
    assert f" {coarse}" not in answer


def test_follow_ups(ask):
    ask("what's the plural of goose")
    assert "G, E, E, S, E" in ask("spell that").answer
    ask("what's the plural of goose")
    assert "teeth" in ask("and tooth").answer


def test_a_search_gives_whole_lines_once(tmp_path):
    path = tmp_path / "lines"
    path.write_text("a one\nb one one\nb two")
    assert list(lines_with(path, "one")) == ["a one", "b one one"]
    assert list(lines_with(path, r"\nb ")) == ["b one one", "b two"]


def test_a_missing_package_is_named():
    with pytest.raises(InputError, match="no_such_package"):
        package_file("no_such_package", "words.csv")
