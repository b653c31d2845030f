"""PocketSphinx's input features, cleaned of steady noise and of the colour of voice and microphone.

Its acoustic model knows clean speech only. A small Gaussian mixture, taken from that model, says
what clean speech looks like. The noise, the channel and the length of the speaker's vocal tract
are fitted so that the mixture explains the sound, and each frame is then moved to the clean speech
that is expected behind it. This is vector Taylor series compensation.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cqd.audio.pcm import RATE

Array = NDArray[np.float64]

# As the acoustic model was trained.
WINDOW, HOP, _FFT, _BANDS, CEPSTRA, _LOWEST, _HIGHEST = 410, 160, 512, 25, 13, 130, 6800
_SILENCE_PHONE = 32

# Gaussians for each phone.
PARTS = 6
# Stretches of the frequency axis to try, and what each must gain for its distance from 1.
WARPS, WARP_COST = (0.94, 1.0, 1.07, 1.14, 1.21), 1.0
ROUNDS = 3
# Of the mean power. Deeper silence than this is nothing that the model has met.
FLOOR = 3e-4
# The quietest tenth of the frames is the first guess at the noise.
QUIET = 0.1
# A cleaned frame depends on this many frames to each side.
REACH = 2

_COSINES = (
    np.cos(np.pi * np.outer(np.arange(CEPSTRA), np.arange(_BANDS) + 0.5) / _BANDS) * (2 / _BANDS) ** 0.5
)
_COSINES[0] /= 2**0.5
_LIFTER = 1 + 11 * np.sin(np.pi * np.arange(CEPSTRA) / 22)
_TO_CEPSTRA, _TO_BANDS = _LIFTER[:, None] * _COSINES, _COSINES.T / _LIFTER
_NOISE_VARIANCES = 0.15 * _LIFTER**2


def spectra(samples: Array) -> Array:
    """Return the power spectrum of each whole window. The first sample only leads in."""
    if len(samples) <= WINDOW:
        return np.zeros((0, _FFT // 2 + 1))
    windows = np.lib.stride_tricks.sliding_window_view(samples[1:] - 0.97 * samples[:-1], WINDOW)[::HOP]
    return np.asarray(np.abs(np.fft.rfft(windows * np.hamming(WINDOW), _FFT)) ** 2)


@cache
def _filters(warp: float) -> Array:
    mels = np.linspace(np.log1p(_LOWEST / 700), np.log1p(_HIGHEST / 700), _BANDS + 2)
    hertz = np.interp(700 * np.expm1(mels), [0, 4800, _HIGHEST], [0, 4800 * warp, _HIGHEST * warp**0.5])
    edges = (np.round(hertz * _FFT / RATE) * RATE / _FFT)[:, None]
    low, middle, high, bins = edges[:-2], edges[1:-1], edges[2:], np.fft.rfftfreq(_FFT, 1 / RATE)
    triangles = np.minimum((bins - low) / (middle - low), (high - bins) / (high - middle))
    return np.asarray(triangles.clip(min=0) * 2 / (high - low))


def _product(one: Array, other: Array) -> Array:
    """Not a matrix product: the BLAS threads that it wakes would spin against the decoder."""
    return np.asarray(np.einsum("ik,jk->ij", one, other))


@dataclass(frozen=True)
class CleanSpeech:
    """A Gaussian mixture over cepstra, with a few parts for each phone of an acoustic model."""

    log_weights: Array
    means: Array
    variances: Array

    @classmethod
    def read(cls, model: Path) -> "CleanSpeech":
        means, variances = _read_gaussians(model / "means"), _read_gaussians(model / "variances")
        parts = []
        for phone, weights in enumerate(_read_weights(model / "sendump", *means.shape[:2])):
            for group in _clusters(means[phone], weights):
                mean = np.average(means[phone], axis=0, weights=group)
                spread = np.average((means[phone] - mean) ** 2 + variances[phone], axis=0, weights=group)
                parts.append((np.log(group.sum() * (10 if phone == _SILENCE_PHONE else 1)), mean, spread + 1))
        return cls(*map(np.array, zip(*parts, strict=True)))


def _clusters(points: Array, weights: Array) -> list[Array]:
    """Group the points by k-means. Return each group's weights, which are 0 for the other points."""
    centres = points[np.argsort(-weights)[:PARTS]]
    for _ in range(5):
        nearest = ((points[:, None] - centres) ** 2).sum(axis=2).argmin(axis=1)
        groups = [weights * (nearest == n) for n in sorted(set(nearest.tolist()))]
        centres = np.array([np.average(points, axis=0, weights=group) for group in groups])
    return groups


def _read_weights(path: Path, phones: int, gaussians: int) -> Array:
    """Return the weight of each Gaussian in each phone, over its three context-free states."""
    data, start = path.read_bytes(), 0
    while length := int.from_bytes(data[start : start + 4], "little"):
        start += 4 + length
    states = int.from_bytes(data[start + 8 : start + 12], "little")
    costs = np.frombuffer(data, np.uint8, gaussians * states, start + 12).reshape(gaussians, states)
    weights = 1.0001 ** (-1024.0 * costs[:, : 3 * phones].T)
    return np.asarray(weights.reshape(phones, 3, gaussians).mean(axis=1))


def _read_gaussians(path: Path) -> Array:
    """Return the static cepstra's part of a Sphinx parameter file, by phone and Gaussian."""
    data = path.read_bytes().partition(b"endhdr\n")[2]
    phones, streams, count = np.frombuffer(data, "<i4", 3, 4)
    values = np.frombuffer(data, "<f4", phones * streams * count * CEPSTRA, 4 * (5 + streams))
    return values.reshape(phones, streams, count, CEPSTRA)[:, 0].astype(np.float64)


class Room:
    """The noise and channel that best explain some `spectra`, for one length of vocal tract."""

    def __init__(self, speech: CleanSpeech, power: Array, warp: float) -> None:
        self.warp = warp
        self._speech = speech
        bands = _product(power, _filters(warp))
        # Digital silence says nothing about the room.
        sounding = bands.sum(axis=1) > 1e-3
        live = bands[sounding] if sounding.any() else bands
        self._floor = FLOOR * live.mean(axis=0) + 1e-4
        self._heard = _product(np.log(live + self._floor), _TO_CEPSTRA)
        quiet = self._heard[np.argsort(self._heard[:, 0])[: 1 + int(QUIET * len(live))]]
        self._noise = quiet.mean(axis=0)
        self._channel = self._heard.mean(axis=0)
        self._distort()
        self.fit = 0.0

    def refine(self) -> None:
        """Take one step of expectation maximisation."""
        shares, likelihood = _shares(self._scores(self._heard))
        # Without the second term, a warp would win just by making the frames more alike.
        self.fit = likelihood + np.linalg.slogdet(np.cov(self._heard.T, bias=True) + np.eye(CEPSTRA))[1] / 2
        counts = shares.sum(axis=0)
        errors = (_product(shares.T, self._heard.T) - counts[:, None] * self._means) / self._variances
        slopes = np.concatenate([self._slopes, np.eye(CEPSTRA) - self._slopes], axis=2)
        curvature = np.einsum("kia,kib->ab", slopes * (counts[:, None] / self._variances)[:, :, None], slopes)
        damping = np.diag(np.tile(3 / self._speech.variances.mean(axis=0), 2))
        step = np.linalg.solve(curvature + damping, np.einsum("kia,ki->a", slopes, errors))
        self._channel, self._noise = self._channel + step[:CEPSTRA], self._noise + step[CEPSTRA:]
        self._distort()

    def clean(self, power: Array) -> Array:
        """Return the cepstra of the clean speech that is expected behind `power`."""
        heard = _product(np.log(_product(power, _filters(self.warp)) + self._floor), _TO_CEPSTRA)
        # A frame's neighbours have a say, or the noise would make its estimate jitter.
        shares, _ = _shares(_smoothed(self._scores(heard)) / 2)
        gains, offsets = self._estimators
        mixed = _product(shares, gains).reshape(-1, CEPSTRA, CEPSTRA)
        # Estimates lean to the mean, and smoothing adds to that. The factor gives the spread back.
        return 1.04 * _smoothed(_product(shares, offsets) + np.einsum("tab,tb->ta", mixed, heard))

    @cached_property
    def _estimators(self) -> tuple[Array, Array]:
        """Each part's linear estimate of clean speech from what is heard."""
        slopes, rest = self._slopes, np.eye(CEPSTRA) - self._slopes
        shared = self._speech.variances[:, :, None] * slopes.transpose(0, 2, 1)
        gains = shared @ np.linalg.inv(slopes @ shared + rest * _NOISE_VARIANCES @ rest.transpose(0, 2, 1))
        offsets = self._speech.means - np.einsum("kab,kb->ka", gains, self._means)
        return gains.reshape(len(gains), -1).T.copy(), offsets.T.copy()

    def _distort(self) -> None:
        """Work out what each part of the mixture sounds like in this room."""
        coloured = self._speech.means + self._channel
        added = np.logaddexp(0, _product(self._noise - coloured, _TO_BANDS))
        self._means = coloured + _product(added, _TO_CEPSTRA)
        self._slopes = (_TO_CEPSTRA * np.exp(-added)[:, None]) @ _TO_BANDS
        rest = np.eye(CEPSTRA) - self._slopes
        self._variances = (
            np.einsum("kab,kb->ka", self._slopes**2, self._speech.variances) + rest**2 @ _NOISE_VARIANCES
        )

    def _scores(self, heard: Array) -> Array:
        """Return the log likelihood of each frame under each part."""
        weights = np.concatenate([-0.5 / self._variances, self._means / self._variances], axis=1)
        spreads = (np.log(self._variances) + self._means**2 / self._variances).sum(axis=1)
        constants: Array = self._speech.log_weights - spreads / 2
        return _product(np.concatenate([heard**2, heard], axis=1), weights) + constants


def _smoothed(frames: Array) -> Array:
    padded = np.pad(frames, ((1, 1), (0, 0)), "edge")
    return 0.6 * frames + 0.2 * (padded[2:] + padded[:-2])


def _shares(scores: Array) -> tuple[Array, float]:
    """Return each part's share in each frame, and the mean log likelihood."""
    best = scores.max(axis=1, keepdims=True)
    shares = np.exp(scores - best)
    total = shares.sum(axis=1, keepdims=True)
    return shares / total, float((best + np.log(total)).mean())


def fit_room(speech: CleanSpeech, power: Array, earlier: Room | None = None) -> Room:
    """Return the room that best explains `power`, which holds at least one spectrum.

    The warp of an `earlier` room is kept, as trying them all is most of the work.
    """
    rooms = [Room(speech, power, warp) for warp in ((earlier.warp,) if earlier else WARPS)]
    for room in rooms:
        for _ in range(ROUNDS):
            room.refine()
    return max(rooms, key=lambda room: room.fit - WARP_COST * abs(room.warp - 1))
