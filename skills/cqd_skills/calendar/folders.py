"""Find the calendar files, and notice when they change."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

Stamps = dict[str, object]  # for each file, a value that changes when the file does


@dataclass(frozen=True)
class Found:
    files: Stamps
    folders: Stamps  # and the paths that were named

    def folders_unchanged(self) -> bool:
        """Notice quickly a file that was added, removed or replaced, though not one edited in place."""
        return all(_stamp(folder) == stamp for folder, stamp in self.folders.items())


def find_calendars(paths: Iterable[Path]) -> Found:
    """List the files named, and the .ics files at any depth of the folders named.

    A named folder that holds none is listed as a file, as is any that cannot be opened, so that reading
    it fails and the agenda is known to lack something.
    """
    files: Stamps = {}
    folders: Stamps = {}
    for name in map(str, paths):
        seen: Stamps = {}
        files |= _search(name, seen) or {name: _stamp(name)}
        folders |= seen | {name: seen[os.path.realpath(name)]}
    return Found(files, folders)


def _search(folder: str, seen: Stamps) -> Stamps:
    # A link may lead back to a folder above it.
    if (real := os.path.realpath(folder)) in seen:
        return {}
    seen[real] = _stamp(real)
    stamps: Stamps = {}
    try:
        with os.scandir(folder) as entries:
            for entry in entries:
                if entry.name.startswith("."):  # a sync tool's drafts and old versions
                    continue
                if entry.is_dir():
                    stamps |= _search(entry.path, seen)
                elif entry.name.lower().endswith(".ics"):
                    stamps[entry.path] = _stamp(entry.path)
    except OSError:
        stamps[folder] = _stamp(folder)
    return stamps


def _stamp(path: str) -> object:
    try:
        status = os.stat(path)  # noqa: PTH116 - a Path for each of 10,000 files would double the time
    except OSError as error:
        return error.errno
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
