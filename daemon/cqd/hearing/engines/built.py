"""Files that a recogniser builds in a child process, and keeps in the cache."""

import hashlib
import logging
import shutil
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from cqd.children import ONE_THREAD, run_in_child
from cqd.files import flush_to_disk
from cqd.hearing.engines.base import EngineError

log = logging.getLogger(__name__)

# A few folders are kept, as a daemon and a `cqd ask` with other settings may take turns.
KEPT = 4

Step = Callable[[Path], None]


def load_built(cache: Path, key: str | None, build: Step, load: Step) -> None:
    """Call `load` with the folder that `build` fills. It is built afresh if it is damaged.

    With no `key`, or a cache that cannot be written, the folder is gone on return. Raises EngineError.
    """
    try:
        if key is None or not _load_cached(cache / _folder_name(key), build, load):
            with tempfile.TemporaryDirectory(prefix="cqd-") as scratch:
                build(Path(scratch))
                load(Path(scratch))
    except (OSError, ValueError) as error:
        raise EngineError(str(error)) from error


def in_child(step: Callable[..., None], *paths: Path) -> None:
    """Building takes much memory, which should not be the daemon's. Raises OSError or ValueError."""
    done = run_in_child(step, *map(str, paths), environment=ONE_THREAD, capture_output=True)
    if done.returncode:
        last_line = done.stderr.strip().rpartition("\n")[2]
        cause = last_line.rpartition("Error: ")[2]
        # A full disk may be the cache's alone, but a bad model is bad wherever it is built.
        error = ValueError if last_line.startswith("ValueError") else OSError
        raise error(cause or f"its builder ended with status {done.returncode}")
    for line in done.stderr.splitlines():
        log.warning("%s", line)


def _folder_name(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()[:16]


def _load_cached(folder: Path, build: Step, load: Step) -> bool:
    """False if the cache cannot take the files."""
    try:
        if folder.is_dir():
            load(folder)
            return True
    except (EngineError, OSError, ValueError) as error:
        log.warning("building %s again: %s", folder, error)
    try:
        _build_into_cache(folder, build)
    except OSError as error:
        log.warning("cannot keep the recogniser's files in %s: %s", folder.parent, error)
        return False
    load(folder)
    return True


def _build_into_cache(folder: Path, build: Step) -> None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, ignore_cleanup_errors=True) as draft:
        build(Path(draft))
        files = list(Path(draft).iterdir())
        for file in files:
            flush_to_disk(file)
        folder.mkdir(exist_ok=True)
        for file in files:
            file.replace(folder / file.name)
    with suppress(OSError):
        for old in sorted(folder.parent.iterdir(), key=lambda path: -path.stat().st_mtime)[KEPT:]:
            shutil.rmtree(old)
