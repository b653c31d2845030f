import pytest

from cqd.conversation.utterance import Transcript
from cqd.hearing.engines.base import EngineError, Guess
from cqd.hearing.expectations import Sense
from cqd.hearing.opinions import LIKELY, Heard, worth_asking
from hearing.kit import TIME, ListedHints, texts, utterance

SUM = "what is twelve times 7"


def heard(first, second, calls=None):
    def decode(pcm, guesses):
        if calls is not None:
            calls.append((pcm, guesses))
        return [second]

    return utterance(b"sound", [first], second_opinion=decode if second else None)


def test_the_second_opinion_is_decoded_only_when_the_first_finds_no_answer():
    calls, first = [], Guess(TIME, 0.8, primed=True)
    transcripts = heard(first, Guess("what tide is it", 0.8), calls).transcripts()
    assert (next(transcripts), calls) == (Transcript(TIME), [])
    assert (list(transcripts), calls) == ([Transcript("what tide is it")], [(b"sound", [first])])


@pytest.mark.parametrize(
    ("first", "second", "asked"),
    [
        (Guess(TIME, 0.25, True), Guess("where do the pigeons sleep", 0.8), ["where do the pigeons sleep"]),
        (Guess(TIME, 0.2, True), Guess("what dime is it", 0.5), [TIME, "what dime is it"]),
        (Guess(f"{TIME} in [unk]", 1, True), Guess(f"{TIME} in oslo", 0.7), [f"{TIME} in oslo"]),
        (Guess(f"{TIME} [unk]", 1, True), None, []),
        (Guess(TIME, 0.8, True), Guess(TIME, 0.9), [TIME]),
        (Guess("buy milk", 0.97), Guess("never decoded", 0.9), ["buy milk"]),
        (Guess("buy milk", 1, True), Guess("dye silk", 0.7), ["buy milk", "dye silk"]),
        (Guess(TIME, 0.25, True), Guess("and the dog", 0.2), [TIME]),
        (Guess(TIME, 0.2), Guess("what dime is it", 0.5, weighed=True), ["what dime is it"]),
        (Guess(TIME, 0.05, True), None, []),
        (Guess("if", 0.05, True), Guess("the dog", 0.1), []),
        (Guess(f"hey mycroft um {TIME}", 0.5, True), None, [TIME]),
    ],
    ids=[
        "forced",
        "confirmed",
        "unknown",
        "unknown-alone",
        "same",
        "certain",
        "certain-but-primed",
        "likely",
        "weighed",
        "doubtful-alone",
        "noise",
        "wake-word",
    ],
)
def test_what_is_asked(first, second, asked):
    assert texts(heard(first, second)) == asked


def test_doubtful_speech_is_called_unclear_and_a_doubtful_word_is_noise():
    assert list(heard(Guess(TIME, 0.05), None).transcripts()) == [Transcript(TIME, unclear=True)]
    assert list(heard(Guess("the dog", 0.05), None).transcripts()) == []


def test_a_failed_second_opinion_leaves_the_first():
    def fail(pcm, guesses):
        raise EngineError("no memory")

    assert texts(utterance(b"", [Guess(TIME, 0.2, True)], second_opinion=fail)) == [TIME]


def test_a_doubtful_question_is_dropped_when_the_second_opinion_hears_no_words():
    assert list(utterance(b"", [Guess(TIME, 0.2, True)], second_opinion=lambda *_: []).transcripts()) == []


def chosen(chances, asked=()):
    return worth_asking([Guess(*pair) for pair in chances.items()], ListedHints().sense, LIKELY, asked)


def test_the_parser_chooses_only_among_close_alternatives():
    assert chosen({"what dime is it": 0.7, TIME: 0.3}) == [TIME, "what dime is it"]
    assert chosen({"what dime is it": 0.99, TIME: 0.01}) == ["what dime is it"]


def test_readings_that_mean_the_same_support_each_other_and_others_do_not():
    assert chosen({SUM: 0.05, "what's twelve times 7": 0.04})[0] == SUM
    assert chosen({SUM: 0.05, TIME: 0.04}) == []


def test_readings_that_no_grammar_knows_support_each_other_by_their_sound():
    assert chosen({"feed the penguin": 0.25, "feed the penguins": 0.2})[0] == "feed the penguin"
    assert chosen({"feed the penguin": 0.25, "see it again": 0.2}) == []


def test_a_known_question_needs_more_belief_from_an_engine_that_mishears_often():
    def first(one, other, wary):
        guesses = [Guess(one, 0.55), Guess(other, 0.45)]
        return worth_asking(guesses, ListedHints().sense, LIKELY, wary=wary)[:1]

    assert (first(SUM, TIME, False), first(SUM, TIME, True)) == ([SUM], [])
    assert first("blue", "green", True) == ["blue"]


def test_a_reading_that_found_no_answer_makes_way_for_a_near_rival_only():
    assert chosen({"the dog": 0.7, "the log": 0.3}, asked=["the dog"]) == ["the log"]
    assert chosen({"the dog": 0.95, "the log": 0.05}, asked=["the dog"]) == []


def test_a_transcript_has_those_nearly_as_likely_as_its_rivals():
    guesses = [Guess("spell cat", 0.6), Guess("spell cot", 0.3), Guess("spell kit", 0.1)]
    assert next(utterance(b"", guesses).transcripts()).rivals == ("spell cot",)


@pytest.mark.parametrize(("primed", "asked"), [(True, "capital of chad"), (False, "capital of chile")])
def test_a_primed_reading_of_a_name_waits_for_the_second_opinion(primed, asked):
    def understand(text):
        return Sense(1.0, text, has_slots=True)

    first, second = [Guess("capital of chile", 0.8, primed)], [Guess("capital of chad", 0.9, weighed=True)]
    assert texts(Heard(b"", first, understand, lambda *_: second))[0] == asked


@pytest.mark.parametrize(("acts", "firm"), [(True, False), (False, True)])
def test_an_action_with_a_number_needs_more_belief_than_one_without(acts, firm):
    guesses = [Guess("wait fifty", 0.7), Guess("wait fifteen", 0.3)]
    transcripts = Heard(b"", guesses, lambda text: Sense(1.0, text, acts=acts)).transcripts()
    assert next(transcripts).firm is firm


@pytest.mark.parametrize(("answers", "asked"), [(("Rome", "Rome"), True), (("Rome", "Bern"), False)])
def test_readings_that_get_the_same_answer_support_each_other(answers, asked):
    senses = {text: Sense(1.0, text, answer=answer) for text, answer in zip("ab", answers, strict=True)}
    assert bool(worth_asking([Guess("a", 0.5), Guess("b", 0.5)], senses.get, 0.6)) is asked


def test_an_unknown_reading_borrows_nothing_from_a_known_one_that_sounds_like_it():
    assert chosen({TIME: 0.05, "what dime is it": 0.04}) == []


def test_readings_that_cannot_matter_are_not_parsed():
    parsed = []
    guesses = [Guess(TIME, 0.98), Guess("what dime is it", 0.01), Guess("what tide is it", 0.01)]
    assert worth_asking(guesses, lambda text: parsed.append(text) or Sense(1.0, text), LIKELY) == [TIME]
    assert set(parsed) == {TIME}


def test_an_action_is_not_asked_before_the_second_opinion():
    def understand(text):
        return Sense(1.0, text, acts=True)

    second = [Guess("wait fifty minutes", 0.9, weighed=True)]
    assert texts(Heard(b"", [Guess("wait fifteen minutes", 0.8)], understand, lambda *_: second)) == [
        "wait fifty minutes"
    ]
