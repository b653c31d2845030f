"""Sound with its mouth shapes, and what a voice must offer."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from cqd.audio.pcm import open_sound

Samples = NDArray[np.float32]
Shapes = tuple[tuple[float, int], ...]

AUDIBLE = 0.008  # The quietest audible sample, as a share of full scale.
_ONSET, _DECAY = 0.01, 0.03  # Seconds kept round the audible part, for its soft edges.


@dataclass(frozen=True)
class Sound:
    """Mono samples from -1 to 1. `shapes` are timed in seconds from the first sample."""

    samples: Samples
    rate: int
    shapes: Shapes = ()

    @property
    def seconds(self) -> float:
        return len(self.samples) / self.rate

    def trimmed(self, *, start: bool = True, end: bool = True) -> "Sound":
        """Return it without the silence at the chosen ends."""
        if not (start or end):
            return self
        loud = np.flatnonzero(np.abs(self.samples) > AUDIBLE)
        if not len(loud):
            return Sound(self.samples[:0], self.rate)
        first = max(0, int(loud[0] - _ONSET * self.rate)) if start else 0
        last = int(loud[-1] + _DECAY * self.rate) if end else len(self.samples)
        cut, stop = first / self.rate, last / self.rate
        shapes = {max(0.0, at - cut): shape for at, shape in self.shapes if at < stop}
        return Sound(self.samples[first:last], self.rate, tuple(shapes.items()))


class VoiceError(Exception):
    """A voice could not say a piece; another one may."""


class Voice(Protocol):
    name: str

    def speak(self, text: str, pace: float = 1.0) -> Iterator[Sound]:
        """Yield the sound of one piece as it is made, with no silence at either end.

        `pace` is its speed as a share of the voice's usual one.
        """


def from_pcm(data: bytes, rate: int, channels: int = 1) -> Sound:
    """Read 16-bit little-endian samples."""
    frames = np.frombuffer(data, "<i2", len(data) // (2 * channels) * channels).reshape(-1, channels)
    return Sound(frames.mean(axis=1, dtype=np.float32) / np.float32(32768), rate)


def from_file(path: Path) -> Iterator[Sound]:
    """Yield a sound file a piece at a time. Raises InputError."""
    with open_sound(path) as file:
        while len(block := file.read(file.samplerate // 2, "float32", always_2d=True)):
            yield Sound(np.nan_to_num(block).clip(-1, 1).mean(axis=1, dtype=np.float32), file.samplerate)


def to_pcm(samples: Samples, channels: int = 1) -> bytes:
    return (np.clip(samples, -1, 1) * 32767).astype("<i2").repeat(channels).tobytes()


def silence(seconds: float, rate: int, shapes: Shapes = ()) -> Sound:
    return Sound(np.zeros(round(seconds * rate), np.float32), rate, shapes)


def chime() -> Sound:
    """Two rising notes: brief and soft, as the microphone is already taking the question."""
    rate = 22050
    time = np.arange(round(0.06 * rate)) / rate
    notes = [np.sin(2 * np.pi * pitch * time) * np.hanning(len(time)) for pitch in (1320, 1760)]
    return Sound((0.2 * np.concatenate(notes)).astype(np.float32), rate)


@cache
def ring() -> Sound:
    """Two runs of three struck notes, high enough for a small speaker to carry."""
    rate = 22050
    time = np.arange(round(0.45 * rate)) / rate
    # A quick attack, and a decay that reaches zero, so that neither end clicks.
    envelope = np.minimum(time / 0.005, 1) * np.exp(-7 * time) * (1 - time / time[-1])
    samples = np.zeros(round(1.6 * rate), np.float32)
    for run in (0.0, 0.75):
        for delay, pitch in ((0.0, 880), (0.15, 1109), (0.3, 1319)):
            note = np.sin(2 * np.pi * pitch * time) + 0.3 * np.sin(4 * np.pi * pitch * time)
            start = round((run + delay) * rate)
            samples[start : start + len(time)] += 0.5 * note * envelope
    return Sound(samples, rate)
