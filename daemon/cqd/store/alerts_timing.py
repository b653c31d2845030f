"""When an alert is due. Nothing here touches the disk.

A timer follows elapsed time: the machine's uptime or, after a reboot, the wall clock. An alarm is a
local time with no zone, so that it stays at seven o'clock through summer time and a change of zone.
"""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta, tzinfo
from typing import Protocol

from dateutil.rrule import rrulestr
from dateutil.tz import datetime_exists

# A smaller step back is waited out, so that an alarm that has just rung does not ring again.
_FAR_BACK_SECONDS = 3 * 3600
_RULE_PARTS = {"FREQ", "INTERVAL", "UNTIL", "WKST", "BYSETPOS"}
_RULE_PARTS |= {"BYMONTH", "BYMONTHDAY", "BYYEARDAY", "BYWEEKNO", "BYDAY", "BYHOUR", "BYMINUTE"}


class Clock(Protocol):
    @property
    def boot(self) -> str:
        """Names the span of time within which `elapsed` can be compared. It may be empty."""

    @property
    def is_fixed(self) -> bool:
        """Whether `now` stands still, as under --now, while `elapsed` runs on."""

    def now(self) -> datetime: ...

    def elapsed(self) -> float: ...

    def is_set(self) -> bool: ...


@dataclass(frozen=True)
class Mark:
    """One moment, by both clocks. `wall` is a Unix time."""

    boot: str
    elapsed: float
    wall: float


@dataclass(frozen=True)
class Timing:
    """Due `seconds` after `mark`, or else at `local`. A snoozed alarm that repeats has both."""

    mark: Mark
    seconds: float | None = None
    local: datetime | None = None
    repeat: str | None = None
    paused: bool = False


class Timekeeper:
    """Makes timings, and reads them by the clock."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._opened = self.mark()

    def mark(self) -> Mark:
        return Mark(self._clock.boot, self._clock.elapsed(), self._clock.now().timestamp())

    def since(self, mark: Mark) -> float:
        elapsed = self._clock.elapsed()
        if self._is_this_boot(mark):
            return elapsed - mark.elapsed
        # A Pi may wake with its clock in the past. The time since cqd started has passed for certain.
        return max(self._wall(mark) - mark.wall, elapsed - self._opened.elapsed)

    def left(self, timing: Timing) -> float:
        """Seconds until it is due, which are negative once it is overdue."""
        if timing.seconds is None:
            return self._instant(timing) - self._wall(timing.mark)
        return timing.seconds if timing.paused else timing.seconds - self.since(timing.mark)

    def due(self, timing: Timing) -> datetime:
        """To the second, so that it is the same at each reading."""
        return datetime.fromtimestamp(round(self._wall(timing.mark) + self.left(timing)), self._zone)

    def after(self, delay: timedelta, repeat: str | None = None) -> Timing:
        if repeat:
            return self.at(self._clock.now() + delay, repeat)
        return Timing(self.mark(), delay.total_seconds())

    def at(self, moment: datetime, repeat: str | None = None) -> Timing:
        """With a rule, the first of its times that is neither before `moment` nor past."""
        mark = self.mark()
        local = moment.astimezone(self._zone).replace(tzinfo=None) if moment.tzinfo else moment
        if not repeat:
            return Timing(mark, local=local)
        first = _next(repeat, local, self._local(mark.wall))
        if first is None:
            raise ValueError(f"the rule {repeat!r} gives no time that is still to come")
        return Timing(mark, local=first, repeat=repeat)

    def following(self, timing: Timing) -> Timing | None:
        """What is left of it once it has rung. Times that were missed meanwhile are passed over."""
        if not (timing.repeat and timing.local):
            return None
        # When the clocks have gone back, the time that has just rung is still ahead on the wall.
        past = self._local(self._wall(timing.mark))
        if self._instant(timing) <= self._wall(timing.mark):
            past = max(past, timing.local)
        local = _next(timing.repeat, timing.local, past)
        return Timing(self.mark(), local=local, repeat=timing.repeat) if local else None

    def snoozed(self, timing: Timing, delay: timedelta) -> Timing:
        return replace(self.following(timing) or Timing(self.mark()), seconds=delay.total_seconds())

    def paused(self, timing: Timing) -> Timing:
        seconds = None if timing.seconds is None else max(self.left(timing), 0)
        return replace(timing, seconds=seconds, paused=True)

    def resumed(self, timing: Timing) -> Timing:
        if not timing.paused:
            return timing
        if timing.seconds is None:
            return self.following(timing) or replace(timing, paused=False)
        return replace(timing, mark=self.mark(), paused=False)

    def rewound(self, timing: Timing) -> Timing:
        """Bring a repeating alarm back from the future, where a clock that was wrong has left it."""
        now = self._clock.now().timestamp()
        if not (timing.repeat and timing.local) or timing.mark.wall - now < _FAR_BACK_SECONDS:
            return timing
        if not self._clock.is_set():
            return timing
        local = self._local(now)
        first = _next(timing.repeat, _start_before(timing.repeat, timing.local, local), local)
        return replace(timing, mark=self.mark(), local=first or timing.local)

    @property
    def _zone(self) -> tzinfo | None:
        return self._clock.now().tzinfo

    def _is_this_boot(self, mark: Mark) -> bool:
        return bool(mark.boot) and mark.boot == self._clock.boot

    def _wall(self, mark: Mark) -> float:
        """The Unix time. A fixed clock is made to run from `mark`, or else from when cqd started."""
        now = self._clock.now().timestamp()
        if not self._clock.is_fixed:
            return now
        start = mark if self._is_this_boot(mark) else self._opened
        return max(now, start.wall + self._clock.elapsed() - start.elapsed)

    def _local(self, instant: float) -> datetime:
        return datetime.fromtimestamp(instant, self._zone).replace(tzinfo=None)

    def _instant(self, timing: Timing) -> float:
        """The Unix time of `timing.local`."""
        assert timing.local is not None
        moment = timing.local.replace(tzinfo=self._zone, fold=0)
        # A time that the clocks skip is due as they jump.
        while not datetime_exists(moment):
            moment = moment.replace(second=0, microsecond=0) + timedelta(minutes=1)
        # Of a time that comes twice, the first counts, unless it had gone by when the alarm was set.
        if moment.timestamp() < timing.mark.wall:
            moment = moment.replace(fold=1)
        return moment.timestamp()


def _parts(rule: str) -> dict[str, str]:
    """{"FREQ": "WEEKLY", "BYDAY": "MO,FR"} for "FREQ=WEEKLY;BYDAY=MO,FR"."""
    pairs = [part.partition("=") for part in rule.upper().removeprefix("RRULE:").split(";")]
    return {name: value for name, _, value in pairs}


def check_rule(rule: str, start: datetime) -> None:
    """Raise ValueError unless an alert can follow `rule`."""
    parts = _parts(rule)
    # Only the next time is stored, so there is nothing for a COUNT to count from.
    if unknown := parts.keys() - _RULE_PARTS:
        raise ValueError(f"an alert's rule cannot have {min(unknown)!r}: {rule!r}")
    if parts.get("FREQ", "SECONDLY") == "SECONDLY" or int(parts.get("INTERVAL", 1)) < 1:
        raise ValueError(f"an alert's rule needs a FREQ and an INTERVAL of a minute or more: {rule!r}")
    rrulestr(rule, dtstart=start, ignoretz=True)


def _next(rule: str, start: datetime, past: datetime) -> datetime | None:
    """The first of the rule's times from `start` that is later than `past`."""
    check_rule(rule, start)
    found: datetime | None = rrulestr(rule, dtstart=start, ignoretz=True).after(past)
    return found


def _start_before(rule: str, start: datetime, limit: datetime) -> datetime:
    """An earlier start that gives the same series: a whole number of the rule's intervals back."""
    parts = _parts(rule)
    interval = int(parts.get("INTERVAL", 1))
    if parts["FREQ"] in ("MONTHLY", "YEARLY"):
        # In fours, so that 29 February stays a date.
        step = 4 * interval
        return start.replace(year=start.year - ((start.year - limit.year) // step + 1) * step)
    weeks = timedelta(weeks=interval)
    return start - ((start - limit) // weeks + 1) * weeks
