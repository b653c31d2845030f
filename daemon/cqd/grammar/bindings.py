"""Load a Python file of functions, and call them for a grammar."""

from __future__ import annotations

import random
import sys
import traceback
import types
from collections.abc import Callable
from pathlib import Path

from cqd.errors import InputError
from cqd.files import read_text
from cqd.grammar.expansion import Producer
from cqd.grammar.limits import MAX_FILE_BYTES
from cqd.grammar.nodes import Call, Position

Function = Callable[..., object]
_MODULE = "cqd_grammar_functions"


def load_functions(path: Path) -> dict[str, Function]:
    """Run a Python file and return what it can call, by name. Its failure is an InputError."""
    text = read_text(path, limit=MAX_FILE_BYTES)
    module = sys.modules[_MODULE] = types.ModuleType(_MODULE)  # Dataclasses look their module up.
    module.__file__ = str(path)
    try:
        # Not through importlib, which would write a __pycache__ beside the user's file.
        exec(compile(text, str(path), "exec", dont_inherit=True), vars(module))
    except SyntaxError as error:
        raise InputError(
            f"{type(error).__name__}: {error.msg}",
            path=path,
            line=error.lineno,
            column=error.offset,
            source=error.text.rstrip() if error.text else None,
        ) from error
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(path)]
        cause = f"{type(error).__name__}: {error}"
        raise InputError(cause, path=path, line=lines[-1] if lines else None) from error
    return {name: value for name, value in vars(module).items() if callable(value)}


def bind(function: Function, call: Call, position: Position) -> Producer:
    """Wrap one call so that it follows the sampler's seed and fails with the place of the call."""

    def produce(source: random.Random) -> tuple[str, str | None]:
        state = random.getstate()
        random.seed(source.getrandbits(64))
        try:
            result = function(*call.arguments)
        except (Exception, SystemExit) as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            place = "" if frame.filename == __file__ else f" ({frame.filename}:{frame.lineno})"
            raise position.error(f"{call.name}() raised {type(error).__name__}: {error}{place}") from error
        finally:
            random.setstate(state)
        return _text_and_label(result, call, position)

    return produce


def _text_and_label(result: object, call: Call, position: Position) -> tuple[str, str | None]:
    text, label = result if isinstance(result, tuple | list) and len(result) == 2 else (result, "")
    if isinstance(text, str | int | float | None) and isinstance(label, str | None):
        return "" if text is None else str(text), (label or "").strip() or None
    raise position.error(
        f"{call.name}() returned a {type(result).__name__}, not a string, a (text, label) pair or None"
    )
