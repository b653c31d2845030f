"""What a request says about time, gathered from the slots of when.grammar."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from datetime import date, datetime, time, timedelta
from itertools import groupby
from typing import Any

from dateutil.relativedelta import relativedelta

from cqd.skill import Entity

from .repeats import DAY_CODES, LAST, WEEKEND, WORKING_DAYS, Repeat

# Each part of the day: its hours, and the time that stands for it.
PARTS = {
    "morning": (range(12), time(9)),
    "lunchtime": (range(11, 15), time(12)),
    "afternoon": (range(12, 18), time(15)),
    "evening": (range(16, 24), time(18)),
    "night": ((*range(17, 24), *range(5)), time(20)),
}
_FREQUENCIES = ("minutely", "hourly", "daily", "weekly", "monthly", "yearly")
_GROUPS_OF_DAYS = {"weekdays": WORKING_DAYS, "weekends": WEEKEND}
_STRETCHES = ("this week", "next week", "this weekend", "next weekend", "this month", "next month")


@dataclass
class When:
    """Each of `times` holds its readings: "seven" is 7:00 or 19:00. A `stretch` is a first and last day."""

    times: list[tuple[time, ...]] = field(default_factory=list)
    days: list[date] = field(default_factory=list)
    part: str | None = None
    delay: timedelta | None = None
    early: timedelta | None = None
    lasting: timedelta | None = None
    stretch: tuple[date, date] | None = None
    repeat: Repeat | None = None
    # "Saturday", said on a Saturday, may be the next one. "Today" may not.
    or_next_week: bool = False
    # The halves of "six on weekdays and eight on weekends".
    clauses: list["When"] = field(default_factory=list)

    def __bool__(self) -> bool:
        return any(getattr(self, each.name) for each in fields(self))

    def updated(self, newer: "When") -> "When":
        """This, with whatever `newer` says in place of what it said itself."""
        said = {each.name: getattr(newer, each.name) for each in fields(self) if getattr(newer, each.name)}
        if newer.delay and not self.repeat:
            return newer
        return replace(self, **said)

    def clashes(self, other: "When") -> bool:
        """Whether the two cannot be halves of one time, as "at five" and "at eight" cannot."""
        if self and other and (self.delay or other.delay):
            return not (self.repeat or other.repeat)
        return bool((self.times and other.times) or (self.days and other.days))


def read(slots: Sequence[Entity], now: datetime) -> When:
    values = [slot.value for slot in slots]
    if "rather" in values:  # "at five, no, six", which would otherwise pass for the end of a reminder's text
        cut = values.index("rather")
        return read(slots[:cut], now).updated(read(slots[cut + 1 :], now))
    when = _read_clause(slots, now)
    groups = groupby(slots, key=lambda slot: slot.value == "and")
    clauses = [_read_clause(list(group), now) for is_and, group in groups if not is_and]
    if len(clauses) > 1 and all(each.times and (each.days or each.repeat) for each in clauses):
        when.clauses = clauses
    return when


def _read_clause(slots: Sequence[Entity], now: datetime) -> When:
    today = now.date()
    constants = [slot.value for slot in slots if slot.type == "when"]
    values = {slot.type: slot for slot in slots}
    when = When()
    for slot in slots:
        if slot.type == "time":
            when.times.append(_readings(slot))
        elif slot.type == "date":
            _add_day(when, _readings(slot), today)
        elif slot.type == "duration":
            when.delay = (when.delay or timedelta()) + slot.value
        elif slot.type == "minutes" and 0 < slot.value < 1000:
            when.delay = timedelta(minutes=float(slot.value))
        elif slot.type == "early":
            when.early = slot.value
    for constant in constants:
        if constant in PARTS:
            when.part = constant
        elif constant in _STRETCHES:
            when.stretch = _stretch(constant, today)
        elif constant.startswith("coming"):
            day = today + relativedelta(weekday=DAY_CODES.index(constant[-2:]))
            _add_day(when, (day, day + timedelta(7)), today)
        elif constant in ("today", "tomorrow"):
            _add_day(when, (today if constant == "today" else today + timedelta(1),), today)
    if "midnight" in constants:
        when.times.append((time(0),))
        when.part = "night"
    if "this time" in constants:
        when.times.append((time(now.hour, now.minute),))
        if "next week" in constants and not when.days:
            when.days, when.stretch = [today + timedelta(7)], None
    when.repeat = _repeat(constants, values)
    if "recurring" in constants and not when.repeat:
        when.repeat = Repeat("WEEKLY" if when.days else "DAILY")
    if "until" in values:
        when.stretch = today, values["until"].value
    elif "lasting" in constants and when.delay and (when.times or when.repeat):
        if when.delay.days:  # "at six for five days"
            when.stretch, when.delay = (today, today + when.delay), None
        elif when.repeat:  # "every ten minutes for an hour"
            when.lasting, when.delay = when.delay, None
    return when


def _readings(slot: Entity) -> tuple[Any, ...]:
    return (slot.value, *(slot.detail.alternatives if slot.detail else ()))


def _add_day(when: When, readings: tuple[date, ...], today: date) -> None:
    day = next((each for each in readings if each >= today), readings[0])
    when.or_next_week |= day == today and any(abs(each - day) == timedelta(7) for each in readings)
    if day not in when.days:
        when.days.append(day)


def _stretch(name: str, today: date) -> tuple[date, date]:
    ahead = 1 if name.startswith("next") else 0
    if name.endswith("month"):
        first = today + relativedelta(months=ahead, day=1)
        return max(first, today), first + relativedelta(day=31)
    monday = today + timedelta(weeks=ahead, days=-today.weekday())
    first = monday + timedelta(5) if name.endswith("weekend") else monday
    return max(first, today), monday + timedelta(6)


def _repeat(constants: list[str], values: dict[str, Entity]) -> Repeat | None:
    weekdays = _weekdays(constants)
    named = [name.upper() for name in _FREQUENCIES if name in constants]
    if "interval" in values:
        frequency, interval = _interval(values["interval"])
    elif "half hourly" in constants:
        frequency, interval = "MINUTELY", 30
    elif named or weekdays:
        frequency = _frequency(named)
        interval = 2 if "other" in constants else 1
    else:
        return None
    if weekdays and (frequency, interval) == ("DAILY", 1):
        frequency = "WEEKLY"
    nth = 1 if "first" in constants else LAST if "last" in constants else None
    if "ordinal" in values:
        nth = min(int(values["ordinal"].value), 5 if weekdays else 31)
    return Repeat(frequency, interval, weekdays, nth)


def _frequency(named: list[str]) -> str:
    """So that "every hour on Mondays" is hourly, and "mornings every week" is weekly."""
    if named and named[0] in ("MINUTELY", "HOURLY"):
        return named[0]
    return named[-1] if named else "DAILY"


def _interval(slot: Entity) -> tuple[str, int]:
    """The largest unit that measures it: "every 48 hours" is every two days."""
    if slot.unit in ("month", "year"):
        frequency, days = ("MONTHLY", 30) if slot.unit == "month" else ("YEARLY", 365)
        if slot.value.days and slot.value.days % days == 0:
            return frequency, slot.value.days // days
    minutes = max(1, round(slot.value / timedelta(minutes=1)))
    sizes = {"WEEKLY": 7 * 24 * 60, "DAILY": 24 * 60, "HOURLY": 60, "MINUTELY": 1}
    return next((name, minutes // size) for name, size in sizes.items() if minutes % size == 0)


def _weekdays(constants: list[str]) -> frozenset[int]:
    """The days of "Monday through Thursday except Tuesday"."""
    if "except" in constants:
        cut = constants.index("except")
        wanted = _weekdays(constants[:cut]) or WORKING_DAYS | WEEKEND
        return wanted - _weekdays(constants[cut + 1 :])
    days: list[int] = []
    for at, constant in enumerate(constants):
        if constant in _GROUPS_OF_DAYS:
            days += _GROUPS_OF_DAYS[constant]
        elif constant in DAY_CODES:
            day = DAY_CODES.index(constant)
            while at and constants[at - 1] == "through" and days[-1] != day:
                days.append((days[-1] + 1) % 7)
            days.append(day)
    return frozenset(days)
