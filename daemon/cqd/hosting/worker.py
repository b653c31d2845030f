"""One skill's thread and its mailbox."""

import logging
import queue
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from cqd.conversation.speech import Speech
from cqd.hosting.turn import Turn
from cqd.skill.answer import Meaning
from cqd_enclosure import Wish

log = logging.getLogger(__name__)

_MAILBOX_LIMIT = 100


@dataclass(eq=False)
class Call:
    """One call into a skill. Its fields change only under the shared lock.

    What the skill says and shows goes to `held` while that is a list, then to `turn` or, with no
    turn, straight out. An `abandoned` call is not started, and is not heard if it has started.
    A `tentative` call is one that the skill gets for any question, and will mostly decline.
    """

    work: Callable[[], Any]
    what: str
    turn: Turn | None = None
    held: list[Speech | Wish] | None = None
    matching: bool = False
    tentative: bool = False
    deadline: float | None = None
    started: float | None = None
    finished: float | None = None
    result: Any = None
    error: str | None = None
    waiting: bool = False
    wants_reply: bool = False
    replies: list[str | None] = field(default_factory=list)
    last_speech: Speech | None = None
    speeches: int = 0
    abandoned: bool = False
    named: bool = False
    meanings: Sequence[Meaning] = ()
    read_parse: bool = False
    lacked_parser: bool = False

    def overdue(self, now: float) -> bool:
        """Waiting for the user or for speech pauses the deadline."""
        running = self.finished is None and not self.waiting
        return running and self.deadline is not None and now >= self.deadline

    @property
    def unwanted(self) -> bool:
        return self.abandoned or bool(self.turn and self.turn.cancelled)

    def ms(self, now: float) -> float:
        return 0.0 if self.started is None else ((self.finished or now) - self.started) * 1000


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
                call.abandoned, call.finished, call.error = True, self._clock(), "is not taking calls"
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
                    call.started = self._clock()
                    if call.deadline is None:
                        call.deadline = call.started + self._patience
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
            # A call that spent its time in the mailbox is not the skill's second offence.
            if call.tentative and late and call.ms(now) > self._patience * 500:
                self.on_probation.add(call.what)
            call.result, call.error, call.finished = result, error, now
            self.current = None
            self._changed.notify_all()
        if call.named:
            self._activity.set()
            log.info("skill %s is back: %s took %.1f s", self._name, call.what, call.ms(now) / 1000)
