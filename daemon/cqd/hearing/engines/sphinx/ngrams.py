"""A trigram language model of the expected questions, over a background of everyday English.

The background is what lets other speech come out as other words, and not as a known question.
A slot stands for all its names, so each name fits wherever any was sampled. The model is worked
out over tokens, where one token is a pool of all the names that fill the same slots. Only the
ARPA file spells the pools out, in those contexts where that is worth its size.
"""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from cqd.hearing.priming import OPEN_SLOT, Words, is_slot

START, END = "<s>", "</s>"

# Shares of the single-word distribution.
SENTENCE_SHARE, NAME_SHARE, OPEN_SHARE, BACKGROUND_SHARE = 0.25, 0.04, 0.2, 0.5
# However often a context was sampled, this much is left for words that never followed it.
LEAST_ESCAPE = 0.27
# How much of the background's word pairs is mixed in.
PAIR_SHARE = 0.7
# An open slot's share that goes to rare words. The rest is for the words that the model knows singly.
RARE_SHARE = 0.6
# What a pool must gain in a context, in nats for each sentence and each line of the file.
LEAST_GAIN = 3e-7

Shares = dict[str, float]


@dataclass(frozen=True)
class Background:
    """The probabilities of common words, and of the likely words after each of the commonest."""

    words: Mapping[str, float]
    pairs: Mapping[str, Mapping[str, float]]


class TrigramModel:
    """Witten-Bell interpolation, stored in the back-off form that an ARPA file has.

    `slots` gives each slot's words with their weights. `peers` are sets of words, such as the digits,
    that are equally likely wherever one of them is.
    """

    def __init__(
        self,
        sentences: Mapping[Words, float],
        slots: Mapping[str, Mapping[str, float]],
        background: Background,
        peers: tuple[Words, ...] = (),
    ) -> None:
        counts = _count(sentences)
        self._sentences = sum(sentences.values())
        single = {word for words in sentences for word in words if not is_slot(word)}
        single |= {START, END, *background.words, *itertools.chain(*peers)}
        self._peers = {word: dict.fromkeys(group, 1 / len(group)) for group in peers for word in group}
        self._pools: dict[str, Shares] = {}
        self._histories: dict[str, list[str]] = defaultdict(list)
        self._fillers = self._pool(slots, single)
        self._listed: dict[Words, Shares] = {(): self._unigrams(counts, single, background)}
        self._backoff: dict[Words, float] = {}
        for word, followers in background.pairs.items():
            self._mix((word,), {after: PAIR_SHARE * p for after, p in followers.items()})
        for slot, fillers in self._fillers.items():
            if slot != OPEN_SLOT and (seen := counts.get((slot,))):
                common = {
                    after: p / 2 for after, p in _normalised(seen).items() if p > 0.02 and after in single
                }
                for word in fillers.keys() & single:
                    self._mix((word,), common)
        for group in peers:
            together = sum((Counter(counts.get((word,), {})) for word in group), Counter[str]())
            for word in group if together else ():
                self._mix(
                    (word,),
                    self._spread(
                        {after: 0.8 * p for after, p in _normalised(together).items() if not is_slot(after)}
                    ),
                )
        for context in sorted(counts, key=len):
            seen = counts.pop(context)  # Its memory goes to what is learnt from it.
            if len(context) == 1 or not any(map(is_slot, context)):
                self._learn(context, seen)

    def probability(self, context: Words, token: str) -> float:
        listed = self._listed.get(context, {}).get(token)
        if listed is not None or not context:
            return listed or 0.0
        return self._backoff.get(context, 1.0) * self.probability(context[1:], token)

    def _pool(self, slots: Mapping[str, Mapping[str, float]], single: set[str]) -> dict[str, Shares]:
        """Pool the words that are known only from slots. Return each slot's tokens."""
        homes: dict[str, list[str]] = defaultdict(list)
        shares = {
            slot: _normalised(slots[slot])
            for slot in sorted(slots, key=lambda s: (s == OPEN_SLOT, -len(slots[s])))
        }
        for slot, words in shares.items():
            for word in words:
                homes[word].append(slot)
        fillers: dict[str, Shares] = {slot: defaultdict(float) for slot in shares}
        for word, own in homes.items():
            token = word if word in single else "".join(own)
            for slot in own:
                fillers[slot][token] += shares[slot][word] * (RARE_SHARE if slot == OPEN_SLOT else 1)
            if word not in single:
                self._pools.setdefault(token, {})[word] = shares[own[0]][word]
                self._histories[own[0]].append(word)
        self._pools = {token: _normalised(words) for token, words in self._pools.items()}
        return fillers

    def _spread(self, shares: Mapping[str, float]) -> Shares:
        """Hand each slot's share to its tokens, and each word's to its peers."""
        spread: Shares = defaultdict(float)
        for word, share in shares.items():
            tokens = self._fillers.get(word, {}) if is_slot(word) else self._peers.get(word, {word: 1})
            for token, part in tokens.items():
                spread[token] += share * part
        return spread

    def _unigrams(self, counts: Mapping[Words, Shares], single: set[str], background: Background) -> Shares:
        # A word is likely in a new place if it was seen in many places, not if it was seen often.
        places = dict.fromkeys(sorted(single - {START} - background.words.keys()), 0.5)
        for context, followers in counts.items():
            for word in followers if len(context) == 1 else ():
                if not is_slot(word):
                    places[word] = places.get(word, 0) + 1
        names = {
            slot: math.sqrt(len(self._histories[slot]) + 1) for slot in self._fillers if slot != OPEN_SLOT
        }
        parts = [(SENTENCE_SHARE, places), (NAME_SHARE, names), (OPEN_SHARE, {OPEN_SLOT: 1.0})]
        unigrams: Shares = defaultdict(float, {START: 1e-30})
        for share, part in [*parts, (BACKGROUND_SHARE, background.words)]:
            for token, p in self._spread(_normalised(part)).items():
                unigrams[token] += share * p
        return _normalised(unigrams)

    def _learn(self, context: Words, seen: Shares) -> None:
        total = sum(seen.values())
        kept = min(total / (total + len(seen) / 2), 1 - LEAST_ESCAPE)
        self._mix(context, self._spread({word: kept * count / total for word, count in seen.items()}))
        listed, lower = self._listed[context], context[1:]
        histories = len(self._histories[context[0]]) if is_slot(context[0]) else 1
        for token, p in list(listed.items()):
            lines = histories * len(self._pools.get(token, (token,)))
            gain = total / self._sentences * p * math.log(p / self.probability(lower, token) / (1 - kept))
            # The file's reader wants every trigram to end in a listed bigram.
            if (
                (lines > 1 and gain < LEAST_GAIN * lines)
                or not lines
                or token not in self._listed.get(lower, ())
            ):
                del listed[token]
        below = sum(self.probability(lower, token) for token in listed)
        self._backoff[context] = (1 - sum(listed.values())) / max(1 - below, 1e-9)

    def _mix(self, context: Words, shares: Mapping[str, float]) -> None:
        """Give `shares` to their tokens, and the rest to what followed `context` so far."""
        rest = 1 - sum(shares.values())
        self._listed[context] = {
            token: shares.get(token, 0) + rest * self.probability(context, token)
            for token in {**self._listed.get(context, {}), **shares}
        }
        self._backoff[context] = rest * self._backoff.get(context, 1.0)

    def arpa(self) -> Iterator[str]:
        """Yield the lines of the ARPA file."""
        orders = [[c for c in self._listed if len(c) == n and self._listed[c]] for n in range(3)]
        orders = [contexts for contexts in orders if contexts]
        slot_of = {word: (slot,) for slot, words in self._histories.items() for word in words}
        yield "\\data\\\n"
        for n, contexts in enumerate(orders, 1):
            sizes = (
                len(self._spellings(c)) * sum(len(self._pools.get(t, "1")) for t in self._listed[c])
                for c in contexts
            )
            yield f"ngram {n}={sum(sizes)}\n"
        for n, contexts in enumerate(orders, 1):
            yield f"\n\\{n}-grams:\n"
            for context in contexts:
                for spelt, (token, p) in itertools.product(
                    self._spellings(context), self._listed[context].items()
                ):
                    for word, part in self._pools.get(token, {token: 1}).items():
                        gram = (*spelt, word)
                        backoff = self._backoff.get(slot_of.get(word, gram) if n == 1 else gram, 1)
                        tail = f" {math.log10(backoff):.3f}" if n < len(orders) else ""
                        yield f"{math.log10(p * part):.3f} {' '.join(gram)}{tail}\n"
        yield "\n\\end\\\n"

    def _spellings(self, context: Words) -> list[Words]:
        return [(word,) for word in self._histories[context[0]]] if any(map(is_slot, context)) else [context]


def _normalised(weights: Mapping[str, float]) -> Shares:
    total = sum(weights.values())
    return {word: weight / total for word, weight in weights.items()}


def _count(sentences: Mapping[Words, float]) -> dict[Words, Shares]:
    counts: dict[Words, Shares] = defaultdict(lambda: defaultdict(float))
    for sentence, weight in sentences.items():
        words = (START, *sentence, END)
        for i in range(1, len(words)):
            counts[words[i - 1 : i]][words[i]] += weight
            if i > 1:
                counts[words[i - 2 : i]][words[i]] += weight
    return counts
