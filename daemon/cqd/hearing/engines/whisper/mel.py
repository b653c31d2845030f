"""The spectrogram that Whisper reads."""

import math

import numpy as np

from cqd.audio.pcm import RATE, Samples

_FFT = 400
_HOP = 160


def mel_filters(bands: int) -> Samples:
    """Return Slaney's triangular filters: linear up to 1 kHz, logarithmic above."""
    step = math.log(6.4) / 27
    mels = np.linspace(0, 15 + math.log(RATE / 2000) / step, bands + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp(step * (mels - 15)))[:, None]
    hertz = np.fft.rfftfreq(_FFT, 1 / RATE)
    low, middle, high = edges[:-2], edges[1:-1], edges[2:]
    triangles = np.minimum((hertz - low) / (middle - low), (high - hertz) / (high - middle))
    return np.asarray(triangles.clip(min=0) * 2 / (high - low), np.float32)


def log_mel(samples: Samples, filters: Samples, window: float) -> Samples:
    """Return Whisper's input for `window` seconds, of which those after `samples` are silent."""
    padded = np.pad(samples, (_FFT // 2, _FFT))
    columns = 2 * round(window * RATE / _HOP / 2)
    slices = np.lib.stride_tricks.sliding_window_view(padded, _FFT)[::_HOP][:columns]
    power = (np.abs(np.fft.rfft(slices * np.hanning(_FFT + 1)[:-1])) ** 2).astype(np.float32)
    mel = np.full((len(filters), columns), -10, np.float32)
    # Not a matrix product: the BLAS threads that it wakes would spin against the decoder's.
    mel[:, : len(power)] = np.log10(np.einsum("bf,tf->bt", filters, power).clip(min=1e-10))
    return np.asarray((mel.clip(min=mel.max() - 8) + 4) / 4, np.float32)
