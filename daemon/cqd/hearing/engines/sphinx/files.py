"""Caches the language model and dictionaries that PocketSphinx reads, and has them built."""

import hashlib
import logging
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from cqd.children import LARGE_CHILD, ONE_THREAD, run_in_child
from cqd.files import flush_to_disk
from cqd.hearing.engines.base import EngineError
from cqd.hearing.engines.sphinx.build import (
    DICTIONARY,
    MODEL,
    OPEN_DICTIONARY,
    compile_text,
    job_text,
    write_text,
)
from cqd.hearing.expectations import Hints
from cqd.hearing.priming import Expected
from cqd.system.memory import release_memory

log = logging.getLogger(__name__)

FORMAT = 6


@contextmanager
def primed_files(hints: Hints, cache: Path, rebuild: bool = False) -> Iterator[Path]:
    """Give the folder of files for `hints`. It outlasts the block only if it could be cached."""
    key = f"{FORMAT} {bool(shutil.which('espeak-ng'))} {hints.key()}"
    folder = cache / hashlib.sha256(key.encode(errors="replace")).hexdigest()[:16]
    if hints.complete() and _cached(hints, folder, rebuild):
        yield folder
        return
    with tempfile.TemporaryDirectory(prefix="cqd-") as scratch:
        _build_in_child(hints, Path(scratch))
        yield Path(scratch)


def use_primed_files(hints: Hints, cache: Path, load: Callable[[Path], None]) -> str | None:
    """Call `load` with the folder, which is built afresh if it is damaged. Return what went wrong."""
    try:
        try:
            with primed_files(hints, cache) as folder:
                load(folder)
        except (EngineError, ValueError) as error:
            log.warning("building the language model again: %s", error)
            with primed_files(hints, cache, rebuild=True) as folder:
                load(folder)
    except (EngineError, OSError, ValueError) as error:
        return str(error)
    return None


def _cached(hints: Hints, folder: Path, rebuild: bool) -> bool:
    """Build the files if they are not there. False if the cache cannot take them."""
    try:
        if rebuild or not all((folder / name).is_file() for name in (MODEL, DICTIONARY, OPEN_DICTIONARY)):
            _build_into_cache(hints, folder)
    except OSError as error:
        log.warning("cannot keep the language model in %s: %s", folder.parent, error)
        return False
    return True


def _build_into_cache(hints: Hints, folder: Path) -> None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, ignore_cleanup_errors=True) as draft:
        _build_in_child(hints, Path(draft))
        folder.mkdir(exist_ok=True)
        for name in (DICTIONARY, OPEN_DICTIONARY, MODEL):
            flush_to_disk(Path(draft, name))
            Path(draft, name).replace(folder / name)
    # A few are kept, as a daemon and a `cqd ask` with other skills may take turns.
    with suppress(OSError):
        for old in sorted(folder.parent.iterdir(), key=lambda path: -path.stat().st_mtime)[4:]:
            shutil.rmtree(old)


def _build_in_child(hints: Hints, folder: Path) -> None:
    """Building takes seconds and much memory, and neither should be the daemon's. Raises OSError."""
    with LARGE_CHILD:
        job = job_text(Expected.from_hints(hints), hints.words())
        # The samples behind the job took tens of megabytes, which the child now needs.
        release_memory()
        _in_child(write_text, folder, job)
        # In a child of its own, or its memory would come on top of what the first step leaves behind.
        _in_child(compile_text, folder)


def _in_child(step: Callable[[str], None], folder: Path, job: str = "") -> None:
    done = run_in_child(step, str(folder), environment=ONE_THREAD, input=job, capture_output=True)
    if done.returncode:
        raise OSError(
            done.stderr.strip().rpartition("\n")[2] or f"its builder ended with status {done.returncode}"
        )
    for line in done.stderr.splitlines():
        log.warning("%s", line)
