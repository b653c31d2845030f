"""Wording that the clock and the calendar share: polite phrases in, times and dates out."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, time, timedelta

from cqd.values import Value, detect
from cqd.values.holiday_lists import Region
from cqd.values.words import MONTHS, WEEKDAYS

_POLITE = re.compile(
    r"\b(?:(?!will i be)(?:can|could|would|will|may) (?:you|i)(?: please| kindly| just)?(?: mind| be able to"
    r"| have| get| ask)?"
    r"|(?:do|would) you (?:happen to )?(?:know|have(?: any idea)?)|(?:have )?you got"
    r"|(?:if|whether) you (?:could|would|can|might|know|knew)(?: please)?|on you$"
    r"|out loud|aloud|real quick|by chance"
    r"|(?:sorry|pardon me)(?: to bother you)?(?: but)?|i am not sure|i have (?:no idea|forgotten)"
    r"|i (?:would |really |just )*(?:like|love|want|need|have|wish|wanted|needed|am needing)(?: you)? to"
    r" (?:know|find out|hear|be told|see|check|get(?= today| the))(?: about)?"
    r"|^(?:please )?i (?:would like|want|need|require)(?: you to)?"
    r"|i (?:wonder|was wondering|am wondering|am curious)"
    r"|(?:tell|telling|give|giving|show|inform|get|find|read) (?:me|us)(?: of)?|let(?:ting)? (?:me|us) know"
    r"|i (?:wanna|must|gotta|got to) know|(?:info|information) (?:on|of|about)|remind me"
    r"(?: of(?= (?:the|today|tomorrow) (?:date|time|day)$)|(?= wh))"
    r"|help me|(?:find|figure|work) out|look up|any idea|excuse me|thank you|thanks|for me"
    r"|by any chance|quick question|i (?:forgot|forget|dont know|cant remember)"
    r"|^(?:(?:hey|hi|hello|ok|okay|um|uh|well|oh) )+|kindly|quickly)\b"
)
_COMMAND = re.compile(
    r"^(?:please )?(?:tell|give|show|say|check|find|get|display|provide|state|announce|speak|report|know"
    r"|calculate|identify|confirm|share|mention|search for)\b"
)
_LAST_WEEKDAY = re.compile(rf"(?:on )?last (?:{'|'.join(WEEKDAYS)})", re.IGNORECASE)
_MEALS = re.compile(r"\b(?:breakfast|brunch|lunch|dinner|supper|tea|bed) ?(?:time)?\b")


def moments_in(
    text: str, now: datetime, types: Sequence[str], country: str = "US", region: Region | None = None
) -> list[Value]:
    """Detect values, but not in meals: "lunch on Friday" is an event and a day, not a time of day."""
    masked = _MEALS.sub(lambda found: re.sub(r"\w", "q", found[0]), text)
    values = detect(masked, now, types, country=country, region=region)
    return [
        replace(each, value=latest(each.value, text[each.start : each.end], now.date()))
        if type(each.value) is date
        else each
        for each in values
    ]


def names_a_meal(words: str) -> bool:
    """A date slot takes "lunch on Friday", which is an event and a day."""
    return _MEALS.search(words.lower()) is not None


def latest(day: date, said: str, today: date) -> date:
    """On a Saturday, "last Wednesday" is three days ago, not the Wednesday of the week before."""
    return day + timedelta(7) if (today - day).days > 7 and _LAST_WEEKDAY.fullmatch(said) else day


def without_politeness(text: str) -> str:
    """Strip "could you tell me" and the like from lower-case words with no punctuation."""
    return " ".join(_COMMAND.sub("", _POLITE.sub("", text).strip()).split())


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


def listed(items: Sequence[str]) -> str:
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else "".join(items)


def span(length: timedelta) -> str:
    """Return "5 hours and 30 minutes"."""
    hours, minutes = divmod(round(abs(length.total_seconds()) / 60), 60)
    parts = [counted(n, unit) for n, unit in ((hours, "hour"), (minutes, "minute")) if n]
    return listed(parts) or "less than a minute"
