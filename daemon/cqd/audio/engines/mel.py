"""The spectrogram that Whisper reads."""

import math

import numpy as np

from cqd.audio.pcm import RATE, Samples

_FFT = 400
_HOP = 160
# The noise is what the quietest moments hold: this share of them.
QUIET_SHARE = 0.15
# This much of the power always stays, as Whisper does worse on speech with holes in it.
LEAST_GAIN = 0.18


def mel_filters(bands: int) -> Samples:
    """Return Slaney's triangular filters: linear up to 1 kHz, logarithmic above."""
    step = math.log(6.4) / 27
    mels = np.linspace(0, 15 + math.log(RATE / 2000) / step, bands + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp(step * (mels - 15)))[:, None]
    hertz = np.fft.rfftfreq(_FFT, 1 / RATE)
    low, middle, high = edges[:-2], edges[1:-1], edges[2:]
    triangles = np.minimum((hertz - low) / (middle - low), (high - hertz) / (high - middle))
    return np.asarray(triangles.clip(min=0) * 2 / (high - low), np.float32)


def log_mel(samples: Samples, filters: Samples, window: float, denoise: bool = False) -> Samples:
    """Return Whisper's input for `window` seconds, of which those after `samples` are silent."""
    padded = np.pad(samples, (_FFT // 2, _FFT))
    columns = 2 * round(window * RATE / _HOP / 2)
    slices = np.lib.stride_tricks.sliding_window_view(padded, _FFT)[::_HOP][:columns]
    power = (np.abs(np.fft.rfft(slices * np.hanning(_FFT + 1)[:-1])) ** 2).astype(np.float32)
    mel = np.full((len(filters), columns), -10, np.float32)
    # Not a matrix product: the BLAS threads that it wakes would spin against the decoder's.
    bands = np.einsum("bf,tf->bt", filters, power)
    mel[:, : len(power)] = np.log10((without_noise(bands) if denoise else bands).clip(min=1e-10))
    return np.asarray((mel.clip(min=mel.max() - 8) + 4) / 4, np.float32)


def without_noise(bands: Samples) -> Samples:
    """Turn down steady noise in the power of each band (rows) at each moment (columns)."""
    loudness = bands.sum(axis=0)
    # Digital silence says nothing of the room.
    if not (sounding := loudness > 0).any():
        return bands
    nearby = np.lib.stride_tricks.sliding_window_view(np.pad(bands, ((1, 1), (2, 2)), mode="edge"), (3, 5))
    smooth = nearby.mean(axis=(2, 3))
    quiet = sounding & (loudness <= np.quantile(loudness[sounding], QUIET_SHARE))
    noise = smooth[:, quiet].mean(axis=1, keepdims=True)
    return np.asarray(bands * (1 - noise / smooth.clip(min=1e-20)).clip(min=LEAST_GAIN), np.float32)
