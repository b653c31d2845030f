"""Work out when events occur, with recurring-ical-events."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date, datetime, time, timedelta, tzinfo

import icalendar
import recurring_ical_events

from .events import Event, Occurrence

_MOST_DAYS_BEHIND = {"FREQ=HOURLY": 10 * 366, "FREQ=DAILY": 200 * 366}


def families(events: Iterable[Event]) -> Iterator[tuple[Event, list[Event]]]:
    """Yield the newest version of each event, with the changes to its occurrences."""
    versions: dict[object, list[Event]] = defaultdict(list)
    for event in events:
        versions[(event.uid, event.replaces) if event.uid else event].append(event)
    newest: list[Event] = []
    for group in versions.values():
        best = max(map(_rank, group))
        # Events that were copied by hand may share a UID, so all of the newest are kept.
        newest += dict.fromkeys(event for event in group if _rank(event) == best)
    changes = defaultdict(list)
    for event in newest:
        if event.uid and event.replaces:
            changes[event.uid].append(event)
    masters = {event.uid for event in newest if not event.replaces}
    for event in newest:
        if not event.replaces:
            yield event, changes.get(event.uid, [])
        elif not event.uid or event.uid not in masters:  # an invitation to one meeting of a series
            yield event, []


def _rank(event: Event) -> tuple[int, bool, bool]:
    # What one member of a household declined, another may still attend.
    return event.sequence, event.cancelled, not event.declined


def occurrence(event: Event, start: date, end: date, home: tzinfo) -> Occurrence:
    all_day = not isinstance(event.start, datetime)
    return Occurrence(_at_home(start, home), _at_home(end, home), event.title, event.location, all_day)


def _at_home(moment: date, home: tzinfo) -> datetime:
    if isinstance(moment, datetime):
        return moment.astimezone(home)
    return datetime.combine(moment, time(), home)


class Series:
    """A repeating event and its changes.

    The library is given wall-clock times with no zone. It takes a time in UTC and the same figures on
    the wall clock for one occurrence, so skipping the noon dose in Chicago would also skip the 6 PM one.
    """

    def __init__(self, master: Event, changes: Sequence[Event], home: tzinfo, today: date) -> None:
        self.master, self._home = master, home
        self._zone = master.start.tzinfo if isinstance(master.start, datetime) else home
        age = today.toordinal() - master.start.toordinal()
        for rule in master.rules:
            endless = "UNTIL" not in rule
            if endless and age > _MOST_DAYS_BEHIND.get(rule.partition(";")[0], age):
                raise ValueError("it has repeated too many times to count; give it a later DTSTART")
        self._changes = [replace(change, title=change.title or master.title) for change in changes]
        adapters = {
            recurring_ical_events.EventAdapter(self._component(event)): event
            for event in (replace(master, replaces=None), *self._changes)
        }
        self._events = {adapter.recurrence_ids: event for adapter, event in adapters.items()}
        self._series = recurring_ical_events.Series(list(adapters))
        self.titles = {event.title for event in self._events.values()}
        self._lasting_titles = {master.title, *(change.title for change in self._changes if change.onward)}

    def between(self, start: datetime, end: datetime, titles: frozenset[str] | None) -> Iterator[Occurrence]:
        """Yield, in any order, the occurrences that overlap a stretch of time, of some titles or all."""
        # A day either side allows for the difference between the zones.
        spans = [(self._wall(start) - timedelta(1), self._wall(end) + timedelta(1))]
        if titles is not None and titles.isdisjoint(self._lasting_titles):
            renamed = [self._wall(change.start) for change in self._changes if change.title in titles]
            spans = [(moment - timedelta(1), moment + timedelta(1)) for moment in renamed]
        for span in spans:
            for each in self._series.between(*span):
                event = self._events[each.recurrence_ids]
                if event.counts and (titles is None or event.title in titles):
                    found = occurrence(
                        event, self._zoned(each.start, event), self._zoned(each.end, event), self._home
                    )
                    if found.overlaps(start, end):
                        yield found

    def prepare(self, moment: datetime) -> None:
        """Follow the rules up to a moment. The library remembers the way, so a question need not wait."""
        list(self.between(moment, moment, None))

    def _component(self, event: Event) -> icalendar.Event:
        component = icalendar.Event()
        component.add("DTSTART", self._wall(event.start))
        component.add("DTEND", self._wall(event.end))
        if event.replaces:
            extent = {"RANGE": "THISANDFUTURE"} if event.onward else {}
            component.add("RECURRENCE-ID", self._named(event.replaces), parameters=extent)
            return component
        for rule in event.rules:
            component.add("RRULE", icalendar.vRecur.from_ical(rule))
        for added in event.added:
            if isinstance(added, tuple):
                start, end = added
                length = end if isinstance(end, timedelta) else end - start
                component.add("RDATE", [(self._wall(start), length)])
            else:
                component.add("RDATE", [self._named(added)])
        for skipped in event.skipped:
            component.add("EXDATE", [self._named(skipped)])
            if not isinstance(skipped, datetime):  # every occurrence of that day
                component.add("EXDATE", [skipped])
        return component

    def _named(self, stamp: date) -> datetime:
        """Return the occurrence that a stamp means. Programs also name one by its day, or by its midnight."""
        first = self.master.start
        if not isinstance(first, datetime):
            if isinstance(stamp, datetime) and self._wall(stamp).time() == time():
                return self._wall(stamp)
            return datetime.combine(stamp, time())
        wall = self._wall(stamp)
        once_a_day = not self.master.added and not any("HOUR" in rule for rule in self.master.rules)
        if not isinstance(stamp, datetime) or (wall.time() == time() and once_a_day):
            return datetime.combine(wall, first.time())
        return wall

    def _wall(self, moment: date) -> datetime:
        if isinstance(moment, datetime):
            return moment.astimezone(self._zone).replace(tzinfo=None)
        return datetime.combine(moment, time())

    def _zoned(self, wall: object, event: Event) -> date:
        assert isinstance(wall, datetime)  # the library was given nothing else
        return wall.replace(tzinfo=self._zone) if isinstance(event.start, datetime) else wall.date()
