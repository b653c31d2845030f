"""A real sound server whose microphone hears its speaker. A busy machine may lose sound, so people repeat."""

import numpy as np
import pytest
import soundfile

from support.process import Running, cqd
from support.pulse import PulseAudio
from support.skills import write_skill

TRIES = 8
REPLY = "The river rises in the hills to the north, and runs for three hundred miles to the sea."
RING = 'self.alerts.add("Stop.", after=timedelta(0))'

pytestmark = pytest.mark.usefixtures("bare")


def level(sound):
    return sound[np.abs(sound) > 0.02 * np.abs(sound).max()].std()


def names(events):
    return [event["event"] for event in events]


def test_the_wake_word_is_heard_under_a_reply_and_its_own_name_is_not(shared, tmp_path):
    wake, rate = soundfile.read(shared / "data/speech/wake/voice2json.flac")
    with PulseAudio(echo=True) as pulse, Running(env=pulse.environment()) as daemon:
        daemon.until("ready")
        with pulse.record(tmp_path / "reply.wav"):
            cqd("ctl", "say", "Hey Mycroft is what you say to wake me. Hey Mycroft.")
            assert names(daemon.until("idle")) == ["speaking", "idle"]
        faint = 0.3 * wake * level(soundfile.read(tmp_path / "reply.wav")[0]) / level(wake)
        soundfile.write(tmp_path / "wake.wav", faint, rate)

        def wakes():
            cqd("ctl", "say", REPLY)
            assert names(daemon.until("speaking")) in (["speaking"], ["idle", "speaking"])
            pulse.play(tmp_path / "wake.wav")
            daemon.until("idle")
            # The wake word ends the reply and begins a turn, which then hears nothing.
            cqd("ctl", "say", "Done.")
            events = names(daemon.until("speaking"))
            return "wake" in events

        assert any(wakes() for _ in range(TRIES))


def test_a_ring_is_stopped_by_a_person_and_not_by_its_own_words(shared, user_skills):
    match = 'return utt, Level.EXACT, "Done."'
    write_skill(user_skills, "nagging", match, action=RING, top="from datetime import timedelta")
    with PulseAudio(echo=True) as pulse, Running("--simulate", env=pulse.environment()) as daemon:
        daemon.type("ring")
        daemon.until("alert")
        # Long enough for the ring's words, and any reply to them.
        pulse.play(shared / "data/speech/question/voice2json-what-time-is-it.flac")
        pulse.play(shared / "data/speech/question/voice2json-what-time-is-it.flac")
        assert "ringing" in cqd("ctl", "status").stdout
        for clip in sorted((shared / "data/speech/stop").iterdir()):
            pulse.play(clip)
            if "ringing" not in cqd("ctl", "status").stdout:
                break
        events = daemon.until("alert_end")
        assert [event["text"] for event in events if event["event"] == "heard"] == ["stop"]
        assert events[-1]["reason"] == "stopped"
