import pytest
from hypothesis import given
from hypothesis import strategies as st

from cqd.hearing.text import Ending, ending, is_invention, may_wake, question_in, without_repeats


@pytest.mark.parametrize(
    "heard",
    [
        "hey mycroft",
        "hey my crop",
        "a minecraft",
        "a-markraft",
        "hey mark",
        "[unk]",
        "is four hey microsoft",
        "",
    ],
)
@pytest.mark.parametrize(
    "question", ["who sold the first microwave", "what is minecraft", "a foot in metres"]
)
def test_the_wake_word_goes_however_it_was_heard_and_the_question_stays(heard, question):
    assert question_in(f"{heard} {question}", True) == question


def test_the_name_may_be_asked_about():
    assert question_in("who is mycroft holmes", False) == "who is mycroft holmes"
    assert question_in("hey mycroft who is mycroft holmes", True) == "who is mycroft holmes"


@pytest.mark.parametrize(
    ("written", "text"),
    [
        (" What is 5.5 plus 1,000? What is 5.5 plus 1,000? What is", "what is 5.5 plus 1,000"),
        ("Excuse me. Who's there?", "excuse me who's there"),
        ("[BLANK_AUDIO] (wind blowing) ♪", ""),
        ("2 * 3 * 4", "2 * 3 * 4"),
    ],
)
def test_written_transcripts_become_plain(written, text):
    assert without_repeats(written) == text


def test_inventions():
    assert is_invention("thank you for watching")
    assert is_invention("thank you", doubtful=True)
    assert not is_invention("thank you")
    assert not is_invention("define subscribe")


def test_replies_that_could_wake_the_device():
    assert may_wake("I am Mycroft.")
    assert may_wake("It was made by Microsoft.")
    assert not may_wake("It is 3:09 PM in Moscow.")


@given(st.text(), st.booleans())
def test_any_transcript_stays_printable(written, has_wake_word):
    assert question_in(without_repeats(written), has_wake_word).isprintable()


@pytest.mark.parametrize(
    ("heard", "asked"),
    [("the what time is it", "what time is it"), ("the who are a band", "the who are a band")],
)
def test_a_stray_word_before_a_question_is_dropped(heard, asked):
    assert question_in(heard, False) == asked


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("which country is oslo in", Ending.PLAIN),
        ("what time zone is new york in", Ending.PLAIN),
        ("do you know what day it is", Ending.PLAIN),
        ("what time is it in", Ending.UNFINISHED),
        ("what day is christmas in", Ending.UNFINISHED),
        ("what is five miles in", Ending.UNFINISHED),
        ("what temperature is seventy fahrenheit in", Ending.UNFINISHED),
        ("convert ten miles", Ending.UNFINISHED),
        ("convert ten miles to meters", Ending.PLAIN),
        ("how far is it between oslo", Ending.UNFINISHED),
        ("how far is it between oslo and rome", Ending.PLAIN),
        ("how old is", Ending.DOUBTFUL),
    ],
)
def test_the_words_may_close_the_question_or_ask_for_more(text, expected):
    assert ending(text) is expected
