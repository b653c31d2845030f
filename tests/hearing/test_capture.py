"""The end-of-turn rules, on frames that say for themselves whether they are speech."""

from functools import partial
from itertools import groupby

import pytest

from cqd.audio.pcm import FRAME, count_frames
from cqd.hearing.capture import Capture, Timing
from cqd.hearing.engines.base import Guess
from hearing.kit import TIME, ScriptedEngine, utterance


def talk(seconds, mark=b"S"):
    return [mark] * count_frames(seconds)


def quiet(seconds):
    return [b"."] * count_frames(seconds)


def run(engine, sound, behind=False, second_opinion=None, **start):
    """Return the speech, and the time at which the capture ended."""
    hear = partial(utterance, second_opinion=second_opinion)
    capture = Capture(engine.stream, lambda frame: float(frame.isupper()), hear, Timing(), **start)
    taken = next(i for i, frame in enumerate(sound + quiet(10), 1) if capture.feed(frame, behind))
    assert taken <= Timing().most_frames
    return capture.heard, taken * FRAME


def watch(engine, sound):
    """Return the capture, and for each frame the words on offer and whether a reply may begin."""
    capture = Capture(engine.stream, lambda frame: float(frame.isupper()), utterance, Timing())
    offers = []
    for frame in sound + quiet(10):
        if capture.feed(frame):
            return capture, offers
        offers.append((capture.so_far and capture.so_far.text, capture.may_reply))


def test_a_whole_question_may_be_answered_long_before_the_pause_is_over():
    _, offers = watch(ScriptedEngine(TIME), talk(1.024))
    assert (offers.index((TIME, False)) + 1) * FRAME - 1.024 == pytest.approx(0.13, abs=FRAME)
    assert (offers.index((TIME, True)) + 1) * FRAME - 1.024 == pytest.approx(0.23, abs=FRAME)


def test_a_trace_of_echo_is_no_speech_but_is_kept_within_a_word():
    capture = Capture(ScriptedEngine(TIME).stream, lambda frame: float(frame.isupper()), utterance, Timing())
    word = talk(0.5) + talk(0.064, b"E") + talk(0.5)
    ended = next(
        count
        for count, frame in enumerate(word + talk(5, b"E"), 1)
        if capture.feed(frame, only_echo=frame == b"E")
    )
    assert (ended - len(word)) * FRAME == pytest.approx(Timing().pause, abs=FRAME)
    assert capture.heard.pcm.startswith(b"".join(word))


def test_an_unknown_question_is_offered_but_gets_no_early_reply():
    _, offers = watch(ScriptedEngine("who painted this"), talk(1))
    assert set(offers) == {(None, False), ("who painted this", False)}


def test_a_whole_question_that_goes_on_is_heard_whole_and_replied_to_early_only_once():
    sound = talk(1) + quiet(0.6) + talk(0.5, b"T")
    capture, offers = watch(ScriptedEngine(TIME, "how old is john cleese"), sound)
    assert capture.heard.pcm.strip(b".") == b"".join(talk(1) + quiet(0.22) + talk(0.5, b"T"))
    assert [offer for offer, _ in groupby(offers)][2:] == [
        (TIME, True),
        (None, False),
        ("how old is john cleese", False),
    ]


@pytest.mark.parametrize(
    ("text", "pause"),
    [(TIME, 0.65), ("who painted this", 0.65), ("how old", 1.04), ("what is twelve times", 1.63)],
)
def test_the_words_decide_how_long_a_pause_ends_the_turn(text, pause):
    engine = ScriptedEngine(text)
    speech, ended = run(engine, talk(1.024))
    assert speech.text == text
    assert ended - 1.024 == pytest.approx(pause, abs=FRAME)
    assert engine.decodes == 1


def test_an_unfinished_question_may_go_on_after_a_long_pause():
    sound = talk(1) + quiet(1.2) + talk(0.5, b"T")
    speech, _ = run(ScriptedEngine("what is twelve times", "what is twelve times 7"), sound)
    assert speech.pcm.strip(b".") == b"".join(talk(1) + quiet(0.22) + talk(0.5, b"T"))
    assert speech.text == "what is twelve times 7"


@pytest.mark.parametrize(
    ("first", "behind", "calls", "pause"),
    [
        ("what dime is it", False, 1, 0.65),
        ("what dime is it", True, 0, 0.65),
        ("what dime is the", False, 1, 1.02),
    ],
    ids=["in-doubt", "behind", "unfinished"],
)
def test_the_wait_for_the_end_is_used_for_a_second_opinion(first, behind, calls, pause):
    decoded = []

    def decode(pcm, guesses):
        decoded.append(pcm)
        return [Guess(TIME, 1, weighed=True)]

    heard, ended = run(ScriptedEngine(first, confidence=0.5), talk(1.024), behind, decode)
    assert len(decoded) == calls
    assert ended - 1.024 == pytest.approx(pause, abs=FRAME)
    assert [each.text for each in heard.transcripts()] == [TIME]
    assert decoded == [heard.pcm]


def test_a_second_opinion_at_a_pause_is_forgotten_when_the_speech_goes_on():
    sound = talk(1) + quiet(0.4) + talk(0.5, b"T")
    engine = ScriptedEngine("who painted", "who painted this", confidence=0.5)

    def decode(pcm, guesses):
        return [Guess(guesses[0].text.replace("painted", "planted"), 1, weighed=True)]

    heard, _ = run(engine, sound, second_opinion=decode)
    assert [each.text for each in heard.transcripts()] == ["who planted this"]


def test_a_decoder_that_is_behind_does_not_decode_at_every_pause():
    engine = ScriptedEngine("who painted this")
    run(engine, (talk(0.5) + quiet(0.3)) * 4, behind=True)
    assert engine.decodes == 1


@pytest.mark.parametrize("sound", [[], (talk(0.06) + quiet(0.3)) * 10], ids=["silence", "clicks"])
def test_no_speech_ends_quietly(sound):
    speech, ended = run(ScriptedEngine("you"), sound)
    assert speech is None
    assert ended == pytest.approx(Timing().patience, abs=0.1)


def test_a_sound_with_no_words_does_not_use_up_the_turn():
    speech, _ = run(ScriptedEngine("um", TIME), talk(0.3, b"C") + quiet(2) + talk(1))
    assert speech.pcm.strip(b".") == b"".join(talk(1))


def test_a_question_straight_after_the_wake_word_keeps_its_first_word():
    before = talk(0.7, b"W") + talk(0.1)
    speech, _ = run(ScriptedEngine(f"hey my craft {TIME}"), talk(1), before=before, woke=True)
    assert speech.has_wake_word
    assert speech.pcm.strip(b".") == b"".join(before + talk(1))


@pytest.mark.parametrize(("tail", "script"), [(0.1, [TIME]), (0.4, ["hey mycroft", TIME])])
def test_a_question_after_a_pause_is_heard_without_the_wake_word(tail, script):
    sound = talk(tail, b"W") + quiet(0.25) + talk(1)
    speech, _ = run(ScriptedEngine(*script), sound, before=talk(0.7, b"W"), woke=True)
    assert not speech.has_wake_word
    assert speech.pcm.strip(b".") == b"".join(talk(1))


def test_speech_past_the_limit_is_refused_at_the_limit():
    speech, ended = run(ScriptedEngine(TIME), talk(60))
    assert speech is None
    assert ended == pytest.approx(Timing().longest, abs=0.2)
