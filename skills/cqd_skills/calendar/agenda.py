"""All the user's calendars as one agenda, read again when a file changes."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta, tzinfo
from functools import cached_property, lru_cache
from pathlib import Path

from cqd.skill import InputError

from .events import Event, Occurrence, midnight
from .ics import Contents, read_calendar, skip
from .titles import Titles

_HORIZONS = (2, 9, 40, 370, 3700)  # days to look ahead, or back, in turn
_FIX = "Export the calendar again, or correct `calendars` under [knowledge] in the settings."


class Agenda:
    """Events with their moves and cancellations applied. `whole` is false if some could not be read."""

    def __init__(self, events: Iterable[Event], whole: bool = True) -> None:
        self.whole = whole
        self.events = _resolved(events)
        self._series = [event for event in self.events if event.rule or event.extra]
        self._singles = [
            (begins := event.start.timestamp(), begins + event.length.total_seconds() + 3600, event)
            for event in self.events
            if not (event.rule or event.extra)
        ]
        self._days = lru_cache(maxsize=16)(self._expand)

    @cached_property
    def titles(self) -> Titles:
        return Titles(title for e in self.events for title in (e.title, *(c.title for c in e.changes)))

    def between(
        self, start: datetime, end: datetime, titles: frozenset[str] | None = None
    ) -> list[Occurrence]:
        """Return, in order, the occurrences that overlap a stretch of time, of some titles or all."""
        days = self._days(midnight(start, start), midnight(end + timedelta(1), start), titles)
        return [found for found in days if found.overlaps(start, end)]

    def following(
        self, moment: datetime, titles: frozenset[str] | None = None, timed: bool = False
    ) -> list[Occurrence]:
        """Return the first few occurrences that start at or after a moment."""
        for days in _HORIZONS:
            near = self.between(moment, moment + timedelta(days), titles)
            if found := [each for each in near if each.start >= moment and not (timed and each.all_day)]:
                return found
        return []

    def latest(self, moment: datetime, titles: frozenset[str] | None = None) -> Occurrence | None:
        """Return the last occurrence that started before a moment."""
        for days in _HORIZONS:
            if found := self.between(moment - timedelta(days), moment, titles):
                return found[-1]
        return None

    def _expand(self, start: datetime, end: datetime, titles: frozenset[str] | None) -> list[Occurrence]:
        first, last = start.timestamp(), end.timestamp()
        events = [event for begins, ends, event in self._singles if begins < last and ends >= first]
        found = {
            (each.start, not each.all_day, each.title): each
            for event in (*events, *self._series)
            if titles is None or event.title in titles or event.changes
            for each in event.between(start, end)
            if titles is None or each.title in titles
        }
        return [found[key] for key in sorted(found)]


def _resolved(events: Iterable[Event]) -> list[Event]:
    """Keep each event's newest version, and take moved or cancelled occurrences out of their series."""
    versions: dict[object, list[Event]] = defaultdict(list)
    for event in events:
        versions[(event.uid, event.replaces) if event.uid else id(event)].append(event)
    kept = []
    for group in versions.values():
        newest = max((event.sequence, event.cancelled) for event in group)
        kept += [event for event in group if (event.sequence, event.cancelled) == newest]
    series = defaultdict(list)  # one may stand in two files
    for event in kept:
        if event.uid and not event.replaces and (event.rule or event.extra):
            series[event.uid].append(event)
    for event in sorted((event for event in kept if event.replaces), key=lambda event: event.start):
        for master in series[event.uid]:
            skip(master, event.replaces or event.start)
            event.cancelled |= master.cancelled
            event.title = event.title or master.title
            if event.onward:
                master.changes.append(event)
    return [event for event in kept if not event.cancelled]


class Calendars:
    """The configured files, and the .ics files in configured folders."""

    def __init__(self, paths: Sequence[Path], home: tzinfo, log: logging.Logger) -> None:
        self._paths, self._home, self._log = paths, home, log
        self._files: dict[Path, tuple[object, Contents | None]] = {}
        self._agenda: Agenda | None = None

    def agenda(self) -> Agenda | None:
        """Return the agenda as the files now stand, or None if none can be read."""
        stamps = {file: _stamp(file) for path in self._paths for file in _files_at(path)}
        if stamps != {file: stamp for file, (stamp, _) in self._files.items()}:
            known = self._files
            self._files = {
                file: known[file] if file in known and known[file][0] == stamp else (stamp, self._read(file))
                for file, stamp in stamps.items()
            }
            read = [contents for _, contents in self._files.values() if contents]
            whole = len(read) == len(stamps) and not any(contents.problems for contents in read)
            # Resolving marks events, so those of unchanged files are copied first.
            events = (event.fresh() for contents in read for event in contents.events)
            self._agenda = Agenda(events, whole) if read else None
        return self._agenda

    def _read(self, path: Path) -> Contents | None:
        try:
            contents = read_calendar(path, self._home)
        except InputError as error:
            self._log.error("%s. %s", error, _FIX)
            return None
        if problems := contents.problems:
            more = f", and {len(problems) - 1} more faults follow" if len(problems) > 1 else ""
            self._log.warning("%s: %s%s. Correct the file, or export it again.", path, problems[0], more)
        return contents


def _files_at(path: Path) -> list[Path]:
    try:
        files = [file for file in path.iterdir() if file.suffix.lower() == ".ics" and file.name[0] != "."]
    except OSError:
        return [path]
    return sorted(files)


def _stamp(path: Path) -> object:
    try:
        status = path.stat()
    except OSError as error:
        return error.errno
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
