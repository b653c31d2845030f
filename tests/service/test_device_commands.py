"""The spoken commands for the eyes, the voice and the log."""

import shutil
from contextlib import closing

import numpy as np
import pytest
import soundfile

from cqd.answering.assistant import Assistant
from cqd.paths import Paths
from cqd.settings import load_settings
from cqd.speaking.sound import Sound
from cqd.speaking.stretch import at_pace
from cqd.store.preferences import PACES, Preferences
from cqd.store.questions import LOG_FILE, QuestionLog
from support.process import Running, cqd
from support.skills import write_skill

pytestmark = pytest.mark.usefixtures("bare")


def open_assistant(preferences=None):
    paths = Paths.find()
    return closing(Assistant(load_settings(None, paths), paths, preferences=preferences))


def test_each_command_changes_what_is_kept(tmp_path):
    path = tmp_path / "preferences.json"
    with open_assistant(Preferences(path)) as assistant:
        for words, name, value in [
            ("could you dim your eyes a bit", "eye_level", 14),
            ("your eyes are too bright", "eye_level", 5),
            ("set the brightness to 10 percent", "eye_level", 1),
            ("dimmer", "eye_level", 1),
            ("full brightness", "eye_level", 30),
            ("go to sleep", "eyes_dark", True),
            ("go to sleep", "muted", False),
            ("wake up", "eyes_dark", False),
            ("switch your eyes off", "eyes_dark", True),
            ("make your eyes red", "eyes_dark", False),
            ("you're talking too fast", "pace", 0.85),
            ("speak more slowly please", "pace", 0.7),
            ("talk at your normal speed", "pace", 1.0),
            ("speed up", "pace", 1.15),
            ("that's too loud", "volume", 6),
            ("I can't hear you", "volume", 8),
        ]:
            assert assistant.ask(words).skill == "cqd", words
            assert getattr(Preferences(path), name) == value, words
        assistant.ask("reset your eye colour")
        assert Preferences(path).eye_colour("#22a7f0") == "#22a7f0"
        assert [assistant.ask("faster").answer for _ in range(3)][-1] == "I can't speak any faster."
        for words in ("dim the lights", "turn off the kitchen light", "how do I go to sleep"):
            assert assistant.ask(words).answer is None, words


def test_the_eyes_follow_and_outlast_a_restart(emulator):
    with Running("--port", emulator.port) as daemon:
        daemon.until("ready")
        cqd("ctl", "ask", "dim your eyes")
        emulator.wait_for(lambda state: state.eyes_level == 14, 60)
        cqd("ctl", "ask", "set the brightness to 4")
        cqd("ctl", "ask", "turn off your eyes")
    with Running("--simulate", "--port", emulator.port) as daemon:
        daemon.until("ready")
        emulator.wait_for(lambda state: (state.eyes_level, state.eyes_colour) == (5, (0, 0, 0)), 60)
        daemon.ask("turn your eyes back on")
        emulator.wait_for(lambda state: state.to_json()["eyes_colour"] == "22a7f0", 60)


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="espeak-ng is not installed")
def test_the_pace_reaches_the_voice_and_outlasts_a_restart(bare, tmp_path):
    bare(more='[speak]\nengine = "espeak-ng"\n')

    def seconds_of_speech(typed):
        cqd("--simulate", "--audio-out", str(tmp_path / "out.wav"), stdin=typed)
        samples, rate = soundfile.read(tmp_path / "out.wav")
        loud = np.flatnonzero(np.abs(samples) > 0.01)
        return (loud[-1] - loud[0]) / rate

    usual = seconds_of_speech("what is the volume\n")
    seconds_of_speech("slower\nslower\n")
    assert seconds_of_speech("what is the volume\n") > 1.2 * usual


@pytest.mark.parametrize("pace", PACES)
def test_a_servers_speech_changes_its_length_but_not_its_pitch(pace):
    tone = (0.5 * np.sin(2 * np.pi * 140 * np.arange(16000) / 16000)).astype(np.float32)
    sound = at_pace(Sound(tone, 16000), pace)
    assert sound.seconds == pytest.approx(1 / pace, abs=0.001)
    assert np.argmax(np.abs(np.fft.rfft(sound.samples))) / sound.seconds == pytest.approx(140, abs=2)
    assert np.std(sound.samples) == pytest.approx(np.std(tone), rel=0.05)


def test_forgetting_erases_the_last_exchange_from_the_log_and_from_memory(user_skills):
    reply = "return utt, Level.EXACT, f'{utt}, after {self.previous and self.previous.question}'"
    write_skill(user_skills, "echo", reply)
    path = Paths.find().state / LOG_FILE
    with open_assistant() as assistant:
        assistant.ask("apple")
        assistant.ask("quince")
    with open_assistant() as assistant:
        assistant.ask("forget what I just said")
        assistant.ask("medlar")
        assert assistant.ask("delete my last question").answer == "I've forgotten what you just said."
        assert assistant.ask("repeat that").answer == "I haven't said anything yet."
        assert assistant.ask("pear").answer == "pear, after None"
        assistant.question_log.close(None)
    assert [record.question for record in QuestionLog(path).read()] == ["apple", "repeat that", "pear"]
    assert b"quince" not in path.read_bytes()
    assert b"medlar" not in path.read_bytes()
