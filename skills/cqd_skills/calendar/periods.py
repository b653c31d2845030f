"""Put the slots of periods.grammar together as one stretch of time."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from typing import Any

from cqd.skill import Entity
from cqd_skills._shared.time_wording import clock_time, counted, month_day, span

from .events import Period, midnight
from .wording import on_day

_PARTS = {"morning": (0, 12), "afternoon": (12, 18), "evening": (17, 24)}
_STEPS = {"last": -1, "this": 0, "next": 1}
_DAYS_AGO = {"today": 0, "tonight": 0, "yesterday": 1}
_HALF_A_DAY = timedelta(hours=12)
_FIRST_WAKING_HOUR = 7  # "at three" is not in the night


class NoPeriod(Exception):
    """The slots contradict each other, as in "tomorrow next week"."""


def period_of(slots: Sequence[Entity], now: datetime, past: bool) -> Period | None:
    """Return None if there are no slots. With `past`, "Friday" is the last one."""
    if not slots:
        return None
    days = {_day(slot, now.date(), past) for slot in slots if slot.type in ("date", "holiday")}
    hours = [slot for slot in slots if slot.type == "time"]
    how = {slot.value for slot in slots if slot.type == "period"}
    others = [slot for slot in slots if slot.type not in ("date", "holiday", "time", "period")]
    days |= {now.date() - timedelta(ago) for name, ago in _DAYS_AGO.items() if name in how}
    dates = [slot for slot in slots if slot.type == "date"]
    if "between" in how and len(dates) == 2 and not (hours or others):
        return _between(dates, now, past)
    if len(days) > 1 or len(others) > 1:
        raise NoPeriod
    if others and others[0].type != "daypart":
        if days or hours:
            raise NoPeriod
        return _stretch(others[0].type, others[0].value, now, "hence" in how)
    part = "evening" if "tonight" in how else "day"
    if others:
        part = str(others[0].value)
    if not days:
        return replace(_in_a_day(None, part, hours, how, now, past), day_assumed=True)
    return _in_a_day(days.pop(), part, hours, how, now, past)


def _between(slots: Sequence[Entity], now: datetime, past: bool) -> Period:
    first, last = (_day(slot, now.date(), past) for slot in slots)
    if slots[1].text.lower() == f"{last:%A}".lower():  # from Friday to the Monday after it
        last = first + timedelta((last - first).days % 7)
    if last < first:
        raise NoPeriod
    name = f"from {month_day(first)} to {month_day(last)}"
    return Period(midnight(first, now), midnight(last, now) + timedelta(1), name)


def _in_a_day(
    said: date | None, part: str, hours: list[Entity], how: set[Any], now: datetime, past: bool
) -> Period:
    day, ahead = said or now.date(), said is None and not past
    if part == "morning" and ahead and now.hour >= 12:
        day += timedelta(1)
    whole = _part_of(day, part, now)
    if not hours:
        return whole
    starts = [_at(hour, whole, now if ahead and not how else None) for hour in hours]
    return _by_the_clock(starts, how, whole, on_day(day, now.date()), bool(_others(hours[0])))


def _others(slot: Entity) -> tuple[Any, ...]:
    """The other readings: last Friday for "Friday", or 9 PM for "nine"."""
    return slot.detail.alternatives if slot.detail else ()


def _day(slot: Entity, today: date, past: bool) -> date:
    day, said = slot.value, slot.text.lower()
    # A date may take in "morning" or "night". Another meaning has that as a slot of its own.
    if not isinstance(day, date) or any(part in said.split() for part in (*_PARTS, "night", "tonight")):
        raise NoPeriod
    # On a Saturday, "last Wednesday" is three days ago, not the Wednesday of the week before.
    if said == f"last {day:%A}".lower() and (today - day).days > 7:
        return day + timedelta(7)
    if past and day > today:
        return max((other for other in _others(slot) if other <= today), default=day)
    return day


def _part_of(day: date, part: str, now: datetime) -> Period:
    start, name = midnight(day, now), on_day(day, now.date())
    if part not in _PARTS:
        return Period(start, start + timedelta(1), name)
    first, last = (start + timedelta(hours=hours) for hours in _PARTS[part])
    return Period(first, last, f"this {part}" if name == "today" else f"{name} in the {part}")


def _at(hour: Entity, within: Period, not_before: datetime | None) -> datetime:
    """Place a time in its day, and choose between AM and PM if it was not said."""
    assert isinstance(hour.value, time)
    moment = datetime.combine(within.start, hour.value, within.start.tzinfo)
    if not _others(hour) or moment.hour >= 12 or moment + _HALF_A_DAY >= within.end:
        return moment
    too_early = moment.hour < _FIRST_WAKING_HOUR or moment < max(within.start, not_before or within.start)
    return moment + _HALF_A_DAY if too_early else moment


def _by_the_clock(times: list[datetime], how: set[Any], within: Period, day: str, vague: bool) -> Period:
    start, end = times[0], times[-1]
    if len(times) != (2 if "between" in how else 1):
        raise NoPeriod
    if "between" in how:
        if vague and start + _HALF_A_DAY < end:  # between 8 and 10 PM
            start += _HALF_A_DAY
        while end <= start:
            end += _HALF_A_DAY
        return Period(start, end, f"from {clock_time(start)} to {clock_time(end)} {day}")
    if "before" in how and within.start < end:
        return Period(within.start, end, f"before {clock_time(end)} {within.name}")
    if "after" in how and start < within.end:
        return Period(start, within.end, f"after {clock_time(start)} {within.name}")
    if "before" in how or "after" in how:
        raise NoPeriod
    return _moment(start, day)


def _moment(start: datetime, day: str) -> Period:
    return Period(start, start + timedelta(minutes=30), f"at {clock_time(start)} {day}", moment=True)


def _stretch(kind: str, value: Any, now: datetime, hence: bool) -> Period:
    """A month, a length of time from now, or a name from stretch.dictionary."""
    if kind == "month":
        start = midnight(date(now.year + (value < now.month), value, 1), now)
        return Period(start, _months_on(start, 1), f"in {start:%B}")
    if kind == "duration":
        if value > timedelta(1 if hence else 366):
            raise NoPeriod
        if hence:
            return _moment(now + value, on_day((now + value).date(), now.date()))
        length = counted(value.days, "day") if value.days and not value.seconds else span(value)
        return Period(now, now + value, f"in the next {length.removeprefix('1 ')}")
    return named_period(value, now)


def named_period(name: str, now: datetime) -> Period:
    today = midnight(now, now)
    ends = {
        "right now": now + timedelta(minutes=1),
        "for the rest of today": today + timedelta(1),
        "in the next few days": now + timedelta(3),
        "in the next 7 days": today + timedelta(8),
    }
    if name in ends:
        return Period(now, ends[name], name)
    which, unit = name.split()[:2]
    step = 2 if name.endswith("after next") else _STEPS[which]
    if unit == "month":
        start = _months_on(today, step)
        end = _months_on(start, 1)
    else:
        monday = today + timedelta(7 * step - today.weekday())
        start, end = monday + timedelta(5 if unit == "weekend" else 0), monday + timedelta(7)
    return Period(max(start, today) if which == "this" else start, end, name)


def _months_on(day: datetime, months: int) -> datetime:
    """The first of the month that is so many after this day's."""
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return day.replace(year=year, month=month + 1, day=1)
