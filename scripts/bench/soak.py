"""Run the real daemon for many turns while its skills, serial line and sound server fail, and timers ring.

    .venv/bin/python scripts/bench/soak.py [--turns 10000] [--bare]

It needs Linux and what scripts/test installs, and works in a temporary folder. The exit status is 1
after a crash, a stale answer, a thread or descriptor leak, or memory growth of 5% or more.

To be quick, it stops most replies as soon as they are chosen, and leaves the faceplate unplugged
for most of each cycle, since a turn waits for the 9600 baud line. The report counts both.
"""

import argparse
import contextlib
import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path
from random import Random
from typing import Any

from cqd.errors import InputError
from cqd.system.control import SOCKET_NAME, is_served, send
from cqd_enclosure.server import EmulatorServer

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tests"))
from support.pulse import PulseAudio  # type: ignore[import-not-found]
from support.skills import without_bundled, write_skill  # type: ignore[import-not-found]

CYCLE = 500
DEADLINE = 1.0
PATIENCE = 600
# Less than a ring takes to give up by itself.
_STOPPING_SECONDS = 120
MOST_GROWTH = 5.0
SKILL_FAULTS = ("raise", "exit", "nonsense", "chatter", "action")
EVERYDAY = (
    "what time is it",
    "what is {n} times 7",
    "convert {n} miles to kilometres",
    "what is the capital of peru",
    "what does the word harbour mean",
    "how old is eric idle",
    "well anyway number {n} then",
)

# A probe reads "probe 17 exit". Only "Steady 17" may be heard in reply, and only in that turn.
_PROBE = 'if not utt.startswith("probe "): return None\n_, n, fault = utt.split()\n'
_STEADY = _PROBE + 'return utt, Level.CATEGORY, f"Steady {n}", {"n": n, "fault": fault}'
_ACTION = 'self.enclosure.mouth_text("S" + data["n"])\nif data["fault"] == "action": raise OSError("soak")'
_FLAKY = f"""{_PROBE}
if fault == "raise": raise ValueError("soak")
if fault == "exit": sys.exit(3)
if fault == "nonsense": return 1, 2
if fault == "chatter": self.speak("Stale"); self.enclosure.mouth_text("STALE")
"""
_TIMER = """
if utt == "ring now":
    return utt, Level.EXACT, "Timer set"
"""
_SET_TIMER = 'self.alerts.add("Time is up.", after=datetime.timedelta(seconds=0.5), countdown=True)'
_SLOW = f"""{_PROBE}
if fault == "late":
    time.sleep({DEADLINE + 0.3})
    self.speak("Stale"); self.enclosure.mouth_text("STALE")
    return utt, Level.EXACT, "Stale"
"""


@dataclass(frozen=True)
class Usage:
    threads: int
    descriptors: int
    children: int
    rss_mib: float

    @classmethod
    def of(cls, pid: int) -> "Usage":
        """The least of several looks, so that a thread that is just ending does not count."""
        looks, process = [], Path(f"/proc/{pid}")
        for _ in range(10):
            with contextlib.suppress(FileNotFoundError, ProcessLookupError):
                tasks = list((process / "task").iterdir())
                children = sum(len(path.read_text().split()) for path in process.glob("task/*/children"))
                pages = int((process / "statm").read_text().split()[1])
                rss = round(pages * os.sysconf("SC_PAGE_SIZE") / 2**20, 1)
                looks.append((len(tasks), len(list((process / "fd").iterdir())), children, rss))
            time.sleep(0.1)
        return cls(*map(min, zip(*looks, strict=True)))


class Transcript:
    """Follows what the daemon hears and says, and notes speech that belongs to another turn."""

    def __init__(self) -> None:
        self.stale: list[str] = []
        self.rings = 0
        self._question = ""

    def read(self, line: str) -> None:
        if line.startswith("> "):
            self._question = line[2:]
            return
        self.rings += line == "Time is up."
        steady = re.fullmatch(r"Steady (\d+)", line)
        if "Stale" in line or (steady and not self._question.startswith(f"probe {steady[1]} ")):
            self.stale.append(f"{line!r} was said after {self._question!r}")


class Soak:
    def __init__(self, home: Path, pulse: Any, board: EmulatorServer, bare: bool, seed: int) -> None:
        self.counts: Counter[str] = Counter()
        self.transcript = Transcript()
        self._home, self._pulse, self._board, self._bare = home, pulse, board, bare
        self._random = Random(seed)
        self._socket = home / "cqd" / SOCKET_NAME
        self._plugged = True
        self._turn = 0
        self.daemon = self._start()

    def _start(self) -> "subprocess.Popen[str]":
        home = self._home
        write_skill(home / "skills", "steady", _STEADY, action=_ACTION)
        write_skill(home / "skills", "flaky", _FLAKY)
        write_skill(home / "skills", "slow", _SLOW)
        write_skill(home / "skills", "timer", _TIMER, action=_SET_TIMER, top="import datetime")
        settings = without_bundled(DEADLINE) if self._bare else f"[query]\ndeadline = {DEADLINE}\n"
        (home / "cqd.toml").write_text(f"{settings}[speak]\nspeed = 2\n")
        subprocess.run(["espeak-ng", "-w", home / "question.wav", "what time is it"], check=True)
        folders = ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_RUNTIME_DIR")
        environment = {"XDG_CACHE_HOME": str(home)} | self._pulse.environment()
        environment |= dict.fromkeys(folders, str(home))
        options = ["--config", f"{home}/cqd.toml", "--skills", f"{home}/skills", "--port", self._board.port]
        with (home / "log").open("w") as log:
            daemon = subprocess.Popen(
                [sys.executable, "-m", "cqd", "--simulate", *options],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                env=environment,
                text=True,
            )

        def follow() -> None:
            for line in daemon.stdout or ():
                self.transcript.read(line.rstrip("\n"))

        threading.Thread(target=follow, daemon=True).start()
        return daemon

    def ctl(self, command: str, text: str = "") -> dict[str, Any]:
        return send(self._socket, {"command": command, "text": text}, PATIENCE)

    def wait(self, what: str, condition: Callable[[], object], seconds: float = PATIENCE) -> None:
        give_up = time.monotonic() + seconds
        while not condition():
            if self.daemon.poll() is not None or time.monotonic() > give_up:
                raise InputError(f"gave up waiting for {what}")
            time.sleep(0.05)

    def settle(self) -> None:
        """Wait until every part works again, by itself, and the turn is over."""

        def well() -> bool:
            status = self.ctl("status")
            parts = [status["parts"][name]["ok"] for name in ("microphone", "speaker", "faceplate")]
            return all(parts) and status["state"] == "idle" and "stuck" not in status["skills"].values()

        self.wait("the daemon to start", lambda: is_served(self._socket))
        self.wait("the devices to come back", well)

    def cycle(self, turns: int) -> None:
        """Every kind of fault, with `turns` questions among them."""
        board = self._board
        faults: list[tuple[float, str, Callable[[], object]]] = [
            (0.00, "rings", lambda: self._ring(board.press)),
            (0.01, "serial noise", board.noise),
            (0.03, "lost echoes", lambda: board.lose_echo(3)),
            (0.05, "board freezes", lambda: board.freeze(0.5)),
            (0.07, "board restarts", board.restart),
            (0.10, "unplugs", self._unplug),
            (0.20, "spoken turns", self._speak),
            (0.30, "reloads", lambda: self.ctl("reload")),
            (0.60, "sound server kills", self._kill_sound),
            (0.70, "rings", lambda: self._ring(lambda: self.ctl("ask", "stop"))),
            (0.85, "sound server starts", self._pulse.start),
        ]
        for index in range(turns):
            while faults and faults[0][0] <= index / turns:
                _, name, inject = faults.pop(0)
                self.counts[name] += 1
                inject()
            self._ask(late=index % 250 == 2, whole=index % 100 == 0)
        board.replug()
        self._plugged = True
        self.settle()
        self.transcript.stale += [f"the mouth got {line}" for line in board.lines if "STALE" in line]

    def _ask(self, late: bool, whole: bool) -> None:
        self._turn += 1
        self.counts["turns"] += 1
        self.counts["turns with the faceplate plugged in"] += self._plugged
        if not (self._bare or late or whole) and self._random.random() < 0.4:
            answer = self.ctl("ask", self._random.choice(EVERYDAY).format(n=self._turn))
            expected = None
        else:
            fault = "late" if late else self._random.choice((*SKILL_FAULTS, *["none"] * 10))
            self.counts["skill faults"] += fault != "none"
            answer = self.ctl("ask", f"probe {self._turn} {fault}")
            expected = f"Steady {self._turn}"
            self.counts["probes"] += 1
            self.counts["probes answered"] += answer["answer"] == expected
        if answer["skill"] in ("steady", "flaky", "slow") and answer["answer"] != expected:
            self.transcript.stale.append(f"{answer['answer']!r} answered {answer['question']!r}")
        if whole:
            self.counts["replies left to end"] += 1
        else:
            self.ctl("stop")

    def _ring(self, stop: Callable[[], object]) -> None:
        """Let a timer ring, hush it with a question, and end it once it has resumed."""
        heard = self.transcript.rings
        self.ctl("ask", "ring now")
        self.wait("the timer to be named", lambda: self.transcript.rings > heard)
        self.ctl("ask", "probe 0 none")
        self.wait("the ring to resume", lambda: self.ctl("status")["state"] == "ringing")
        stop()
        self.wait("the ring to end", lambda: not self.ctl("alerts")["alerts"], _STOPPING_SECONDS)

    def _unplug(self) -> None:
        self._board.unplug()
        self._plugged = False

    def _speak(self) -> None:
        self.ctl("listen")
        self._pulse.play(self._home / "question.wav")
        self.wait("the spoken turn to end", lambda: self.ctl("status")["state"] == "idle")

    def _kill_sound(self) -> None:
        self.ctl("say", "The sound server goes away in the middle of this sentence.")
        time.sleep(0.3)
        self._pulse.stop()


def leaks(before: Usage, after: Usage) -> list[str]:
    found = [
        f"{name} rose from {getattr(before, name)} to {getattr(after, name)}"
        for name in ("threads", "descriptors", "children")
        if getattr(after, name) > getattr(before, name)
    ]
    if (growth := 100 * (after.rss_mib / before.rss_mib - 1)) >= MOST_GROWTH:
        found.append(f"memory grew by {growth:.1f}%")
    return found


def measure(soak: Soak, turns: int) -> tuple[Usage, Usage]:
    """What the daemon uses after the first tenth of the cycles, and after the last."""
    cycles = max(2, round(turns / CYCLE))
    usages = []
    soak.settle()
    for number in range(cycles):
        soak.cycle((turns + number) // cycles)
        usages.append(Usage.of(soak.daemon.pid))
        print(f"{soak.counts['turns']} turns: {usages[-1]}", file=sys.stderr, flush=True)
    return usages[max(0, cycles // 10 - 1)], usages[-1]


def run(home: Path, turns: int, bare: bool, seed: int) -> dict[str, Any]:
    report: dict[str, Any] = {}
    began = time.monotonic()
    with PulseAudio() as pulse, EmulatorServer(link=home / "port") as board:
        soak = Soak(home, pulse, board, bare, seed)
        try:
            before, after = measure(soak, turns)
            report |= {"after warm-up": asdict(before), "at the end": asdict(after)}
            faults = leaks(before, after)
        except InputError as error:
            faults = [f"{error.cause} (exit status {soak.daemon.poll()})"]
        finally:
            soak.daemon.kill()
            soak.daemon.wait()
    log = (home / "log").read_text(errors="replace")
    if "Traceback" in log:
        faults.append(f"the daemon logged a traceback: {log[log.index('Traceback') :][:2000]}")
    # A busy machine can make even the steady skill miss a deadline now and then.
    if soak.counts["probes answered"] < 0.9 * soak.counts["probes"]:
        faults.append("more than a tenth of the probes went unanswered")
    if faults:
        print(log[-3000:], file=sys.stderr)
    faults += soak.transcript.stale[:10]
    return {**soak.counts, **report, "seconds": round(time.monotonic() - began), "faults": faults}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--turns", type=int, default=10_000, help="typed questions; at least 20")
    parser.add_argument("--bare", action="store_true", help="leave out the bundled skills and their parser")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    if args.turns < 20:
        parser.error("--turns must be at least 20, to leave room for every fault")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with tempfile.TemporaryDirectory(prefix="cqd-soak-") as home:
        report = run(Path(home), args.turns, args.bare, args.seed)
    print(json.dumps(report, indent=2))
    return 1 if report["faults"] else 0


if __name__ == "__main__":
    sys.exit(main())
