"""Events, and the times at which they occur."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, time, timedelta
from itertools import islice

_MOST_STEPS = 200_000
_STEP_DAYS = {"DAILY": 1, "WEEKLY": 7}
_STEP_MONTHS = {"MONTHLY": 1, "YEARLY": 12}
_PARTS = re.compile(
    r"FREQ|INTERVAL|WKST|BY(?:DAY|MONTH|MONTHDAY|YEARDAY|WEEKNO|SETPOS|HOUR|MINUTE|SECOND)|COUNT"
)


@dataclass(frozen=True, slots=True)
class Occurrence:
    """One happening, in the user's time zone. An all-day one runs from midnight to midnight."""

    start: datetime
    end: datetime
    title: str
    location: str
    all_day: bool

    def overlaps(self, start: datetime, end: datetime) -> bool:
        return self.start < end and (self.end > start or self.start >= start)


@dataclass(frozen=True, slots=True)
class Rule:
    """A checked RRULE. `text` leaves out UNTIL, which programs write in too many ways."""

    text: str
    frequency: str
    interval: int
    until: datetime | None

    @classmethod
    def read(cls, parts: dict[str, str], until: datetime | None) -> "Rule":
        """Raise ValueError for a rule that is malformed, or that would take too long to follow."""
        from dateutil.rrule import rrulestr

        frequency, interval = parts.get("FREQ", ""), int(parts.get("INTERVAL", 1))
        if frequency not in (*_STEP_DAYS, *_STEP_MONTHS, "HOURLY") or interval < 1:
            raise ValueError("its RRULE needs a FREQ from HOURLY to YEARLY, and an INTERVAL of 1 or more")
        months = [int(month) for month in parts.get("BYMONTH", "1").split(",")]
        days = [abs(int(day)) for day in parts.get("BYMONTHDAY", "1").split(",")]
        date(2024, max(months, key=lambda month: (month != 2, month not in (4, 6, 9, 11))), min(days))
        text = ";".join(f"{key}={value}" for key, value in parts.items() if _PARTS.fullmatch(key))
        rrulestr(text, dtstart=datetime(2000, 1, 1))
        return cls(text, frequency, interval, until)

    def starts(self, first: datetime, since: datetime) -> Iterator[datetime]:
        """Yield the starts of a series that began at `first`, leaving out most that precede `since`."""
        from dateutil.rrule import rrulestr

        if self.until and self.until < since:
            return
        walls = rrulestr(self.text, dtstart=self._skip(first.replace(tzinfo=None), since.date()))
        for wall in islice(walls, _MOST_STEPS):
            start = wall.replace(tzinfo=first.tzinfo)
            if self.until and start > self.until:
                return
            yield start

    def _skip(self, first: datetime, since: date) -> datetime:
        """Move the beginning on by whole periods, so that a series from 1990 costs no more than a new one."""
        if "COUNT" in self.text:
            return first
        if self.frequency in _STEP_MONTHS:
            step = _STEP_MONTHS[self.frequency] * self.interval
            periods = max(0, ((since.year - first.year) * 12 + since.month - first.month - 1) // step - 1)
            year, month = divmod(first.year * 12 + first.month - 1 + periods * step, 12)
            keeps_its_day = first.day <= 28 or (self.frequency == "YEARLY" and first.month != 2)
            return first.replace(year=year, month=month + 1) if keeps_its_day else first
        step = _STEP_DAYS.get(self.frequency, 1) * self.interval
        return first + timedelta(max(0, (since - first.date()).days // step - 2) * step)


@dataclass(slots=True)
class Event:
    """One VEVENT. `replaces` is its RECURRENCE-ID, and `onward` whether it changes later ones too."""

    title: str
    start: datetime
    length: timedelta
    all_day: bool = False
    location: str = ""
    uid: str = ""
    sequence: int = 0
    cancelled: bool = False
    rule: Rule | None = None
    extra: list[datetime] = field(default_factory=list)
    skipped: set[datetime | date] = field(default_factory=set)  # instants in UTC, or whole days
    replaces: datetime | date | None = None
    onward: bool = False
    changes: list["Event"] = field(default_factory=list)  # the onward ones, in order

    def between(self, start: datetime, end: datetime) -> Iterator[Occurrence]:
        """Yield the occurrences that overlap a stretch of time, in the zone of `start`."""
        margin = max(
            (abs(change.start - self.moment(change.replaces)) for change in self.changes), default=timedelta()
        )
        since, until = start - self.length - margin - timedelta(hours=2), end + margin
        for begins in self._starts(since, until):
            if begins < since or begins.astimezone(UTC) in self.skipped or begins.date() in self.skipped:
                continue
            event = self
            for change in self.changes:
                if (old := self.moment(change.replaces)) <= begins:
                    event = replace(change, start=begins + (change.start.astimezone(begins.tzinfo) - old))
            begins = begins if event is self else event.start
            ends = begins + event.length if event.all_day else begins.astimezone(UTC) + event.length
            zone = start.tzinfo
            found = Occurrence(
                begins.astimezone(zone), ends.astimezone(zone), event.title, event.location, event.all_day
            )
            if not event.cancelled and found.overlaps(start, end):
                yield found

    def fresh(self) -> "Event":
        """Return a copy that can be marked, if this is an event that others can change."""
        marked = self.rule or self.extra or self.replaces
        return replace(self, skipped=set(self.skipped), changes=[]) if marked else self

    def moment(self, when: datetime | date | None) -> datetime:
        """Return a RECURRENCE-ID as a time in this event's zone."""
        if isinstance(when, datetime):
            return when.astimezone(self.start.tzinfo)
        return datetime.combine(when or self.start, self.start.timetz())

    def _starts(self, since: datetime, until: datetime) -> Iterator[datetime]:
        yield from (self.start, *self.extra)
        for start in self.rule.starts(self.start, since) if self.rule and self.start < until else ():
            if start >= until:
                return
            if start != self.start:
                yield start


def midnight(day: date, like: datetime) -> datetime:
    return datetime.combine(day, time(), like.tzinfo)
