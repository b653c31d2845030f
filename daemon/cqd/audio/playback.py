"""What the speaker has just played, kept so that hearing can take its echo out."""

import time
from collections import deque
from collections.abc import Callable

import numpy as np
import soxr

from cqd.audio.pcm import RATE, Samples

_KEPT = 4 * RATE
_MOST_STRETCHES = 4


class Stretch:
    """Sound that is played without a break, at 16 kHz. It `began` at about that monotonic time."""

    def __init__(self, began: float) -> None:
        self.began = began
        # How many samples were forgotten, and the rest. Replaced whole, so a reader needs no lock.
        self._tail: tuple[int, Samples] = (0, np.zeros(0, np.float32))

    @property
    def length(self) -> int:
        forgotten, kept = self._tail
        return forgotten + len(kept)

    def extend(self, samples: Samples) -> None:
        forgotten, kept = self._tail
        kept = np.concatenate([kept, samples])
        extra = max(0, len(kept) - _KEPT)
        self._tail = forgotten + extra, kept[extra:]

    def shorten(self, count: int) -> None:
        forgotten, kept = self._tail
        self._tail = forgotten, kept[: max(0, len(kept) - count)]

    def samples(self, start: int, count: int) -> Samples:
        """Return `count` samples from `start`, with silence for any that it does not have."""
        forgotten, kept = self._tail
        start -= forgotten
        found = np.zeros(count, np.float32)
        first, last = max(start, 0), min(start + count, len(kept))
        if first < last:
            found[first - start : last - start] = kept[first:last]
        return found


class Playback:
    """The speaker's thread writes to it, and the microphone's reads it."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.clock = clock
        self._stretches: deque[Stretch] = deque(maxlen=_MOST_STRETCHES)
        self._resampler: soxr.ResampleStream | None = None

    def add(self, samples: Samples, rate: int, queued: float) -> None:
        """Note samples that go to the speaker, behind `queued` seconds of sound."""
        # A speaker that has run dry has made a gap of unknown length.
        if self._resampler is None or queued <= 0:
            self._resampler = soxr.ResampleStream(rate, RATE, 1, "float32")
            self._stretches.append(Stretch(self.clock() + queued))
        self._stretches[-1].extend(self._resampler.resample_chunk(samples))

    def stop(self, unplayed: float) -> None:
        """The speaker has fallen silent, and has thrown away `unplayed` seconds."""
        if self._resampler:
            self._stretches[-1].extend(self._resampler.resample_chunk(np.zeros(0, np.float32), last=True))
            self._stretches[-1].shorten(round(unplayed * RATE))
        self._resampler = None

    def latest(self, moment: float) -> Stretch | None:
        """Return the last stretch to have begun by `moment`. It may be long over."""
        return next((each for each in reversed(tuple(self._stretches)) if each.began <= moment), None)
