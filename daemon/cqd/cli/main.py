"""The `cqd` command: picks the subcommand, and turns errors into exit codes."""

import argparse
import contextlib
import difflib
import gc
import importlib
import io
import os
import sys
import traceback
from collections.abc import Sequence
from typing import NoReturn

from cqd.cli.common import add_common_options
from cqd.cli.logs import start_logging
from cqd.errors import InputError, WorkError
from cqd.paths import Paths
from cqd.system.privacy import keep_private
from cqd.terminal import printable

# Each is a module here with configure(parser) and run(args), imported only when it is asked for.
# Options and operands may come in any order, so a command's verbs are a positional, not subparsers.
COMMANDS = {
    "ask": "answer questions with no sound and no faceplate",
    "setup": "download and prepare speech models",
    "ctl": "talk to the running daemon",
    "doctor": "check this machine, with a fix for each fault",
    "devices": "list sound devices",
    "log": "show past questions",
    "validate": "record the right reading of a sentence",
    "skill": "start, list and check skills",
    "parse": "show the parser's reading of a sentence",
    "grammar": "sample sentences from a grammar",
    "emulator": "serve an emulated faceplate on a pseudo-terminal",
}


def _parser(command: str | None) -> argparse.ArgumentParser:
    if command:
        summary = COMMANDS[command]
        return argparse.ArgumentParser(f"cqd {command}", description=f"{summary[0].upper()}{summary[1:]}.")
    return argparse.ArgumentParser(
        "cqd",
        usage="cqd [options]\n       cqd COMMAND [options]",
        description="Answer spoken questions, offline. With no command, run the device.",
        epilog="commands:\n" + "\n".join(f"  {name:10}{summary}" for name, summary in COMMANDS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )


def _makes_files_to_share(command: str | None, args: argparse.Namespace) -> bool:
    """Models and a new skill hold nothing private, and may be meant for the service to read."""
    return command == "setup" or (command == "skill" and args.verb == "new")


def _dispatch(words: Sequence[str]) -> int:
    command = words[0] if words and not words[0].startswith("-") else None
    if command is not None and command not in COMMANDS:
        near = difflib.get_close_matches(command, COMMANDS, 1)
        hint = f"did you mean {near[0]}?" if near else "cqd --help lists the commands"
        raise InputError(f"there is no command {command!r}; {hint}")
    module = importlib.import_module(f"cqd.cli.{command or 'run'}")
    parser = _parser(command)
    module.configure(parser)
    add_common_options(parser)
    args = parser.parse_intermixed_args(words[1:] if command else words)
    start_logging(args.verbose)
    if not _makes_files_to_share(command, args):
        keep_private(Paths.find())
    status: int = module.run(args)
    return status


def run(words: Sequence[str]) -> int:
    """Run one command and return its exit status."""
    try:
        return _dispatch(words)
    except (InputError, WorkError) as error:
        print(f"cqd: {printable(str(error))}", file=sys.stderr)
        return 2 if isinstance(error, InputError) else 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        return 0


def _mend_streams() -> None:
    """A closed standard descriptor would be taken by the next file opened, such as the serial port."""
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        if getattr(sys, name) is None:
            os.dup2(os.open(os.devnull, os.O_RDWR), number)
            os.set_inheritable(number, True)
            setattr(sys, name, os.fdopen(number, "w" if number else "r", closefd=False))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def main() -> NoReturn:
    # The matrices are small, and idle BLAS threads cost memory and CPU.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # The grammars are very many small objects, which the default of 700 has the collector walk too often.
    gc.set_threshold(20_000)
    _mend_streams()
    try:
        status = run(sys.argv[1:])
    except Exception:
        traceback.print_exc()
        status = 1
    for stream in (sys.stdout, sys.stderr):
        with contextlib.suppress(OSError, ValueError):
            stream.flush()
    # A normal exit would wait for every thread and exit hook that a skill has left behind.
    os._exit(status)
