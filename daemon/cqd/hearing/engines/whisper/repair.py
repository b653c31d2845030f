"""Proposes what an open recogniser may have misheard, from what the skills expect to be asked."""

import heapq
import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import chain, product
from pathlib import Path

from rapidfuzz import fuzz, process

from cqd.hearing.engines.sphinx.build import DICTIONARY, JOINER, LONGEST_NAME
from cqd.hearing.engines.sphinx.language_model import LanguageModel
from cqd.hearing.priming import Words, spoken_words
from cqd.values.sound import sound_key

# The log probability below which a word may have been misheard.
SURPRISING = -6.0
LONGEST_SPAN = 3
# Any word is tried where it sounds this alike. The commonest are slurred, so they need less.
LEAST_LIKENESS, LEAST_FOR_COMMON, COMMON_WORDS = 68, 45, 400
MOST_ALIKE = 12

_spoken = lru_cache(1024)(spoken_words)
_key = lru_cache(1024)(sound_key)


def sound_of(sentence: Iterable[str]) -> str:
    return "".join(_key(part) for word in sentence for part in _spoken(word))


class Repairs:
    """Works on sentences as tuples of written words. `folder` holds PocketSphinx's primed files."""

    def __init__(self, folder: Path, language: LanguageModel, names: Iterable[str]) -> None:
        self._steps = language.steps
        with (folder / DICTIONARY).open(encoding="utf-8") as file:
            self._words = [word for line in file if "(" not in (word := line.partition(" ")[0])]
        self._known = set(self._words)
        self._name_starts = {word.partition(JOINER)[0] for word in self._words if JOINER in word}
        self._sounds = [sound_key(word.replace(JOINER, " ")) for word in self._words]
        self._common = heapq.nlargest(COMMON_WORDS, self._words, key=lambda word: language.step(word, ()))
        self._common_sounds = list(map(sound_key, self._common))
        bare = (re.sub("^[Tt]he ", "", name) for name in names)
        self._capitalised = {JOINER.join(spoken_words(name)) for name in bare if name[:1].isupper()}
        self._like = lru_cache(256)(self._find_like)

    def likelihood(self, sentence: Sequence[str]) -> float:
        """Return the natural logarithm of the sentence's probability."""
        words = tuple(chain(*map(_spoken, sentence)))
        return max(sum(self._steps(form)) for form in {words, self._joined(words)})

    def knows(self, sentence: Sequence[str]) -> bool:
        return self._known.issuperset(self._joined(tuple(chain(*map(_spoken, sentence)))))

    def written(self, words: Words) -> Words:
        """Return spoken words with capitals on the names."""
        return tuple(
            part.capitalize() if word in self._capitalised else part
            for word in self._joined(words)
            for part in word.split(JOINER)
        )

    def by_sound(self, sentence: Words) -> Iterator[Words]:
        """Yield the sentence with each surprising stretch left out, or replaced by a word like it."""
        words = tuple(JOINER.join(_spoken(word)) for word in sentence)
        steps = self._steps(words)
        for start in range(len(words)):
            for end in range(start + 1, min(start + LONGEST_SPAN, len(words)) + 1):
                # A wrong word may be likely enough, and make the next one a surprise.
                if min(steps[start : max(end, start + 2)]) > SURPRISING:
                    continue
                if end == start + 1 and len(words[start]) <= 3:
                    yield sentence[:start] + sentence[end:]
                for like in self._like(" ".join(words[start:end]).replace(JOINER, " ")):
                    yield sentence[:start] + like + sentence[end:]

    def _find_like(self, text: str) -> list[Words]:
        key, letters = sound_key(text), text.replace(" ", "")
        found = []
        for words, sounds, least in (
            (self._words, self._sounds, LEAST_LIKENESS),
            (self._common, self._common_sounds, LEAST_FOR_COMMON),
        ):
            near = process.extract(key, sounds, scorer=fuzz.ratio, score_cutoff=least, limit=60)
            # The key of a sound leaves out which vowel it was, so the spelling has a say too.
            scored = [(2 * score + fuzz.ratio(letters, words[i]), words[i]) for _, score, i in near]
            found += [word for _, word in heapq.nlargest(MOST_ALIKE, scored)]
        return [self.written(tuple(word.split(JOINER))) for word in dict.fromkeys(found)]

    def _joined(self, words: Words) -> Words:
        """Join the words of each name, as the language model has them."""
        joined, start = [], 0
        while start < len(words):
            longest = LONGEST_NAME if words[start] in self._name_starts else 1
            ends = range(min(len(words), start + longest), start + 1, -1)
            end = next((end for end in ends if JOINER.join(words[start:end]) in self._known), start + 1)
            joined.append(JOINER.join(words[start:end]))
            start = end
        return tuple(joined)


def splices(one: Words, other: Words) -> Iterator[Words]:
    """Yield `one` with each of its differences from `other` taken over: whole, or its start or its end."""
    matcher = SequenceMatcher(None, [word.lower() for word in one], [word.lower() for word in other])
    for change, start, end, other_start, other_end in matcher.get_opcodes():
        if change == "equal":
            continue
        for cut, other_cut in product(range(start, end + 1), range(other_start, other_end + 1)):
            if abs((cut - start) - (other_cut - other_start)) < LONGEST_SPAN:
                yield one[:start] + other[other_start:other_cut] + one[cut:]
            if abs((end - cut) - (other_end - other_cut)) < LONGEST_SPAN:
                yield one[:cut] + other[other_cut:other_end] + one[end:]
