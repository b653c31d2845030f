"""Score the value providers on whole sentences: values.py FOLDER [--misses].

FOLDER holds values-number.jsonl and values-datetime.jsonl. A case is right when the detected value
that overlaps its span most has an accepted value. The count of those that also have the case's
kind is given beside it.
"""

import argparse
import json
import math
import random
import statistics
import time
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from cqd.values import Dictionary, detect

FILES = {"numbers": "values-number.jsonl", "dates": "values-datetime.jsonl"}
DEFAULT_NOW = "2016-11-07T00:00:00"
NUMBER_KINDS = ("integer", "decimal", "fraction")


@dataclass(frozen=True)
class Score:
    """The result on one file."""

    right: int
    typed: int
    total: int
    median_ms: float
    misses: tuple[str, ...]

    @property
    def percent(self) -> float:
        """Return the share that was right."""
        return 100 * self.right / self.total


def score(folder: Path) -> dict[str, Score]:
    """Return the scores for "numbers" and "dates"."""
    return {name: _score_file(Path(folder) / file) for name, file in FILES.items()}


def _score_file(path: Path) -> Score:
    cases = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    misses, costs, typed = [], [], 0
    for case in cases:
        now = datetime.fromisoformat(case.get("reference") or DEFAULT_NOW)
        started = time.thread_time()
        values = detect(case["text"], now)
        costs.append(time.thread_time() - started)
        overlaps = [(min(v.end, case["end"]) - max(v.start, case["start"]), v) for v in values]
        overlap, value = max(overlaps, key=lambda pair: pair[0], default=(0, None))
        if value is None or overlap <= 0 or not _is_right(case, value.json_value()):
            found = [(case["text"][v.start : v.end], v.type, v.json_value()) for v in values]
            misses.append(f"{case['text']!r}: {found}, not {case.get('values', case.get('value'))}")
        elif value.type == ("number" if case["kind"] in NUMBER_KINDS else case["kind"]):
            typed += 1
    median = 1000 * statistics.median(costs)
    return Score(len(cases) - len(misses), typed, len(cases), median, tuple(misses))


def _is_right(case: dict[str, Any], value: float | str) -> bool:
    if "values" in case:
        return value in case["values"]
    return not isinstance(value, str) and math.isclose(value, case["value"], rel_tol=1e-6)


def time_dictionary(size: int = 50_000) -> tuple[float, float]:
    """Return the CPU milliseconds to build a dictionary, and for its median misspelled look-up."""
    rng = random.Random(1)

    def word() -> str:
        syllables = range(rng.randint(2, 4))
        return "".join(rng.choice("bcdfghklmnprstvw") + rng.choice("aeiou") for _ in syllables)

    names = [f"{word()} {word()}" for _ in range(size)]
    started = time.thread_time()
    dictionary = Dictionary(dict.fromkeys(names, ()))
    building = time.thread_time() - started
    costs = []
    for name in names[:100]:
        started = time.thread_time()
        dictionary.best(name[:3] + name[4:])
        costs.append(time.thread_time() - started)
    return 1000 * building, 1000 * statistics.median(costs)


def main() -> None:
    """Print the scores and timings."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--misses", action="store_true", help="list the cases that went wrong")
    args = parser.parse_args()
    for file in FILES.values():
        if not (args.folder / file).is_file():
            parser.error(f"{args.folder / file} is missing")
    for name, result in score(args.folder).items():
        print(
            f"{name}: {result.right}/{result.total} = {result.percent:.1f}%, "
            f"{result.typed} with the right kind, median {result.median_ms:.3f} ms a sentence"
        )
        for miss in result.misses if args.misses else ():
            print(f"  {miss}")
    building, lookup = time_dictionary()
    print(f"dictionary of 50,000: built in {building:.0f} ms, fuzzy look-up {lookup:.1f} ms")


if __name__ == "__main__":
    main()
