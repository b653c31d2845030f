"""The real path: PortAudio, ALSA and a sound server that comes and goes."""

import json
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from hearing.kit import TIME, write
from support.pulse import PulseAudio

TESTS = Path(__file__).parent.parent


class Probe:
    def __init__(self, process):
        self.process = process

    def read(self):
        return self.process.stdout.readline().strip()

    def ask(self, command="status"):
        print(command, file=self.process.stdin, flush=True)
        return self.read()

    def wait_until(self, available):
        deadline = time.monotonic() + 90
        while not (status := self.ask()).startswith(str(available)):
            assert status and time.monotonic() < deadline, status
            time.sleep(0.1)
        return status


@contextmanager
def probing(environment, device, errors):
    with (
        errors.open("w") as stderr,
        subprocess.Popen(
            [sys.executable, "-m", "hearing.probe", device],
            env=environment | {"PYTHONPATH": str(TESTS)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
            text=True,
        ) as process,
    ):
        try:
            yield Probe(process)
        finally:
            process.kill()


def test_absent_at_boot_then_lost_then_back_under_another_index(clips, sphinx, warm_paths, tmp_path):
    question = write(tmp_path / "question.wav", clips.wake + clips.time, 48000, 2)
    errors = tmp_path / "errors"
    with PulseAudio() as pulse:
        pulse.stop()
        pulse.asoundrc.write_text("pcm.desk_mic { type pulse }\n")
        environment = pulse.environment() | {"XDG_CACHE_HOME": str(warm_paths.cache.parent)}
        with probing(environment, "Desk_Mic", errors) as probe:
            assert "`cqd devices`" in probe.wait_until(False)
            pulse.start()
            before = probe.wait_until(True)
            pulse.play(question)
            assert (probe.read(), probe.read()) == ("Woke", TIME)

            pulse.stop()
            probe.wait_until(False)
            pulse.asoundrc.write_text("pcm.another { type pulse }\npcm.desk_mic { type pulse }\n")
            pulse.start()
            after = probe.wait_until(True)
            assert "desk_mic" in after
            assert before.split()[1] != after.split()[1]

            # The speaker may need the list read again while the microphone is open.
            assert probe.ask("refresh") == "refreshed True"
            pulse.play(question)
            assert (probe.read(), probe.read()) == ("Woke", TIME)
    # Nothing from ALSA, PortAudio or the engines: one line for each time that it went missing.
    assert ["microphone" in line or "stopped" in line for line in errors.read_text().splitlines()] == [
        True
    ] * 2


def test_a_service_with_no_sound_server_is_told_the_fix(tmp_path):
    with PulseAudio() as pulse:
        pulse.stop()
        bare = {name: pulse.environment()[name] for name in ("HOME", "PULSE_SERVER")}
        with probing(bare, "pulse", tmp_path / "errors") as probe:
            assert "`cqd devices`" in probe.wait_until(False)
        assert not list(pulse.home.glob(".cache/cqd/*")), "no model is loaded without a microphone"


def test_devices_lists_both_directions_and_marks_the_choice(tmp_path):
    config = tmp_path / "cqd.toml"
    config.write_text('[listen]\ndevice = "pulse"\n[speak]\ndevice = "no such thing"\n')
    with PulseAudio() as pulse:
        command = [sys.executable, "-m", "cqd", "devices", "--json", "--config", config]
        done = subprocess.run(command, env=pulse.environment(), capture_output=True, text=True, check=True)
    rows = [json.loads(line) for line in done.stdout.splitlines()]
    assert {row["direction"] for row in rows} == {"input", "output"}
    assert [(row["direction"], row["name"]) for row in rows if row["chosen"]] == [("input", "pulse")]
    assert done.stderr == "no speaker is named 'no such thing': `cqd devices` lists them\n"
