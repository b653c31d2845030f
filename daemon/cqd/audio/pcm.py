"""The one format that hearing works in: 16 kHz mono 16-bit, in frames of 32 ms."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

from cqd.errors import InputError

RATE = 16_000
BYTES_PER_SECOND = 2 * RATE
FRAME_BYTES = 1024
FRAME = FRAME_BYTES / BYTES_PER_SECOND
SILENCE = bytes(FRAME_BYTES)

Samples = NDArray[np.float32]


def count_frames(seconds: float) -> int:
    return round(seconds / FRAME)


def to_samples(pcm: bytes) -> Samples:
    return np.frombuffer(pcm, np.int16).astype(np.float32) / np.float32(32768)


def decibels(pcm: bytes) -> float:
    """Return the loudness below full scale, from -100 to 0."""
    return 20 * float(np.log10(max(float(to_samples(pcm).std()), 1e-5))) if pcm else -100.0


class Converter:
    """Turns blocks of any rate, size and number of channels into frames."""

    def __init__(self, rate: int) -> None:
        self._resampler = None if rate == RATE else soxr.ResampleStream(rate, RATE, 1, "float32")
        self._rest = b""

    def frames(self, block: Samples, last: bool = False) -> list[bytes]:
        """Convert a block of shape (samples, channels). The `last` one is padded to a whole frame."""
        channels = block.shape[1]
        mono = block.dot(np.full(channels, 32768 / channels, np.float32))
        if self._resampler:
            mono = self._resampler.resample_chunk(mono, last=last)
        pcm = self._rest + mono.clip(-32768, 32767).astype(np.int16).tobytes()
        if last:
            pcm += bytes(-len(pcm) % FRAME_BYTES)
        whole = len(pcm) - len(pcm) % FRAME_BYTES
        self._rest = pcm[whole:]
        return [pcm[start : start + FRAME_BYTES] for start in range(0, whole, FRAME_BYTES)]


class _ForwardOnly(soundfile.SoundFile):  # type: ignore[misc]
    def seekable(self) -> bool:
        # Otherwise soundfile seeks after each read, which damages the next block of an MP3.
        return False


@contextmanager
def open_sound(path: Path) -> Iterator[soundfile.SoundFile]:
    """Open a sound file. A failure, also in the middle of it, raises InputError."""
    try:
        # By descriptor, so that the content decides the format, whatever the name is.
        # It gets a copy to own, since libsndfile 1.2.0 closes what it fails to read, whatever it is told.
        with path.open("rb") as file, _ForwardOnly(os.dup(file.fileno())) as sound:
            if not 4000 <= sound.samplerate <= 768_000:
                raise InputError(f"{sound.samplerate} Hz is not a sample rate that can hold speech", path)
            yield sound
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}", path) from None
    except soundfile.LibsndfileError as error:
        cause = error.error_string.rstrip(".")
        raise InputError(f"cannot read it as sound ({cause}); use WAV, FLAC, Ogg or MP3", path) from None


def read_frames(path: Path) -> Iterator[bytes]:
    """Yield a sound file's frames, holding little of it in memory. Raises InputError."""
    with open_sound(path) as sound:
        converter = Converter(sound.samplerate)
        while len(block := sound.read(sound.samplerate // 4, "float32", always_2d=True)):
            yield from converter.frames(np.nan_to_num(block).clip(-1, 1))
        yield from converter.frames(block, last=True)
