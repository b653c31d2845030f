"""Keeping what cqd writes from the machine's other users."""

import contextlib
import os
import stat
from collections.abc import Iterator
from pathlib import Path

from cqd.paths import SERVICE, Paths


def keep_private(paths: Paths) -> None:
    """Close whatever this process and its children create, and what is in cqd's folders already."""
    closed = stat.S_IRWXO if _is_shared(paths) else stat.S_IRWXO | stat.S_IRWXG
    os.umask(closed)
    for folder in {paths.data, paths.state, paths.cache, paths.runtime}:
        # It may be absent, read-only or somebody else's.
        with contextlib.suppress(OSError):
            owner = folder.stat().st_uid
            for path in _contents(folder, left_out=(paths.skills, paths.models)):
                _close(path, owner, closed)


def _is_shared(paths: Paths) -> bool:
    """Whether the folders are a service's, which the members of its group may use."""
    try:
        mode = paths.state.stat().st_mode
    except OSError:
        mode = 0
    return paths.state == SERVICE.state or stat.S_IMODE(mode) == 0o2770


def _contents(folder: Path, left_out: tuple[Path, ...]) -> Iterator[Path]:
    """The folder and all in it, but for links and for what is inside `left_out`."""
    if not folder.is_dir():
        return
    yield folder
    for parent, folders, files in os.walk(folder):
        paths = [Path(parent, name) for name in folders + files]
        yield from (path for path in paths if not path.is_symlink())
        folders[:] = [name for name in folders if Path(parent, name) not in left_out]


def _close(path: Path, owner: int, closed: int) -> None:
    with contextlib.suppress(OSError):
        status = path.stat()
        # The service may be able to read a file that root put there only because everyone can.
        if status.st_uid == owner and status.st_mode & closed and not stat.S_ISSOCK(status.st_mode):
            path.chmod(stat.S_IMODE(status.st_mode) & ~closed)
