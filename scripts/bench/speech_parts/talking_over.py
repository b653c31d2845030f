"""People talk over the real daemon, on a private PulseAudio whose microphone hears its speaker."""

import json
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import soundfile

from cqd.audio.pcm import RATE, Samples
from speech_parts.clips import read
from speech_parts.product import Line, Product

# The tests' own sound server.
sys.path.append(str(Path(__file__).resolve().parents[3] / "tests"))
from support.pulse import PulseAudio  # type: ignore[import-not-found]

REPLY = (
    "The river rises in the hills to the north, and runs for three hundred miles through farms and "
    "forests before it reaches the sea, where a town has stood for more than a thousand years."
)
# Decibels by which the person is fainter than a reply.
UNDER = 10.0
# Seconds into a reply, and into a ring, at which the person speaks.
REPLY_MOMENT, RING_MOMENTS = 1.5, (0.1, 0.7, 1.7)


class Household:
    """The daemon, and the room that it is in."""

    def __init__(self, product: Product, pulse: Any, daemon: "subprocess.Popen[bytes]") -> None:
        self._product = product
        self._pulse = pulse
        self._events: queue.Queue[Line] = queue.Queue()
        threading.Thread(target=self._read, args=[daemon], daemon=True).start()

    def _read(self, daemon: "subprocess.Popen[bytes]") -> None:
        for line in daemon.stdout or ():
            self._events.put(json.loads(line))

    def control(self, *words: str) -> None:
        command = [sys.executable, "-m", "cqd", "ctl", *words]
        subprocess.run(command, env=_environment(self._product, self._pulse), capture_output=True, check=True)

    def comes(self, event: str, within: float) -> bool:
        deadline = time.monotonic() + within
        try:
            while self._events.get(timeout=max(0, deadline - time.monotonic()))["event"] != event:
                pass
        except queue.Empty:
            return False
        return True

    def expect(self, event: str) -> None:
        if not self.comes(event, 300):
            sys.exit(f"the daemon never reported {event}")

    def speaker_level(self) -> float:
        """Return the level at which the microphone hears a reply. This is also the canceller's first."""
        with self._pulse.record(path := self._product.folder / "reply.wav"):
            self.control("say", REPLY)
            self.expect("idle")
        return _level(read(path))

    def talk(self, clip: Path, level: float, after: float) -> None:
        sound = read(clip)
        soundfile.write(path := self._product.folder / "person.wav", sound * level / _level(sound), RATE)
        time.sleep(after)
        self._pulse.play(path)


def _level(sound: Samples) -> float:
    return float(sound[np.abs(sound) > 0.02 * np.abs(sound).max()].std())


def _environment(product: Product, pulse: Any) -> dict[str, str]:
    """The server's own HOME would hide the usual cache, and the daemon would train again."""
    own = dict.fromkeys(("XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_RUNTIME_DIR"), str(product.folder))
    return {"XDG_CACHE_HOME": str(Path.home() / ".cache"), **pulse.environment(), **own}


@contextmanager
def household(product: Product) -> Iterator[Household]:
    with (
        PulseAudio(echo=True) as pulse,
        (product.folder / "daemon.log").open("w") as log,
        subprocess.Popen(
            product.command("--simulate"),
            env=_environment(product, pulse),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=log,
        ) as daemon,
    ):
        try:
            home = Household(product, pulse, daemon)
            home.expect("ready")
            yield home
        finally:
            daemon.terminate()


def wakes_over_a_reply(home: Household, clips: Sequence[Path], level: float) -> int:
    count = 0
    for clip in clips:
        home.control("say", REPLY)
        home.expect("speaking")
        home.talk(clip, level * 10 ** (-UNDER / 20), after=REPLY_MOMENT)
        count += home.comes("wake", 1.5)
        home.control("stop")
        home.comes("idle", 1)
    return count


def stops_over_a_ring(home: Household, clips: Sequence[Path], level: float) -> int:
    """The clips fall in turn on the ring's notes and on its words, and never in the quiet gap."""
    count = 0
    for number, clip in enumerate(clips):
        home.control("ask", "set a timer for one second")
        home.expect("alert")
        home.talk(clip, level * 10 ** (-UNDER / 20), after=RING_MOMENTS[number % len(RING_MOMENTS)])
        count += (stopped := home.comes("alert_end", 4))
        if not stopped:
            home.control("stop")
            home.expect("alert_end")
    return count
