"""From what was said about time to the moments at which to ring. All times are local, with no zone."""

from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta

from .repeats import END_OF_DAY, Repeat
from .when import PARTS, When

# Before this hour it is still the night of the day before.
END_OF_NIGHT = 5
_LATE_EVENING = 21
# On another day, a bare hour is taken within the twelve hours from this one. People set alarms for
# five in the morning, and reminders for five in the afternoon.
_FIRST_HOUR = {"alarm": 4, "reminder": 7}


class NoTime(Exception):
    """The request does not say when."""


class NoDay(Exception):
    """It gives only a stretch of days, such as next week."""


class Passed(Exception):
    """Its time, `at`, has gone by."""

    def __init__(self, at: datetime) -> None:
        self.at = at


@dataclass(frozen=True)
class Plan:
    """One alert to set. With a `delay`, it follows elapsed time."""

    at: datetime
    repeat: Repeat | None = None
    delay: timedelta | None = None


def plans(when: When, kind: str, now: datetime, wakes: bool = False) -> list[Plan]:
    """One plan for each day and time that was named. Raises NoTime, NoDay or Passed."""
    if when.clauses:
        return [plan for clause in when.clauses for plan in plans(clause, kind, now, wakes)]
    if when.repeat and when.lasting:
        endless = plans(replace(when, lasting=None), kind, now, wakes)
        # The length counts from the time that was given, or else from now.
        return [_ending(plan, (plan.at if when.times else now) + when.lasting) for plan in endless]
    if when.delay and not when.times:
        at = now + when.delay
        return [_plan(at, when.repeat, now) if when.repeat else Plan(at, delay=when.delay)]
    if when.stretch and (when.repeat or not when.days):
        when = _over_the_stretch(when, when.stretch, kind)
    if when.repeat and when.repeat.within_a_day and not (when.times or when.days or when.part):
        return [_plan(now.replace(second=0, microsecond=0), when.repeat, now)]
    # Nobody wants to be woken at a guess.
    guessed = not when.times and when.part and kind == "reminder"
    times = [(PARTS[when.part][1],)] if guessed and when.part else when.times
    if not times:
        raise NoTime
    days: list[date | None] = [*when.days] or [None]
    try:
        found = [
            _on_day(day, _likely(readings, day, when, kind, now, wakes), when, now)
            for day in days
            for readings in times
        ]
    except Passed:
        if guessed and when.days == [now.date()]:
            raise NoTime from None  # "tonight", said at nine
        raise
    return sorted(set(found), key=lambda plan: plan.at)


def _ending(plan: Plan, until: datetime) -> Plan:
    return replace(plan, repeat=plan.repeat and replace(plan.repeat, until=max(until, plan.at)))


def _over_the_stretch(when: When, stretch: tuple[date, date], kind: str) -> When:
    """An alarm for six next week means each day of it."""
    if kind == "reminder" and not when.repeat:
        raise NoDay
    repeat = when.repeat or Repeat("DAILY")
    return replace(
        when,
        days=when.days or [stretch[0]],
        repeat=replace(repeat, until=datetime.combine(stretch[1], END_OF_DAY)),
    )


def _likely(
    readings: tuple[time, ...], day: date | None, when: When, kind: str, now: datetime, wakes: bool
) -> tuple[time, ...]:
    """Settle AM or PM. Both are left where the next such time is meant."""
    is_daily = when.repeat is not None and not when.repeat.within_a_day
    hours: list[int] = []
    if when.part:
        hours = list(PARTS[when.part][0])
    elif when.times and len(when.times[-1]) == 1:  # "six and seven AM"
        hours = list(range(12) if when.times[-1][0].hour < 12 else range(12, 24))
    elif wakes and day != now.date():
        hours = list(range(1, 13))
    elif is_daily or day not in (None, now.date()):
        hours = list(range(_FIRST_HOUR[kind], _FIRST_HOUR[kind] + 12))
    elif kind == "reminder" and END_OF_NIGHT <= now.hour < _LATE_EVENING:
        hours = [0, *range(END_OF_NIGHT, 24)]  # Nobody at teatime means 3 AM by "at three".
    return tuple(each for each in readings if each.hour in hours) or readings


def _on_day(day: date | None, readings: tuple[time, ...], when: When, now: datetime) -> Plan:
    today, repeat = now.date(), when.repeat
    after_midnight = when.part == "night" and readings[0].hour < END_OF_NIGHT
    if day is None or (after_midnight and day == today):
        days = [today, today + timedelta(1)]
    elif after_midnight:
        days = [day + timedelta(1)]
    else:
        days = [day, day + timedelta(7)] if when.or_next_week else [day]
    moments = sorted(datetime.combine(each, clock) for each in days for clock in readings)
    moments = [moment - (when.early or timedelta()) for moment in moments]
    coming = [moment for moment in moments if moment > now]
    if repeat and after_midnight:
        repeat = replace(repeat, weekdays=frozenset((each + 1) % 7 for each in repeat.weekdays))
    if repeat:
        return _plan(coming[0] if coming else moments[0], repeat, now)
    if not coming:
        raise Passed(moments[-1])
    return Plan(coming[0])


def _plan(start: datetime, repeat: Repeat, now: datetime) -> Plan:
    """Write into the rule the day that it takes from its start, so that it can be read back."""
    if repeat.frequency == "WEEKLY" and not repeat.weekdays:
        repeat = replace(repeat, weekdays=frozenset({start.weekday()}))
    if repeat.frequency == "MONTHLY" and not repeat.nth:
        repeat = replace(repeat, nth=1 if repeat.weekdays else start.day)
    # "Every other Monday" begins with the next Monday, whichever week that is in.
    first = (repeat if repeat.within_a_day else replace(repeat, interval=1)).first(start, now)
    if first is None:
        raise Passed(start)
    return Plan(first, repeat)
