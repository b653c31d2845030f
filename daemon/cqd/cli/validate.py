"""`cqd validate`: record the right reading of a sentence."""

import argparse
import re
import sys
from pathlib import Path

from cqd.answering.sources import find_skills, language_of, open_validated
from cqd.cli.common import settings_of, write_json, write_line
from cqd.errors import InputError
from cqd.files import read_text
from cqd.grammar.linker import suggestion
from cqd.parser.examples import MAX_FILE_BYTES, UNKNOWN, Example, read_examples
from cqd.paths import Paths
from cqd.system.locate import locate

MAX_SENTENCE = 1000
_TAG = re.compile(r"<(/?)([^\s<>/]+)>")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("text", nargs="?", metavar="TEXT", help="the sentence, with <label>entities</label>")
    parser.add_argument("name", nargs="?", metavar="INTENT", help=f'its intent, or "{UNKNOWN}"')
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--intent", metavar="INTENT", help="the same as INTENT")
    action.add_argument("--file", type=Path, metavar="FILE.jsonl", help="record these labelled sentences")
    action.add_argument("--list", action="store_true", help="show what is recorded")
    action.add_argument("--remove", action="store_true", help="forget TEXT")


def run(args: argparse.Namespace) -> int:
    intents = [name for name in (args.name, args.intent) if name]
    takes_text = not (args.list or args.file)
    intents_wanted = 1 if takes_text and not args.remove else 0
    if bool(args.text) != takes_text or len(intents) != intents_wanted:
        raise InputError("usage: cqd validate TEXT INTENT | --remove TEXT | --file FILE.jsonl | --list")
    paths = locate()
    validated = open_validated(paths)
    if args.remove:
        if not validated.remove(_untagged(args.text, UNKNOWN).text):
            raise InputError("that sentence is not recorded; cqd validate --list shows those that are")
        print("Forgotten.", file=sys.stderr)
        return 0
    if args.list:
        examples = validated.read()
    else:
        examples = read_examples(args.file) if args.file else [_untagged(args.text, intents[0])]
        _check(examples, args, paths)
        validated.add(*examples)
    for example in examples:
        if args.json:
            write_json(example.to_json())
        else:
            spans = (f"{span.label}={example.text[span.start : span.end]}" for span in example.entities)
            write_line(" ".join(f"{example.text} -> {example.intent} {', '.join(spans)}".split()))
    return 0


def _untagged(tagged: str, intent: str) -> Example:
    """Read `to <city>oslo</city>`, the form that `cqd grammar sample` prints."""
    text, done = "", 0
    opened: list[tuple[str, int]] = []
    spans = []
    for tag in _TAG.finditer(tagged):
        text, done = text + tagged[done : tag.start()], tag.end()
        if not tag[1]:
            opened.append((tag[2], len(text)))
        elif opened and opened[-1][0] == tag[2]:
            spans.append({"start": opened.pop()[1], "end": len(text), "label": tag[2]})
        else:
            raise InputError(f"{tag[0]} does not match the last label that was opened")
    if opened:
        raise InputError(f"<{opened[-1][0]}> is never closed")
    try:
        return Example.from_json({"text": text + tagged[done:], "intent": intent, "entities": spans[::-1]})
    except ValueError as error:
        raise InputError(str(error)) from None


def _check(examples: list[Example], args: argparse.Namespace, paths: Paths) -> None:
    """Refuse an intent that no skill has: the sentence would never be answered again."""
    known, settings = {UNKNOWN}, settings_of(args, paths)
    if any(example.intent != UNKNOWN for example in examples):
        sources = find_skills(settings, paths, args.skills)
        language = language_of(sources, paths)
        known.update(name for source in sources for name in language.intents(source.skill_id))
    for example in examples:
        if not example.text.strip() or len(example.text) > MAX_SENTENCE:
            raise InputError(f"a sentence has from 1 to {MAX_SENTENCE:,} characters", args.file)
        if example.intent not in known:
            hint = suggestion(example.intent, known) or f"; the intents are {', '.join(sorted(known))}"
            cause = f"no skill has the intent {example.intent!r}{hint}"
            raise InputError(cause, args.file, args.file and _line_of(args.file, example.intent))


def _line_of(path: Path, intent: str) -> int | None:
    lines = enumerate(read_text(path, MAX_FILE_BYTES).split("\n"), 1)
    return next((number for number, line in lines if f'"{intent}"' in line), None)
