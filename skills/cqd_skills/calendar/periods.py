"""Find the day or stretch of time that a question is about."""

import re
from datetime import date, datetime, time, timedelta

from cqd.values import detect, evaluate
from cqd.values.words import MONTHS
from cqd_skills._shared.time_wording import clock_time, moments_in

from .events import Period, midnight
from .wording import on_day

_PARTS = {
    "morning": (0, 12),
    "afternoon": (12, 18),
    "evening": (17, 24),
    "night": (17, 24),
    "tonight": (17, 24),
}
_HOUR = r"(?:[\d:]+|noon|[a-z]{3,6})(?: thirty)?(?: ?[ap]m| o ?clock)?"


def take_period(text: str, now: datetime, country: str) -> tuple[str, Period | None]:
    """Return the text with DAY in place of the words that give a day or period, and that period."""
    if found := _long_period(text, now) or _hours(text, now, country) or _open_ended(text, now, country):
        return found
    part = re.search(rf"\b(?:this |in the |at )?({'|'.join(_PARTS)})\b", text)
    if part:
        text = text.replace(part[0], "yesterday" if "last night" in text else "", 1).replace(
            "last yester", "yester"
        )
    values = moments_in(text, now, ["date", "time", "datetime"], country)
    if not (values or part) or len(values) > 2:
        return text, None
    day, hour = now.date(), None
    if part and not values and part[0] == "in the morning" and now.hour >= 12 and " did " not in text:
        day += timedelta(1)
    for value in reversed(values):
        said, exact = text[value.start : value.end], value.value
        if isinstance(exact, datetime | time):
            hour = exact.time() if isinstance(exact, datetime) else exact
            # "At three" is not in the night.
            gone = len(values) == 1 and not isinstance(exact, date) and not part and hour < now.time()
            # "Tuesday at 5 am" leaves only the day in doubt.
            hours = (each.time() if isinstance(each, datetime) else each for each in value.alternatives)
            later = (
                any(other != hour for other in hours)
                and hour.hour < 12
                and (hour.hour < 7 or (part and part[1] != "morning") or (gone and " did " not in text))
            )
            hour = hour.replace(hour=hour.hour + 12) if later else hour
        if isinstance(exact, date):
            if said != "today" and day != now.date():
                return text, None
            day = exact.date() if isinstance(exact, datetime) else exact
        text = f"{text[: value.start]}DAY{text[value.end :]}"
    text = " ".join(re.sub(r"DAY(?: +(?:at |on )?DAY)+", "DAY", text if values else f"{text} DAY").split())
    return text, _within_day(day, hour, part[1] if part else "", now)


def _hours(text: str, now: datetime, country: str) -> tuple[str, Period] | None:
    """Read "between 2 and 4 tomorrow"."""
    found = re.search(rf" (?:between|from) ({_HOUR}) (?:and|to|until) ({_HOUR})\b", text)
    values = [evaluate("time", said, now) for said in found.groups()] if found else []
    hours = [value.value for value in values if value and isinstance(value.value, time)]
    if not found or len(hours) < 2:
        return None
    words, day = take_period(text.replace(found[0], ""), now, country)
    if day and day.end - day.start > timedelta(1):
        return None
    on = (day.start if day else now).date()
    start, end = (datetime.combine(on, hour, now.tzinfo) for hour in hours)
    half = timedelta(hours=12)
    if values[0] and values[0].alternatives and (start.hour < 7 or start + half < end):
        start += half
    while end <= start:
        end += half
    name = f"from {clock_time(start)} to {clock_time(end)} {on_day(on, now.date())}"
    return words if day else f"{words} DAY", Period(start, end, name)


def _open_ended(text: str, now: datetime, country: str) -> tuple[str, Period] | None:
    """Read "after 2 on Monday" and "before noon"."""
    found = re.search(rf" (before|after) ({_HOUR})\b", text)
    values = moments_in(f"at {found[2]}", now, ["time"]) if found else []
    if not found or not values or not isinstance((value := values[0]).value, time):
        return None
    words, day = take_period(text.replace(found[0], ""), now, country)
    whole = day or _within_day(now.date(), None, "", now)
    if whole.end - whole.start > timedelta(1):
        return None
    edge = datetime.combine(whole.start, value.value, now.tzinfo)
    if value.alternatives and edge.hour < 12 and (edge.hour < 7 or whole.start.hour >= 12):
        edge += timedelta(hours=12)
    start, end = (whole.start, edge) if found[1] == "before" else (edge, whole.end)
    name = f"{found[1]} {clock_time(edge)} {whole.name}"
    return (words if day else f"{words} DAY", Period(start, end, name)) if start < end else None


def _within_day(day: date, hour: time | None, part: str, now: datetime) -> Period:
    start, name = midnight(day, now), on_day(day, now.date())
    if hour:
        start = datetime.combine(day, hour, now.tzinfo)
        return Period(start, start + timedelta(minutes=30), f"at {clock_time(start)} {name}", moment=True)
    if part:
        first, last = (start + timedelta(hours=hours) for hours in _PARTS[part])
        part = "evening" if "night" in part else part
        return Period(first, last, f"this {part}" if name == "today" else f"{name} in the {part}")
    return Period(start, start + timedelta(1), name)


def _long_period(text: str, now: datetime) -> tuple[str, Period] | None:
    today = midnight(now, now)
    monday, month = today - timedelta(today.weekday()), today.replace(day=1)
    if found := re.search(r"\b(?:the )?(?:next|coming) (.+? (?:days|weeks|hours))\b", text):
        value = evaluate("duration", found[1].replace("few", "3").replace("couple of", "2"), now)
        if not value or not isinstance(value.value, timedelta) or value.value.days > 366:
            return None
        period = Period(now, now + value.value, f"in the next {found[1]}")
    elif found := re.search(r"(?<=doing )(?:right )?now$|(?<=free |busy )(?:right )?now$|right now$", text):
        period = Period(now, now + timedelta(minutes=1), "right now")
    elif found := re.search(r"\b(?:the rest of (?:the day|today)|later today|later)\b", text):
        period = Period(now, today + timedelta(1), "for the rest of today")
    elif found := re.search(
        r"\b(?:rest of |the |this (?=coming))?(this|next|last|the|coming) (weekend|week|month)s?\b", text
    ):
        if any(
            value.start < found.end() and found.start() < value.end for value in detect(text, now, ["date"])
        ):
            return None
        step = {"next": 1, "coming": found[2] != "weekend", "last": -1}.get(found[1], 0)
        start, end = (
            monday + timedelta(7 * step + 5 * (found[2] == "weekend")),
            monday + timedelta(7 * step + 7),
        )
        if found[2] == "month":
            start = (month + timedelta(15 + 30 * step)).replace(day=1)
            end = (start + timedelta(32)).replace(day=1)
        period = Period(
            start if step else max(start, today), end, f"{('this', 'next', 'last')[step]} {found[2]}"
        )
    elif found := re.search(rf"\b(?:in|for) ({'|'.join(MONTHS).lower()})$", text):
        number = MONTHS.index(found[1].title()) + 1
        start = month.replace(year=now.year + (number < now.month), month=number)
        period = Period(start, (start + timedelta(32)).replace(day=1), f"in {found[1].title()}")
    else:
        return None
    return f"{text[: found.start()]}DAY{text[found.end() :]}", period
