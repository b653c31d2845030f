"""How likely a word is after others: by the skills' language model, mixed with the stock one."""

import math
from collections.abc import Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import pocketsphinx

from cqd.hearing.engines.sphinx.build import JOINER
from cqd.hearing.engines.sphinx.ngrams import END, START

# The stock model knows "periodic table" and "right now", which no grammar may have.
STOCK_SHARE = 0.25
# The natural logarithm of the probability of a word that neither model has.
UNLISTED = -19.0

# PocketSphinx's scores are whole multiples of this natural logarithm.
LOG_STEP = math.log(1.0001)
WEIGHTS = {"wip": 0.2}
_SCALE = pocketsphinx.LogMath()


def read_model(path: Path | str) -> Any:
    """Load a language model, which a decoder with `WEIGHTS` can share. Raises ValueError."""
    return pocketsphinx.NGramModel(pocketsphinx.Config(**WEIGHTS), _SCALE, str(path))


class LanguageModel:
    """A name of several words is one word here, with `JOINER` between its parts.

    `step(word, history)` is a word's log probability after up to two others, the latest first.
    """

    def __init__(self, primed: Any | None, everyday: Any) -> None:
        self._primed = primed
        self.mix_with(everyday)

    def mix_with(self, everyday: Any | None) -> None:
        """Take another stock model, or none: the skills' model can stand alone."""
        # Transcripts of one utterance share most of their steps.
        self.step = lru_cache(4096)(partial(_step, self._primed, everyday))

    def steps(self, words: Sequence[str]) -> list[float]:
        """Return the log probability of each word of a sentence, and of its end."""
        whole = (START, *words, END)
        return [self.step(whole[i], whole[max(0, i - 2) : i][::-1]) for i in range(1, len(whole))]


def _step(primed: Any | None, everyday: Any | None, word: str, history: tuple[str, ...]) -> float:
    p = _everyday_probability(everyday, word, history) if everyday else 0.0
    if primed:
        p = STOCK_SHARE * p + (1 - STOCK_SHARE) * _probability(primed.prob([word, *history]))
    return math.log(p + math.exp(UNLISTED))


def _everyday_probability(everyday: Any, word: str, history: tuple[str, ...]) -> float:
    parts = [part for earlier in history for part in reversed(earlier.split(JOINER))]
    score = 0
    for part in word.split(JOINER):
        score += everyday.prob([part, *parts[:2]])
        parts.insert(0, part)
    return _probability(score)


def _probability(score: int) -> float:
    return math.exp(score * LOG_STEP)
