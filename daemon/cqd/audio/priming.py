"""Turns the skills' hints into plain spoken words, for either streaming engine."""

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import islice

from anyascii import anyascii

from cqd.audio.events import Hints
from cqd.values.spoken import spoken_form

# The search slows down and grows with its vocabulary. The rest is left to the second opinion.
MOST_SENTENCES = 40_000
MOST_NAMES = 12_000

Words = tuple[str, ...]

WAKE_WORD = ("hey", "mycroft")

_WORD = re.compile(r"[^\W\d_]+(?:'[a-z]+)*")
_LATIN = re.compile("[\u00c0-\u036f\u1e00-\u1eff\u2019]")


def spoken_words(text: str) -> Words:
    """Return lower-case words with no accents, and numbers spelt out."""
    if any(map(str.isdigit, text)):
        text = spoken_form(text)
    text = _LATIN.sub(lambda letter: anyascii(letter[0]), text).lower()
    return tuple(word for word in _WORD.findall(text) if len(word) <= 40)


def _both_ends(names: list[str], most: int) -> list[str]:
    """Thin a long list in the middle, so that one huge dictionary does not crowd out what follows it."""
    last = most // 4
    return names if len(names) <= most else names[: most - last] + names[-last:]


@dataclass(frozen=True)
class Expected:
    """Distinct sentences, with weights that average 1 over the hints given, and distinct names."""

    sentences: dict[Words, float]
    names: list[Words]

    @classmethod
    def from_hints(cls, hints: Hints) -> "Expected":
        weights: dict[Words, float] = defaultdict(float)
        count = 0
        for text, weight in islice(hints.sentences(), MOST_SENTENCES):
            if weight > 0 and (words := spoken_words(text)):
                weights[words] += weight
                count += 1
        scale = count / (sum(weights.values()) or 1)
        names = dict.fromkeys(map(spoken_words, _both_ends(list(hints.names()), MOST_NAMES)))
        return cls({words: weight * scale for words, weight in weights.items()}, list(filter(None, names)))

    def vocabulary(self) -> set[str]:
        return {word for words in (*self.sentences, *self.names) for word in words}
