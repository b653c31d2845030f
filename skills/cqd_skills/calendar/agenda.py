"""All the user's events in order of time, ready to be asked about."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from operator import attrgetter
from typing import Protocol

from .events import Occurrence
from .titles import Titles

_HORIZONS = (2, 9, 40, 370, 3700)  # days to look ahead, or back, in turn
_REACH = timedelta(2 * _HORIZONS[-1])
_SHORT = timedelta(2)
_START = attrgetter("start")


class OutOfReach(Exception):
    """The question is about a time so far ahead that the series are not followed to it."""


class Repeating(Protocol):
    titles: set[str]

    def between(
        self, start: datetime, end: datetime, titles: frozenset[str] | None, /
    ) -> Iterable[Occurrence]: ...


class Timeline:
    """Occurrences in order, with those that two calendars both hold counted once."""

    def __init__(self, occurrences: Iterable[Occurrence]) -> None:
        ordered = _in_order(occurrences)
        self._short = [each for each in ordered if each.end - each.start <= _SHORT]
        self._long = [each for each in ordered if each.end - each.start > _SHORT]

    def between(self, start: datetime, end: datetime, titles: frozenset[str] | None) -> list[Occurrence]:
        first = bisect_left(self._short, start - _SHORT, key=_START)
        last = bisect_left(self._short, end, key=_START)
        near = self._short[first:last] + self._long
        found = [e for e in near if (titles is None or e.title in titles) and e.overlaps(start, end)]
        return sorted(found, key=_order)


def _order(each: Occurrence) -> tuple[datetime, bool, str, datetime]:
    return each.start, not each.all_day, each.title, each.end


def _in_order(occurrences: Iterable[Occurrence]) -> list[Occurrence]:
    unique: dict[tuple[datetime, bool, str, datetime], Occurrence] = {}
    for each in occurrences:
        if each.location or _order(each) not in unique:
            unique[_order(each)] = each
    return [unique[key] for key in sorted(unique)]


class Agenda:
    """`whole` is false if some events could not be read.

    `repeats` are the occurrences of `series` within `window`, which holds the days that most questions
    are about. Other days are worked out when they are asked for.
    """

    def __init__(
        self,
        singles: Sequence[Occurrence],
        series: Sequence[Repeating],
        repeats: Iterable[Occurrence],
        window: tuple[datetime, datetime],
        whole: bool,
    ) -> None:
        self.whole = whole
        self.titles = Titles({each.title for each in singles}.union(*(each.titles for each in series)))
        self._series, self._window = series, window
        self._timeline = Timeline([*singles, *repeats])

    def between(
        self, start: datetime, end: datetime, titles: frozenset[str] | None = None
    ) -> list[Occurrence]:
        """Return, in order, the occurrences that overlap a stretch of time, of some titles or all."""
        first, last = self._window
        found = self._timeline.between(start, end, titles)
        if first <= start and end <= last:
            return found
        wanted = [each for each in self._series if titles is None or not titles.isdisjoint(each.titles)]
        if wanted and end > first + _REACH:
            raise OutOfReach
        for since, until in ((start, min(end, first)), (max(start, last), end)):
            if since < until:
                found += [each for series in wanted for each in series.between(since, until, titles)]
        return _in_order(found)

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
