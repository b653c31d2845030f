"""Finds where a played sound lies in a recording, to a fraction of a sample."""

from dataclasses import dataclass

import numpy as np

from cqd.audio.pcm import Samples

# The correlation is read at this many points to a sample.
_FINE = 8
# Frequencies count alike down to this share of the strongest. Fainter ones are mostly noise.
_FAINT = 0.003
_TAPS = np.arange(-8, 9)
MARGIN = len(_TAPS) - 1


@dataclass(frozen=True)
class Fit:
    """`scores[n]` says how well the recording fits the played sound from its sample n on, from 0 to 1."""

    scores: Samples
    best: float

    def score(self, offset: float) -> float:
        """Return the best score within a sample of `offset`."""
        at = round(offset)
        return float(self.scores[max(0, at - 1) : max(0, at + 2)].max(initial=0))


def fit(recorded: Samples, played: Samples) -> Fit:
    """Slide `recorded` along `played`, which is longer.

    The spectrum is flattened first (GCC-PHAT), or a vowel would fit as well one period further on.
    """
    size = 1 << len(played).bit_length()
    # Faded ends, as a sharp edge is a click that fits every other click.
    fade = np.minimum(1, 8 * np.bartlett(len(recorded)))
    cross = np.fft.rfft(played, size) * np.fft.rfft(recorded * fade, size).conj()
    strength = np.abs(cross)
    cross /= strength + _FAINT * strength.max() + 1e-12
    perfect = 2 * np.abs(cross).sum() / size + 1e-12
    # A speaker may be wired either way round, so the sign does not count.
    correlation = np.fft.irfft(cross, size)[: len(played) - len(recorded) + 1]
    scores = np.abs(correlation / perfect).astype(np.float32)
    peak = int(scores.argmax())
    around = np.pad(correlation, MARGIN // 2)[peak : peak + len(_TAPS)]
    fractions = np.linspace(-0.5, 0.5, 2 * _FINE + 1)
    heights = [abs(around.dot(_interpolator(fraction))) for fraction in fractions]
    return Fit(scores, peak + float(fractions[np.argmax(heights)]))


def advanced(samples: Samples, fraction: float) -> Samples:
    """Return the sound `fraction` of a sample further on, less half of MARGIN at each end."""
    return np.correlate(samples, _interpolator(fraction)).astype(np.float32)


def _interpolator(fraction: float) -> Samples:
    distance = _TAPS - fraction
    return np.asarray(np.sinc(distance) * np.sinc(distance / (_TAPS[-1] + 1)), np.float32)
