"""The wake word on clips that hold it, and on a long stretch of sound that does not."""

import itertools
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from cqd.audio.pcm import RATE, Converter, Samples
from cqd.hearing.detectors import WakeWord
from cqd.settings.sections import ListenSettings
from speech_parts.clips import noise, read


def _wakes(model: WakeWord, sound: Samples, rate: int = RATE) -> int:
    return sum(map(model.hears, Converter(rate).frames(sound[:, None], last=True)))


def woken(clips: Sequence[Path]) -> int:
    threshold = ListenSettings().wake_threshold
    return sum(_wakes(WakeWord(threshold), np.pad(read(clip), RATE)) > 0 for clip in clips)


def false_wakes(clips: Sequence[Path], seconds: float) -> int:
    """Play the clips round and round, each time at another speed and level, and in other noise."""
    model, random = WakeWord(ListenSettings().wake_threshold), np.random.default_rng(0)
    count = 0
    for seed, clip in enumerate(itertools.cycle(clips)):
        sound = np.pad(read(clip), (0, int(random.integers(RATE)))) * 10 ** random.uniform(-1, 0)
        sound += noise(len(sound), seed, random.uniform(0, 2)) * 10 ** random.uniform(-4, -1.5)
        rate = round(RATE * random.uniform(0.9, 1.1))
        count += _wakes(model, sound, rate)
        if (seconds := seconds - len(sound) / rate) <= 0:
            break
    return count
