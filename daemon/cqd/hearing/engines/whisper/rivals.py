"""Weighs transcripts of one utterance by the sound, by what the skills expect, and by a second engine."""

import math
import re
from collections.abc import Sequence
from functools import cache

from rapidfuzz.distance import Levenshtein

from cqd.hearing.engines.base import Guess, shares
from cqd.hearing.engines.whisper.repair import Repairs, sound_of, splices
from cqd.hearing.priming import Words

MOST_RIVALS, MOST_FROM_BEAM = 8, 3
# The best transcript so far is mended this often, as a sentence may have several errors.
ROUNDS = 3
# The weights of a transcript's log probability by the sound and by the language model.
SOUND, LANGUAGE = 0.53, 0.24
# A rival loses this for each letter that its sound key is off Whisper's transcript, and the primed one.
UNLIKE_OPEN, UNLIKE_PRIMED = 0.45, 1.0
# The same losses while rivals are only being proposed, when the language model alone scores them.
UNHEARD_OPEN, UNHEARD_PRIMED = 3.5, 2.0


def words_in(written: str) -> Words:
    return tuple(re.findall(r"\w+(?:'\w+)*", written.replace("’", "'")))


def chance_of(written: str, fluency: float, repairs: Repairs | None) -> float:
    """Return the chance that a lone transcript is right. `fluency` is the mean probability of its tokens.

    The numbers are from a logistic regression on spoken questions.
    """
    words = words_in(written)
    # A word that neither the skills nor everyday English have is more often misheard than new.
    strange = repairs is not None and not repairs.knows(words)
    return 1 / (1 + math.exp(-2.6 - 4.8 * math.log(fluency) + 2 * strange))


def rivals_of(written: Sequence[str], witness: str, repairs: Repairs) -> list[Words]:
    """Return distinct transcripts, the first of `written` first. `witness` is a primed engine's."""
    if not (beam := list(filter(None, map(words_in, written)))):
        return []
    primed = repairs.written(tuple(witness.split()))
    open_sounds, primed_sound = set(map(sound_of, beam)), sound_of(primed or beam[0])

    @cache
    def promise(rival: Words) -> float:
        sound = sound_of(rival)
        return (
            repairs.likelihood(rival)
            - UNHEARD_OPEN * min(Levenshtein.distance(sound, each) for each in open_sounds)
            - UNHEARD_PRIMED * Levenshtein.distance(sound, primed_sound)
        )

    proposed, mended = dict.fromkeys(beam), set()
    best = beam[0]
    for _ in range(ROUNDS):
        if best in mended:
            break
        mended.add(best)
        proposed |= dict.fromkeys(repairs.by_sound(best))
        for other in filter(None, (primed, *beam)):
            proposed |= dict.fromkeys(splices(best, other))
        best = max(proposed, key=promise)
    distinct: dict[str, Words] = {}
    for rival in filter(None, (*beam[:MOST_FROM_BEAM], primed, *sorted(proposed, key=promise, reverse=True))):
        distinct.setdefault(" ".join(rival).lower(), rival)
    return list(distinct.values())[:MOST_RIVALS]


def likeliest(rivals: Sequence[Words], fits: Sequence[float], witness: str, repairs: Repairs) -> list[Guess]:
    """Return the rivals, best first, each with its share of the belief. `fits` are by the sound."""
    scores = {
        " ".join(rival).lower(): SOUND * fit
        + LANGUAGE * repairs.likelihood(rival)
        - UNLIKE_OPEN * Levenshtein.distance(sound_of(rival), sound_of(rivals[0]))
        - UNLIKE_PRIMED * Levenshtein.distance(sound_of(rival), sound_of(witness.split() or rival))
        for rival, fit in zip(rivals, fits, strict=True)
    }
    return [Guess(text, share, weighed=True) for text, share in shares(scores).items()]
