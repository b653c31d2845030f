import pytest

from audio.kit import TIME, ListedHints
from cqd.audio.capture import Speech
from cqd.audio.engines.base import EngineError, Guess
from cqd.audio.events import Transcript
from cqd.audio.opinions import Heard, ranked

score = ListedHints().score


def readings(first, second, calls=None):
    def decode(pcm):
        if calls is not None:
            calls.append(pcm)
        return [second]

    return Heard(Speech(b"sound", [first]), score, decode if second else None).readings()


def test_the_second_opinion_is_decoded_only_when_the_first_finds_no_answer():
    calls = []
    heard = readings(Guess(TIME, 0.9, primed=True), Guess("what tide is it", 0.8), calls)
    assert (next(heard), calls) == (Transcript(TIME, last=False), [])
    assert (list(heard), calls) == ([Transcript("what tide is it", last=True)], [b"sound"])


@pytest.mark.parametrize(
    ("first", "second", "asked"),
    [
        (Guess(TIME, 0.45, True), Guess("where do the pigeons sleep", 0.8), ["where do the pigeons sleep"]),
        (Guess(TIME, 0.3, True), Guess("what dime is it", 0.5), [TIME, "what dime is it"]),
        (Guess(f"{TIME} in [unk]", 1, True), Guess(f"{TIME} in oslo", 0.7), [f"{TIME} in oslo"]),
        (Guess(f"{TIME} [unk]", 1, True), None, []),
        (Guess(TIME, 0.9, True), Guess(TIME, 0.9), [TIME]),
        (Guess("buy milk", 0.9), Guess("never decoded", 0.9), ["buy milk"]),
        (Guess(TIME, 0.48, True), Guess("and the dog", 0.46), [TIME, "and the dog"]),
        (Guess(TIME, 0.5), Guess("what dime is it", 0.5, weighed=True), ["what dime is it"]),
        (Guess(TIME, 0.3, True), None, []),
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
        "likely",
        "weighed",
        "doubtful-alone",
        "noise",
        "wake-word",
    ],
)
def test_what_is_asked(first, second, asked):
    assert [transcript.text for transcript in readings(first, second)] == asked


def test_a_failed_second_opinion_leaves_the_first():
    def fail(pcm):
        raise EngineError("no memory")

    heard = Heard(Speech(b"", [Guess(TIME, 0.48, True)]), score, fail)
    assert list(heard.readings()) == [Transcript(TIME, last=True)]


def test_the_parser_chooses_only_among_close_alternatives():
    def order(first, confidence):
        return [guess.text for guess in ranked([Guess(first, 0.8), Guess(TIME, confidence)], score)]

    assert order("what dime is it", 0.3) == [TIME, "what dime is it"]
    assert order("what dime is it", 0.01) == ["what dime is it"]
    assert order("who let the cat in", 0.08) == ["who let the cat in"]
