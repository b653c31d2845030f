"""One skill's thread and its mailbox."""

import logging
import queue
import threading
from collections.abc import Callable
from typing import Any

from cqd.hosting.call import Call

log = logging.getLogger(__name__)

_MAILBOX_LIMIT = 100


class Worker:
    """Runs calls one at a time on a daemon thread, so that a stuck one never blocks exit.

    `on_probation` holds the kinds of tentative call that ran late the last time.
    """

    def __init__(
        self,
        name: str,
        changed: threading.Condition,
        clock: Callable[[], float],
        patience: float,
        run: Callable[[Call], tuple[Any, str | None]],
        activity: threading.Event,
    ) -> None:
        self.current: Call | None = None
        self.on_probation: set[str] = set()
        self._changed = changed
        self._clock = clock
        self._patience = patience
        self._run = run
        self._activity = activity
        self._name = name
        self._mailbox: list[Call] = []
        # A bell of its own, so that one skill's reply does not wake every other skill's thread.
        self._bell: queue.SimpleQueue[None] = queue.SimpleQueue()
        self._closed = False
        self.thread = threading.Thread(target=self._serve, name=f"skill {name}", daemon=True)
        self.thread.start()

    def post(self, call: Call) -> Call:
        with self._changed:
            self._mailbox = [queued for queued in self._mailbox if not queued.abandoned]
            if self._closed or len(self._mailbox) >= _MAILBOX_LIMIT:
                call.refuse(self._clock())
            else:
                self._mailbox.append(call)
                self._ring()
        return call

    def close(self) -> None:
        """End the thread once the mailbox is empty."""
        with self._changed:
            self._closed = True
            self._ring()

    def _ring(self) -> None:
        if self._bell.empty():
            self._bell.put_nowait(None)

    def _serve(self) -> None:
        while True:
            self._bell.get()
            while call := self._take():
                self._finish(call, *self._run(call))
            with self._changed:
                if self._closed and not self._mailbox:
                    return

    def _take(self) -> Call | None:
        with self._changed:
            while self._mailbox:
                call = self._mailbox.pop(0)
                if not call.unwanted:
                    call.start(self._clock(), self._patience)
                    self.current = call
                    if not self._activity.is_set():
                        self._activity.set()
                    return call
            return None

    def _finish(self, call: Call, result: Any, error: str | None) -> None:
        with self._changed:
            now = self._clock()
            late = call.overdue(now)
            self.on_probation.discard(call.what)
            # A call that was late only because it waited in the mailbox puts no skill on probation.
            ran_long = call.ms(now) / 1000 > self._patience / 2
            if call.tentative and late and ran_long:
                self.on_probation.add(call.what)
            call.finish(now, result, error)
            self.current = None
            self._changed.notify_all()
        if call.logged_late:
            self._activity.set()
            log.info("skill %s is back: %s took %.1f s", self._name, call.what, call.ms(now) / 1000)
