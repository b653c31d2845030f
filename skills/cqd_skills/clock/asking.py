"""What every handler is given and gives back, and how times and dates are written."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from cqd.values.words import MONTHS, WEEKDAYS

from .sketch import Sketch
from .zones import Where


@dataclass(frozen=True)
class Reply:
    """`source` names a dialog; `day` is what "then" will mean, and `moon` the phase to show, 0 to 1."""

    text: str
    mouth: str
    source: str = "clock"
    subject: str | None = None
    day: date | None = None
    moon: float | None = None
    needs_clock: bool = True
    sure: bool = True


@dataclass(frozen=True)
class Asking:
    """One question and its circumstances. `home` finds the device's place, for the sun."""

    sketch: Sketch
    now: datetime
    country: str
    home: Callable[[], tuple[str, float, float] | None]
    render: Callable[[str, Mapping[str, object]], str]

    @property
    def today(self) -> date:
        return self.now.date()

    @property
    def wheres(self) -> list[Where]:
        return [item.value for item in self.sketch.all("WHERE")]

    @property
    def here(self) -> Where:
        assert self.now.tzinfo
        return Where("", self.now.tzinfo)

    @property
    def where(self) -> Where:
        return next((where for where in self.wheres if where.name), self.here)

    def say(self, dialog: str, /, **values: object) -> str:
        text = self.render(dialog, values)
        return (text[:1].upper() + text[1:]).replace("..", ".")

    def near(self, day: date) -> str:
        """Return "today", "tomorrow", "yesterday" or ""."""
        return {0: "today", 1: "tomorrow", -1: "yesterday"}.get((day - self.today).days, "")

    def on(self, day: date) -> str:
        return self.near(day) or f"on {self.dated(day)}"

    def dated(self, day: date) -> str:
        """Return "Saturday, March 14", with the year unless it is this one."""
        return long_date(day, year=day.year != self.today.year)

    def tense(self, day: date) -> str:
        return "was" if day < self.today else "is"


def clock_time(moment: datetime | time) -> str:
    return f"{moment.hour % 12 or 12}:{moment.minute:02} {'AM' if moment.hour < 12 else 'PM'}"


def short_time(moment: datetime | time) -> str:
    """Return "3:09PM", which stands still on the mouth."""
    return clock_time(moment).replace(" ", "")


def month_day(day: date) -> str:
    return f"{MONTHS[day.month - 1]} {day.day}"


def long_date(day: date, year: bool = True) -> str:
    return f"{WEEKDAYS[day.weekday()]}, {month_day(day)}" + (f", {day.year}" if year else "")


def short_date(day: date) -> str:
    return f"{MONTHS[day.month - 1][:3]} {day.day}"


def counted(number: int, unit: str) -> str:
    return f"{number:,} {unit}{'' if number == 1 else 's'}"


def listed(items: Sequence[str]) -> str:
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else "".join(items)


def span(length: timedelta) -> str:
    """Return "5 hours and 30 minutes"."""
    hours, minutes = divmod(round(abs(length.total_seconds()) / 60), 60)
    parts = [counted(n, unit) for n, unit in ((hours, "hour"), (minutes, "minute")) if n]
    return listed(parts) or "less than a minute"
