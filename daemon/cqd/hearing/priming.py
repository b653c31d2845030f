"""Turns the skills' hints into plain spoken words, for any engine that is primed."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import chain, islice

from anyascii import anyascii

from cqd.hearing.expectations import ANY_WORD
from cqd.values.spoken import spoken_form

# The search slows down and grows with its vocabulary. The rest is left to the second opinion.
MOST_SENTENCES = 60_000
MOST_NAMES = 12_000

Words = tuple[str, ...]

WAKE_WORD = ("hey", "mycroft")
OPEN_SLOT = f"{{{ANY_WORD}}}"

_WORD = re.compile(r"[^\W\d_]+(?:'[a-z]+)*")
_LATIN = re.compile("[\u00c0-\u036f\u1e00-\u1eff\u2019]")


def spoken_words(text: str) -> Words:
    """Return lower-case words with no accents, and numbers spelt out."""
    if any(map(str.isdigit, text)):
        text = spoken_form(text)
    text = _LATIN.sub(lambda letter: anyascii(letter[0]), text).lower()
    return tuple(word for word in _WORD.findall(text) if len(word) <= 40)


def is_slot(word: str) -> bool:
    return word.startswith("{")


def _words_and_slots(text: str) -> Words:
    parts = re.split(r"(\{[^{}]+\})", text)
    return tuple(word for i, part in enumerate(parts) for word in ((part,) if i % 2 else spoken_words(part)))


def _fair_limit(lengths: list[int], total: int) -> int:
    """Return how many to take of each list, so that a huge one does not crowd out the others."""
    for taken, length in enumerate(sorted(lengths)):
        if length > (limit := total // (len(lengths) - taken)):
            return limit
        total -= length
    return max(lengths, default=0)


@dataclass(frozen=True)
class Expected:
    """Distinct sentences with their weights, and the distinct names for each `{slot}` in them."""

    sentences: dict[Words, float]
    names: dict[str, list[Words]]

    @classmethod
    def of(cls, sentences: Iterable[tuple[str, float]], names: Mapping[str, Iterable[str]]) -> "Expected":
        """Take the sentences and names as `Hints` gives them."""
        weights: dict[Words, float] = defaultdict(float)
        for text, weight in islice(sentences, MOST_SENTENCES):
            if weight > 0 and (words := _words_and_slots(text)):
                # One string for each word, however often it is used.
                weights[tuple(map(sys.intern, words))] += weight
        lists = {kind: list(each) for kind, each in names.items()}
        limit = _fair_limit(list(map(len, lists.values())), MOST_NAMES)
        spoken = {
            f"{{{kind}}}": dict.fromkeys(spoken_words(re.sub("^[Tt]he ", "", name)) for name in each[:limit])
            for kind, each in lists.items()
        }
        return cls(
            dict(weights), {slot: list(filter(None, each)) for slot, each in spoken.items() if any(each)}
        )

    def vocabulary(self) -> set[str]:
        phrases = chain(self.sentences, *self.names.values())
        return {word for words in phrases for word in words if not is_slot(word)}
