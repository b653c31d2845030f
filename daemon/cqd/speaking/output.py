"""Where sound goes, and the WAV file that can stand in for a speaker."""

import os
import struct
import time
from pathlib import Path
from typing import Protocol

from cqd.errors import InputError
from cqd.speaking.sound import Samples, silence, to_pcm

_HEADER_BYTES = 44


class OutputError(Exception):
    """Sound cannot be played. The message says why, and what to do."""


class Output(Protocol):
    """Open only while there is something to play, and used by one thread."""

    name: str
    rate: int  # Does not change while the output is open.

    def open(self, *, search: bool) -> None:
        """Get ready to play. `search` allows a slow look for a device that has moved."""

    def write(self, samples: Samples) -> None:
        """Queue a few hundredths of a second, waiting for room."""

    def pending(self) -> float:
        """Return the seconds of sound that are written and not yet heard."""

    def close(self) -> None:
        """Fall silent at once. Never raises."""


class WavOutput:
    """Writes at the pace of a speaker. The file is valid at every moment, and idle time is left out."""

    rate = 22050
    _AHEAD = 0.06
    _MOST_BYTES = 2**32 - 64

    def __init__(self, path: Path) -> None:
        self.name = str(path)
        self._path = path.absolute()
        self._size = 0
        self._until: float | None = None
        self._file: int | None = None
        try:
            self._file = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC | os.O_NONBLOCK, 0o666)
            self._append(b"")
        except OSError as error:
            raise InputError(f"cannot write sound to it: {error.strerror}", path) from None
        finally:
            self.close()

    def open(self, *, search: bool) -> None:
        try:
            self._file = os.open(self._path, os.O_WRONLY | os.O_CREAT | os.O_NONBLOCK, 0o666)
            # The file may have been removed or cut since the last reply.
            self._size = min(self._size, max(0, os.fstat(self._file).st_size - _HEADER_BYTES))
        except OSError as error:
            raise OutputError(f"cannot write to {self.name}: {error.strerror}") from error

    def write(self, samples: Samples) -> None:
        time.sleep(max(0.0, self.pending() - self._AHEAD))
        now = time.monotonic()
        until = now if self._until is None else self._until
        gap = silence(max(0.0, now - until), self.rate)  # A speaker would have run dry too.
        data = to_pcm(gap.samples) + to_pcm(samples)
        if self._size + len(data) > self._MOST_BYTES:
            raise OutputError(f"{self.name} has reached the 4 GB limit of a WAV file")
        try:
            self._append(data)
        except OSError as error:
            raise OutputError(f"cannot write to {self.name}: {error.strerror}") from error
        self._until = max(until, now) + len(samples) / self.rate

    def pending(self) -> float:
        return 0.0 if self._until is None else max(0.0, self._until - time.monotonic())

    def close(self) -> None:
        if self._file is not None:
            os.close(self._file)
        self._file = self._until = None

    def _append(self, data: bytes) -> None:
        assert self._file is not None
        # Samples first: the header never promises more than the file holds.
        self._size += os.pwrite(self._file, data, _HEADER_BYTES + self._size) // 2 * 2
        layout = struct.pack("<4sIHHIIHH", b"fmt ", 16, 1, 1, self.rate, 2 * self.rate, 2, 16)
        header = struct.pack("<4sI4s24s4sI", b"RIFF", 36 + self._size, b"WAVE", layout, b"data", self._size)
        os.pwrite(self._file, header, 0)
