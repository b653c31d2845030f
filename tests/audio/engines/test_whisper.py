import pytest

from audio.kit import TIME, noise, silence, streamed
from cqd.audio.engines.base import BatchStream, Guess


def test_a_question_is_heard_by_both_passes(whisper, clips):
    assert streamed(whisper.first, clips.time)[0].text == TIME
    assert whisper.first.decode(clips.time)[0].text == TIME


@pytest.mark.parametrize("pcm", [silence(1), noise(1, 30), noise(3, 3000)], ids=["silence", "faint", "loud"])
def test_inventions_are_dropped(whisper, pcm):
    assert streamed(whisper.first, pcm) == []


def test_the_decode_at_the_pause_is_the_final_one_unless_speech_follows():
    decoded = []
    stream = BatchStream(lambda pcm: decoded.append(pcm) or [Guess(pcm.decode(), 1)])
    stream.feed(b"one")
    assert stream.partial() == "one"
    stream.feed(b" two")
    assert stream.partial() == stream.finish()[0].text == "one two"
    assert decoded == [b"one", b"one two"]
