"""Mending typos, towards the words that the grammars use."""

import importlib.util
import itertools
import mmap
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

from cqd.grammar.words import Word, Words

_MOST_WORDINGS = 4
_SHORTEST = 3
# From this length a word may have two slips.
_LONG = 8


class Vocabulary:
    """The words that a typo may have been meant for."""

    def __init__(self, words: Iterable[str]) -> None:
        self._words = frozenset(word for word in words if word.isalpha())
        self._sorted = sorted(self._words)
        self._meant = lru_cache(maxsize=1024)(self._find_meant)

    def mend(self, words: Words) -> list[Words]:
        """The likeliest ways to mend every typo; none if there is no typo."""
        choices = [self._choices(word) for word in words]
        ways = itertools.islice(itertools.product(*choices), _MOST_WORDINGS)
        mended = [tuple(itertools.chain.from_iterable(way)) for way in ways]
        return [each for each in mended if each != words]

    def _choices(self, word: Word) -> list[Words]:
        choices = []
        for first, *rest in map(str.split, self._meant(word.plain)):
            # The letters stay with the first word, for a slot that wants them as they came.
            more = (Word(plain, "", "", word.start, mended=True) for plain in rest)
            choices.append((word._replace(plain=first, mended=True), *more))
        return choices or [(word,)]

    def _find_meant(self, typed: str) -> list[str]:
        if typed in self._words or len(typed) < _SHORTEST or not typed.isalpha():
            return []
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        slips = 2 if len(typed) >= _LONG else 1
        hits = process.extract(typed, self._sorted, scorer=OSA.distance, score_cutoff=slips, limit=10)
        near = [word for word, distance, _ in hits if distance == hits[0][1]]
        swapped = [word for word in near if sorted(word) == sorted(typed)]
        halves = [(typed[:cut], typed[cut:]) for cut in range(2, len(typed) - 1)]
        joined = [" ".join(pair) for pair in halves if self._words.issuperset(pair)]
        if not (near or joined):
            return []
        if _is_english(typed):
            # A real word is what was meant, as "county" and "tide" are. Only "form" for "from" is not.
            return swapped
        return swapped or [*sorted(near, key=lambda word: (word[0] != typed[0], -len(word))), *joined]


def _is_english(word: str) -> bool:
    return _pronunciations().find(f"\n{word} ".encode()) >= 0


@cache
def _pronunciations() -> mmap.mmap:
    """PocketSphinx's dictionary, the one word list that every installation has. A word starts each line."""
    package = importlib.util.find_spec("pocketsphinx")
    assert package and package.origin
    with (Path(package.origin).parent / "model/en-us/cmudict-en-us.dict").open("rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
