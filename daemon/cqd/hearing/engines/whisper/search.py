"""A beam search for the sentences that both fit the sound and are likely to be said."""

import heapq
import itertools
import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

import numpy as np

from cqd.audio.pcm import Samples
from cqd.hearing.engines.whisper.expectation import Expectation
from cqd.hearing.engines.whisper.network import Branch, Tree
from cqd.hearing.engines.whisper.tokens import MARK, Tokens
from cqd.hearing.priming import Words

# So many beginnings are followed at once, if they are within this of the best one's score, and within
# this of the best whole sentence's.
BEAMS, MARGIN, END_MARGIN = 8, 7.0, 4.0
# Also followed are those that fit the sound best, so that unexpected words are still heard.
FITTEST, FIT_MARGIN = 2, 2.5
# The weight of the language model, and what a word gains to make up for its usual cost there.
LANGUAGE, WORD = 0.4, 1.5
# Whisper gives a stop a small chance after any word, and the language model loves a short sentence.
# So a stop must be within this of the likeliest token, and its doubt counts twice.
STOP_MARGIN, STOP_WEIGHT = 2.5, 2.0
# Of the next tokens with at least this log probability, so many are tried in a step.
FAINTEST, MOST_TRIED = -14.0, 200

Key = TypeVar("Key", bound=Hashable)


@dataclass(frozen=True)
class Hypothesis:
    """A sentence or its beginning. `fit` is its log probability by the sound, `likelihood` by the language.

    `branch` does not yet hold the last `token`. The last word may still grow, unless it is `spelt`.
    """

    branch: Branch
    token: int = -1
    words: Words = ()
    spelt: bool = True
    fit: float = 0.0
    likelihood: float = 0.0

    @property
    def text(self) -> str:
        return " ".join(self.words)

    @cached_property
    def score(self) -> float:
        return self.fit + LANGUAGE * self.likelihood + WORD * len(self.words)


class Search:
    def __init__(self, tree: Tree, tokens: Tokens, expectation: Expectation) -> None:
        self._tree = tree
        self._tokens = tokens
        self._expectation = expectation
        self._ended: dict[Words, Hypothesis] = {}

    def run(self, root: Branch, chances: Samples, most_tokens: int) -> list[Hypothesis]:
        """Return whole sentences that go on from `root`, fittest first. `chances` are of the first token."""
        paths = [Hypothesis(root)]
        for _ in range(most_tokens):
            least_stops = chances.max(axis=1) - STOP_MARGIN
            for path, end, least in zip(paths, chances[:, self._tokens.end], least_stops, strict=True):
                if path.words and end >= least:
                    self._end(path, float(end))
            if not (paths := self._longer(paths, chances, least_stops)):
                break
            branches, chances = self._tree.grow([(path.branch, [path.token]) for path in paths])
            paths = [replace(path, branch=branch) for path, branch in zip(paths, branches, strict=True)]
        # Speech that breaks off may come to no end. It is still speech, if of the most doubtful kind.
        for path in () if self._ended else paths:
            self._end(path, FAINTEST)
        return sorted(self._ended.values(), key=lambda path: -path.fit)

    def weigh(self, root: Branch, chances: Samples, sentences: Sequence[Words]) -> list[Hypothesis]:
        """Score sentences that the search may have missed. Their names need capitals."""
        spelt = self._tokens.of(*(f" {text[0].upper()}{text[1:]}" for text in map(" ".join, sentences)))
        fits = [0.0] * len(sentences)
        # By the tokens of a beginning: its branch, and its row among the chances.
        begun: dict[tuple[int, ...], tuple[Branch, int]] = {(): (root, 0)}
        for at in itertools.count():
            twigs = {}
            for n, tokens in enumerate(spelt):
                if at <= len(tokens):
                    branch, row = begun[tokens[:at]]
                    if at == len(tokens):
                        fits[n] += STOP_WEIGHT * float(np.logaddexp.reduce(chances[row, self._tokens.stops]))
                    else:
                        fits[n] += float(chances[row, tokens[at]])
                        twigs[tokens[: at + 1]] = (branch, [tokens[at]])
            if not twigs:
                break
            branches, chances = self._tree.grow(list(twigs.values()))
            begun = {tokens: (branches[row], row) for row, tokens in enumerate(twigs)}
        plain = [tuple(map(str.lower, words)) for words in sentences]
        return [
            Hypothesis(root, words=words, fit=fit, likelihood=self._expectation.of_sentence(words))
            for words, fit in zip(plain, fits, strict=True)
        ]

    def _end(self, path: Hypothesis, chance: float) -> None:
        words = _said_once(path.words)
        fit, likelihood = path.fit + STOP_WEIGHT * chance, self._expectation.of_sentence(words)
        _add(self._ended, words, replace(path, words=words, fit=fit, likelihood=likelihood))

    def _longer(self, paths: list[Hypothesis], chances: Samples, least_stops: Samples) -> list[Hypothesis]:
        """Return the paths that are worth following, each one token longer."""
        rows, tokens = np.divmod(np.flatnonzero(chances > FAINTEST), chances.shape[1])
        fits = np.array([path.fit for path in paths])[rows] + chances[rows, tokens]
        # The most that each could score, as the language model only ever takes away.
        hopes = fits + np.array([path.score - path.fit + WORD for path in paths])[rows]
        least_fit = max([fits.max(), *(path.fit for path in self._ended.values())]) - FIT_MARGIN
        # A scrap such as "the" may outscore a long sentence of rare words, though it hardly fits.
        rivals = [path.score for path in self._ended.values() if path.fit >= least_fit]
        least = max(rivals, default=-math.inf) - END_MARGIN
        longer: dict[tuple[Words, bool], Hypothesis] = {}
        for at in _highest(np.where(fits >= least_fit, math.inf, hopes), MOST_TRIED):
            if hopes[at] < least and fits[at] < least_fit:
                break
            row, token = rows[at], int(tokens[at])
            path = self._after(paths[row], token, float(chances[row, token]), least_stops[row])
            if path and (path.score >= least or path.fit >= least_fit):
                _add(longer, (path.words, path.spelt), path)
                scores = heapq.nlargest(BEAMS, (each.score for each in longer.values()))
                last_in_beam = scores[-1] if len(scores) == BEAMS else -math.inf
                least = max(least, scores[0] - MARGIN, last_in_beam)
        fittest = heapq.nlargest(FITTEST, longer.values(), key=lambda path: path.fit)
        kept = [path for path in longer.values() if path.score >= least]
        return kept + [path for path in fittest if path.fit >= least_fit and path not in kept]

    def _after(self, path: Hypothesis, token: int, chance: float, least_stop: float) -> Hypothesis | None:
        """Return None if the token cannot follow."""
        piece, words = self._tokens.piece(token), path.words
        if not piece or (piece == MARK and (path.spelt or chance < least_stop)):
            return None
        if piece == MARK:
            chance *= STOP_WEIGHT
        elif path.spelt or piece.startswith(" "):
            words = (*words, piece.lstrip())
        else:
            words = (*words[:-1], words[-1] + piece)
        likelihood = self._expectation.of_beginning(words, spelt=piece == MARK)
        return Hypothesis(path.branch, token, words, piece == MARK, path.fit + chance, likelihood)


def _highest(values: Samples, count: int) -> list[int]:
    """Return the places of the highest values, in order. To sort them all would take longer than a step."""
    chosen = np.argpartition(-values, min(count, len(values)) - 1)[:count]
    return list(chosen[np.argsort(-values[chosen])])


def _said_once(words: Words) -> Words:
    """Whisper sometimes writes a sentence twice. "Twenty twenty" is too short to be such a one."""
    half = words[: len(words) // 2]
    return half if len(half) > 2 and words == half * 2 else words


def _add(paths: dict[Key, Hypothesis], key: Key, path: Hypothesis) -> None:
    """The same words may be written in several ways, such as with a capital. Their chances add up."""
    if other := paths.get(key):
        better = other if other.fit > path.fit else path
        path = replace(better, fit=float(np.logaddexp(path.fit, other.fit)))
    paths[key] = path
