"""Score the question sets through `cqd ask --json`, by category, as right, wrong and declined.

FOLDER holds general.jsonl, wikipedia.jsonl and random.jsonl in questions/, and two archives in zim/.
The random questions were drawn with no regard to whether they can be answered, and their patterns are
often stale: read their answers (--answers). Their category is the half: even lines, to tune on, or odd.
An answer is right when it has at most 45 words and one of the row's patterns is found in it. A row
that expects "decline" is right when there is no answer at all.
"""

import argparse
import json
import re
import statistics
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

NOW = "2026-03-14T15:09:00"
LOCATION = '[location]\ntimezone = "America/Chicago"\ncity = "Chicago"\ncountry = "US"\n'
ARCHIVE = "zim/wikipedia_en_100_mini_2022-10.zim"
ARCHIVES = {"wikipedia": ARCHIVE, "random": "zim/wikipedia_en_vital10k_firstpara_2026-08.zim"}
SETS = ("general", "wikipedia")
ALL_SETS = (*SETS, "random")
MOST_WORDS = 45
CORE = ("time", "date", "timezone", "holiday", "arithmetic", "units", "definition", "spelling", "geography")

Verdict = Literal["right", "wrong", "declined"]


@dataclass(frozen=True)
class Row:
    """A question, and the line that `cqd ask --json` printed for it."""

    file: str
    question: str
    category: str
    expect: str | list[str]
    reply: dict[str, Any]

    @property
    def verdict(self) -> Verdict:
        return judge(self.reply["answer"], self.expect)


@dataclass(frozen=True)
class Target:
    """A share of some rows, in percent, and the bound that it should keep."""

    name: str
    count: int
    total: int
    bound: float
    at_most: bool = False

    @property
    def percent(self) -> float:
        return 100 * self.count / self.total

    @property
    def met(self) -> bool:
        return self.percent <= self.bound if self.at_most else self.percent >= self.bound


def judge(answer: str | None, expect: str | list[str]) -> Verdict:
    if expect == "decline":
        return "wrong" if answer else "right"
    if not answer:
        return "declined"
    found = any(re.search(pattern, answer, re.IGNORECASE) for pattern in expect)
    return "right" if found and len(answer.split()) <= MOST_WORDS else "wrong"


def ask(questions: Sequence[str], archives: Iterable[Path], disabled: Iterable[str]) -> list[dict[str, Any]]:
    """Ask one `cqd ask` all the questions, from Chicago, with no notes and an empty calendar."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "notes.txt").touch()
        Path(folder, "empty.ics").write_text("BEGIN:VCALENDAR\nVERSION:2.0\nEND:VCALENDAR\n")
        config = Path(folder, "cqd.toml")
        config.write_text(
            f"{LOCATION}[skills]\ndisabled = {json.dumps(list(disabled))}\n"
            '[knowledge]\nnotes = "notes.txt"\ncalendars = ["empty.ics"]\n'
            f"wikipedia = {json.dumps([str(path.resolve()) for path in archives], ensure_ascii=False)}\n"
            'download = "none.zim"\n'
            "[log]\nenabled = false\n",
            encoding="utf-8",
        )
        command = [sys.executable, "-m", "cqd", "ask", "--json", "--config", str(config), "--now", NOW]
        lines = "".join(" ".join(question.split()) + "\n" for question in questions)
        done = subprocess.run(command, input=lines, stdout=subprocess.PIPE, encoding="utf-8")
    replies = [json.loads(line) for line in done.stdout.split("\n") if line]
    if done.returncode or len(replies) != len(questions):
        sys.exit(f"cqd ask gave {len(replies)} of {len(questions)} replies, and status {done.returncode}")
    return replies


def score(
    folder: Path, categories: Sequence[str] = (), sets: Sequence[str] = SETS, disabled: Sequence[str] = ()
) -> list[Row]:
    """Ask each set's questions, or only those of some categories."""
    rows = []
    for name in sets:
        lines = (folder / f"questions/{name}.jsonl").read_text(encoding="utf-8").split("\n")
        cases = [json.loads(line) for line in lines if line.strip()]
        for number, case in enumerate(cases, 1):
            case.setdefault("category", "odd" if number % 2 else "even")
        cases = [case for case in cases if not categories or case["category"] in categories]
        archives = [folder / ARCHIVES[name]] if name in ARCHIVES else []
        replies = ask([case["question"] for case in cases], archives, disabled) if cases else []
        for case, reply in zip(cases, replies, strict=True):
            rows.append(Row(name, case["question"], case["category"], case["expect"], reply))
    return rows


def targets(rows: Sequence[Row]) -> list[Target]:
    """Return each target that these rows bear on."""

    def share(name: str, among: Iterable[Row], verdict: Verdict, bound: float) -> Target:
        verdicts = [row.verdict for row in among]
        return Target(name, verdicts.count(verdict), len(verdicts), bound, at_most=verdict == "wrong")

    general = [row for row in rows if row.file == "general"]
    found = [
        share("core categories right", (row for row in general if row.category in CORE), "right", 95),
        share("decline rows declined", (row for row in general if row.expect == "decline"), "right", 97),
        share("wikipedia.jsonl right", (row for row in rows if row.file == "wikipedia"), "right", 90),
        share("wrong, of chosen rows", (row for row in rows if row.file != "random"), "wrong", 2),
    ]
    return [target for target in found if target.total]


def print_table(rows: Sequence[Row]) -> None:
    counts: dict[tuple[str, str], Counter[Verdict]] = {}
    for row in rows:
        counts.setdefault((row.file, row.category), Counter())[row.verdict] += 1
    print(f"{'set':10} {'category':14} {'rows':>5} {'right':>6} {'wrong':>6} {'declined':>9} {'% right':>8}")
    for (file, category), count in counts.items():
        core = "*" if file == "general" and category in CORE else ""
        print(
            f"{file:10} {category + core:14} {count.total():5} {count['right']:6} {count['wrong']:6} "
            f"{count['declined']:9} {100 * count['right'] / count.total():8.1f}"
        )
    print("* a core category\n")
    for target in targets(rows):
        print(
            f"{target.name:22} {target.count:4}/{target.total:<4} {target.percent:5.1f}%   target: at "
            f"{'most' if target.at_most else 'least'} {target.bound}%   {'met' if target.met else 'MISSED'}"
        )
    if drawn := [row for row in rows if row.file == "random"]:
        answered = [row for row in drawn if row.verdict != "declined"]
        right = sum(row.verdict == "right" for row in answered)
        percent = 100 * len(answered) / len(drawn)
        print(f"random.jsonl answered  {len(answered):4}/{len(drawn):<4} {percent:5.1f}%   {right} right")
    times = [row.reply["ms"] for row in rows]
    print(f"text to answer: median {statistics.median(times):.1f} ms, slowest {max(times):.0f} ms")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("folder", type=Path, metavar="FOLDER")
    add("--category", action="extend", type=lambda text: text.split(","), default=[], metavar="A,B")
    add("--set", choices=ALL_SETS, help="ask only this set")
    add("--disable", action="extend", type=lambda text: text.split(","), default=[], metavar="SKILL,SKILL")
    add("--misses", action="store_true", help="list the rows that were not right")
    add("--answers", action="store_true", help="list every row")
    add("--check", action="store_true", help="exit with status 1 if a target is missed")
    args = parser.parse_args()
    folder = args.folder.resolve().parent if (args.folder / "general.jsonl").is_file() else args.folder
    sets = [args.set] if args.set else ALL_SETS
    for file in [*(f"questions/{name}.jsonl" for name in sets), *filter(None, map(ARCHIVES.get, sets))]:
        if not (folder / file).is_file():
            parser.error(f"{folder / file} is missing")
    rows = score(folder, args.category, sets, args.disable)
    if not rows:
        parser.error(f"no row has the category {' or '.join(args.category)}")
    for row in rows:
        if args.answers or (args.misses and row.verdict != "right"):
            said = f" -> {row.reply['skill']}: {row.reply['answer']!r}" if row.reply["answer"] else ""
            wanted = f", not {row.expect}" if row.verdict == "wrong" else ""
            print(f"{row.verdict:8} {row.category:12} {row.question!r}{said}{wanted}")
    print_table(rows)
    return int(args.check and not all(target.met for target in targets(rows)))


if __name__ == "__main__":
    sys.exit(main())
