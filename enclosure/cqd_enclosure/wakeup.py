"""Sleeping on a descriptor in a way that another thread can cut short."""

import math
import os
import select
from contextlib import suppress


class Wakeup:
    """A pipe to itself. Its owner makes sure that `close` does not race with `set`."""

    def __init__(self) -> None:
        self._read, self._write = os.pipe()
        os.set_blocking(self._write, False)
        self._closed = False

    def set(self) -> None:
        """End the current or the next `wait`. Does nothing once closed."""
        if not self._closed:
            with suppress(BlockingIOError):  # a full pipe wakes the sleeper just as well
                os.write(self._write, b"!")

    def wait(self, descriptor: int | None, seconds: float) -> bool:
        """Sleep until woken, out of time or the descriptor is readable; True for the last."""
        watched = [self._read] if descriptor is None else [self._read, descriptor]
        # select, because poll and kqueue do not work on macOS terminals.
        ready, _, _ = select.select(watched, [], [], _timeout(seconds))
        if self._read in ready:
            os.read(self._read, 4096)
        return descriptor in ready

    def close(self) -> None:
        """Release the pipe."""
        if not self._closed:
            self._closed = True
            os.close(self._read)
            os.close(self._write)


def _timeout(seconds: float) -> float | None:
    return None if seconds == math.inf else min(max(seconds, 0.0), 86400.0)
