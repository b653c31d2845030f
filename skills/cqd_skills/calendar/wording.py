"""Put titles and times into words."""

import re
from datetime import date, datetime, timedelta

from cqd.values.words import WEEKDAYS
from cqd_skills._shared.time_wording import clock_time, long_date, month_day, near_day, short_date, short_time

from .events import Occurrence, Period

_TITLE_WORDS = 9


def spoken(text: str) -> str:
    """Return a title or location with no links, brackets or pictures, and short enough to say."""
    text = re.sub(
        r"(?i)\bw/(?!o\b)", "with ", re.sub(r"(?i)^(?:(?:fwd?|re|invitation|updated): *)+", "", text)
    )
    text = re.sub(r"\S+://\S+|[^\w\s'’&.,:/+%$#@!?\u0300-\u036f-]", " ", text)
    words = text.split()
    text = " ".join(words[:_TITLE_WORDS])
    if len(words) > _TITLE_WORDS and "," in text:  # a long address ends with one of its parts
        text = text.rpartition(",")[0]
    return text.strip(" .,:!?-/")


def on_day(day: date, today: date) -> str:
    return near_day(day, today) or f"on {long_date(day, year=day.year != today.year)}"


def at_moment(moment: datetime, today: date) -> str:
    return f"at {clock_time(moment)} {on_day(moment.date(), today)}"


def starts(event: Occurrence, today: date) -> str:
    return on_day(event.start.date(), today) if event.all_day else at_moment(event.start, today)


def ends(event: Occurrence, today: date) -> str:
    return on_day(event.last_day, today) if event.all_day else at_moment(event.end, today)


def when(event: Occurrence, today: date) -> str:
    """Return the start, or both ends of an event of several whole days."""
    if event.all_day and event.last_day > event.start.date():
        return f"from {starts(event, today).removeprefix('on ')} to {ends(event, today).removeprefix('on ')}"
    return starts(event, today)


def when_within(event: Occurrence, period: Period, today: date) -> str:
    """Return when an event is, for a list that has already named the period."""
    days = (period.end - timedelta(seconds=1)).date() - period.start.date()
    day = max(event.start, period.start).date()
    named = WEEKDAYS[day.weekday()] if days.days < 7 else month_day(day)
    on = f" {near_day(day, today) or f'on {named}'}" if days else ""
    fills_it = event.start < period.start and event.end >= period.end and event.end.date() > day
    if event.all_day or fills_it:
        return on.strip() or "all day"
    if event.start.date() < day:
        return f"until {clock_time(event.end)}{on}"
    if period.moment and event.start < period.start:
        return f"from {clock_time(event.start)} to {clock_time(event.end)}"
    return f"at {clock_time(event.start)}{on}"


def for_the_mouth(event: Occurrence, today: date) -> str:
    near = abs((event.start.date() - today).days) < 7
    return short_time(event.start) if near and not event.all_day else short_date(event.start)
