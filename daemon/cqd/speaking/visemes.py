"""The Mark-1's seven mouth shapes, for phonemes or, failing those, for spelling."""

import re
from collections.abc import Iterable, Sequence

import numpy as np

from cqd.speaking.sound import AUDIBLE, Shapes, Sound

OPEN, COW, ROUND, NARROW, CLOSED, TEETH, AW = range(7)

HOLD = 0.05  # Seconds. The serial line and the eye cannot follow faster changes.
_FRAME = 0.02
_PAUSE_FRAMES = 4

_PHONEMES = {
    symbol: shape
    for shape, symbols in {
        OPEN: "aæɑɐʌəɛeiɪᵻɨ",
        ROUND: "uʊowɹrɚɜ",
        NARROW: "tdkgɡnŋlɫszʃʒθðhjɾʔxç",
        CLOSED: "bpm.,;:!?",
        TEETH: "fv",
        AW: "ɔɒ",
    }.items()
    for symbol in symbols
}
_DIPHTHONGS = {"aʊ": COW, "ɔɪ": AW}
_SPELLINGS = {
    letters: shape
    for shape, group in {
        OPEN: "a e i y ee ea",
        COW: "ou ow",
        ROUND: "o u w r oo",
        CLOSED: "b p m",
        TEETH: "f v ph",
        AW: "aw au oy oi",
    }.items()
    for letters in group.split()
}
_LETTERS = re.compile(r"ee|ea|o[uwoyi]|a[wu]|[ptsc]h|\w")


def from_phonemes(phonemes: Sequence[str], times: Sequence[float]) -> Shapes:
    """Shapes for IPA symbols that start at the given times. Stress and length marks have none."""
    timed = []
    for place, (symbol, at) in enumerate(zip(phonemes, times, strict=True)):
        pairs = (
            symbol,
            "".join(phonemes[place : place + 2]),
            "".join(phonemes[max(0, place - 1) : place + 1]),
        )
        shape = next((_DIPHTHONGS[pair] for pair in pairs if pair in _DIPHTHONGS), _PHONEMES.get(symbol[:1]))
        if shape is not None:
            timed.append((at, shape))
    return _thinned(timed)


def with_estimated_shapes(sound: Sound, text: str) -> Sound:
    """For a voice that gives no timings: spread the letters over the sound, and close in pauses."""
    size = round(_FRAME * sound.rate)
    frames = sound.samples[: len(sound.samples) // size * size].reshape(-1, size)
    loud = np.flatnonzero(np.abs(frames).max(axis=1) > AUDIBLE).tolist()
    letters = [_SPELLINGS.get(each, NARROW) for each in _LETTERS.findall(text.lower())] or [OPEN]
    timed = []
    for count, frame in enumerate(loud):
        if count and frame - loud[count - 1] > _PAUSE_FRAMES:
            timed.append(((loud[count - 1] + 1) * _FRAME, CLOSED))
        timed.append((frame * _FRAME, letters[count * len(letters) // len(loud)]))
    return Sound(sound.samples, sound.rate, _thinned(timed))


def _thinned(timed: Iterable[tuple[float, int]]) -> Shapes:
    """Drop repeats. A shape too brief to see yields to the next, unless it closes the lips."""
    kept: list[tuple[float, int]] = []
    for at, shape in timed:
        if kept and shape != kept[-1][1] and at - kept[-1][0] < HOLD:
            at = kept[-1][0] + HOLD if kept[-1][1] == CLOSED else kept.pop()[0]
        if not kept or shape != kept[-1][1]:
            kept.append((at, shape))
    return tuple(kept)
