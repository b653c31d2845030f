"""Wording that skills share: times, dates, lengths and counts."""

import math
from datetime import date, datetime, time, timedelta

from cqd.values.words import MONTHS, WEEKDAYS

from .figures import listed


def near_day(day: date, today: date) -> str:
    """Return "today", "tomorrow", "yesterday" or ""."""
    return {0: "today", 1: "tomorrow", -1: "yesterday"}.get((day - today).days, "")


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


def length_parts(length: timedelta) -> list[tuple[int, str]]:
    """Seconds round up, so that a timer which has just been set still has its whole length."""
    minutes, seconds = divmod(math.ceil(length.total_seconds()), 60)
    hours, minutes = divmod(minutes, 60)
    days, hours = divmod(hours, 24)
    parts = ((days, "day"), (hours, "hour"), (minutes, "minute"), (seconds, "second"))
    return [(number, unit) for number, unit in parts if number]


def length_words(length: timedelta) -> str:
    """Return "1 hour, 15 minutes and 5 seconds"."""
    return listed([counted(number, unit) for number, unit in length_parts(length)]) or "0 seconds"


def span(length: timedelta) -> str:
    """Return "5 hours and 30 minutes"."""
    hours, minutes = divmod(round(abs(length.total_seconds()) / 60), 60)
    parts = [counted(n, unit) for n, unit in ((hours, "hour"), (minutes, "minute")) if n]
    return listed(parts) or "less than a minute"
