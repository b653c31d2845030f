"""`cqd parse`: show the parser's reading of sentences."""

import argparse
import json
import sys
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from cqd.cli.common import input_lines, reserve_stdout, settings_of, write_json, write_line
from cqd.errors import InputError
from cqd.parser import Entity, Parser, Reading
from cqd.paths import Paths
from cqd.settings import Settings
from cqd.system.clock import WallClock


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "text",
        nargs="*",
        metavar="TEXT",
        help='the sentence; without it, read lines of plain text or of {"text": ..., "now": ...}',
    )
    parser.add_argument(
        "--train", type=Path, metavar="FILE.jsonl", help="learn from these labelled sentences, not the skills"
    )
    parser.add_argument(
        "--intent",
        action="append",
        default=[],
        metavar="NAME",
        help="choose among these intents only, however unlikely; may repeat",
    )


def run(args: argparse.Namespace) -> int:
    paths = Paths.find()
    settings = settings_of(args, paths)
    reserve_stdout()
    parser = _open(args, settings, paths)
    for name in args.intent:
        if name not in parser.intents:
            raise InputError(f"there is no intent {name!r}; the intents are {', '.join(parser.intents)}")
    for text, moment in [(" ".join(args.text), None)] if args.text else _requests():
        now = WallClock(settings.location.zone, fixed=moment or args.now).now()
        reading = parser.parse(text, now, subset=args.intent, country=settings.location.country_code)
        if args.json:
            write_json(reading.to_json())
        else:
            write_line("\n".join(_describe(reading)))
    return 0


def _open(args: argparse.Namespace, settings: Settings, paths: Paths) -> Parser:
    if args.train:
        from cqd.parser.cache import load_or_train_file

        # A folder of their own, so that experiments never push the skills' model out of the cache.
        cache = paths.cache / "parser-files"
        return load_or_train_file(args.train, cache, lambda line: print(line, file=sys.stderr))
    from cqd.answering.sources import open_parser

    return open_parser(settings, paths, args.skills)


def _requests() -> Iterator[tuple[str, datetime | None]]:
    for number, line in enumerate(input_lines(), 1):
        try:
            yield _request(line)
        except ValueError as error:
            raise InputError(str(error), "standard input", number) from None


def _request(line: str) -> tuple[str, datetime | None]:
    """A line that opens as a JSON object must be one; any other line is plain text."""
    start = line.strip()
    if not (start.startswith("{") and start[1:].lstrip().startswith(('"', "}"))):
        return line, None
    try:
        fields = json.loads(line)
    except json.JSONDecodeError as error:
        raise ValueError(f"this is not valid JSON: {error.msg} at column {error.colno}") from None
    except RecursionError:
        raise ValueError("the JSON is nested too deeply") from None
    text, now = fields.get("text"), fields.get("now")
    if not isinstance(text, str):
        raise ValueError('"text" is missing or is not a string')
    return text, None if now is None else _moment(now)


def _moment(now: object) -> datetime:
    try:
        moment = datetime.fromisoformat(str(now).strip())
    except ValueError:
        raise ValueError('"now" is not a time such as 2026-03-14T15:09:00') from None
    if not 1000 <= moment.year <= 9000:
        raise ValueError('the year of "now" must be from 1000 to 9000')
    return moment


def _describe(reading: Reading) -> Iterator[str]:
    yield reading.text
    note = ", validated" if reading.validated else ""
    yield _row("intent", f"{reading.intent} ({reading.probability:.2f}){note}")
    for name, probability in reading.other_intents.items():
        yield _row("or", f"{name} ({probability:.2f})")
    for entity in reading.entities:
        yield from _entity_rows("entity", entity)
    for entity in reading.not_retained:
        yield from _entity_rows("not retained", entity)
    for value in reading.values:
        meaning = f"{value.json_value()} {value.unit if value.type == 'quantity' else ''}".strip()
        yield _row("value", f'{value.type} "{reading.text[value.start : value.end]}" = {meaning}')
    if reading.unexplained:
        yield _row("unexplained", " ".join(reading.unexplained))


def _entity_rows(heading: str, entity: Entity, indent: str = "") -> Iterator[str]:
    value = entity.to_json()["value"]
    meaning = "" if value is None else f" = {value}"
    if entity.type == "quantity" and entity.unit:
        meaning += f" {entity.unit}"
    yield _row(heading, f'{indent}{entity.label} "{entity.text}"{meaning} ({entity.probability:.2f})')
    for child in entity.children:
        yield from _entity_rows("", child, indent + "  ")


def _row(heading: str, text: str) -> str:
    return f"  {heading:14}{text}"
