"""Weighs transcripts of one utterance by the sound, by what the skills expect, and by a primed engine's."""

import math
import re
from collections.abc import Sequence

from cqd.hearing.engines.base import Guess
from cqd.hearing.engines.whisper.repair import Repairs
from cqd.hearing.priming import Words

MOST_RIVALS, MOST_FROM_BEAM = 8, 3
# While rivals are only being proposed, each edit of Whisper's sounds costs this much log probability.
UNHEARD = 2.0
# The weights from here on are from regressions on spoken questions.
# Those of a transcript's log probability by the sound and by the language model.
SOUND, LANGUAGE = 0.35, 0.24
# A rival loses this for each edit that its sounds are off Whisper's transcript, and a primed engine's.
UNLIKE_OPEN, UNLIKE_PRIMED = 0.31, 0.5
# The log odds that no rival is right, against Whisper's transcript: they rise as that fits the sound less.
NONE_RIGHT, NONE_RIGHT_BY_FIT = -3.9, -0.5


def words_in(written: str) -> Words:
    return tuple(re.findall(r"\w+(?:'\w+)*", written.replace("’", "'")))


def chance_of(written: str, fit: float, repairs: Repairs | None) -> float:
    """Return the chance that a lone transcript is right. `fit` is its log probability by the sound."""
    if repairs is None:
        log_odds = 3.3 + 1.1 * fit
    else:
        words = words_in(written)
        log_odds = 5.6 + fit + 0.7 * repairs.likelihood(words) / (len(words) + 1)
    return 1 / (1 + math.exp(-log_odds))


def rivals_of(written: Sequence[str], primed: str, repairs: Repairs) -> list[Words]:
    """Return distinct transcripts, the first of `written` first. `primed` is another engine's, or empty."""
    if not (beam := list(filter(None, map(words_in, written)))):
        return []

    def promise(rival: Words) -> float:
        return repairs.likelihood(rival) - UNHEARD * min(repairs.edits(rival, each) for each in beam)

    proposed = dict.fromkeys([*beam, *repairs.by_sound(max(beam, key=promise))])
    ranked = [*beam[:MOST_FROM_BEAM], repairs.written(tuple(primed.split()))]
    ranked += sorted(proposed, key=promise, reverse=True)
    distinct: dict[str, Words] = {}
    for rival in filter(None, ranked):
        distinct.setdefault(" ".join(rival).lower(), rival)
    return list(distinct.values())[:MOST_RIVALS]


def likeliest(rivals: Sequence[Words], fits: Sequence[float], primed: str, repairs: Repairs) -> list[Guess]:
    """Return the rivals, best first, each with its chance. `fits` are by the sound."""
    scores = [
        SOUND * fit
        + LANGUAGE * repairs.likelihood(rival)
        - UNLIKE_OPEN * repairs.edits(rival, rivals[0])
        - UNLIKE_PRIMED * repairs.edits(rival, primed.split() or rival)
        for rival, fit in zip(rivals, fits, strict=True)
    ]
    none_right = scores[0] + NONE_RIGHT + NONE_RIGHT_BY_FIT * fits[0]
    best = max(*scores, none_right)
    total = sum(math.exp(score - best) for score in (*scores, none_right))
    guesses = [
        Guess(" ".join(rival).lower(), math.exp(score - best) / total, weighed=True)
        for rival, score in zip(rivals, scores, strict=True)
    ]
    return sorted(guesses, key=lambda guess: -guess.confidence)
