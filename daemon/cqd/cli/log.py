"""`cqd log`: show past questions."""

import argparse
import sys
from dataclasses import asdict

from cqd.cli.common import settings_of, write_json, write_line
from cqd.errors import InputError
from cqd.store.entry import Record
from cqd.store.questions import open_log
from cqd.system.locate import locate


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--unanswered", action="store_true", help="only the questions that got no answer")
    parser.add_argument("-n", type=int, metavar="N", help="only the last N")
    parser.add_argument("--clear", action="store_true", help="erase the whole log")


def run(args: argparse.Namespace) -> int:
    if args.n is not None and not 0 <= args.n < 2**63:
        raise InputError("-n must be a count of questions, 0 or more")
    if args.clear and (args.unanswered or args.n is not None):
        raise InputError("--clear erases the whole log, so it takes neither --unanswered nor -n")
    paths = locate()
    settings = settings_of(args, paths).log
    questions = open_log(paths.state, settings)
    if questions is None:
        print("The log is off: log.enabled is false in the settings.", file=sys.stderr)
        return 0
    if args.clear:
        print(f"Questions erased: {questions.clear()}", file=sys.stderr)
        return 0
    records = questions.read(unanswered=args.unanswered, last=args.n)
    for record in records:
        if args.json:
            write_json(asdict(record))
        else:
            write_line(_line(record))
    if not records:
        kind = "unanswered questions" if args.unanswered else "questions"
        print(f"No {kind} in the last {settings.keep_days} days.", file=sys.stderr)
    return 0


def _line(record: Record) -> str:
    if record.answer is None:
        outcome = f"no answer ({record.error or record.intent or 'not parsed'})"
    else:
        outcome = f"{record.answer} ({record.skill})" if record.skill else record.answer
    return " ".join(f"{record.time[:19].replace('T', ' ')} {record.question} -> {outcome}".split())
