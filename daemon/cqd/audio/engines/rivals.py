"""Weighs readings of one utterance by the sound, by what the skills expect, and by a second engine."""

import math
import re
from collections.abc import Sequence

from rapidfuzz.distance import Levenshtein

from cqd.audio.engines.base import Guess
from cqd.audio.engines.repair import Repairs, splices
from cqd.audio.priming import Words, spoken_words
from cqd.values.sound import sound_key

MOST_RIVALS = 16
# The weights of a reading's log probability by the sound and by the language model, and of each word.
SOUND, LANGUAGE, WORD = 0.43, 0.23, 0.7
# What each letter costs by which its sound key differs from the open reading's and the primed one's.
UNLIKE_OPEN, UNLIKE_PRIMED = 0.3, 0.45


def rivals_of(written: Sequence[str], witness: str, repairs: Repairs) -> list[list[str]]:
    """Return distinct readings, the first of `written` first. `witness` is a primed engine's."""
    beam = [words for text in written if (words := re.findall(r"\w+(?:'\w+)*", text.replace("’", "'")))]
    if not beam:
        return []
    usual, primed = max(beam[:3], key=repairs.likelihood), repairs.written(tuple(witness.split()))
    mended = repairs.by_sound(beam[0], 4) + (repairs.by_sound(usual, 3) if usual != beam[0] else [])
    distinct: dict[Words, list[str]] = {}
    for rival in filter(None, (*beam, primed, *splices(usual, primed), *mended)):
        distinct.setdefault(spoken_words(" ".join(rival)), rival)
    return list(distinct.values())[:MOST_RIVALS]


def likeliest(
    rivals: Sequence[list[str]], fits: Sequence[float], witness: str, repairs: Repairs
) -> list[Guess]:
    """Return the rivals, best first, each with its share of the belief. `fits` are by the sound."""
    texts = [" ".join(rival).lower() for rival in rivals]
    scores = [
        SOUND * fit
        + LANGUAGE * repairs.likelihood(rival)
        + WORD * len(rival)
        - UNLIKE_OPEN * Levenshtein.distance(sound_key(text), sound_key(texts[0]))
        - UNLIKE_PRIMED * Levenshtein.distance(sound_key(text), sound_key(witness or text))
        for rival, text, fit in zip(rivals, texts, fits, strict=True)
    ]
    odds = [math.exp(score - max(scores)) for score in scores]
    return [
        Guess(text, each / sum(odds), weighed=True)
        for each, text in sorted(zip(odds, texts, strict=True), reverse=True)
    ]
