"""Measures speaking on this machine, with the voice that the settings choose.

    python scripts/bench/voice.py [--turns N]

Nothing is heard: sound goes to an output that takes it at once.
"""

import argparse
import queue
import random
import resource
import statistics
import sys
import time
from collections.abc import Sized
from pathlib import Path

from cqd.paths import Paths
from cqd.settings import load_settings
from cqd.speaking.player import SpeechEnded, SpeechStarted
from cqd.speaking.speaker import Speaker
from cqd.speaking.voices import choose_voices

REPLIES = (
    "It is 3:09 PM.",
    "John Cleese is 86 years old.",
    "12 times 14 is 168.",
    "The capital of Australia is Canberra.",
    "Today is Saturday, March 14, 2026.",
    "5 miles is about 8.05 kilometres.",
    "The sun sets at 6:56 PM, in 3 hours and 47 minutes.",
    "A lighthouse is a tower that is built to send out light from a system of lamps and lenses "
    "and to serve as a beacon for pilots at sea or on inland waterways.",
)
FIXED = "I don't know."


class Drain:
    name, rate, seconds = "nothing", 48000, 0.0

    def open(self, *, search: bool) -> None:
        pass

    def write(self, samples: Sized) -> None:
        self.seconds += len(samples) / self.rate

    def pending(self) -> float:
        return 0.0

    def close(self) -> None:
        pass


def peak_megabytes() -> float:
    return (
        resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    )


def resident_megabytes() -> float:
    statm = Path("/proc/self/statm")
    if not statm.exists():
        return peak_megabytes()
    return int(statm.read_text().split()[1]) * resource.getpagesize() / 1e6


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    options.add_argument("--turns", type=int, default=0, help="short replies to say, to show memory growth")
    turns = options.parse_args().turns
    paths, output = Paths.find(), Drain()
    events: queue.SimpleQueue[tuple[object, float]] = queue.SimpleQueue()
    before = peak_megabytes()

    def say(text: str) -> tuple[float, float]:
        """Return the wall and CPU seconds to the first sample."""
        asked, used = time.monotonic(), time.process_time()
        speaker.say(0, text)
        while True:
            event, cpu = events.get()
            if isinstance(event, SpeechStarted):
                first = (event.at - asked, cpu - used)
            elif isinstance(event, SpeechEnded):
                return first

    def post(event: object) -> None:
        events.put((event, time.process_time()))

    def report(label: str, timings: list[tuple[float, float]]) -> None:
        wall, cpu = ([1000 * each for each in column] for column in zip(*timings, strict=True))
        print(f"{label}: median {statistics.median(wall):.0f} ms, most {max(wall):.0f} ms", end="; ")
        print(f"CPU median {statistics.median(cpu):.0f} ms, most {max(cpu):.0f} ms")

    speaker = Speaker(choose_voices(load_settings(None, paths), paths), output, post)
    speaker.prepare([FIXED])
    report("first sound after start-up", [say(FIXED)])
    report("first sound", [say(text) for text in REPLIES * 3])
    report("first sound of a fixed phrase", [say(FIXED) for _ in range(5)])
    used, output.seconds = time.process_time(), 0.0
    say(" ".join(REPLIES * 4))
    print(f"CPU for a second of speech: {(time.process_time() - used) / output.seconds:.3f} s")
    print(f"peak memory: {peak_megabytes():.0f} MB, of which {before:.0f} MB before the voice was loaded")
    used = time.process_time()
    time.sleep(2)
    print(f"CPU in 2 idle seconds: {1000 * (time.process_time() - used):.1f} ms")
    numbers = random.Random(0)
    for turn in range(turns):
        say(f"{numbers.randrange(100)}.")
        if (turn + 1) % max(1, turns // 10) == 0:
            print(f"after {turn + 1} turns: {resident_megabytes():.1f} MB", flush=True)
    print(speaker.health().detail)
    speaker.close()


if __name__ == "__main__":
    main()
