"""Gives each sentence that a search found its chance of being what was said."""

import math
from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import Levenshtein

from cqd.hearing.engines.base import Guess, shares
from cqd.hearing.engines.whisper.search import Hypothesis
from cqd.values.sound import sound_key

# The weights are from a regression on spoken requests. All is measured from the best-fitting sentence.
# The weight of the log probability by the sound. Far below the best, that shows mostly that Whisper
# cannot spell a word, so it weighs less.
SOUND, FAR, SOUND_WHEN_FAR = 0.87, 5.0, 0.29
# The weight of the log probability by the language model.
LANGUAGE = 0.17
# What each further sound gains, as both of those favour a short sentence.
LENGTH = 0.3
# What a sentence loses for each edit that its sounds are off the best-fitting one's, and a primed engine's.
UNLIKE_FITTEST, UNLIKE_PRIMED = 0.24, 0.5
# Whisper takes "fifty" for "fifteen" more often than the other way round.
TEEN = 0.5
# The log odds that no sentence is right. They rise as the best fits the sound less.
NONE_RIGHT, NONE_RIGHT_BY_FIT = -2.2, -0.72
# The log odds that a sentence gains if a skill knows it. They fade to none as the best fit falls from
# poor to hopeless, since a search through mere mumbling drifts to what is expected.
KNOWN, POOR, HOPELESS = 3.4, -3.5, -7.0


def weighed(found: Sequence[Hypothesis], primed: str = "") -> list[Guess]:
    """Return the likeliest first. `primed` is another engine's transcript, or empty."""
    if not found:
        return []
    fittest = max(found, key=lambda each: each.fit)
    scores = {each.text: _score(each, fittest, primed) for each in found}
    scores[""] = scores[fittest.text] + NONE_RIGHT + NONE_RIGHT_BY_FIT * fittest.fit
    gain = math.exp(np.interp(fittest.fit, [HOPELESS, POOR], [0, KNOWN]))
    return [
        Guess(text, share, weighed=True, known_gain=gain) for text, share in shares(scores).items() if text
    ]


def _score(found: Hypothesis, fittest: Hypothesis, primed: str) -> float:
    sounds, below = sound_key(found.text), fittest.fit - found.fit
    return (
        LANGUAGE * found.likelihood
        - SOUND * min(below, FAR)
        - SOUND_WHEN_FAR * max(below - FAR, 0)
        + LENGTH * len(sounds)
        - UNLIKE_FITTEST * Levenshtein.distance(sounds, sound_key(fittest.text))
        - UNLIKE_PRIMED * Levenshtein.distance(sounds, sound_key(primed or found.text))
        - TEEN * sum(word.endswith("teen") for word in found.words)
    )
