"""A private PulseAudio with two null sinks, and the environment that leads a process to it.

    with PulseAudio() as pulse:
        process = subprocess.Popen([...], env=pulse.environment())
        pulse.play(question)              # arrives at the process's default microphone
        with pulse.record(reply):         # what the process plays on its default speaker
            ...

PortAudio and ALSA read their surroundings once, so the code under test needs a process of its own.
"""

import os
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

ROOM = "room"  # The default microphone hears this sink.
SPEAKER = "speaker"

ASOUNDRC = "pcm.!default { type pulse }\nctl.!default { type pulse }\n"


class PulseAudio:
    """Runs while used as a context manager. With `echo`, the microphone hears the speaker."""

    def __init__(self, rate=48000, channels=2, echo=False):
        if not all(map(shutil.which, ("pulseaudio", "pactl", "paplay", "parec"))):
            (pytest.fail if os.environ.get("CI") else pytest.skip)("PulseAudio is not installed")
        # Not pytest's tmp_path: a socket's path is limited to about 100 bytes.
        self.home = Path(tempfile.mkdtemp(prefix="cqd-pulse-"))
        self.asoundrc = self.home / ".asoundrc"
        self.asoundrc.write_text(ASOUNDRC)
        self.speaker = ROOM if echo else SPEAKER
        self._socket = self.home / "socket"
        self._format = f"rate={rate} channels={channels}"
        self._server = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.home, ignore_errors=True)

    def environment(self):
        """Return this process's environment, changed to reach this server and no other."""
        return os.environ | {
            "HOME": str(self.home),
            "PULSE_SERVER": f"unix:{self._socket}",
            "PULSE_COOKIE": str(self.home / "cookie"),
            "PULSE_RUNTIME_PATH": str(self.home / "run"),
            "PULSE_STATE_PATH": str(self.home / "state"),
            "PULSE_SOURCE": f"{ROOM}.monitor",
            "PULSE_SINK": self.speaker,
        }

    def start(self):
        """Start the server, or start it again after `stop`, and wait until it answers."""
        # Without norewinds, an idle null sink runs two seconds ahead of the clock.
        modules = [
            f"module-null-sink sink_name={ROOM} {self._format} norewinds=1",
            f"module-null-sink sink_name={SPEAKER} {self._format} norewinds=1",
            f"module-native-protocol-unix socket={self._socket} auth-anonymous=1",
        ]
        self._server = subprocess.Popen(
            [
                "pulseaudio",
                "-n",
                "--daemonize=no",
                "--exit-idle-time=-1",
                "--use-pid-file=no",
            ]
            + ["--disable-shm=yes", "--realtime=no", "--high-priority=no"]
            + [f"--load={module}" for module in modules],
            env=self.environment() | {"DBUS_SESSION_BUS_ADDRESS": "disabled:"},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        deadline = time.monotonic() + 30
        while self._run("pactl", "info").returncode:
            if self._server.poll() is not None or time.monotonic() > deadline:
                self.stop()
                pytest.fail("PulseAudio did not start")
            time.sleep(0.05)

    def stop(self):
        """Kill the server: to its clients, the devices are unplugged."""
        if self._server:
            self._server.kill()
            self._server.wait()
            self._server = None
            self._socket.unlink(missing_ok=True)

    def play(self, path):
        """Play a sound file into the microphone, and return when it is over."""
        self._run("paplay", f"--device={ROOM}", "--latency-msec=200", str(path)).check_returncode()

    @contextmanager
    def record(self, path):
        """Write what the speaker plays during the block to a 16 kHz mono WAV file."""
        before = self._recorders()
        recorder = subprocess.Popen(
            [
                "parec",
                f"--device={self.speaker}.monitor",
                "--rate=16000",
                "--channels=1",
                "--format=s16le",
                "--latency-msec=50",
                "--file-format=wav",
                str(path),
            ],
            env=self.environment(),
        )
        try:
            while self._recorders() <= before and recorder.poll() is None:
                time.sleep(0.02)
            yield
        finally:
            recorder.send_signal(signal.SIGINT)
            recorder.wait(10)

    def _recorders(self):
        return set(self._run("pactl", "list", "short", "source-outputs").stdout.splitlines())

    def _run(self, *command):
        return subprocess.run(
            command,
            env=self.environment(),
            capture_output=True,
            timeout=120,
            check=False,
        )
