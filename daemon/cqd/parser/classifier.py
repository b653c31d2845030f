"""Rank intents with a linear model over TF-IDF features, using NumPy alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from cqd.parser.tokens import kind_of

Floats = NDArray[np.float32]
Indices = NDArray[np.intp]

RARE = "<rare>"


def word_terms(words: Sequence[str]) -> list[str]:
    """Words, their classes, and pairs of neighbours, the sentence's ends included."""
    general = [kind_of(word) or word for word in words]
    terms = [*words, *(kind for kind, word in zip(general, words, strict=True) if kind != word)]
    terms += [f"{left} {right}" for left, right in pairwise(["<", *general, ">"])]
    return terms


def letter_terms(word: str) -> list[str]:
    """Runs of letters, which let "defining" profit from "define"."""
    if word == RARE:
        return []
    padded = f" {word} "
    return [padded[i : i + n] for n in (2, 3, 4) for i in range(len(padded) - n + 1)]


class Features:
    """Turns words into a sparse vector: two blocks, words and letters, each of unit length."""

    def __init__(self, words: Sequence[str], letters: Sequence[str], idf: Floats) -> None:
        self._words = {term: index for index, term in enumerate(words)}
        self._letters = {term: index for index, term in enumerate(letters, len(words))}
        self._idf = idf
        self._letter_indices = lru_cache(maxsize=2048)(self._find_letters)

    def vector(self, words: Sequence[str]) -> tuple[Indices, Floats]:
        """The indices and sizes of the non-zero features."""
        known = self._words
        marked = [word if word in known or kind_of(word) else RARE for word in words]
        found = [known[term] for term in word_terms(marked) if term in known]
        for word in words:
            found += self._letter_indices(word)
        indices, counts = np.unique(np.array(found, dtype=np.intp), return_counts=True)
        sizes = (1 + np.log(counts, dtype=np.float32)) * self._idf[indices]
        border = indices.searchsorted(len(known))
        for block in (sizes[:border], sizes[border:]):
            block /= np.sqrt(block @ block) or 1.0
        return indices, sizes

    def _find_letters(self, word: str) -> list[int]:
        return [self._letters[term] for term in letter_terms(word) if term in self._letters]


def probabilities(scores: Floats, slope: float, offset: float) -> Floats:
    """Each intent's own chance, scaled down only where the chances add up to more than one.

    A softmax would hide the case that matters most: no intent fits at all.
    """
    chances = 1 / (1 + np.exp(np.clip(-slope * scores - offset, -50, 50)))
    scaled: Floats = chances / np.maximum(1, chances.sum(axis=-1, keepdims=True))
    return scaled


@dataclass(frozen=True)
class Classifier:
    """`weights` has a row for each feature, then one of biases, and a column for each intent."""

    intents: Sequence[str]
    features: Features
    weights: NDArray[np.float16]
    slope: float
    offset: float
    threshold: float

    def rank(self, words: Sequence[str]) -> list[tuple[str, float]]:
        """Every intent with its probability, best first."""
        if len(self.intents) < 2:
            return [(intent, 1.0) for intent in self.intents]
        indices, sizes = self.features.vector(words)
        scores = sizes @ self.weights[indices].astype(np.float32) + self.weights[-1]
        chances = probabilities(scores, self.slope, self.offset).tolist()
        return [(self.intents[i], chances[i]) for i in np.argsort(-scores, kind="stable").tolist()]
