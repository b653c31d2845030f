"""Kill cqd at random moments while it saves things, and check that nothing acknowledged is lost.

    .venv/bin/python scripts/bench/kill_test.py [--kills 200]

Each round starts the daemon, checks what the last kill left, and then keeps changing the volume,
mute, a skill's settings, its alerts, a list and the validated sentences until SIGKILL ends the daemon
and `cqd validate`. One round in ten kills the daemon while it starts. All happens in a temporary folder.

A kill leaves the kernel's cache intact, so this cannot show what a power cut does to an SD card.
"""

import argparse
import contextlib
import json
import multiprocessing
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from random import Random
from typing import Any

import cqd.cli.main
import cqd.cli.validate
import cqd_skills
from cqd.answering.sources import open_validated
from cqd.cli.lists import read_lists
from cqd.errors import InputError
from cqd.paths import Paths
from cqd.store.questions import LOG_FILE, QuestionLog
from cqd.system.control import SOCKET_NAME, send

PATIENCE = 120
SKILL = """
from datetime import timedelta
from mycroft.skills.common_query_skill import CommonQuerySkill, CQSMatchLevel

class Keeper(CommonQuerySkill):
    def CQS_match_query_phrase(self, phrase):
        if phrase.startswith("keep "):
            self.settings["number"] = int(phrase.split()[1])
        if phrase.startswith("timer "):
            # The new one first, so that a kill between the two leaves both.
            older = self.alerts.all()
            self.alerts.add(phrase.split()[1], after=timedelta(days=1))
            self.alerts.cancel(*older)
        if phrase.endswith(" list"):
            return None
        return phrase, CQSMatchLevel.EXACT, str(self.settings.get("number", 0))

def create_skill():
    return Keeper()
"""


@dataclass
class Value:
    """After a kill, it must be the last that was acknowledged, or the one that was on its way."""

    acknowledged: Any
    sent: Any = None
    changes: int = 0

    def change(self, value: Any, request: Callable[[], object]) -> None:
        self.sent = value
        request()
        self.acknowledged = value
        self.changes += 1

    def accepts(self, found: Any) -> bool:
        if found not in (self.acknowledged, self.sent):
            return False
        self.acknowledged = self.sent = found
        return True


def validate_until_killed(number: int, receipts: Path) -> None:
    """`cqd validate`, again and again in one process, so that a kill falls in a write and not in imports."""
    sys.stdout = sys.stderr = Path(os.devnull).open("w")  # noqa: SIM115
    with receipts.open("a", buffering=1) as file:
        for index in count():
            sentence = f"sentence {index} of round {number}"
            if cqd.cli.main.run(["validate", sentence, "unknown"]) == 0:
                file.write(f"{sentence}\n")


class Trial:
    def __init__(self, home: Path, seed: int) -> None:
        for name in ("CONFIG_HOME", "DATA_HOME", "CACHE_HOME", "STATE_HOME", "RUNTIME_DIR"):
            os.environ[f"XDG_{name}"] = str(home)
        self.paths = Paths.find()
        self.values = {"volume": Value(8), "mute": Value(False), "skill setting": Value(0), "alert": Value(0)}
        self.values["list"] = Value([])
        self.counts: Counter[str] = Counter()
        self.faults: list[str] = []
        self._receipts = home / "receipts"
        self._receipts.touch()
        self._random = Random(seed)
        self._start_seconds = 1.0
        (self.paths.skills / "keeper").mkdir(parents=True)
        (self.paths.skills / "keeper/__init__.py").write_text(SKILL)
        bundled = [path.parent.name for path in Path(cqd_skills.__file__).parent.glob("[a-z]*/__init__.py")]
        bundled.remove("lists")
        self.paths.settings.write_text(
            f"skills.disabled = {json.dumps(bundled)}\nquery.deadline = {PATIENCE}\n"
            'listen.device = "no such device"\nspeak.device = "no such device"\n'
        )

    def ctl(self, command: str, text: object = "") -> dict[str, Any]:
        reply = send(self.paths.runtime / SOCKET_NAME, {"command": command, "text": str(text)}, PATIENCE)
        if "warning" in reply:
            self.faults.append(reply["warning"])
        return reply

    @contextlib.contextmanager
    def daemon(self, wait: bool = True) -> Iterator[None]:
        """Runs the daemon, and kills it when the block ends."""
        command, began = [sys.executable, "-m", "cqd", "--json"], time.monotonic()
        with tempfile.TemporaryFile("w+") as log, tempfile.NamedTemporaryFile("w") as events:
            process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=events, stderr=log)
            try:
                while wait and not Path(events.name).stat().st_size:
                    if process.poll() is not None or time.monotonic() - began > PATIENCE:
                        log.seek(0)
                        raise InputError(f"cqd did not start: {log.read()}")
                    time.sleep(0.01)
                    self._start_seconds = time.monotonic() - began
                yield
            finally:
                process.kill()
                process.wait()

    def check(self) -> None:
        status = self.ctl("status")
        number = int(self.ctl("ask", "recall")["answer"] or -1)
        found = {"volume": status["volume"], "mute": status["muted"], "skill setting": number}
        found["alert"] = max((int(alert["text"]) for alert in status["alerts"]), default=0)
        found["list"] = read_lists(self.paths).get("shopping", [])
        for name, value in self.values.items():
            if not value.accepts(found[name]):
                self.faults.append(f"{name} is {found[name]}, but {value.acknowledged} was acknowledged")
        stored = {example.text for example in open_validated(self.paths).read()}
        promised = self._receipts.read_text().split("\n")[:-1]
        self.counts["validated sentences"] = len(promised)
        self.faults += [f"{sentence!r} is lost" for sentence in promised if sentence not in stored]
        QuestionLog(self.paths.state / LOG_FILE).read(last=1)
        self.faults += [f"{path.name} was set aside" for path in self.paths.state.rglob("*.damaged-*")]

    def round(self, number: int) -> None:
        self.counts["kills"] += 1
        if number % 10 == 3:
            self.counts["kills while starting"] += 1
            with self.daemon(wait=False):
                time.sleep(self._random.uniform(0.5, 1) * self._start_seconds)
            return
        changers = [
            threading.Thread(target=_until_refused, args=(step,), daemon=True)
            for step in (self._change_preferences, self._change_skill, self._change_alert, self._change_list)
        ]
        fork = multiprocessing.get_context("fork")
        validator = fork.Process(target=validate_until_killed, args=(number, self._receipts), daemon=True)
        with self.daemon():
            self.check()
            validator.start()
            for thread in changers:
                thread.start()
            # The question log is first written a second after the first question.
            time.sleep(self._random.uniform(0.9, 1.2) if number % 5 == 0 else self._random.uniform(0, 0.3))
            validator.kill()
        validator.join()
        for thread in changers:
            thread.join()

    def _change_preferences(self) -> None:
        volume, mute = self.values["volume"], self.values["mute"]
        level, muted = (volume.acknowledged + 1) % 11, not mute.acknowledged
        volume.change(level, lambda: self.ctl("volume", level))
        mute.change(muted, lambda: self.ctl("mute" if muted else "unmute"))

    def _change_skill(self) -> None:
        setting = self.values["skill setting"]
        number = setting.acknowledged + 1
        setting.change(number, lambda: self.ctl("ask", f"keep {number}"))

    def _change_alert(self) -> None:
        alert = self.values["alert"]
        number = alert.acknowledged + 1
        alert.change(number, lambda: self.ctl("ask", f"timer {number}"))

    def _change_list(self) -> None:
        """Add the next box, or take off the oldest of ten."""
        shopping = self.values["list"]
        boxes = shopping.acknowledged
        if len(boxes) == 10:
            wanted, request = boxes[1:], f"take {boxes[0]} off the shopping list"
        else:
            box = f"box {int(boxes[-1].split()[1]) + 1 if boxes else 1}"
            wanted, request = [*boxes, box], f"add {box} to the shopping list"
        shopping.change(wanted, lambda: self.ctl("ask", request))


def _until_refused(step: Callable[[], None]) -> None:
    with contextlib.suppress(InputError):
        while True:
            step()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="cqd-kill-") as home:
        trial = Trial(Path(home), args.seed)
        try:
            for number in range(args.kills):
                if not trial.faults:
                    trial.round(number)
            with trial.daemon():
                trial.check()
        except InputError as error:
            trial.faults.append(str(error))
        drafts = len(list(trial.paths.state.rglob(".*.tmp")))
    changes = {f"{name} changes": value.changes for name, value in trial.values.items()}
    print(json.dumps({**trial.counts, **changes, "drafts left": drafts, "faults": trial.faults}, indent=2))
    return 1 if trial.faults else 0


if __name__ == "__main__":
    sys.exit(main())
