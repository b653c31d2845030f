"""What every command shares: the common options, and the way results are written."""

import argparse
import contextlib
import io
import json
import os
import sys
from collections.abc import Iterator, Mapping
from datetime import datetime
from pathlib import Path
from typing import TextIO

from cqd.errors import InputError
from cqd.paths import Paths
from cqd.settings import Settings, load_settings
from cqd.terminal import printable

_results: TextIO | None = None
_input = 0


def add_common_options(parser: argparse.ArgumentParser) -> None:
    """main() adds these to every command, and lets them stand anywhere after its name."""
    group = parser.add_argument_group("common options")
    group.add_argument("--config", type=Path, metavar="FILE", help="the settings file (TOML)")
    group.add_argument(
        "--skills", type=Path, metavar="DIR", action="append", default=[], help="one more folder of skills"
    )
    group.add_argument("--now", type=_moment, metavar="ISO", help="fix the clock: 2026-03-14T15:09:00")
    group.add_argument("--json", action="store_true", help="write one JSON object per line")
    group.add_argument("--verbose", action="store_true", help="log in detail, questions included")


def _moment(text: str) -> datetime:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a time such as 2026-03-14T15:09:00") from None
    if not 1000 <= moment.year <= 9000:
        raise argparse.ArgumentTypeError("the year must be from 1000 to 9000")
    return moment


def settings_of(args: argparse.Namespace, paths: Paths | None = None) -> Settings:
    return load_settings(args.config, paths or Paths.find())


class _SharedStream(io.TextIOWrapper):
    def close(self) -> None:
        """One skill must not close it for the others."""


def reserve_stdout() -> None:
    """Keep standard output for results and standard input for questions.

    From here on, what skills and C libraries print goes to stderr, and what they read is empty.
    """
    global _results, _input
    sys.stdout.flush()
    _results = os.fdopen(os.dup(1), "w", encoding=sys.stdout.encoding, errors="backslashreplace")
    os.dup2(2, 1)
    # Not the log's own stream, which a skill could then close or detach.
    sys.stdout, sys.stderr = (
        _SharedStream(io.FileIO(2, "w", closefd=False), sys.stdout.encoding, "backslashreplace", None, True)
        for _ in range(2)
    )
    with contextlib.suppress(OSError), Path(os.devnull).open("rb") as nothing:
        _input = os.dup(0)
        os.dup2(nothing.fileno(), 0)


def write_line(text: str) -> None:
    """Write one result as plain text, at once."""
    stream = _results or sys.stdout
    stream.write(printable(text) + "\n")
    stream.flush()


def write_json(fields: Mapping[str, object]) -> None:
    write_line(json.dumps(fields))


def input_lines(limit: int = 2**20) -> Iterator[str]:
    """Yield the lines of standard input that are not blank, as they come. Each is cut to `limit`."""
    try:
        # A reader of our own: a thread blocked in sys.stdin holds a lock that exit would wait for.
        raw = open(_input, "rb", closefd=False)  # noqa: SIM115
        mark = raw.peek(2)[:2]
    except OSError as error:
        raise InputError(f"cannot read standard input: {error.strerror}") from None
    encoding = "utf-16" if mark in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"
    with io.TextIOWrapper(raw, encoding, errors="replace") as stream:
        while line := stream.readline(limit):
            rest = line
            while rest and not rest.endswith("\n") and len(rest) == limit:
                rest = stream.readline(limit)
            if line.strip():
                yield line.rstrip("\n")
