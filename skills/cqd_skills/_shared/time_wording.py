"""Wording that the clock and the calendar share: times, dates and counts."""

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


def span(length: timedelta) -> str:
    """Return "5 hours and 30 minutes"."""
    hours, minutes = divmod(round(abs(length.total_seconds()) / 60), 60)
    parts = [counted(n, unit) for n, unit in ((hours, "hour"), (minutes, "minute")) if n]
    return listed(parts) or "less than a minute"
