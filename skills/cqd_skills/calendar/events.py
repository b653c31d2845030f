"""The values that the calendar's parts hand to each other."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta


@dataclass(frozen=True, slots=True)
class Event:
    """One VEVENT as its file has it. Every datetime has a zone; an all-day event has dates.

    `replaces` is its RECURRENCE-ID, and `onward` tells whether it changes the later occurrences too.
    """

    uid: str
    title: str
    location: str
    start: date
    end: date
    sequence: int = 0
    cancelled: bool = False
    declined: bool = False
    rules: tuple[str, ...] = ()
    added: tuple[date | tuple[datetime, datetime | timedelta], ...] = ()
    skipped: tuple[date, ...] = ()
    replaces: date | None = None
    onward: bool = False

    @property
    def repeats(self) -> bool:
        return bool(self.rules or self.added or self.skipped)

    @property
    def counts(self) -> bool:
        return not (self.cancelled or self.declined)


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

    @property
    def moment(self) -> date:
        """The start as other skills take it: a day, or a time with no zone."""
        return self.start.date() if self.all_day else self.start.replace(tzinfo=None)

    @property
    def last_day(self) -> date:
        return max(self.start, self.end - timedelta(seconds=1)).date()


@dataclass(frozen=True)
class Period:
    """A stretch of time and its name, such as "on Friday, March 20". "At four" is a `moment`."""

    start: datetime
    end: datetime
    name: str
    moment: bool = False
    day_assumed: bool = False  # no day was said, as in "at nine"


def midnight(day: date, like: datetime) -> datetime:
    return datetime.combine(day, time(), like.tzinfo)
