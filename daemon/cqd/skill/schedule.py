"""A skill's scheduled events."""

import functools
import math
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from cqd.skill.host import Host

When = float | timedelta | datetime
# It is given its event's data.
Handler = Callable[[dict[str, Any] | None], object]

# Nothing announces a jump of the wall clock, so an event set for a time of day looks this often.
_LOOK = 60.0
_SHORTEST_PERIOD = 0.05


@dataclass(eq=False)
class Due:
    """When an event runs next: at `after` on the monotonic clock or, if it was given a date, at `at`."""

    after: float
    at: float | None = None
    period: float | None = None
    seen: float | None = None  # the wall clock when `after` was set; --now never moves on from it
    repeated: bool = False

    def left(self, monotonic: float, wall: float) -> float:
        if self.at is None or wall == self.seen:
            return self.after - monotonic
        if self.repeated and self.period and self.at - wall > self.period:
            self.at = wall + (self.at - wall) % self.period
        return self.at - wall

    def repeat(self, monotonic: float, wall: float) -> None:
        """Move on to the next beat. Those that were missed are skipped."""
        assert self.period
        left = self.left(monotonic, wall) % self.period or self.period
        self.after, self.seen, self.repeated = monotonic + left, wall, True
        self.at = None if self.at is None else wall + left


@dataclass(eq=False)
class _Event:
    name: str
    handler: Handler
    data: dict[str, Any] | None
    due: Due
    queued_at: float = -math.inf


class Scheduler:
    """Its thread lives only while an event is pending. Handlers run on the skill's thread."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._clock = host.monotonic
        self._changed = threading.Condition()
        self._events: list[_Event] = []
        self._queued: list[_Event] = []
        self._running = False
        self._closed = False
        host.on_close(self._close)
        host.on_advance(self._catch_up)

    def add(
        self,
        handler: Handler,
        when: When,
        data: dict[str, Any] | None,
        name: str,
        period: float | None = None,
    ) -> None:
        if period is not None and not period > 0:
            raise ValueError(f"an event cannot repeat every {period} seconds")
        event = _Event(name, handler, data, self._due(when, period and max(period, _SHORTEST_PERIOD)))
        with self._changed:
            repeats = any(known.name == name and known.due.period for known in self._events)
            if self._closed or (period and repeats):
                return
            self._events.append(event)
            self._changed.notify()
        # Not left to the thread: "in the background" must be queued before `cqd ask` can exit.
        self._fire()
        with self._changed:
            if self._events and not self._running:
                self._running = True
                threading.Thread(target=self._run, name=f"events {self._host.skill_id}", daemon=True).start()

    def cancel(self, name: str | None = None) -> None:
        """Cancel the events of this name or, with None, all that repeat."""

        def kept(event: _Event) -> bool:
            return not event.due.period if name is None else event.name != name

        with self._changed:
            self._events = list(filter(kept, self._events))
            self._queued = list(filter(kept, self._queued))
            self._changed.notify()

    def update(self, name: str, data: dict[str, Any] | None) -> None:
        with self._changed:
            for event in self._events:
                event.data = data if event.name == name else event.data

    def seconds_left(self, name: str) -> int | None:
        with self._changed:
            return min((round(self._left(e)) for e in self._events if e.name == name), default=None)

    def _due(self, when: When, period: float | None) -> Due:
        if not isinstance(when, datetime):
            seconds = when.total_seconds() if isinstance(when, timedelta) else float(when)
            if not math.isfinite(seconds):
                raise ValueError(f"an event cannot be {when} seconds away")
            return Due(self._clock() + seconds, period=period)
        now = self._host.now()
        left = (when if when.tzinfo else when.replace(tzinfo=now.tzinfo)).timestamp() - now.timestamp()
        if when.tzinfo is None:
            # It may come from datetime.now(), which knows neither the configured zone nor --now.
            left = min(left, when.timestamp() - time.time(), key=abs)
        return Due(self._clock() + left, now.timestamp() + left, period, now.timestamp())

    def _left(self, event: _Event) -> float:
        return event.due.left(self._clock(), self._host.now().timestamp())

    def _run(self) -> None:
        while True:
            with self._changed:
                if not self._events:
                    self._running = False
                    return
                waits = [self._left(event) for event in self._events]
                dated = any(event.due.at is not None for event in self._events)
                self._changed.wait(min(*waits, _LOOK if dated else threading.TIMEOUT_MAX))
            self._fire()

    def _fire(self) -> None:
        ready = []
        with self._changed:
            now, wall = self._clock(), self._host.now().timestamp()
            for event in [event for event in self._events if event.due.left(now, wall) <= 0]:
                if event.due.period:
                    event.due.repeat(now, wall)
                else:
                    self._events.remove(event)
                # A busy skill gets one run, not a backlog. Another is offered in case that was dropped.
                if event not in self._queued:
                    self._queued.append(event)
                elif now - event.queued_at < _LOOK:
                    continue
                event.queued_at = now
                ready.append(event)
        for event in ready:
            self._host.submit(functools.partial(self._handle, event), f"its event {event.name}")

    def _handle(self, event: _Event) -> None:
        with self._changed:
            if event not in self._queued:
                return
            self._queued.remove(event)
        event.handler(event.data)

    def _catch_up(self) -> None:
        self._fire()
        with self._changed:
            self._changed.notify()

    def _close(self) -> None:
        with self._changed:
            self._closed, self._events = True, []
            self._changed.notify()
