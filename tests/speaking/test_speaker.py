"""The speaker with the real espeak-ng, writing to a WAV file."""

import queue
import threading
import time
import wave

import numpy as np
import pytest

from cqd.errors import InputError
from cqd.paths import Paths
from cqd.settings import Settings
from cqd.settings.sections import SpeakSettings
from cqd.speaking.espeak import Espeak
from cqd.speaking.output import OutputError, WavOutput
from cqd.speaking.player import SpeechEnded, SpeechStarted, Visemes
from cqd.speaking.playlist import MOST_TRACKS
from cqd.speaking.sound import Sound
from cqd.speaking.speaker import Speaker, open_speaker
from cqd.speaking.voices import Voices

LONG = "This reply goes on for a very long time. " * 100


class Events(queue.SimpleQueue):
    def until(self, kind, ticket):
        seen = [self.get(timeout=60)]
        while not (isinstance(seen[-1], kind) and seen[-1].ticket == ticket):
            seen.append(self.get(timeout=60))
        return seen


class Hum:
    """A voice that notes what it is asked, and can be held up or made to fail."""

    name = "hum"

    def __init__(self):
        self.asked, self.gate = [], threading.Event()

    def speak(self, text, pace=1.0):
        self.asked.append(text)
        if "wait" in text:
            self.gate.wait(60)
        if "fail" in text:
            raise ZeroDivisionError
        yield Sound(np.full(800, 0.5, np.float32), 16000)


@pytest.fixture
def events():
    return Events()


@pytest.fixture
def wav(tmp_path):
    return tmp_path / "out.wav"


@pytest.fixture
def speaker(events, wav):
    speaker = open_speaker(Settings(), Paths.find(), events.put, wav)
    yield speaker
    speaker.close(10)


@pytest.fixture
def hum(events, wav):
    voice = Hum()
    voice.speaker = Speaker(Voices([voice]), WavOutput(wav), events.put)
    yield voice
    voice.gate.set()
    voice.speaker.close(10)


def read(path):
    with wave.open(str(path)) as file:
        data = file.readframes(file.getnframes())
        assert len(data) == 2 * file.getnframes()
    return np.frombuffer(data, "<i2") / 32768


def test_a_reply_plays_in_real_time_with_its_mouth_shapes(speaker, events, wav):
    assert len(read(wav)) == 0
    assert speaker.available and "espeak-ng" in speaker.health().detail
    speaker.say(7, "My five mice.")
    started, *middle, _ = events.until(SpeechEnded, 7)
    elapsed, samples = time.monotonic() - started.at, read(wav)
    assert isinstance(started, SpeechStarted) and all(isinstance(event, Visemes) for event in middle)
    assert 0.6 < len(samples) / 22050 < elapsed + 0.1
    assert np.argmax(abs(samples) > 0.008) < 0.02 * 22050
    times, shapes = zip(*(shape for event in middle for shape in event.shapes), strict=True)
    assert {0, 4, 5} <= set(shapes) and shapes[-1] == 4
    assert times[0] >= started.at and times[-1] <= started.at + elapsed + 0.1


def test_stop_ends_every_reply_once_and_the_file_is_always_valid(speaker, events, wav):
    speaker.say(1, LONG)
    speaker.say(2, "Never said.")
    events.until(SpeechStarted, 1)
    while len(read(wav)) < 5000:
        time.sleep(0.002)
    speaker.stop()
    speaker.say(3, "Yes.")
    seen = events.until(SpeechEnded, 3)
    assert [event.ticket for event in seen if isinstance(event, SpeechEnded)] == [1, 2, 3]
    assert [event.ticket for event in seen if isinstance(event, SpeechStarted)] == [3]
    assert len(read(wav)) < 20 * 22050


def test_the_first_sentence_plays_and_stops_while_the_next_is_being_made(hum, events):
    hum.speaker.say(1, "Go. Now wait.")
    events.until(SpeechStarted, 1)
    hum.speaker.stop()
    assert events.until(SpeechEnded, 1) and not hum.gate.is_set()


def test_volume(hum, events, wav):
    peaks = []
    for level in (10, 8, 0):
        before = len(read(wav))
        hum.speaker.set_volume(level)
        hum.speaker.say(level, "Hum.")
        events.until(SpeechEnded, level)
        peaks.append(abs(read(wav)[before:]).max())
    assert peaks[0] >= 0.5 and peaks[1:] == [pytest.approx(peaks[0] / 2, rel=0.01), 0]


def test_the_chime_sounds_and_posts_nothing(hum, events, wav):
    hum.speaker.chime()
    hum.speaker.say(1, "")
    assert [type(event) for event in events.until(SpeechEnded, 1)] == [SpeechStarted, SpeechEnded]
    assert abs(read(wav)).max() > 0.1


def test_a_fixed_phrase_is_synthesised_once_and_numbers_become_words(hum, events):
    hum.speaker.prepare(["Sorry.", "Last."])
    while "Last." not in hum.asked:
        time.sleep(0.01)
    for ticket, text in enumerate(["Sorry.", "Sorry.", "It is 7.", "It is 7."]):
        hum.speaker.say(ticket, text)
    events.until(SpeechEnded, 3)
    assert hum.asked == ["Sorry.", "Last.", "It is seven.", "It is seven."]


def test_a_fault_in_a_voice_costs_one_reply(hum, events, wav):
    hum.speaker.say(1, "Now fail.")
    hum.speaker.say(2, "Hum.")
    assert SpeechEnded(1, "dropped") in events.until(SpeechEnded, 2)
    assert read(wav).max() > 0.4


def test_overflow_and_close_end_every_reply(hum, events):
    count = MOST_TRACKS + 3
    for ticket in range(count):
        hum.speaker.say(ticket, "Now wait.")
    hum.speaker.close(0)
    hum.speaker.say(count, "Too late.")
    ended = []
    while len(ended) <= count:
        if isinstance(event := events.get(timeout=60), SpeechEnded):
            ended.append(event.ticket)
    assert sorted(ended) == list(range(count + 1))


def test_with_no_voice_a_reply_is_over_at_once(events, wav, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    speaker = open_speaker(Settings(), Paths.find(), events.put, wav)
    speaker.say(1, "Hello.")
    assert [type(events.get_nowait()) for _ in range(2)] == [SpeechStarted, SpeechEnded]
    assert not speaker.available and "apt install espeak-ng" in speaker.health().detail
    speaker.close()


def test_with_no_speaker_nothing_is_loaded_or_synthesised(events, wav):
    class Unplugged(WavOutput):
        def open(self, *, search):
            raise OutputError("unplugged")

    class Watched(Voices):
        started = False

        def start(self):
            self.started = True

    voice = Hum()
    voices = Watched([voice])
    speaker = Speaker(voices, Unplugged(wav), events.put)
    speaker.prepare(["Sorry."])
    speaker.say(1, "Hello.")
    assert [type(event) for event in events.until(SpeechEnded, 1)] == [SpeechStarted, SpeechEnded]
    speaker.close(10)
    assert (voices.started, voice.asked, speaker.health().detail) == (False, [], "unplugged")


def test_bad_choices_are_named(events, tmp_path):
    with pytest.raises(InputError, match=r"out\.wav: cannot write"):
        open_speaker(Settings(), Paths.find(), events.put, tmp_path / "no/out.wav")
    with pytest.raises(InputError, match="cqd setup piper"):
        open_speaker(Settings(speak=SpeakSettings(engine="piper")), Paths.find(), events.put, None)


@pytest.mark.parametrize("text", ["-w {file}", "[[_:_:]] \x01 0A hello", "<!-- hello -->", "\ud800 hello"])
def test_text_is_spoken_and_never_obeyed(text, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sounds = list(Voices([Espeak.find()]).speak(text.format(file="written")))
    assert max(abs(sound.samples).max(initial=0) for sound in sounds) > 0.1
    assert not list(tmp_path.iterdir())


def test_asking_after_a_missing_speaker_finds_it(events, wav):
    class Moved(WavOutput):
        def open(self, *, search):
            if not search:
                raise OutputError("unplugged")
            super().open(search=search)

    speaker = Speaker(Voices([Hum()]), Moved(wav), events.put)
    assert not speaker.available
    while not speaker.health().ok:
        time.sleep(0.05)
    speaker.close(10)
    assert speaker.available and events.empty()
