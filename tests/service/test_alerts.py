"""Alerts in the real daemon, set by a small skill."""

import numpy as np
import pytest
import soundfile

from cqd.paths import Paths
from cqd_enclosure import Mood
from cqd_enclosure.driver.scene import MOOD_COLOURS
from support.process import Running, cqd, eventually, json_lines
from support.skills import notes, write_skill

pytestmark = pytest.mark.usefixtures("bare", "timers")

NOW = ("--now", "2026-03-14T07:00:00")
ACTION = """
verb, *rest = utt.split()
if verb == "time":
    after = timedelta(seconds=int(rest[1]))
    self.alerts.add(f"The {rest[0]} is done.", after=after, name=rest[0], countdown=True)
elif verb == "wake":
    self.alerts.add("Get up.", at=self.now().replace(hour=9), kind="alarm", repeat="FREQ=DAILY")
elif verb == "drop":
    self.alerts.cancel(*self.alerts.ringing())
elif verb == "later":
    self.alerts.snooze(self.alerts.just_rang()[0], timedelta(minutes=9))
elif verb == "play":
    note(self.play(rest[0], wait=True))
note("acted")
"""


@pytest.fixture
def timers(user_skills):
    match = 'return utt, Level.EXACT, "Done."'
    return write_skill(user_skills, "kitchen", match, action=ACTION, top="from datetime import timedelta")


def ctl(*words):
    return json_lines(cqd("ctl", "--json", *words))[0]


def names(events):
    return [event["event"] for event in events]


def test_a_typed_line_is_taken_while_it_rings_and_a_skill_can_cancel_or_snooze_it():
    with Running("--simulate") as daemon:
        daemon.type("time tea 1")
        alert = daemon.until("alert")[-1]
        assert (alert["text"], alert["name"], alert["late"]) == ("The tea is done.", "tea", False)
        daemon.type("anything else")
        assert names(daemon.until("idle")) == ["heard", "answer", "speaking", "idle"]
        assert ctl("status")["state"] == "ringing"
        daemon.type("drop")
        assert daemon.until("alert_end")[-1]["reason"] == "changed"
        daemon.type("time egg 0")
        daemon.until("alert")
        daemon.type("stop")
        assert daemon.until("alert_end")[-1]["reason"] == "stopped"
        assert ctl("alerts") == {"alerts": []}
        daemon.type("later")
        [snoozed] = eventually(lambda: ctl("alerts")["alerts"])
        assert snoozed["name"] == "egg" and 300 < snoozed["left_s"] <= 540


def test_the_mouth_counts_down_and_the_button_ends_a_ring_when_muted(emulator):
    with Running("--simulate", "--port", emulator.port) as daemon:
        daemon.until("ready")
        ctl("mute")
        daemon.type("time tea 900")
        emulator.wait_for(lambda state: state.mouth_mode == "icon")
        assert cqd("ask", "time egg 0").stdout == "Done.\n"
        assert daemon.until("alert")[-1]["text"] == "The egg is done."
        emulator.wait_for(lambda state: state.eyes_colour == MOOD_COLOURS[Mood.RINGING])
        emulator.press()
        assert daemon.until("alert_end")[-1]["reason"] == "stopped"
        assert ctl("status")["muted"]


def test_a_pending_alert_does_not_hold_up_the_exit_and_a_missed_one_is_announced_once():
    assert cqd("--simulate", *NOW, stdin="time tea 600\n").stdout == "> time tea 600\nDone.\n"
    later = ("--now", "2026-03-15T08:00:00")
    assert cqd("--simulate", *later, stdin="hello there\n").stdout.splitlines() == [
        "Sorry, this is late. It was due yesterday at 7:10 AM. The tea is done.",
        "> hello there",
        "Done.",
    ]
    assert names(json_lines(cqd("--simulate", "--json", *later))) == ["ready"]


def test_a_kill_in_mid_ring_loses_nothing():
    with Running("--simulate") as daemon:
        daemon.type("time tea 0")
        daemon.until("alert")
    events = json_lines(cqd("--simulate", "--json"))
    assert names(events) == ["ready", "alert", "alert_end", "idle"]


def test_a_ring_is_heard_with_the_volume_at_zero(tmp_path):
    cqd("ask", *NOW, "time tea 60")
    later = ("--now", "2026-03-14T08:00:00")
    cqd("--simulate", *NOW, "--audio-out", tmp_path / "quiet.wav", stdin="set the volume to zero\n")
    cqd("--simulate", *later, "--audio-out", tmp_path / "ring.wav")
    quiet, ring = (soundfile.read(tmp_path / name)[0] for name in ("quiet.wav", "ring.wav"))
    assert not quiet.any() and 0.1 < abs(ring).max() < 0.3


def test_ctl_lists_and_cancels_alerts_and_an_idle_daemon_writes_nothing():
    cqd("ask", *NOW, stdin="wake\ntime tea 7000\n")
    file = Paths.find().state / "alerts.json"
    written = file.stat().st_mtime_ns
    with Running("--simulate", *NOW) as daemon:
        daemon.until("ready")
        timer, alarm = cqd("ctl", "alerts").stdout.splitlines()
        assert timer.startswith("  2  tea timer, 1:5") and timer.endswith(" left: The tea is done.")
        assert alarm == "  1  alarm, at 9:00 AM, repeating: Get up."
        assert ctl("status")["parts"]["alerts"]["detail"].startswith("2 set; tea timer")
        missing = cqd("ctl", "cancel", "7")
        assert (missing.returncode, "no alert with the number '7'" in missing.stderr) == (2, True)
        assert file.stat().st_mtime_ns == written
        assert cqd("ctl", "cancel", "1").stdout == "Cancelled 1: alarm, at 9:00 AM, repeating\n"
        assert [each["name"] for each in ctl("cancel", "all")["cancelled"]] == ["tea"]


def test_a_skill_plays_a_sound_file_and_learns_what_became_of_it(timers, tmp_path):
    soundfile.write(timers / "beep.wav", 0.5 * np.sin(np.arange(4000) * np.pi / 4), 8000)
    (timers / "broken.wav").write_text("no sound")
    out = tmp_path / "out.wav"
    done = cqd("--simulate", "--audio-out", out, stdin="play beep.wav\nplay broken.wav\n")
    assert notes(timers) == ["said", "acted", "dropped", "acted"]
    assert "broken.wav: cannot read it as sound" in done.stderr
    samples, rate = soundfile.read(out)
    assert np.argmax(abs(np.fft.rfft(samples))) * rate / len(samples) == pytest.approx(1000, abs=5)
