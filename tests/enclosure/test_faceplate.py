"""The whole driver, with its thread and pyserial, on real pseudo-terminals."""

import os
import queue
import threading
import time
import tty
from pathlib import Path

import pytest

from cqd_enclosure import Enclosure, Event, Mood, MouthText
from cqd_enclosure.faceplate import Faceplate
from cqd_enclosure.server import EmulatorServer

GREEN = (0, 255, 0)


def green(state):
    return set(state.eyes) == {(0, 30, 0)} and state.eyes_animation == "none"


def eventually(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def flush(faceplate):
    done = threading.Event()
    faceplate.when_flushed(done.set)
    assert done.wait(20)


@pytest.fixture
def events():
    return queue.Queue()


@pytest.fixture
def drive(events):
    started = []

    def drive(port, on_event=events.put, **options):
        started.append(Faceplate(str(port), on_event, colour=GREEN, **options))
        started[-1].start()
        return started[-1]

    yield drive
    for faceplate in started:
        faceplate.close(0)


def test_text_reaches_the_board_before_the_flush_and_closing_clears(emulator, drive):
    faceplate = drive(emulator.port)
    faceplate.set_mood(Mood.THINKING)
    Enclosure(faceplate.wish).mouth_text("86 years and many more pages " * 20)
    faceplate.set_mood(Mood.SPEAKING)
    faceplate.set_mood(Mood.IDLE)
    flush(faceplate)
    assert "mouth.text=86" in emulator.lines
    assert (faceplate.connected, faceplate.firmware, faceplate.problem) == (True, "1.4.2", None)
    faceplate.wish(MouthText("last"))
    faceplate.close(10)
    state = emulator.snapshot()
    assert "mouth.text=last" in emulator.lines
    assert (state.mouth_mode, set(state.eyes)) == ("none", {(0, 0, 0)})


def test_controls_and_a_callback_that_raises(emulator, drive, events):
    def on_event(event):
        events.put(event)
        raise RuntimeError("the owner's fault")

    faceplate = drive(emulator.port, on_event)
    flush(faceplate)
    emulator.press(300)
    assert events.get(timeout=20) is Event.BUTTON
    emulator.turn(-1)
    assert events.get(timeout=20) is Event.VOLUME_DOWN
    faceplate.show_volume(10)
    emulator.wait_for(lambda state: state.eyes_animation == "volume")
    assert emulator.lines[-1] == "eyes.volume=11"


def test_a_missing_port_names_the_fix_once_and_is_used_when_it_appears(tmp_path, drive, caplog):
    faceplate = drive(tmp_path / "port")
    flush(faceplate)
    for fix in ("dtoverlay=miniuart-bt", "proto-codec", "serial console", "dialout"):
        assert fix in faceplate.problem
    time.sleep(0.7)
    with EmulatorServer(link=tmp_path / "port") as emulator:
        emulator.wait_for(green)
        warnings = [record for record in caplog.records if record.levelname == "WARNING"]
        assert (faceplate.problem, len(warnings)) == (None, 1)


def test_a_file_is_no_port(tmp_path, drive):
    (tmp_path / "notes").write_text("keep")
    faceplate = drive(tmp_path / "notes")
    flush(faceplate)
    assert "not a serial port" in faceplate.problem
    assert (tmp_path / "notes").read_text() == "keep"


def test_a_second_driver_is_turned_away(emulator, drive):
    flush(drive(emulator.port))
    second = drive(emulator.port)
    flush(second)
    assert "Another program" in second.problem


def test_it_redraws_after_a_restart_and_after_an_unplug(emulator, drive):
    faceplate = drive(emulator.port)
    emulator.wait_for(green)
    emulator.restart()
    emulator.wait_for(green)
    emulator.unplug()
    eventually(lambda: not faceplate.connected)
    emulator.restart()
    time.sleep(0.2)  # the banner goes unheard
    emulator.replug()
    emulator.wait_for(green)


def test_a_silent_board_holds_nobody_up_and_is_reset(emulator, drive):
    emulator.freeze()
    faceplate = drive(emulator.port, reset=emulator.restart)
    flush(faceplate)
    eventually(lambda: "does not answer" in (faceplate.problem or ""))
    emulator.wait_for(green, 30)


def test_a_flood_and_a_vanishing_port_cost_little_and_it_reconnects(tmp_path, drive):
    master, slave = os.openpty()
    tty.setraw(slave)
    os.set_blocking(master, False)
    (tmp_path / "port").symlink_to(os.ttyname(slave))
    faceplate = drive(tmp_path / "port")
    before = time.process_time()
    for _ in range(100):
        try:
            os.write(master, b"noise and more noise\n" * 200)
        except BlockingIOError:
            time.sleep(0.01)
    (tmp_path / "port").unlink()
    os.close(master)
    os.close(slave)
    time.sleep(1)
    assert time.process_time() - before < 0.5  # a spinning reader would take all of that second
    with EmulatorServer(link=tmp_path / "port") as emulator:
        emulator.wait_for(green)
        assert faceplate.connected


@pytest.mark.parametrize("started", [False, True])
def test_closing_leaves_no_thread_and_later_calls_do_no_harm(tmp_path, started):
    before = set(threading.enumerate())
    faceplate = Faceplate(str(tmp_path / "port"), print)
    if started:
        faceplate.start()
    faceplate.close()
    faceplate.close()
    faceplate.wish(MouthText("late"))
    flush(faceplate)
    eventually(lambda: set(threading.enumerate()) <= before)


def test_a_stop_ends_unread_pages(emulator, drive):
    faceplate = drive(emulator.port)
    faceplate.wish(MouthText("page after page " * 100))
    emulator.wait_for(lambda state: state.text)
    faceplate.end_wishes()
    emulator.wait_for(lambda state: state.mouth_mode == "none")


def test_the_manuals_example(emulator):
    manual = (Path(__file__).parents[2] / "docs/writing/faceplate.md").read_text()
    names = {}
    exec(manual.split("```python\n")[1].split("```")[0], names)
    names["test_my_client"](emulator)
