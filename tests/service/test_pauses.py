"""A reply that begins during a pause, in the real daemon."""

import queue
import threading
from pathlib import Path

import numpy as np
import pytest
import soundfile
import soxr

from cqd.conversation.utterance import Transcript
from cqd.hearing.events import Captured, Paused, Resumed
from cqd.paths import Paths
from cqd.service.daemon import Daemon
from cqd.service.options import Options
from cqd.settings import load_settings
from support.process import PATIENCE, cqd, eventually, json_lines
from support.skills import notes, write_skill

SOUND = Path(__file__).with_name("sound")
CAPTURE = 1000
ECHOING = 'note(f"match {utt}"); return utt, Level.EXACT, utt if utt == "yes" else f"You asked me {utt}."'


class Said:
    def __init__(self, text):
        self.text = text

    def transcripts(self):
        yield Transcript(self.text)


class Listening:
    """A daemon that has woken. The test posts what its listener would."""

    def __init__(self, daemon, events, speaker):
        self.daemon = daemon
        self._events = events
        self._speaker = speaker
        daemon.loop.post(daemon.conversation.woke, CAPTURE)
        self.until("wake")

    def post(self, event):
        self.daemon.loop.post(self.daemon.parts.on_device_event, event)

    def pause(self, text, may_reply=True):
        self.post(Paused(CAPTURE, said := Said(text), may_reply))
        return said

    @property
    def has_spoken(self):
        """Whether more has been played than the chime."""
        return soundfile.info(self._speaker).duration > 0.6

    def until(self, name):
        events = []
        while not events or events[-1]["event"] != name:
            events.append(self._events.get(timeout=PATIENCE))
        return events


@pytest.fixture
def skill(user_skills):
    return write_skill(user_skills, "parrot", ECHOING, action='note(f"action {utt}")')


@pytest.fixture
def listening(bare, skill, tmp_path):
    paths, events = Paths.find(), queue.Queue()
    settings = load_settings(bare(more='[listen]\ndevice = "none"'), paths)
    daemon = Daemon(settings, paths, Options(simulate=True, audio_out=tmp_path / "out.wav"), events.put)
    daemon.open()
    thread = threading.Thread(target=daemon.run)
    thread.start()
    yield Listening(daemon, events, tmp_path / "out.wav")
    daemon.loop.post(daemon.loop.quit)
    thread.join()
    daemon.close()


def names(events):
    return [event["event"] for event in events]


def test_a_reply_sounds_before_the_pause_is_over_and_is_reported_after(listening, skill):
    said = listening.pause("for the time")
    eventually(lambda: listening.has_spoken)
    assert notes(skill) == ["match for the time"]
    listening.post(Captured(CAPTURE, said))
    events = listening.until("idle")
    assert names(events) == ["heard", "answer", "say", "speaking", "idle"]
    assert events[0]["t"] <= events[1]["t"] <= events[3]["t"] < events[2]["t"]
    assert notes(skill) == ["match for the time", "action for the time"]


def test_the_half_that_was_dropped_leaves_no_trace(listening, skill):
    listening.pause("for the time")
    eventually(lambda: listening.has_spoken)
    listening.post(Resumed(CAPTURE))
    listening.post(Captured(CAPTURE, Said("for the time in tokyo")))
    events = listening.until("idle")
    assert names(events) == ["heard", "answer", "say", "speaking", "idle"]
    assert events[1]["answer"] == "You asked me for the time in tokyo."
    assert [note for note in notes(skill) if "action" in note] == ["action for the time in tokyo"]
    logged = eventually(lambda: json_lines(cqd("log", "--json")))
    assert [row["question"] for row in logged] == ["for the time in tokyo"]


def test_a_command_waits_for_the_whole_pause(listening):
    volume = listening.daemon.preferences.volume
    listening.pause("set the volume to two")
    eventually(lambda: listening.daemon.parts.assistant.skills.stage.answering)
    listening.post(Resumed(CAPTURE))
    listening.post(Captured(CAPTURE, listening.pause("what is the volume")))
    assert f"is {volume} out" in listening.until("answer")[-1]["answer"]


@pytest.mark.parametrize(("text", "may_reply"), [("yes", True), ("for the time", False)])
def test_a_reply_that_is_short_or_not_allowed_yet_is_only_made_ready(listening, skill, text, may_reply):
    said = listening.pause(text, may_reply)
    tracks = listening.daemon.parts.speaker._playlist.tracks
    eventually(lambda: tracks and tracks[0].text and tracks[0].complete)
    assert tracks[0].held
    listening.post(Captured(CAPTURE, said))
    assert names(listening.until("idle")) == ["heard", "answer", "say", "speaking", "idle"]
    assert notes(skill) == [f"match {text}", f"action {text}"]


def test_the_button_ends_an_early_reply_and_its_turn(listening, skill):
    listening.pause("for the time")
    eventually(lambda: listening.has_spoken)
    listening.daemon.loop.post(listening.daemon.stop)
    assert names(listening.until("idle")) == ["idle"]
    listening.daemon.loop.post(listening.daemon.say, "Hello.")
    assert names(listening.until("idle")) == ["say", "speaking", "idle"]
    assert notes(skill) == ["match for the time"]


@pytest.mark.usefixtures("warm")
@pytest.mark.parametrize(("name", "answer"), [("sum", "149"), ("tokyo", "Tokyo")])
def test_a_spoken_question_with_a_pause_is_answered_whole(
    shared, models, private_folders, tmp_path, name, answer
):
    (private_folders / "data/cqd").mkdir(parents=True)
    (private_folders / "data/cqd/models").symlink_to(models)
    wake, _ = soundfile.read(shared / "data/speech/wake/voice2json.flac")
    question = soxr.resample(*soundfile.read(SOUND / f"{name}-0.45.flac"), 16000)
    soundfile.write(session := tmp_path / "session.wav", np.concatenate([wake, question]), 16000)
    events = json_lines(cqd("--simulate", "--json", "--audio", session, "--audio-out", tmp_path / "out.wav"))
    assert names(events) == ["ready", "wake", "heard", "answer", "speaking", "idle"]
    assert answer in events[3]["answer"]
