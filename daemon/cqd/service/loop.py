"""The main loop: one queue of work, and the watchdog's pings."""

import contextlib
import functools
import logging
import queue
import sched
import time
from collections.abc import Callable
from typing import ParamSpec

from cqd.system.notify import Notifier

log = logging.getLogger(__name__)

_QUEUE_LIMIT = 10_000
_TICK_SECONDS = 10.0

P = ParamSpec("P")


class Loop:
    """Other threads `post`; the thread in `run` owns the daemon's state."""

    def __init__(self, notifier: Notifier) -> None:
        self._notifier = notifier
        # SimpleQueue, because a signal handler may put while the same thread is inside get.
        self._queue: queue.SimpleQueue[Callable[[], object]] = queue.SimpleQueue()
        self._timers = sched.scheduler(time.monotonic, lambda seconds: None)
        self._running = True

    def post(self, work: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> None:
        if self._queue.qsize() < _QUEUE_LIMIT:
            self._queue.put(functools.partial(work, *args, **kwargs))

    def later(self, seconds: float, work: Callable[[], object]) -> sched.Event:
        """Post `work` after a while. Only from the loop's own thread, as nothing wakes it to see this."""
        return self._timers.enter(seconds, 0, self._queue.put, (work,))

    def cancel(self, timer: sched.Event | None) -> None:
        """Forget what `later` returned, if it has not been posted yet."""
        if timer:
            with contextlib.suppress(ValueError):
                self._timers.cancel(timer)

    @property
    def crowded(self) -> bool:
        """Whether work that can be dropped should be, to leave room for the rest."""
        return self._queue.qsize() > _QUEUE_LIMIT // 2

    def quit(self) -> None:
        """Safe in a signal handler."""
        self._running = False
        self._queue.put(lambda: None)

    def run(self, tick: Callable[[], bool]) -> None:
        """Run until `quit`. `tick` is called now and then; the watchdog is fed while it returns true."""
        interval = min(self._notifier.interval or _TICK_SECONDS, _TICK_SECONDS)
        tick_at = time.monotonic()
        while self._running:
            if (now := time.monotonic()) >= tick_at:
                tick_at = now + interval
                if tick() and self._notifier.interval:
                    self._notifier.send("WATCHDOG=1")
            to_timer = self._timers.run(blocking=False)
            wait = tick_at - now if to_timer is None else min(tick_at - now, to_timer)
            try:
                work = self._queue.get(timeout=max(wait, 0))
            except queue.Empty:
                continue
            try:
                work()
            except BrokenPipeError:
                raise
            except Exception:
                log.exception("an event could not be handled")
