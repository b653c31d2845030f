#!/usr/bin/env python3
"""Time `cqd ask` from outside, with every bundled skill loaded, beside OpenVoiceOS.

PEER is the JSON of a latency run of OpenVoiceOS on this machine, made just before. These fields are
read: ready_s; both_answer.median_s and one_declines.median_s; the rss_mib of each process in after;
and the question, q, of each of rows, which cqd is asked too.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROUNDS = 5
WARM_STARTS = 5
FIRST_START_LIMIT = 30


@dataclass
class Run:
    start_s: float
    answer_ms: list[float]
    peak_mib: float


def run(questions: list[str], home: Path, config: Path | None) -> Run:
    """Start cqd, and time each question from writing its line to reading its answer."""
    folders = {f"XDG_{name}_HOME": str(home / name) for name in ("CONFIG", "DATA", "CACHE", "STATE")}
    command = [sys.executable, "-m", "cqd", "ask", "--json", *(["--config", str(config)] if config else [])]
    pipe, launched = subprocess.PIPE, time.perf_counter()
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=os.environ | folders) as cqd:
        assert cqd.stdin and cqd.stdout
        spans = []
        for question in ["what time is it", *questions]:
            asked = time.perf_counter()
            print(question, file=cqd.stdin, flush=True)
            if not cqd.stdout.readline():
                sys.exit("cqd ended without answering")
            spans.append((asked, time.perf_counter()))
        status = Path(f"/proc/{cqd.pid}/status").read_text()
    peak = int(status.partition("VmHWM:")[2].split()[0]) / 1024
    return Run(spans[0][1] - launched, [(end - start) * 1000 for start, end in spans[1:]], peak)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", type=Path, metavar="PEER")
    parser.add_argument("--questions", type=Path, help='more questions: JSON lines with a "question"')
    parser.add_argument("--config", type=Path, help="settings, such as ones that name a Wikipedia archive")
    args = parser.parse_args()
    try:
        peer = json.loads(args.peer.read_text())
        ready_s = peer["ready_s"]
        cases = [peer[case]["median_s"] * 1000 for case in ("both_answer", "one_declines")]
        peer_mib = sum(process["rss_mib"] for process in peer["after"].values())
        same = [row["q"] for row in peer["rows"]]
        lines = args.questions.read_text().splitlines() if args.questions else []
        more = [json.loads(line)["question"] for line in lines if line.strip()]
    except (OSError, ValueError, LookupError, TypeError) as error:
        parser.error(f"cannot read the figures or the questions: {error!r}")
    with tempfile.TemporaryDirectory() as home:
        first = run([], Path(home), args.config)
        # Only a question that no grammar knows trains the parser, which a warm start has cached.
        training_s = run(["why do cats purr so loudly"], Path(home), args.config).answer_ms[0] / 1000
        warm_s = statistics.median(run([], Path(home), args.config).start_s for _ in range(WARM_STARTS))
        whole = run(more + same * ROUNDS, Path(home), args.config)
    best = min(cases)
    rows = [
        ("median answer, same questions (ms)", statistics.median(whole.answer_ms[len(more) :]), best, 200)
    ]
    if more:
        rows.append(
            (
                f"median answer, {len(more)} more (ms)",
                statistics.median(whole.answer_ms[: len(more)]),
                best,
                200,
            )
        )
    rows += [
        ("warm start to first answer (s)", warm_s, ready_s, 8),
        ("memory (MiB)", whole.peak_mib, peer_mib, 1),
    ]
    print(f"{'':36}{'cqd':>8}{'OVOS':>8}{'ratio':>8}{'wanted':>8}")
    for title, ours, theirs, wanted in rows:
        verdict = "ok" if theirs / ours >= wanted else "MISSED"
        print(f"{title:36}{ours:8.2f}{theirs:8.1f}{theirs / ours:8.1f}{wanted:8}  {verdict}")
    slowest = statistics.quantiles(whole.answer_ms, n=20)[-1]
    print(f"cqd's 95th percentile: {slowest:.1f} ms. OVOS's slower case: {max(cases):.0f} ms.")
    print(f"First answer from an empty cache: {first.start_s:.1f} s (wanted: under {FIRST_START_LIMIT}).")
    print(f"The first question that needs the parser waits {training_s:.0f} s for its training.")
    print(f"Load: {os.getloadavg()[0]:.1f} now, {peer.get('load_after', float('nan')):.1f} for the peer.")
    met = all(theirs / ours >= wanted for _, ours, theirs, wanted in rows)
    return 0 if met and first.start_s < FIRST_START_LIMIT else 1


if __name__ == "__main__":
    sys.exit(main())
