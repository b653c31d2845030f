"""`cqd emulator` as a client meets it."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from cqd_enclosure.protocol import BANNER

COMMAND = [str(Path(sys.executable).with_name("cqd")), "emulator"]


class Served:
    def __init__(self, process):
        self.process = process
        self.port = json.loads(process.stdout.readline())["port"]
        self.terminal = os.fdopen(os.open(self.port, os.O_RDWR | os.O_NOCTTY), "r+b", buffering=0)

    def order(self, text):
        self.process.stdin.write(text + "\n")
        self.process.stdin.flush()

    def heard(self):
        return self.terminal.readline().decode().removesuffix("\r\n")

    def state(self, **fields):
        return next(s for s in map(json.loads, self.process.stdout) if fields.items() <= s.items())


@pytest.fixture
def served(tmp_path):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "--json", "--link", tmp_path / "port"], text=True, **pipes) as process:
        try:
            served = Served(process)
            with served.terminal:
                yield served
        finally:
            process.kill()


def test_it_serves_after_the_end_of_input_until_it_is_stopped(served):
    served.process.stdin.close()
    assert served.state()["eyes"] is None
    assert served.heard() == BANNER
    line = "mouth.text=" + "I" * 29
    served.terminal.write(line.encode() + b"\n")
    assert served.heard() == f"Command: {line}"
    assert served.state(mouth_mode="text", unsafe_lines=1)["text_width"] == 115
    served.process.terminate()
    assert served.process.wait(20) == 0
    assert "unsafe line" in served.process.stderr.read()
    assert not Path(served.port).is_symlink()


def test_orders_work_the_controls_and_the_faults(served):
    assert served.heard() == BANNER
    served.order("dance\npress soon\nturn nan\npress")
    assert served.heard() == "mycroft.stop"
    assert all(word in served.process.stderr.readline() for word in ("dance", "soon", "nan"))
    served.order("turn -1")
    assert served.heard() == "volume.down"
    served.order("freeze\nrestart")
    assert served.heard() == BANNER


def test_a_link_never_replaces_a_file(tmp_path):
    (tmp_path / "notes").write_text("keep")
    result = subprocess.run([*COMMAND, "--link", tmp_path / "notes"], capture_output=True, text=True)
    assert (result.returncode, (tmp_path / "notes").read_text()) == (2, "keep")
    assert "notes" in result.stderr
