"""The real command, on a real pseudo-terminal and real sockets."""

import os
import signal
import socket

import pytest

from cqd.paths import Paths
from support.process import Running, cqd, eventually, json_lines
from support.skills import notes, write_skill

pytestmark = pytest.mark.usefixtures("bare")


@pytest.fixture
def answerer(user_skills):
    match = (
        'print("chatter")\nif "hang" in utt: note("hanging"); hang()\nreturn utt, Level.CATEGORY, "It is 86."'
    )
    return write_skill(user_skills, "age", match, action='note("acted"); self.enclosure.mouth_text(86)')


def ctl(*words):
    return json_lines(cqd("ctl", "--json", *words))[0]


def test_typed_questions_run_in_turn_with_no_sound_hardware(answerer):
    done = cqd("--simulate", "--json", stdin="how old\n\nstop\n")
    events = json_lines(done)
    names = ["ready", "heard", "answer", "speaking", "idle", "heard", "answer", "idle"]
    assert [event["event"] for event in events] == names
    assert [event["t"] for event in events] == sorted(event["t"] for event in events)
    assert (events[2]["answer"], events[2]["mouth"], notes(answerer)) == ("It is 86.", "86", ["acted"])
    assert events[2]["spoken"] == "It is eighty-six."
    assert "chatter" in done.stderr


def test_with_no_portaudio_it_answers_and_says_once_how_to_get_sound(answerer, tmp_path):
    (tmp_path / "sounddevice.py").write_text('raise OSError("PortAudio library not found")')
    done = cqd("--simulate", stdin="one\ntwo\n", env=os.environ | {"PYTHONPATH": str(tmp_path)})
    assert (done.stdout.count("It is 86."), done.stderr.count("libportaudio2")) == (2, 1)


def test_the_mouth_is_drawn_before_exit_and_cleared_after(answerer, emulator):
    done = cqd("--simulate", "--port", emulator.port, stdin="how old\n")
    assert done.stdout == "> how old\nIt is 86.\n"
    assert "mouth.text=86" in emulator.lines
    assert emulator.snapshot().mouth_mode == "none"


def test_long_text_is_shown_to_its_end_before_exit(user_skills, emulator):
    action = 'self.enclosure.mouth_text("Zoë reads every word")'
    write_skill(user_skills, "long", 'return utt, Level.EXACT, "Yes"', action=action)
    cqd("--simulate", "--port", emulator.port, stdin="well\n")
    assert "mouth.text=word" in emulator.lines


def test_nothing_that_a_skill_leaves_behind_blocks_exit(user_skills, bare):
    bare(deadline=0.5)
    top = "threading.Thread(target=hang, daemon=False).start()\nimport atexit; atexit.register(hang)"
    write_skill(user_skills, "clingy", "hang()", top=top, shutdown="hang()")
    assert cqd("ask", "anything").stdout == "Sorry, I don't know.\n"
    assert cqd("--simulate", stdin="anything\n").returncode == 0


def test_button_wheel_and_menu(answerer, emulator):
    with Running("--simulate", "--port", emulator.port) as daemon:
        daemon.until("ready")
        daemon.type("hang")
        eventually(lambda: notes(answerer))
        emulator.wait_for(lambda state: state.mouth_mode == "think", 60)
        emulator.press(300)
        assert [event["event"] for event in daemon.until("idle")] == ["heard", "idle"]
        (answerer / "gate").touch()
        emulator.press(300)
        assert [event["event"] for event in daemon.until("idle")] == ["wake", "idle"]
        emulator.turn(-1)
        eventually(lambda: "eyes.volume=8" in emulator.lines)
        assert ctl("status")["volume"] == 7
        daemon.ask("make your eyes green")
        emulator.wait_for(lambda state: state.to_json()["eyes_colour"] == "00ff00", 60)
        assert notes(answerer) == ["hanging"]


def test_a_missing_port_still_answers_and_names_the_fix(answerer, tmp_path):
    with Running("--port", tmp_path / "ttyAMA0") as daemon:
        daemon.until("ready")
        assert ctl("ask", "my secret question")["answer"] == "It is 86."
        assert not ctl("status")["parts"]["faceplate"]["ok"]
        assert all(fix in daemon.log for fix in ("dtoverlay=miniuart-bt", "console", "dialout"))
        assert "secret" not in daemon.log


def test_ctl_and_what_survives_a_kill(answerer):
    with Running("--simulate") as daemon:
        daemon.until("ready")
        assert cqd("ctl", "ask", "how", "old").stdout == "It is 86.\n"
        daemon.until("idle")
        ctl("say", "Dinner is ready")
        assert [event["event"] for event in daemon.until("idle")] == ["speaking", "idle"]
        assert daemon.ask("repeat that")["answer"] == "Dinner is ready"
        assert ctl("volume", "3") == {"volume": 3}
        ctl("mute")
        for words in (["volume", "150%"], ["volume"], ["listen"], ["ask", "x" * 3000]):
            refused = cqd("ctl", *words)
            assert (refused.returncode, refused.stderr.count("\n")) == (2, 1)
        assert "in the last 2 turns" in cqd("ctl", "status").stdout
    assert "not running" in cqd("ctl", "status").stderr
    with Running("--simulate") as daemon:
        daemon.until("ready")
        status = ctl("status")
        assert (status["volume"], status["muted"], status["skills"]) == (3, True, {"age": "ready"})


def test_reloading_keeps_the_old_settings_when_the_new_are_bad(user_skills, bare):
    write_skill(user_skills, "where", "return utt, Level.EXACT, self.config.location.city")
    bare(more='[location]\ncity = "Oslo"')
    with Running("--simulate") as daemon:
        assert daemon.ask("where")["answer"] == "Oslo"
        bare(more='[location]\ncity = "Lima"\n[gpio]\nled = 4\n[listen]\nengine = "pocketsphinx"')
        daemon.process.send_signal(signal.SIGHUP)
        eventually(lambda: "reloaded" in daemon.log)
        assert daemon.ask("where")["answer"] == "Lima"
        bare(more='[location]\ncty = "Rome"')
        refused = cqd("ctl", "reload")
        assert (refused.returncode, "did you mean city?" in refused.stderr) == (2, True)
        assert daemon.ask("where")["answer"] == "Lima"


def test_a_hangup_during_the_start_is_served_and_a_reopened_face_stays_muted(user_skills, bare, emulator):
    folder = write_skill(user_skills, "slow", top='note("loading"); hang()')
    with Running("--simulate", "--port", emulator.port) as daemon:
        eventually(lambda: notes(folder))
        daemon.process.send_signal(signal.SIGHUP)
        (folder / "gate").touch()
        eventually(lambda: "reloaded" in daemon.log)
        usual = emulator.wait_for(lambda state: state.to_json()["eyes_colour"] == "22a7f0", 60).eyes_colour
        ctl("mute")
        muted = emulator.wait_for(lambda state: state.eyes_colour != usual, 60).eyes_colour
        bare(more="[gpio]\nled = 4")
        ctl("reload")
        emulator.wait_for(lambda state: state.eyes_colour == muted and any(map(any, state.eyes)), 30)


def test_the_simulator_reloads_an_edited_skill(user_skills):
    write_skill(user_skills, "draft", 'return utt, Level.EXACT, "one"')
    with Running("--simulate") as daemon:
        assert daemon.ask("which")["answer"] == "one"
        write_skill(user_skills, "draft", 'return utt, Level.EXACT, "two"')
        assert daemon.ask("which")["answer"] == "two"
        write_skill(user_skills, "draft", "return (")
        eventually(lambda: "SyntaxError" in daemon.log)
        assert daemon.ask("which")["answer"] is None
        write_skill(user_skills, "fresh", 'return utt, Level.EXACT, "new"')
        assert daemon.ask("which")["answer"] == "new"


def test_sigterm_clears_the_faceplate_and_shuts_skills_down(user_skills, emulator):
    match, action = 'return utt, Level.EXACT, "Yes"', 'self.enclosure.mouth_text("YES")'
    folder = write_skill(user_skills, "tidy", match, action=action, shutdown='note("bye")')
    with Running("--simulate", "--port", emulator.port) as daemon:
        daemon.ask("well")
        daemon.process.terminate()
        assert daemon.process.wait(60) == 0
    state = emulator.snapshot().to_json()
    assert (state["mouth_mode"], set(state["eyes"]), notes(folder)) == ("none", {"000000"}, ["bye"])


def test_systemd_sees_readiness_and_pings_until_the_main_loop_is_stuck(user_skills):
    runaway = 'import re; note("running away"); re.match("(a+)+$", "a" * 99 + "b")'
    folder = write_skill(user_skills, "runaway", runaway)
    address = str(Paths.find().runtime.parent / "notify")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(address)
        systemd.settimeout(120)
        environment = os.environ | {"NOTIFY_SOCKET": address, "WATCHDOG_USEC": "300000"}
        with Running("--simulate", env=environment) as daemon:
            assert [systemd.recv(99) for _ in range(4)] == [b"READY=1", *[b"WATCHDOG=1"] * 3]
            daemon.type("anything")
            eventually(lambda: notes(folder))
            systemd.settimeout(1.5)
            with pytest.raises(TimeoutError):
                for _ in range(50):
                    systemd.recv(99)
            assert daemon.process.poll() is None
