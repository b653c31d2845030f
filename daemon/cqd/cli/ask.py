"""`cqd ask`: answer with no sound and no faceplate."""

import argparse
import contextlib
from collections.abc import Iterator
from pathlib import Path

from cqd.answering.assistant import Assistant
from cqd.answering.result import Result
from cqd.cli.common import input_lines, reserve_stdout, settings_of, write_json, write_line
from cqd.cli.explain import explain, offers
from cqd.conversation.speech import DONT_KNOW
from cqd.errors import InputError
from cqd.paths import Paths
from cqd.settings import Settings
from cqd.system.control import SOCKET_NAME, send

_TELLING_SECONDS = 0.5


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("question", nargs="*", metavar="QUESTION", help="without one, read one question per line")
    add("--audio", type=Path, nargs="+", action="extend", metavar="FILE", help="ask what each file says")
    add("--explain", action="store_true", help="show the intent and slots, each bid, and why the winner won")


def run(args: argparse.Namespace) -> int:
    paths = Paths.find()
    settings = settings_of(args, paths)
    if args.audio and args.question:
        raise InputError("give either a question or --audio, not both")
    for path in args.audio or ():
        if not path.is_file():
            raise InputError("there is no such sound file", path)
    reserve_stdout()
    with contextlib.closing(
        Assistant(settings, paths, args.skills, config=args.config, now=args.now)
    ) as assistant:
        assistant.alerts.on_change = lambda: _tell_daemon(paths)
        assistant.skills.await_data()
        if args.audio:
            results = _listen(assistant, settings, paths, args.audio)
        else:
            results = map(assistant.ask, [" ".join(args.question)] if args.question else input_lines())
        for result in results:
            _write(result, assistant, args)
    return 0


def _tell_daemon(paths: Paths) -> None:
    """Have a running daemon look at the alerts now. One that misses this sees them within ten seconds."""
    with contextlib.suppress(InputError):
        send(paths.runtime / SOCKET_NAME, {"command": "alerts"}, _TELLING_SECONDS)


def _listen(assistant: Assistant, settings: Settings, paths: Paths, files: list[Path]) -> Iterator[Result]:
    from cqd.hearing.hints import SkillHints
    from cqd.hearing.transcribe import Transcriber

    # The parser helps to choose between transcripts, so a file must not be heard without it.
    assistant.plan.understanding.training.finish()
    transcriber = Transcriber(settings, paths, SkillHints(assistant))
    for path in files:
        yield assistant.hear(transcriber.open(path), assistant.new_turn()) or Result("", why="no words")


def _write(result: Result, assistant: Assistant, args: argparse.Namespace) -> None:
    offered = offers(result, assistant) if args.explain else []
    if args.json:
        detail = {"parse": result.reading and result.reading.to_json(), "why": result.why, "offered": offered}
        write_json(result.to_json() | (detail if args.explain else {}))
    elif args.explain:
        write_line(explain(result, offered))
    else:
        write_line((result.refusal or DONT_KNOW) if result.answer is None else result.answer)
