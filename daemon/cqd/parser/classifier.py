"""Rank intents with a linear model over TF-IDF features, using NumPy alone."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, count, pairwise

import numpy as np
from numpy.typing import NDArray

from cqd.parser.tokens import MAX_TOKENS, kind_of

Floats = NDArray[np.float32]
Indices = NDArray[np.intp]

RARE = "<rare>"
PAIR_REACH = 8
# The lengths of the blocks of words, stems, pairs and letters in a sentence's vector.
BLOCK_LENGTHS = (0.7, 0.5, 0.7, 0.8)


def word_terms(words: Sequence[str], known: Container[str]) -> tuple[list[str], list[str], list[str]]:
    """Three blocks of terms: words and neighbours, stems, and pairs of stems in any order."""
    marked = [word if word in known else kind_of(word) or RARE for word in words]
    general = [kind_of(word) or word for word in marked]
    terms = [*marked, *(kind for kind, word in zip(general, marked, strict=True) if kind != word)]
    terms += [f"{left} {right}" for left, right in pairwise(["<", *general, ">"])]
    stems = [word[:5] for word in general]
    pairs = {
        f"{one} {other}" if one < other else f"{other} {one}"
        for index, one in enumerate(stems, 1)
        for other in stems[index : index + PAIR_REACH]
        if one != other
    }
    return terms, list({(kind_of(word) or word)[:4] for word in words}), list(pairs)


def letter_terms(word: str) -> list[str]:
    """The fourth block: runs of letters, which let "defining" profit from "define"."""
    padded = f" {word} "
    return [padded[i : i + n] for n in (2, 3, 4) for i in range(len(padded) - n + 1)]


class Features:
    """Turns words into a sparse vector. `blocks` holds each block's terms, in the order of `idf`."""

    def __init__(self, blocks: Sequence[Sequence[str]], idf: Floats) -> None:
        starts = list(accumulate(map(len, blocks), initial=0))
        *self._tables, self._letters = (
            dict(zip(terms, count(start))) for terms, start in zip(blocks, starts[:-1], strict=True)
        )
        self._ends = np.array(starts[1:])
        self._lengths = np.array(BLOCK_LENGTHS)
        self._idf = idf
        self._letter_indices = lru_cache(maxsize=2048)(self._find_letters)

    def vector(self, words: Sequence[str]) -> tuple[Indices, Floats]:
        """The indices and sizes of the non-zero features."""
        found: list[int] = []
        for table, terms in zip(self._tables, word_terms(words, self._tables[0]), strict=True):
            found += [index for index in map(table.get, terms) if index is not None]
        ordered = np.concatenate([np.array([-1, *found], np.intp), *map(self._letter_indices, words)])
        ordered.sort()
        # np.unique with its counts, but quicker; the -1 makes the first index a change too.
        before = (ordered[1:] != ordered[:-1]).nonzero()[0]
        indices = ordered[before + 1]
        counts = ordered.searchsorted(indices, "right") - before - 1
        sizes = (1 + np.log(counts)) * self._idf[indices]
        block = self._ends.searchsorted(indices, "right")
        sizes *= self._lengths[block] / np.sqrt(np.bincount(block, sizes * sizes))[block]
        return indices, sizes.astype(np.float32)

    def _find_letters(self, word: str) -> Indices:
        found = map(self._letters.get, letter_terms(word))
        return np.array([index for index in found if index is not None], np.intp)


def probabilities(scores: Floats, slope: float, offset: float) -> Floats:
    """Each intent's own chance, scaled down only where the chances add up to more than one.

    A softmax would hide the case that matters most: no intent fits at all.
    """
    chances = 1 / (1 + np.exp(np.minimum(-slope * scores - offset, 50)))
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
        indices, sizes = self.features.vector(words[:MAX_TOKENS])
        scores = sizes @ self.weights.take(indices, axis=0).astype(np.float32) + self.weights[-1]
        chances = probabilities(scores, self.slope, self.offset).tolist()
        return [(self.intents[i], chances[i]) for i in (-scores).argsort(kind="stable").tolist()]
