"""Keep the agenda up to date with the files, on a thread of its own."""

import logging
import threading
from collections.abc import Callable, Sequence
from datetime import date, datetime, tzinfo
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING

from .agenda import Agenda
from .folders import Found, Stamps, find_calendars

if TYPE_CHECKING:
    from .loading import Loader

_WATCH_SECONDS = 60
_MANY_FILES = 1000  # looking at more would slow each question, so the watcher alone does that


class StillReading(Exception):
    """The files are being read, and what was known before may no longer be true."""


class Calendars:
    """The configured files and folders."""

    def __init__(self, paths: Sequence[Path], home: tzinfo, log: logging.Logger) -> None:
        self._paths, self._home, self._log = paths, home, log
        self._loader: Loader | None = None
        self._closed = threading.Event()
        self._changed = threading.Condition()  # guards the four below
        self._found = Found({}, {})
        self._reading = False
        self._wanted: tuple[Stamps, date] | None = None
        self._agenda: Agenda | None = None

    def watch(self, now: Callable[[], datetime]) -> None:
        """Read the files now and after each change, so that a question seldom has to wait for that."""

        def keep_fresh() -> None:
            while not self._closed.is_set():
                self._refresh(now())
                self._closed.wait(_WATCH_SECONDS)

        threading.Thread(target=keep_fresh, name="calendar watcher", daemon=True).start()

    def close(self) -> None:
        self._closed.set()

    def agenda(self, now: datetime, patience: float | None = None) -> Agenda | None:
        """Return the agenda as the files now stand, or None if none can be read.

        Raise StillReading if that would take more than `patience` seconds.
        """
        deadline = None if patience is None else monotonic() + patience
        with self._changed:
            # A reading that is under way may have begun before the last change.
            self._wait(deadline)
            if len(self._found.files) <= _MANY_FILES or not self._found.folders_unchanged():
                self._refresh(now)
            self._wait(deadline)
            return self._agenda

    def _wait(self, deadline: float | None) -> None:
        timeout = None if deadline is None else deadline - monotonic()
        if not self._changed.wait_for(lambda: not self._reading, timeout):
            raise StillReading

    def _refresh(self, now: datetime) -> None:
        """Start to read, if a file or the month has changed and no reading is under way."""
        with self._changed:
            if self._reading:
                return
            self._found = find_calendars(self._paths)
            wanted = self._found.files, now.date().replace(day=1)
            if wanted != self._wanted:
                self._wanted, self._agenda, self._reading = wanted, None, True
                threading.Thread(target=self._load, args=wanted, name="calendar reader", daemon=True).start()

    def _load(self, stamps: Stamps, month: date) -> None:
        agenda = None
        try:
            # Importing the libraries takes long, and a box with no calendar never needs them.
            from .loading import Loader

            self._loader = self._loader or Loader(self._home, self._log)
            agenda = self._loader.load(stamps, month)
        except Exception:
            self._log.exception("the calendars could not be read")
        with self._changed:
            self._agenda, self._reading = agenda, False
            self._changed.notify_all()
