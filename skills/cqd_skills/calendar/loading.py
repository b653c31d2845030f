"""Build the agenda from the files. This is the slow part, and the only way to the two libraries."""

import logging
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta, tzinfo
from pathlib import Path

from cqd.skill import InputError

from .agenda import Agenda
from .events import Event, Occurrence
from .folders import Stamps
from .ics import Contents, read_calendar
from .series import Series, families, occurrence

# Days around the first of the month for which every series is worked out beforehand.
_BEHIND, _AHEAD = timedelta(62), timedelta(440)
_PREPARED = timedelta(5 * 366)
_FIX = "Export the calendar again, or correct `calendars` under [knowledge] in the settings."


class Loader:
    """Keeps each file's events, so that only the files that changed are read again."""

    def __init__(self, home: tzinfo, log: logging.Logger) -> None:
        self._home, self._log = home, log
        self._files: dict[str, tuple[object, Contents | None]] = {}

    def load(self, stamps: Stamps, month: date) -> Agenda | None:
        """Return the agenda, or None if no file can be read."""
        known, self._files = self._files, {}
        for name in sorted(stamps):
            unchanged = name in known and known[name][0] == stamps[name]
            self._files[name] = known[name] if unchanged else (stamps[name], self._read(Path(name)))
        read = [contents for _, contents in self._files.values() if contents]
        if not read:
            return None
        whole = len(read) == len(stamps) and not any(contents.problems for contents in read)
        return self._agenda((event for contents in read for event in contents.events), month, whole)

    def _read(self, path: Path) -> Contents | None:
        try:
            contents = read_calendar(path, self._home)
        except (InputError, OSError) as error:
            self._log.error("%s. %s", error, _FIX)
            return None
        if problems := contents.problems:
            more = f", and {len(problems) - 1} more faults follow" if len(problems) > 1 else ""
            self._log.warning("%s: %s%s. Correct the file, or export it again.", path, problems[0], more)
        return contents

    def _agenda(self, events: Iterable[Event], month: date, whole: bool) -> Agenda:
        first = datetime.combine(month, time(), self._home)
        window = first - _BEHIND, first + _AHEAD
        singles: list[Occurrence] = []
        repeats: list[Occurrence] = []
        all_series = []
        for event, changes in families(events):
            if event.cancelled:
                continue
            try:
                if event.repeats or changes:
                    series = Series(event, changes, self._home, month)
                    repeats += list(series.between(*window, None))
                    series.prepare(first + _PREPARED)
                    all_series.append(series)
                elif event.counts:
                    singles.append(occurrence(event, event.start, event.end, self._home))
            except (ValueError, TypeError, IndexError, OverflowError) as error:
                self._log.warning("the event %r is left out: %s", event.title, error)
                whole = False
        return Agenda(singles, all_series, repeats, window, whole)
