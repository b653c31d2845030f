"""A trigram language model of the expected questions, over a background of everyday English.

The background is what lets other speech come out as other words, and not as a known question.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from cqd.audio.priming import Expected, Words

START, END = "<s>", "</s>"

# Shares of the single-word distribution.
SENTENCE_SHARE, NAME_SHARE, BACKGROUND_SHARE = 0.35, 0.25, 0.4
# However often a context was sampled, this much is left for words that never followed it.
LEAST_ESCAPE = 0.2
# How much of the background's word pairs is mixed in.
PAIR_SHARE = 0.6

Followers = dict[Words, dict[str, float]]


@dataclass(frozen=True)
class Background:
    """The probabilities of common words, and of the likely words after each of the commonest."""

    words: Mapping[str, float]
    pairs: Mapping[str, Mapping[str, float]]


class TrigramModel:
    """Witten-Bell interpolation, stored in the back-off form that an ARPA file has."""

    def __init__(self, expected: Expected, background: Background) -> None:
        counts = _count(expected)
        self._listed: Followers = {(): _unigrams(expected, counts, background)}
        self._backoff: dict[Words, float] = {}
        for word, followers in background.pairs.items():
            self._mix((word,), {after: PAIR_SHARE * p for after, p in followers.items()})
        for context in sorted(counts, key=len):
            seen = counts[context]
            total = sum(seen.values())
            kept = min(total / (total + len(seen)), 1 - LEAST_ESCAPE)
            self._mix(context, {word: kept * count / total for word, count in seen.items()})

    def probability(self, context: Words, word: str) -> float:
        listed = self._listed.get(context, {}).get(word)
        if listed is not None or not context:
            return listed or 0.0
        return self._backoff.get(context, 1.0) * self.probability(context[1:], word)

    def _mix(self, context: Words, shares: Mapping[str, float]) -> None:
        """Give `shares` to their words, and the rest to what followed `context` so far."""
        rest = 1 - sum(shares.values())
        self._listed[context] = {
            word: shares.get(word, 0) + rest * self.probability(context, word)
            for word in {**self._listed.get(context, {}), **shares}
        }
        self._backoff[context] = rest * self._backoff.get(context, 1.0)

    def arpa(self) -> Iterator[str]:
        """Yield the lines of the ARPA file."""
        orders = [[context for context in self._listed if len(context) == n] for n in range(3)]
        orders = [contexts for contexts in orders if contexts]
        yield "\\data\\\n"
        for n, contexts in enumerate(orders, 1):
            yield f"ngram {n}={sum(len(self._listed[context]) for context in contexts)}\n"
        for n, contexts in enumerate(orders, 1):
            yield f"\n\\{n}-grams:\n"
            for context in contexts:
                for word, probability in self._listed[context].items():
                    gram = (*context, word)
                    backoff = f" {math.log10(self._backoff.get(gram, 1)):.4f}" if n < len(orders) else ""
                    yield f"{math.log10(probability):.4f} {' '.join(gram)}{backoff}\n"
        yield "\n\\end\\\n"


def _count(expected: Expected) -> Followers:
    counts: Followers = defaultdict(lambda: defaultdict(float))

    def add(words: Words, weight: float) -> None:
        for i in range(1, len(words)):
            counts[words[i - 1 : i]][words[i]] += weight
            if i > 1:
                counts[words[i - 2 : i]][words[i]] += weight

    for words, weight in expected.sentences.items():
        add((START, *words, END), weight)
    for name in expected.names:
        add((*name, END), 0.5)
    return counts


def _unigrams(expected: Expected, counts: Followers, background: Background) -> dict[str, float]:
    # A word is likely in a new place if it was seen in many places, not if it was seen often.
    places: dict[str, float] = defaultdict(float)
    for words in expected.sentences:
        places.update(dict.fromkeys((*words, END), 0.0))
    for context, followers in counts.items():
        if len(context) == 1:
            for word in followers.keys() & places.keys():
                places[word] += 1
    names: dict[str, float] = defaultdict(float)
    for name in expected.names:
        for i, word in enumerate(name):
            names[word] += 0.1 if i else 1
    parts = [(SENTENCE_SHARE, places), (NAME_SHARE, names), (BACKGROUND_SHARE, background.words)]
    whole = sum(share for share, part in parts if part)
    unigrams: dict[str, float] = defaultdict(float, {START: 1e-30})
    for share, part in parts:
        total = sum(part.values())
        for word, count in part.items():
            unigrams[word] += share / whole * count / total
    return unigrams
