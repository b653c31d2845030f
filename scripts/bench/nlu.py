"""Score the parser and the value providers on public data, beside their targets and baselines.

    .venv/bin/python scripts/bench/nlu.py FOLDER [--only snips hwu clinc values] [--validation]

FOLDER holds NAME-train.jsonl and NAME-test.jsonl for snips, hwu and clinc, as `cqd parse --train` reads
them, and the two files that values.py reads. Slot F1 needs the exact span and label, under the predicted
intent. The baselines are quoted, not run. The exit status is 1 when a target is missed.
"""

import argparse
import json
import os
import random
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from statistics import mean, median

from cqd.errors import InputError
from cqd.parser import UNKNOWN, Example, Reading
from cqd.parser.cache import load_or_train_file
from cqd.parser.examples import read_examples

NOW = datetime(2026, 3, 14, 15, 9)
PARTS = ("snips", "hwu", "clinc", "values")


@dataclass(frozen=True)
class Row:
    work: str
    measured: float
    target: float | None = None
    baseline: str = ""
    is_cost: bool = False

    @property
    def missed(self) -> bool:
        if self.target is None:
            return False
        return self.measured > self.target if self.is_cost else self.measured < self.target

    def __str__(self) -> str:
        target = "" if self.target is None else f"{self.target:g}"
        verdict = "MISSED" if self.missed else "met" if target else ""
        return f"{self.work:38}{self.measured:9.2f}{target:>8}  {verdict:8}{self.baseline}".rstrip()


@dataclass(frozen=True)
class Trial:
    pairs: list[tuple[Example, Reading]]
    parse_ms: float
    training_s: float

    def accuracy(self, *, in_scope: bool = True) -> float:
        chosen = [(gold, got) for gold, got in self.pairs if (gold.intent != UNKNOWN) == in_scope]
        return 100 * mean(gold.intent == got.intent for gold, got in chosen)

    def slot_f1(self) -> float:
        """Micro F1 over exact spans and labels, with the predicted intent's tagger."""
        right = total = 0
        for gold, got in self.pairs:
            wanted = {(span.start, span.end, span.label) for span in gold.entities}
            found = {(entity.start, entity.end, entity.label) for entity in got.entities}
            right += len(wanted & found)
            total += len(wanted) + len(found)
        return 200 * right / max(total, 1)


def trial(folder: Path, name: str, validation: bool) -> Trial:
    """Train from an empty cache as `cqd parse --train` does, then parse each test sentence."""
    with tempfile.TemporaryDirectory() as scratch:
        training = folder / f"{name}-train.jsonl"
        if not validation:
            tests = read_examples(folder / f"{name}-test.jsonl")
        elif (folder / f"{name}-val.jsonl").exists():
            tests = read_examples(folder / f"{name}-val.jsonl")
        else:
            training, tests = split(read_examples(training), Path(scratch, "train.jsonl"))
        before = os.times()
        parser = load_or_train_file(training, Path(scratch), lambda line: None)
        training_s = sum(os.times()[:4]) - sum(before[:4])
        pairs, times = [], []
        for example in tests:
            start = time.process_time()
            pairs.append((example, parser.parse(example.text, NOW)))
            times.append(time.process_time() - start)
    return Trial(pairs, 1000 * median(times), training_s)


def split(examples: list[Example], path: Path) -> tuple[Path, list[Example]]:
    """Write all but a seeded 15% of the examples to `path`, and return those too."""
    random.Random(0).shuffle(examples)
    held = len(examples) * 15 // 100
    path.write_text("".join(json.dumps(example.to_json()) + "\n" for example in examples[held:]))
    return path, examples[:held]


def parser_rows(folder: Path, name: str, validation: bool) -> Iterator[Row]:
    result = trial(folder, name, validation)
    title = {"snips": "Snips", "hwu": "HWU64", "clinc": "CLINC150"}[name]
    if name == "snips":
        yield Row("Snips intent accuracy", result.accuracy(), 98.5, "plain SVM 98.6")
        yield Row("Snips slot F1", result.slot_f1(), 95, "plain CRF 93.8; Snips NLU 94.8")
    elif name == "hwu":
        yield Row("HWU64 intent accuracy", result.accuracy(), 88.5, "Rasa DIET 88.2")
        yield Row("HWU64 slot F1", result.slot_f1(), None, "plain CRF 71.8")
    else:
        yield Row("CLINC150 in-scope accuracy", result.accuracy(), 91, "BERT 96.2")
        yield Row("CLINC150 out-of-scope recall", result.accuracy(in_scope=False), 60, "BERT 52.3")
    yield Row(f"{title} one parse, median CPU ms", result.parse_ms, 1, is_cost=True)
    yield Row(f"{title} training, CPU s", result.training_s)


def value_rows(folder: Path) -> Iterator[Row]:
    from values import score

    scores = score(folder)
    yield Row("Numbers", scores["numbers"].percent, 95, "best library 81")
    yield Row("Dates and times", scores["dates"].percent, 85, "best library 68")


def main(words: Sequence[str]) -> int:
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    options.add_argument("folder", type=Path)
    options.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    options.add_argument("--validation", action="store_true", help="for tuning: leave the test files unread")
    args = options.parse_args(words)
    print(f"{'Work':38}{'Measured':>9}{'Target':>8}  {'':8}Baseline")
    missed = False
    try:
        for name in args.only:
            rows = (
                value_rows(args.folder)
                if name == "values"
                else parser_rows(args.folder, name, args.validation)
            )
            for row in rows:
                print(row, flush=True)
                missed |= row.missed
    except (InputError, OSError) as error:
        print(f"nlu.py: {error}", file=sys.stderr)
        return 2
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
