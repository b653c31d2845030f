"""Find the calendar files, and notice when they change."""

import os
from collections.abc import Iterable
from pathlib import Path

Stamps = dict[str, object]  # for each file, a value that changes when the file does


def find_calendars(paths: Iterable[Path]) -> Stamps:
    """List the files named, and the .ics files at any depth of the folders named.

    A named folder that holds none is listed itself, as is any that cannot be opened, so that reading
    it fails and the agenda is known to lack something.
    """
    stamps: Stamps = {}
    for path in paths:
        stamps |= _search(str(path), set()) or {str(path): _stamp(str(path))}
    return stamps


def _search(folder: str, seen: set[str]) -> Stamps:
    # A link may lead back to a folder above it.
    if (real := os.path.realpath(folder)) in seen:
        return {}
    seen.add(real)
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
