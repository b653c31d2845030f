"""One skill's thread and its mailbox."""

import logging
import queue
import threading
from collections.abc import Callable
from typing import Any

from cqd.hosting.call import Call

log = logging.getLogger(__name__)

_MAILBOX_LIMIT = 100
_OVERTAKEN_LIMIT = 8


class Worker:
    """Runs calls one at a time on a daemon thread, so that a stuck one never blocks exit.

    `on_probation` holds the kinds of tentative call that ran late the last time. A call that was
    overtaken runs on, on the thread that it had, and is no longer `current`.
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
        self._overtaken: dict[threading.Thread, Call] = {}
        # A bell of its own, so that one skill's reply does not wake every other skill's thread.
        self._bell: queue.SimpleQueue[None] = queue.SimpleQueue()
        self._closed = False
        self._start_thread()

    @property
    def running(self) -> list[Call]:
        return [call for call in (*self._overtaken.values(), self.current) if call]

    @property
    def can_overtake(self) -> bool:
        return len(self._overtaken) < _OVERTAKEN_LIMIT

    def own_call(self) -> Call | None:
        """The call that the calling thread is running."""
        thread = threading.current_thread()
        return self.current if thread is self.thread else self._overtaken.get(thread)

    def post(self, call: Call) -> Call:
        with self._changed:
            self._mailbox = [queued for queued in self._mailbox if not queued.abandoned]
            if self._closed or len(self._mailbox) >= _MAILBOX_LIMIT:
                call.refuse(self._clock())
            else:
                self._mailbox.append(call)
                self._ring()
        return call

    def overtake(self, call: Call) -> None:
        """Start a posted call now, on a new thread that takes over the mailbox."""
        with self._changed:
            if self.current and call in self._mailbox and self.can_overtake:
                self._mailbox.remove(call)
                self._mailbox.insert(0, call)
                self._overtaken[self.thread] = self.current
                self.current = None
                self._start_thread()
                self._ring()

    def close(self) -> None:
        """End the thread once the mailbox is empty."""
        with self._changed:
            self._closed = True
            self._ring()

    def _start_thread(self) -> None:
        self.thread = threading.Thread(target=self._serve, name=f"skill {self._name}", daemon=True)
        self.thread.start()

    def _ring(self) -> None:
        if self._bell.empty():
            self._bell.put_nowait(None)

    def _serve(self) -> None:
        while True:
            self._bell.get()
            while call := self._take():
                self._finish(call, *self._run(call))
                if threading.current_thread() is not self.thread:
                    return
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
            if self._overtaken.pop(threading.current_thread(), None) is None:
                self.current = None
            self._changed.notify_all()
        if call.logged_late:
            self._activity.set()
            outcome = "has failed" if error else "is back"
            log.info("skill %s %s: %s took %.1f s", self._name, outcome, call.what, call.ms(now) / 1000)
