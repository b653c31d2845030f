"""Refuse the recurrence rules that would take too long to follow.

dateutil, which recurring-ical-events calls, cannot be interrupted. It looks for a rule's next match
until the year 9999, whatever UNTIL says, and it always counts from the first occurrence.
"""

from calendar import isleap
from datetime import date, datetime, time
from typing import Any

from dateutil.rrule import rrulestr
from icalendar import vRecur

_FREQUENCIES = ("HOURLY", "DAILY", "WEEKLY", "MONTHLY", "YEARLY")
_FILTERS = ("BYDAY", "BYMONTH", "BYMONTHDAY", "BYYEARDAY", "BYWEEKNO", "BYSETPOS", "BYHOUR")
_PARTS = ("FREQ", "INTERVAL", "WKST", "BYMINUTE", "BYSECOND", *_FILTERS)
_MOST_A_DAY = 48


def checked_rule(rule: vRecur, start: date) -> str:
    """Return the rule, with UNTIL on the wall clock of `start`, or raise ValueError."""
    parts: dict[str, Any] = {name: rule[name] for name in _PARTS if name in rule}
    frequency, interval = rule.get("FREQ", [""])[0], rule.get("INTERVAL", [1])[0]
    if frequency not in _FREQUENCIES or interval < 1:
        raise ValueError("its RRULE needs a FREQ from HOURLY to YEARLY, and an INTERVAL of 1 or more")
    if rule.get("RSCALE", ["GREGORIAN"])[0] != "GREGORIAN":
        raise ValueError("its RRULE does not follow the Gregorian calendar")
    each_hour = len(parts.get("BYMINUTE", [0])) * len(parts.get("BYSECOND", [0]))
    hours = len(parts.get("BYHOUR", [])) or (24 / interval if frequency == "HOURLY" else 1)
    if hours * each_hour > _MOST_A_DAY:
        raise ValueError(f"its RRULE repeats more than {_MOST_A_DAY} times a day")
    # Hour by hour, even the short search below would take seconds.
    beyond_the_hour = frequency == "HOURLY" and any(abs(n) > each_hour for n in parts.get("BYSETPOS", []))
    if beyond_the_hour or (any(name in parts for name in _FILTERS) and not _matches(parts, start)):
        raise ValueError("its RRULE never matches a day")
    # Some programs write "for ever" as a COUNT of -1 or 0, or as the year 9999.
    if rule.get("COUNT", [0])[0] > 0:
        parts["COUNT"] = rule["COUNT"]
    until = rule.get("UNTIL", [date.max])[0]
    if not isinstance(until, date):
        raise ValueError("its RRULE has an UNTIL that is no date")
    if until.year < 9000:
        parts.pop("COUNT", None)  # the standard allows only one of the two
        parts["UNTIL"] = [_last_moment(until, start)]
    return _written(parts)


def _written(parts: dict[str, Any]) -> str:
    return str(vRecur(parts).to_ical().decode())  # type: ignore[no-untyped-call]


def _last_moment(until: date, start: date) -> datetime:
    if not isinstance(until, datetime):
        return datetime.combine(until, time(23, 59, 59))
    if until.tzinfo and isinstance(start, datetime):
        until = until.astimezone(start.tzinfo)
    return until.replace(tzinfo=None)


def _matches(parts: dict[str, Any], start: date) -> bool:
    """Try the rule from a year shortly before 9999 that has the same days, so that the search soon ends."""
    year = next(
        year
        for year in range(9990, 9900, -1)
        if isleap(year) == isleap(start.year)
        and (year % 4 == start.year % 4 or start.year % 100 == 0)
        and date(year, 1, 1).weekday() == date(start.year, 1, 1).weekday()
    )
    clock = start.time() if isinstance(start, datetime) else time()
    first = datetime.combine(date(year, start.month, start.day), clock)
    try:
        return any(rrulestr(_written(parts), dtstart=first))
    except IndexError:  # the ninth Monday of December
        return False
