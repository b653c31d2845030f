"""Sample a skill that has a functions.py in a child process, so that its code can harm nothing else."""

import json
import os
import random
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from cqd.children import run_in_child
from cqd.corpus.sources import SkillFiles
from cqd.errors import InputError

# The whole job may take this many times what one call may.
_WHOLE_JOB = 12
# A fixed hash seed, so that a function which walks a set gives the same samples each time.
_SEEDED = {"PYTHONHASHSEED": "0"}


class HangError(InputError):
    """A skill's functions did not return in time."""


def sample_in_child(
    files: SkillFiles,
    dictionaries: Mapping[str, Sequence[Path]],
    draw: tuple[int, int, bool] | None,
    patience: float,
) -> list[dict[str, Any]]:
    """As `sample_skill`. Loading the functions, and each call, may take `patience` seconds."""
    job = {"folder": files.folder, "dictionaries": dictionaries, "draw": draw, "patience": patience}
    try:
        done = run_in_child(
            main,
            environment=_SEEDED,
            input=json.dumps(job, default=str),
            stdout=subprocess.PIPE,
            timeout=patience * _WHOLE_JOB,
        )
    except subprocess.TimeoutExpired:
        cause = f"sampling took more than {patience * _WHOLE_JOB:g} s; make the functions faster"
        raise HangError(cause, files.functions) from None
    except OSError as error:
        raise InputError(f"cannot start a process to run it: {error.strerror}", files.functions) from None
    if done.returncode == -signal.SIGALRM:
        raise HangError(f"it hung: loading it, or one call, took more than {patience:g} s", files.functions)
    try:
        reply = json.loads(done.stdout)
    except ValueError:
        raise InputError(f"it ended its process, with status {done.returncode}", files.functions) from None
    if "error" in reply:
        raise InputError(*reply["error"])
    rows: list[dict[str, Any]] = reply["rows"]
    return rows


def main() -> None:
    """The child: read one job from standard input, and write its reply to standard output."""
    from cqd.corpus.sampling import sample_skill
    from cqd.grammar.bindings import Function, load_functions

    job = json.load(sys.stdin)
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    # The alarm's default action ends even a call that never lets go of the interpreter.
    signal.signal(signal.SIGALRM, signal.SIG_DFL)

    def timed(function: Function) -> Function:
        def call(*arguments: object) -> object:
            signal.setitimer(signal.ITIMER_REAL, job["patience"])
            try:
                return function(*arguments)
            finally:
                signal.setitimer(signal.ITIMER_REAL, 0)

        return call

    def functions(path: Path) -> dict[str, Function]:
        random.seed(0)
        sys.path.append(str(path.parent))
        loaded: Any = timed(load_functions)(path)
        return {name: timed(function) for name, function in loaded.items()}

    dictionaries = {name: [Path(each) for each in paths] for name, paths in job["dictionaries"].items()}
    reply: dict[str, object]
    try:
        files = SkillFiles.find(Path(job["folder"]))
        reply = {"rows": sample_skill(files, dictionaries, job["draw"], functions)}
    except InputError as error:
        reply = {"error": [error.cause, error.path, error.line, error.column, error.source]}
    json.dump(reply, replies, default=str)
    replies.close()
    os._exit(0)  # Without waiting for threads that the functions started.
