"""News for the screen, from any thread."""

import itertools
import logging
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

_MOST_WAITING = 100
_LONGEST_NOTE = 2000
# This logger's INFO records are the steps of training.
_PROGRESS = "cqd.answering.parsing"


@dataclass(frozen=True)
class Note:
    """A log record, or a line that was printed."""

    text: str
    level: int = logging.INFO


@dataclass(frozen=True)
class Progress:
    step: str


News = Note | Progress | Mapping[str, Any]


class Feed(logging.Handler):
    """Never blocks and takes no lock, so a signal handler may use it. `on_news` should lead to `take`.

    Each kind of news has its own bounded queue: a skill that prints in a loop loses its own lines only.
    """

    def __init__(self) -> None:
        super().__init__()
        self.on_news: Callable[[], object] | None = None
        self._numbers = itertools.count()
        self._queues: dict[str, deque[tuple[int, News]]] = {
            kind: deque(maxlen=_MOST_WAITING) for kind in ("event", "problem", "chatter")
        }
        self._announced = False

    def event(self, event: Mapping[str, Any]) -> None:
        self._add("event", event)

    def printed(self, line: str) -> None:
        self._add("chatter", Note(line[:_LONGEST_NOTE]))

    def emit(self, record: logging.LogRecord) -> None:
        try:
            text = self.format(record)[:_LONGEST_NOTE]
        except (TypeError, ValueError, KeyError):
            text = f"{record.msg} {record.args}"[:_LONGEST_NOTE]
        if record.name.startswith("skill."):
            text = f"{record.name.removeprefix('skill.')}: {text}"
        if record.name == _PROGRESS and record.levelno == logging.INFO:
            self._add("event", Progress(text))
        else:
            kind = "problem" if record.levelno >= logging.WARNING else "chatter"
            self._add(kind, Note(text, record.levelno))

    def nudge(self, *_: object) -> None:
        """Say that something on the screen may be out of date."""
        if not self._announced and (on_news := self.on_news):
            self._announced = True
            on_news()

    def take(self) -> list[News]:
        """All that is waiting, oldest first. For one thread only."""
        self._announced = False
        taken = [queue.popleft() for queue in self._queues.values() for _ in range(len(queue))]
        return [news for _, news in sorted(taken, key=lambda row: row[0])]

    def _add(self, kind: str, news: News) -> None:
        self._queues[kind].append((next(self._numbers), news))
        self.nudge()
