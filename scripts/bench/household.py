"""Score household requests, each after its earlier turns on a device that holds nothing else.

FILE has a JSON object a line: `question`, `expect` as for questions.py, and perhaps `before`, `kind` and
the `intent` that must be handled. A hash of the question puts it in the tuning or the held-out half.
"""

import argparse
import contextlib
import hashlib
import json
import tempfile
from collections import Counter, defaultdict
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

from cqd.answering.assistant import Assistant
from cqd.paths import Paths
from cqd.settings import load_settings
from questions import LOCATION, NOW, Verdict, judge

HALVES = ("tuning", "held-out")


def half_of(question: str) -> str:
    return HALVES[hashlib.sha256(question.lower().encode()).digest()[0] % 2]


def ask(row: dict[str, Any]) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "cqd.toml").write_text(LOCATION)
        (folder / "notes.txt").touch()
        # Only the cache is the user's, so that the parser is trained once.
        paths = replace(Paths.find(), config=folder, data=folder, state=folder, runtime=folder)
        settings, now = load_settings(None, paths), datetime.fromisoformat(NOW)
        with contextlib.closing(Assistant(settings, paths, now=now, logged=False)) as assistant:
            for earlier in row.get("before", ()):
                assistant.ask(earlier)
            return assistant.ask(row["question"]).to_json()


def verdict_on(row: dict[str, Any], reply: dict[str, Any]) -> Verdict:
    verdict = judge(reply["answer"], row["expect"])
    other_intent = "intent" in row and reply["intent"] != row["intent"]
    return "wrong" if verdict == "right" and other_intent else verdict


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--half", choices=HALVES, default="tuning")
    parser.add_argument("--misses", action="store_true", help="list the rows that were not right")
    args = parser.parse_args()
    counts: dict[str, Counter[Verdict]] = defaultdict(Counter)
    for line in args.file.read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        if half_of(row["question"]) != args.half:
            continue
        reply = ask(row)
        verdict = verdict_on(row, reply)
        for kind in {row.get("kind", "all"), "all"}:
            counts[kind][verdict] += 1
        if args.misses and verdict != "right":
            print(f"{verdict:9}{row['question']!r} -> {reply['answer']!r}")
    for kind, count in sorted(counts.items()):
        print(f"{kind:12}{count['right']:4} right of {count.total()}, {count['wrong']} wrong")


if __name__ == "__main__":
    main()
