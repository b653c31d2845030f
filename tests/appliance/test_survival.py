"""The real daemon on a bad disk, a jumping clock and no network, and when it has nothing to do."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from cqd.paths import Paths
from cqd.store.preferences import Preferences
from cqd.system.clock import Trust
from cqd.system.leftovers import remove_drafts
from support.process import CQD, Running, cqd, eventually, json_lines
from support.skills import BUNDLED, notes, write_skill

SCRIPTS = Path(__file__).resolve().parents[2] / "scripts/bench"


def unshared(kind):
    """The start of a command that runs in a namespace of its own, which nothing else sees."""
    for command in (["unshare", kind], ["unshare", "--map-root-user", kind]):
        try:
            if subprocess.run([*command, "true"], capture_output=True).returncode == 0:
                return command
        except FileNotFoundError:
            break
    pytest.skip(f"unshare {kind} is not allowed here")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        ('mount -o remount,ro "$DISK"', "Read-only file system"),
        ('! cat /dev/zero > "$DISK/filling"', "No space left on device"),
    ],
    ids=["read-only", "full"],
)
def test_a_bad_disk_still_answers_and_keeps_what_was_saved(bare, tmp_path, spoil, cause):
    write_skill(tmp_path / "skills", "echo", 'return utt, Level.EXACT, "Still here."')
    Preferences(tmp_path / "preferences.json").set(volume=3)
    (tmp_path / "disk").mkdir()
    folders = dict.fromkeys(("DISK", "TMPDIR", "XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_STATE_HOME"), "disk")
    script = f"""set -e
        mount -t tmpfs -o size=64k tmpfs "$DISK"; mkdir "$DISK/cqd"; cp preferences.json "$DISK/cqd"
        {spoil}
        "$@" --simulate --json --skills skills --port absent
        cp "$DISK/cqd/preferences.json" afterwards.json"""
    done = subprocess.run(
        [*unshared("--mount"), "sh", "-c", script, "sh", *CQD],
        input="hello\nlouder\nwhat is the volume\nhello\n",
        env=os.environ | {name: str(tmp_path / folder) for name, folder in folders.items()},
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    answers = [event["answer"] for event in json_lines(done) if event["event"] == "answer"]
    assert answers == ["Still here.", "Volume 4.", "The volume is 4 out of 10.", "Still here."]
    assert cause in done.stderr and "not being logged" in done.stderr and "Traceback" not in done.stderr
    assert Preferences(tmp_path / "afterwards.json").volume == 3


def test_ctl_says_when_a_change_is_not_saved_and_saves_it_when_it_can(bare):
    state = Paths.find().state
    with Running() as daemon:
        daemon.until("ready")
        state.rename(state.with_name("moved"))
        state.write_text("a file where the folder should be")
        assert "lasts until cqd restarts" in cqd("ctl", "volume", "2").stderr
        state.unlink()
        assert cqd("ctl", "volume", "2").stderr == ""
    assert Preferences(state / "preferences.json").volume == 2


def test_an_idle_daemon_writes_nothing(bare, user_skills, private_folders, emulator):
    def written():
        return {path: path.stat().st_mtime_ns for path in private_folders.rglob("*")}, daemon.log

    write_skill(user_skills, "echo", 'return utt, Level.EXACT, "Yes."')
    with Running("--port", emulator.port) as daemon:
        daemon.until("ready")
        cqd("ctl", "ask", "anyone there")
        daemon.until("idle")
        eventually(lambda: " answers" in daemon.log)
        eventually(lambda: cqd("log").stdout)
        before = written()
        # Longer than every timer that runs while idle: the main loop's, the faceplate's and the microphone's.
        time.sleep(11)
        assert written() == before


def test_drafts_are_removed_only_when_their_writer_is_gone():
    paths = Paths.find()
    gone = subprocess.Popen(["true"])
    gone.wait()
    names = [f".a.json.{gone.pid}.7.tmp", f".a.json.{os.getpid()}.7.tmp", ".mine.tmp"]
    paths.state.mkdir(parents=True)
    for name in names:
        (paths.state / name).touch()
    remove_drafts(paths)
    assert {path.name for path in paths.state.iterdir()} == set(names[1:])


@pytest.mark.parametrize("days", [30, -30])
def test_a_clock_jump_in_mid_query_moves_no_deadline(bare, user_skills, tmp_path, days):
    """libfaketime moves the time of day for the daemon alone, and leaves the monotonic clock as it is."""
    library = next(Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1"), None)
    if not library:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("libfaketime is not installed")
    offset = tmp_path / "offset"
    offset.write_text("+0")
    jump = f"""
        before = self.now()
        # libfaketime reads the file at every look at the clock, and must never find it empty.
        Path("{offset}.new").write_text("{days:+}d")
        Path("{offset}.new").replace("{offset}")
        threading.Event().wait(0.3)
        return utt, Level.CATEGORY, str(round((self.now() - before).total_seconds() / 86400))"""
    write_skill(user_skills, "jumper", jump)
    write_skill(user_skills, "stuck", "threading.Event().wait(230)")
    bare(deadline=2)
    faked = {"FAKETIME_TIMESTAMP_FILE": str(offset), "FAKETIME_NO_CACHE": "1", "LD_PRELOAD": str(library)}
    with Running("--simulate", env=os.environ | faked | {"FAKETIME_DONT_FAKE_MONOTONIC": "1"}) as daemon:
        first, second = daemon.ask("jump"), daemon.ask("again")
    assert (first["answer"], second["answer"]) == (str(days), "0")
    assert {each["skill"]: each["outcome"] for each in first["candidates"]}["stuck"] == "timeout"
    assert first["ms"] >= 2000


def test_a_time_that_nobody_has_set_is_flagged_until_it_is_set(bundled):
    ask = bundled(now=None)
    ask.__self__.clock._probe = lambda: Trust.NONE
    assert "has not been set" in ask("what time is it").answer
    assert ask("set the time to 3:09 pm").skill == "cqd"
    answer = ask("what time is it").answer
    assert "3:" in answer and "has not been set" not in answer


def test_a_contraction_is_answered_like_the_long_form_beside_a_stuck_skill(bundled, user_skills, shared):
    stuck = write_skill(user_skills, "stuck", 'note("asked"); hang()')
    archive = shared / "data/zim/wikipedia_en_ray_charles_mini_2020-03.zim"
    ask = bundled(f'[knowledge]\nwikipedia = ["{archive}"]\n[query]\ndeadline = 3')
    try:
        short, long = ask("who's ray charles"), ask("who is ray charles")
    finally:
        (stuck / "gate").touch()
    assert short.answer == long.answer and short.skill == "wikipedia"
    assert notes(stuck) == ["asked"]


def test_every_bundled_skill_answers_with_no_network(warm, shared, tmp_path):
    event = "BEGIN:VEVENT\nUID:1\nDTSTART:20260315T100000\nSUMMARY:Dentist\nEND:VEVENT"
    (tmp_path / "home.ics").write_text(f"BEGIN:VCALENDAR\nVERSION:2.0\n{event}\nEND:VCALENDAR\n")
    (tmp_path / "notes.txt").write_text("Where is the spare key?\nUnder the pot.\n")
    archive = shared / "data/zim/wikipedia_en_ray_charles_mini_2020-03.zim"
    (tmp_path / "cqd.toml").write_text(
        f'[query]\ndeadline = 60\n[knowledge]\nwikipedia = ["{archive}"]\ncalendars = ["home.ics"]\n'
        'notes = "notes.txt"\n'
    )
    questions = {
        "alarms": "wake me at seven",
        "calculator": "what is 12 times 12",
        "calendar": "what is on my calendar tomorrow",
        "clock": "what time is it",
        "courtesy": "flip a coin",
        "dictionary": "define harbour",
        "facts": "what is the chemical symbol for tin",
        "lists": "add milk to the shopping list",
        "notes": "where is the spare key",
        "places": "what is the capital of peru",
        "python_age": "how old is eric idle",
        "shapes": "how many sides does a hexagon have",
        "timers": "set a timer for ten minutes",
        "units": "convert 3 miles to kilometres",
        "wikipedia": "who is ray charles",
    }
    assert sorted(questions) == BUNDLED
    options = ["--json", "--now", "2026-03-14T15:09:00", "--config", tmp_path / "cqd.toml"]
    command = [*unshared("--net"), *CQD, "--simulate", "--port", tmp_path / "absent", *options]
    done = subprocess.run(command, input="\n".join(questions.values()), capture_output=True, text=True)
    assert [event["skill"] for event in json_lines(done) if event["event"] == "answer"] == list(questions)


def script(name, *words):
    done = subprocess.run([sys.executable, SCRIPTS / name, *words], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return json.loads(done.stdout)


def test_a_short_soak(warm):
    report = script("soak.py", "--turns", "60", "--bare")
    assert (report["turns"], report["sound server kills"], report["faults"]) == (60, 2, [])
    assert report["rings"] == 4


def test_the_soak_notices_stale_speech_and_leaks():
    from soak import Transcript, Usage, leaks

    transcript = Transcript()
    for line in ("> probe 1 none", "Steady 1", "> probe 12 none", "Steady 1", "Stale"):
        transcript.read(line)
    assert len(transcript.stale) == 2
    assert len(leaks(Usage(9, 9, 0, 100), Usage(10, 10, 1, 105.1))) == 4


def test_a_few_kills():
    report = script("kill_test.py", "--kills", "4")
    assert (report["kills"], report["faults"]) == (4, [])
    assert report["volume changes"] > 0


def test_a_login_finds_the_service_and_leaves_files_that_its_group_can_write(bare, tmp_path):
    """The service's folders exist only in this test's own mount namespace."""
    script = """set -e
        for place in /run /var/lib /var/cache; do mount -t tmpfs tmpfs $place; mkdir -m 2770 $place/cqd; done
        STATE_DIRECTORY=/var/lib/cqd CACHE_DIRECTORY=/var/cache/cqd RUNTIME_DIRECTORY=/run/cqd \\
            "$@" --config "$SETTINGS" &
        trap "kill $!" EXIT
        until [ -S /run/cqd/control.sock ]; do kill -0 $!; sleep 0.1; done
        umask 077
        "$@" ctl ask is anybody in
        "$@" validate "never mind that" unknown --config "$SETTINGS"
        until "$@" log --config "$SETTINGS" | grep anybody; do kill -0 $!; done
        stat -c '%a %n' /var/lib/cqd/validated.sqlite"""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    done = subprocess.run(
        [*unshared("--mount"), "sh", "-c", script, "sh", *CQD],
        env=environment | {"HOME": str(tmp_path), "SETTINGS": str(bare())},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert done.stdout.splitlines()[-1] == "660 /var/lib/cqd/validated.sqlite"
    assert not list(tmp_path.rglob("cqd"))
