"""Count the time until, since, between and within."""

import calendar
import re
from datetime import UTC, date, datetime, time, timedelta

from cqd.values import evaluate
from cqd.values.words import MONTHS, WEEKDAYS
from cqd_skills._shared.time_wording import clock_time, counted, month_day, span

from .asking import Asking, Reply
from .dates import day_of, is_fixed
from .festivals import holiday_title
from .sketch import Item


def until(ask: Asking) -> Reply | None:
    sketch = ask.sketch
    if not sketch.has("how (?:many|much|long|far|soon)|number of|countdown|count the|^(?:days|weeks|time)"):
        return None
    if sketch.has("(?:days|time|weeks) off") or not sketch.only(
        DATE=2, HOLIDAY=2, MONTH=1, YEAR=1, TIME=1, MOMENT=1
    ):
        return None
    if names := [name for name in WEEKDAYS if sketch.has(f"{name.lower()}s")]:
        return _weekdays(ask, names[0]) if len(names) == 1 else None
    ends = sketch.all("DATE", "HOLIDAY", "TIME", "MOMENT")
    reaches = sketch.has("until|before|to|since|between|from|away|off|ago|how (?:far|soon)|countdown")
    if not ends and (not reaches or sketch.has("end|left|remaining")):
        return _length(ask)
    ends = ends or sketch.all("MONTH") or sketch.all("YEAR")
    if not (ends and reaches) or len(ends) > 2:
        return None
    # Nobody waits for a year that has gone: the number was something else.
    if "until" in sketch.words and ends[-1].symbol == "YEAR" and ends[-1].value <= ask.today.year:
        return None
    if any(item.symbol in ("TIME", "MOMENT") for item in ends):
        return _hours_until(ask, ends[0]) if len(ends) == 1 else None
    days = [day for item in ends if (day := day_of(ask, item))]
    if len(days) < len(ends):
        return None
    names = [
        f"{holiday_title(ask, item.value)}, {month_day(day)}" if item.symbol == "HOLIDAY" else ask.dated(day)
        for item, day in zip(ends, days, strict=True)
    ]
    if len(days) == 2:
        if days[1] < days[0] and not is_fixed(ends[1]) and ends[1].text != "today":
            # Each was read as its next occurrence, but the count runs forward from the first.
            again = evaluate("date", ends[1].text, datetime.combine(days[0], time()), country=ask.country)
            if again and isinstance(again.value, date) and re.search("|".join(MONTHS), ends[1].text, re.I):
                days[1], names[1] = again.value, ask.dated(again.value)
        amount = _amount(ask, *sorted(days))
        return Reply(ask.say("between", amount=amount, first=names[0], second=names[1]), amount.split()[0])
    if days[0] == ask.today:
        name = holiday_title(ask, ends[0].value) if ends[0].symbol == "HOLIDAY" else names[0]
        return Reply(ask.say("until.today", name=name), "Today")
    amount = _amount(ask, *sorted((ask.today, days[0])))
    text = ask.say("since" if days[0] < ask.today else "until", amount=amount, name=names[0])
    return Reply(text, amount.split()[0], day=days[0])


def _weekdays(ask: Asking, weekday: str) -> Reply | None:
    """Answer "how many Fridays are in May" and "how many Sundays are left this year"."""
    sketch = ask.sketch
    month, year = sketch.value("MONTH"), sketch.value("YEAR")
    if not (month or year) or not sketch.only(MONTH=1, YEAR=1):
        return None
    if sketch.has("until|before|to|since|between|from|off|i|been|passed|ago|had"):
        return None
    first, last, name = _stretch(ask, month, year)
    if left := sketch.has("left|remain|remaining|more"):
        first = max(first, ask.today + timedelta(1))
    days = (first + timedelta(n) for n in range((last - first).days + 1))
    count = sum(WEEKDAYS[day.weekday()] == weekday for day in days)
    return Reply(
        ask.say("left" if left else "weekdays", name=name, amount=counted(count, weekday)), str(count)
    )


def _stretch(ask: Asking, month: date | None, year: int) -> tuple[date, date, str]:
    """Return the first and last days of the month, or else the year, and its name."""
    if not month:
        return date(year, 1, 1), date(year, 12, 31), str(year)
    said = ask.sketch.all("MONTH")
    named = said and not said[0].text.endswith("month")
    first = month.replace(year=year or (ask.today.year if named else month.year), day=1)
    last = first.replace(day=calendar.monthrange(first.year, first.month)[1])
    return first, last, f"{MONTHS[first.month - 1]} {first.year}"


def _amount(ask: Asking, first: date, last: date) -> str:
    """Return the gap between two days in the unit asked for, then the days that are left over."""
    sketch, days = ask.sketch, (last - first).days
    for unit, seconds in (("hour", 3600), ("minute", 60), ("second", 1)):
        if sketch.has(f"{unit}s"):
            start, end = (
                ask.now if d == ask.today else datetime.combine(d, time(), ask.now.tzinfo)
                for d in (first, last)
            )
            return counted(round((end.timestamp() - start.timestamp()) / seconds), unit)
    whole, rest, unit = 0, days, ""
    if sketch.has("weeks"):
        (whole, rest), unit = divmod(days, 7), "week"
    elif sketch.has("months|years") or (days > 730 and not sketch.has("days|sleeps")):
        unit, size = ("month", 1) if sketch.has("months") else ("year", 12)
        whole = ((last.year - first.year) * 12 + last.month - first.month - (last.day < first.day)) // size
        year, month = divmod(first.year * 12 + first.month - 1 + whole * size, 12)
        rest = (last - date(year, month + 1, min(first.day, calendar.monthrange(year, month + 1)[1]))).days
    if not whole:
        return counted(days, "day")
    return counted(whole, unit) + (f" and {counted(rest, 'day')}" if rest else "")


def _hours_until(ask: Asking, item: Item) -> Reply | None:
    past = ask.sketch.has("since|ago")
    value = evaluate("datetime", item.text, ask.now, country=ask.country)
    walls = [
        w for w in ((value.value, *value.alternatives) if value else (item.value,)) if isinstance(w, datetime)
    ]
    if item.symbol == "TIME":
        walls = [wall + timedelta(days) for wall in walls for days in (-1, 0, 1)]
    gaps = {wall.replace(tzinfo=ask.now.tzinfo).astimezone(UTC) - ask.now: wall for wall in walls}
    gap = min((gap for gap in gaps if (gap < timedelta()) == past), key=abs, default=None)
    if gap is None:
        return None
    minutes = round(abs(gap.total_seconds()) / 60)
    amount = counted(minutes, "minute") if ask.sketch.has("minutes") else span(gap)
    name = f"{clock_time(gaps[gap])} {ask.on(gaps[gap].date())}"
    return Reply(
        ask.say("since" if past else "until", amount=amount, name=name), f"{minutes // 60}:{minutes % 60:02}"
    )


def _length(ask: Asking) -> Reply | None:
    """Answer "how many days are in February" and "how many days are left in the year"."""
    sketch, today = ask.sketch, ask.today
    month, year = sketch.value("MONTH"), sketch.value("YEAR")
    left = sketch.has("left|remain|remaining|end|more")
    if left and not (month or year) and not sketch.has("a"):
        month, year = today if sketch.has("month") else None, today.year if sketch.has("year") else None
    if not (month or year) or not sketch.has("days|weeks|months|how long" if left else "days"):
        return None
    first, last, name = _stretch(ask, month, year)
    if not left:
        days = (last - first).days + 1
        return Reply(ask.say("length", name=name, days=days), str(days), needs_clock=False)
    if not first <= today <= last or sketch.has("i|have"):
        return None
    amount = _amount(ask, today, last)
    return Reply(ask.say("left", amount=amount, name=name), amount.split()[0])
