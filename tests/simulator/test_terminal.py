"""`cqd --simulate` on a pseudo-terminal."""

import contextlib
import os
import select
import signal
import subprocess
import termios
import wave

import pytest

from support.process import CQD, eventually
from support.skills import notes, write_skill

pytestmark = pytest.mark.usefixtures("bare")

ENTERED, LEFT = "\x1b[?1049h", "1049l"
NOISY = """
import os
print("py\\x1b[41mprint")
os.write(1, b"raw\\x1b[42mone\\xff\\n")
os.system("echo child$((1+1)) >&2; cat")
return utt, Level.EXACT, "Finished."
"""


class Terminal:
    def __init__(self, *words):
        self.master, self.slave = os.openpty()
        termios.tcsetwinsize(self.slave, (24, 80))
        self.mode = termios.tcgetattr(self.slave)
        self.received = b""
        ends = dict.fromkeys(("stdin", "stdout", "stderr"), self.slave)
        self.process = subprocess.Popen(
            [*CQD, "--simulate", *map(str, words)], **ends, start_new_session=True
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()
        os.close(self.slave)

    def hang_up(self):
        if self.master is not None:
            os.close(self.master)
            self.master = None

    @property
    def output(self):
        while self.master is not None and select.select([self.master], [], [], 0)[0]:
            self.received += os.read(self.master, 65536)
        return self.received.decode(errors="replace")

    def shows(self, text):
        eventually(lambda: text in self.output or self.process.poll() is not None)
        assert text in self.output

    def ends(self):
        """The exit status, and what is left on the restored terminal."""
        eventually(lambda: (self.output, self.process.poll())[1] is not None)
        assert termios.tcgetattr(self.slave) == self.mode
        assert self.output.rindex(LEFT) > self.output.rindex(ENTERED)
        return self.process.returncode, self.output.rpartition(LEFT)[2]


def test_prints_become_log_lines_and_ctrl_c_leaves(user_skills):
    folder = write_skill(user_skills, "noisy", NOISY, shutdown="note('shut down')")
    with Terminal() as terminal:
        terminal.shows("ready")
        os.write(terminal.master, b"go\r")
        for text in ("Finished.", r"py\x1b[41mprint", r"raw\x1b[42mone", "child2"):
            terminal.shows(text)
        assert "\x1b[41mprint" not in terminal.output
        terminal.process.send_signal(signal.SIGHUP)
        terminal.shows("reloaded the settings")
        os.write(terminal.master, b"\x03")
        assert terminal.ends()[0] == 0
    assert notes(folder) == ["shut down"] * 2


def test_sigterm_during_a_slow_start(user_skills):
    write_skill(user_skills, "slow", top="hang()")
    with Terminal() as terminal:
        terminal.shows("Starting")
        terminal.process.terminate()
        assert terminal.ends()[0] == 0


def test_a_closed_terminal_ends_the_process():
    with Terminal() as terminal:
        terminal.shows("ready")
        terminal.hang_up()
        assert terminal.process.wait(30) == 0


def test_bad_input_leaves_one_plain_message(tmp_path):
    with Terminal("--skills", tmp_path / "absent") as terminal:
        status, rest = terminal.ends()
    assert status == 2 and "Traceback" not in terminal.output
    assert rest.endswith(f"cqd: {tmp_path / 'absent'}: there is no such folder of skills\r\n")


def test_the_end_of_a_sound_file_ends_the_run(tmp_path):
    with contextlib.closing(wave.open(str(tmp_path / "quiet.wav"), "wb")) as file:
        file.setparams((1, 2, 16_000, 0, "NONE", ""))
        file.writeframes(b"\x00\x04\x00\xfc" * 12_000)
    with Terminal("--audio", tmp_path / "quiet.wav") as terminal:
        status, rest = terminal.ends()
    assert status == 0 and "listening with" in rest
    assert "━" in terminal.output
