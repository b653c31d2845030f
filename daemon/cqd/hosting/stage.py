"""What all the skills share."""

import contextlib
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from random import Random
from typing import Protocol

from cqd.hosting.call import Call
from cqd.hosting.turn import Outlet
from cqd.hosting.worker import Worker
from cqd.paths import Paths
from cqd.settings import Settings
from cqd.skill import Exchange, Skill
from cqd.skill.alerts import Keeper
from cqd.skill.history import History
from cqd.skill.host import Controls
from cqd.text import Normaliser

FOLLOW_UP_SECONDS = 120


class TimeOfDay(Protocol):
    """The wall clock, which may jump, and so times nothing."""

    skipped: float
    listeners: list[Callable[[], object]]

    def now(self) -> datetime: ...

    def is_set(self) -> bool: ...


@dataclass
class Stage:
    """`create` makes a skill from its module or its entry point's object.

    `activity` is set when a deadline begins to run, and when a call that overran has ended.
    """

    settings: Settings
    paths: Paths
    time_of_day: TimeOfDay
    outlet: Outlet
    create: Callable[[object], Skill]
    normaliser: Normaliser
    alerts: Keeper
    controls: Controls
    random: Random = field(default_factory=Random)
    clock: Callable[[], float] = time.monotonic
    changed: threading.Condition = field(default_factory=threading.Condition)
    activity: threading.Event = field(default_factory=threading.Event)
    exchange: Exchange | None = None
    exchange_at: float = 0.0
    history: History = field(default_factory=History)
    hints_given: set[str] = field(default_factory=set)
    answering: bool = False
    deferred: list[tuple[Worker, Call]] = field(default_factory=list)
    listeners: list[Callable[[object], None]] = field(default_factory=list)

    @property
    def patience(self) -> float:
        return self.settings.query.deadline

    @property
    def previous(self) -> Exchange | None:
        """The last answered question, while it is recent enough for a follow-up."""
        return self.exchange if self.clock() - self.exchange_at < FOLLOW_UP_SECONDS else None

    def remember(self, exchange: Exchange) -> None:
        self.exchange, self.exchange_at = exchange, self.clock()
        self.announce(exchange)

    def notify(self) -> None:
        with self.changed:
            self.changed.notify_all()

    def announce(self, notice: object) -> None:
        for listener in list(self.listeners):
            listener(notice)

    @contextlib.contextmanager
    def answering_a_question(self) -> Iterator[None]:
        """Hold the skills' background work back meanwhile, so that their threads are free to answer."""
        with self.changed:
            self.answering = True
        try:
            yield
        finally:
            with self.changed:
                self.answering = False
                deferred, self.deferred = self.deferred, []
                for worker, call in deferred:
                    worker.post(call)
