"""The thread on which questions are answered, so that the main loop never waits for a skill."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable

log = logging.getLogger(__name__)

# No decoder or reload takes this long once its turn is over, even on a Pi 3.
_STUCK_SECONDS = 300.0


class Thinker:
    """Runs jobs in order. Their number is bounded by the callers: one turn and one reload at a time."""

    def __init__(self) -> None:
        self._jobs: deque[tuple[float, Callable[[], object]]] = deque()
        self._changed = threading.Condition()
        self._closed = False
        threading.Thread(target=self._serve, name="thinker", daemon=True).start()

    def submit(self, job: Callable[[], object]) -> None:
        with self._changed:
            self._jobs.append((time.monotonic(), job))
            self._changed.notify()

    @property
    def stuck(self) -> bool:
        """Whether a job has long been waiting behind one that does not end."""
        with self._changed:
            return bool(self._jobs) and time.monotonic() - self._jobs[0][0] > _STUCK_SECONDS

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()

    def _serve(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._jobs or self._closed)
                if self._closed:
                    return
                _, job = self._jobs.popleft()
            try:
                job()
            except Exception:
                log.exception("a question could not be answered")
