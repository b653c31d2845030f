"""The listener and its threads, with the real wake word and voice detector."""

import threading
import time
from types import SimpleNamespace

import pytest

from cqd.errors import InputError
from cqd.hearing.detectors import LoudnessVoice, WakeWord
from cqd.hearing.events import Captured, Overheard, SourceEnded, Woke
from cqd.hearing.listener import Listener, open_listener
from cqd.settings.sections import ListenSettings
from cqd.speaking.sound import chime
from hearing.kit import (
    TIME,
    Events,
    ListedHints,
    ScriptedEngine,
    first_text,
    frames,
    noise,
    settings_with,
    silence,
    synthetic,
    to_pcm,
    utterance,
    write,
)


class Room:
    """A source that the test plays sound into, as fast as it likes."""

    name = "the room"

    def __init__(self, engines):
        self.events = Events()
        self.listener = Listener(self, lambda: engines, ListenSettings(), self.events.put)
        self.listener.prepare()
        self.listener.start()

    def run(self, ear, closed):
        ear.source_changed(None)

    def play(self, pcm):
        for frame in frames(pcm):
            self.listener.hear(frame)

    def hears(self, pcm):
        self.play(pcm + silence(7))
        woke, captured = self.events.next(), self.events.next()
        assert woke == Woke(captured.capture)
        return captured.utterance


@pytest.fixture
def enter():
    rooms = []
    yield lambda engines: rooms.append(Room(engines)) or rooms[-1]
    for room in rooms:
        room.listener.close()


def scripted(engine):
    return SimpleNamespace(first=engine, local=engine, utterance=utterance)


def test_a_file_plays_in_real_time_from_48_khz_stereo(clips, sphinx, warm_paths, tmp_path):
    pcm = clips.wake + clips.time
    events = Events()
    path = write(tmp_path / "turn.wav", pcm, 48000, 2)
    listener = open_listener(settings_with(), warm_paths, events.put, ListedHints(), path)
    began = time.monotonic()
    listener.start()
    assert listener.available
    assert "pocketsphinx" in listener.health().detail
    assert events.next() == Woke(1)
    assert first_text(events.next().utterance) == TIME
    assert events.next() == SourceEnded()
    assert time.monotonic() - began > len(pcm) / 32000
    listener.close()
    assert not [thread for thread in threading.enumerate() if thread.name in ("cqd-hear", "cqd-decode")]


def test_a_file_that_is_no_sound_is_refused_at_once(warm_paths, tmp_path):
    (tmp_path / "notes.wav").write_text("not sound")
    with pytest.raises(InputError, match=r"notes\.wav: cannot read it as sound"):
        open_listener(settings_with(), warm_paths, print, ListedHints(), tmp_path / "notes.wav")


def test_every_wake_clip_wakes_once_and_no_other_clip_does(clips):
    wake = WakeWord(settings_with().listen.wake_threshold)
    for row in clips.rows:
        count = sum(map(wake.hears, frames(clips.pcm(row["file"]) + silence(2))))
        assert count == (row["kind"] == "wake"), row["file"]


def test_a_question_with_no_pause_after_the_wake_word(clips, engines, enter):
    wake, question = clips.wake[: 2 * 21500], clips.time[2 * 10000 :]
    heard = enter(engines).hears(wake + question)
    assert heard.has_wake_word
    assert first_text(heard) == TIME


def test_the_chime_and_noise_after_a_wake_end_quietly(clips, engines, enter):
    sound = chime()
    room = enter(engines)
    assert room.hears(clips.wake + to_pcm(sound.samples, sound.rate) + noise(3, 1500)) is None


def test_ten_minutes_of_faint_noise_ask_nothing(sphinx, enter):
    room = enter(sphinx)
    room.play(noise(600, 60))
    assert room.events.empty()
    number = room.listener.listen()
    room.play(noise(7, 60))
    assert room.events.next() == Captured(number, None)


def test_a_slow_decoder_loses_no_sound(clips, enter):
    sound = synthetic("this is a long question that takes four seconds to ask") + silence(3)
    kept = []
    for delay in (0, 1.5):
        room = enter(scripted(ScriptedEngine("who painted this", delay=delay)))
        room.listener.listen()
        room.play(sound)
        kept.append(room.events.next().utterance.pcm)
    assert kept[0] == kept[1]
    assert kept[1] in sound
    assert len(kept[1]) > 3 * 32000


def test_its_own_name_does_not_wake_it_but_the_wake_word_interrupts_other_replies(clips, sphinx, enter):
    room = enter(sphinx)
    room.listener.set_speaking("Say hey Mycroft: I am Mycroft.")
    room.play(clips.wake[: 2 * 16000])
    room.listener.set_speaking(None)  # The end of the reply is still in the air.
    room.play(clips.wake[2 * 16000 :] + silence(2))
    assert room.events.empty()
    room.listener.set_speaking("It is ten past three.")
    assert first_text(room.hears(clips.wake + clips.time)) == TIME


def test_mute_cancel_and_a_lost_microphone(clips, sphinx, enter):
    room = enter(sphinx)
    listener = room.listener
    number = listener.listen()
    listener.set_muted(True)
    assert room.events.next() == Captured(number, None)
    room.play(clips.wake + clips.time)
    assert room.events.empty()
    assert listener.level == 0
    assert Captured(listener.listen(), None) == room.events.next()

    listener.set_muted(False)
    listener.listen()
    room.play(clips.time[:40000])
    assert listener.level > 0
    listener.cancel()
    number = listener.listen()
    room.play(silence(0.3) + clips.time + silence(7))
    captured = room.events.next()
    assert (captured.capture, first_text(captured.utterance)) == (number, TIME)

    number = listener.listen()
    listener.source_changed("unplugged")
    assert room.events.next() == Captured(number, None)
    assert (listener.available, listener.health().detail) == (False, "unplugged")


def test_a_recogniser_that_fails_costs_one_turn(clips, enter):
    engine = ScriptedEngine()  # With no script, it raises.
    room = enter(scripted(engine))
    assert room.hears(clips.wake + clips.time) is None
    engine.script = [TIME]
    assert room.hears(clips.wake + clips.time).text == TIME


def test_loudness_can_stand_in_for_the_voice_model():
    voice = LoudnessVoice()
    assert not any(map(voice, frames(noise(1, 100))))
    assert sum(map(voice, frames(synthetic("good morning to you")))) > 15


def test_a_follow_up_does_not_hear_the_end_of_the_prompt(clips, enter):
    room = enter(scripted(ScriptedEngine(TIME)))
    prompt = synthetic("which one")[2 * 5000 :]
    room.listener.set_speaking("Which one?")
    room.play(prompt[:8192])
    room.listener.set_speaking(None)
    room.listener.listen()
    room.play(prompt[8192:16384] + silence(1.024) + clips.time + silence(2))
    assert room.events.next().utterance.pcm in silence(1) + clips.time


def overheard(room, pcm):
    """Return all that the listener posts for a sound that ends its source."""
    room.play(pcm + silence(1))
    room.listener.source_ended()
    return list(iter(room.events.next, SourceEnded()))


def test_over_a_ring_only_stop_and_snooze_are_heard(clips, enter):
    said = ["stop", TIME, "stop the car", "don't stop", "snooze please", "snooze stop"]
    room = enter(scripted(ScriptedEngine(*said)))
    word = clips.named("stop/")[0][1] + silence(2)
    assert overheard(room, word) == []
    room.listener.set_ringing(True)
    heard = [overheard(room, word) for _ in said]
    assert heard == [[Overheard("stop")], [], [], [], [Overheard("snooze")], []]


def test_a_ring_is_not_stopped_by_its_own_words_or_while_muted(clips, enter):
    room = enter(scripted(ScriptedEngine("stop")))
    word = clips.named("stop/")[0][1]
    room.listener.set_ringing(True)
    room.listener.set_speaking("Reminder: stop.")
    assert overheard(room, word) == []
    room.listener.set_speaking(None)
    room.listener.set_muted(True)
    assert overheard(room, word) == []
    room.listener.set_muted(False)
    room.listener.set_speaking("The tea is done.")
    assert overheard(room, word) == [Overheard("stop")]


def test_the_wake_word_is_heard_over_a_ring(clips, enter):
    room = enter(scripted(ScriptedEngine(TIME)))
    room.listener.set_ringing(True)
    assert room.hears(clips.wake + clips.time).text == TIME
