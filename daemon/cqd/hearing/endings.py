"""Tells a whole question from the start of one, by how the grammars' sentences go on."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterable

from cqd.hearing.priming import spoken_words
from cqd.parser import UNKNOWN, Example, Reading
from cqd.parser.reading import leaves

# Two words that follow each other this often, and never close a sentence, ask for more.
_OFTEN = 5


class Endings:
    def __init__(self, examples: Iterable[Example]) -> None:
        inner: Counter[tuple[str, str]] = Counter()
        closing = set()
        slots: dict[str, set[frozenset[str]]] = defaultdict(set)
        for example in examples:
            pairs = _pairs(example.text)
            inner.update(pairs[:-1])
            closing.update(pairs[-1:])
            if example.intent != UNKNOWN:
                slots[example.intent].add(frozenset(span.label for span in leaves(example.entities)))
        self._open = {pair for pair, count in inner.items() if count >= _OFTEN} - closing
        self._slots = dict(slots)

    def unfinished(self, reading: Reading) -> bool:
        """True of "how many meters" by its last words, and of "what is the capital" by its empty slot."""
        filled = {entity.label for entity in leaves(reading.entities)}
        ways = self._slots.get(reading.intent)
        lacks_slot = ways is not None and not any(way <= filled for way in ways)
        return lacks_slot or not self._open.isdisjoint(_pairs(reading.text)[-1:])


def _pairs(text: str) -> list[tuple[str, str]]:
    return list(itertools.pairwise(("", *spoken_words(text))))
