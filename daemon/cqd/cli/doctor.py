"""`cqd doctor`: check the machine, with a fix for each fault."""

import argparse
import logging
from collections import Counter
from dataclasses import asdict

from cqd.cli.common import reserve_stdout, write_json, write_line
from cqd.doctor.examination import examine
from cqd.doctor.finding import Finding
from cqd.system.locate import locate
from cqd.terminal import counted

_INDENT = " " * 22


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port", metavar="PATH", help="try this serial port, and not the one in the settings"
    )
    parser.add_argument("--quick", action="store_true", help="do not speak questions to the recogniser")
    parser.epilog = "It is safe beside a running daemon. The exit status is 0 whatever it finds."


def run(args: argparse.Namespace) -> int:
    reserve_stdout()
    if not args.verbose:
        # The drivers would log what the findings say.
        logging.disable(logging.WARNING)
    counts: Counter[str] = Counter()
    for finding in examine(locate(), args.config, args.port, args.quick):
        counts[finding.status] += 1
        if args.json:
            write_json({**asdict(finding), "ok": finding.status != "fault"})
        else:
            write_line(_text(finding))
    if not args.json:
        write_line(f"\n{counted(counts['fault'], 'fault')}, {counted(counts['warning'], 'warning')}.")
    return 0


def _text(finding: Finding) -> str:
    status = "FAULT" if finding.status == "fault" else finding.status
    text = f"{finding.check:13}{status:9}{finding.detail}" + (f"\nFix: {finding.fix}" if finding.fix else "")
    return text.replace("\n", f"\n{_INDENT}")
