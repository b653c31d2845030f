"""Importing a skill's code."""

import contextlib
import functools
import importlib
import importlib.util
import re
import sys
import traceback
import zlib
from collections.abc import Iterable
from pathlib import Path
from types import FrameType

from cqd.errors import InputError
from cqd.hosting.discovery import Source


class Nonsense(Exception):
    """A skill returned something that is not a match."""


def import_skill(source: Source) -> object:
    """Return the skill's module, or the object that its entry point names."""
    if source.module:
        module = importlib.import_module(source.module)
        names = source.attribute.split(".") if source.attribute else []
        return functools.reduce(getattr, names, module)
    name = _module_name(source)
    for known in [known for known in list(sys.modules) if known.partition(".")[0] == name]:
        sys.modules.pop(known, None)
    spec = importlib.util.spec_from_file_location(name, source.folder / "__init__.py")
    assert spec and spec.loader
    # Entered before it runs, for its relative imports.
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def forget_bytecode(source: Source) -> None:
    """Python trusts bytecode by the source's size and whole-second time, which a quick edit can keep."""
    importlib.invalidate_caches()
    for path in source.folder.rglob("__pycache__/*.pyc"):
        with contextlib.suppress(OSError):
            path.unlink()


def _module_name(source: Source) -> str:
    # Never the bare folder name: a skill called "calendar" would hide the standard module.
    plain = re.sub(r"\W", "_", source.skill_id)
    return f"cqd_skill_{plain}_{zlib.crc32(bytes(source.folder)):08x}"


def describe(error: BaseException, folder: Path) -> str:
    """One message for a skill's failure, with the last line of the skill's own that it passed."""
    if isinstance(error, InputError | Nonsense):
        return str(error)
    if isinstance(error, SyntaxError) and error.filename:
        return f"{error.filename}:{error.lineno}: {type(error).__name__}: {error.msg}"
    line = place(reversed(list(traceback.walk_tb(error.__traceback__))), folder)
    cause = traceback.format_exception_only(error)[0].strip()[:500]
    return f"{line}: {cause}" if line else cause


def place(frames: Iterable[tuple[FrameType, int]], folder: Path) -> str:
    """FILE:LINE of the first of `frames` that is in `folder`, or nothing."""
    lines = ((frame.f_code.co_filename, number) for frame, number in frames)
    return next((f"{name}:{number}" for name, number in lines if Path(name).is_relative_to(folder)), "")
