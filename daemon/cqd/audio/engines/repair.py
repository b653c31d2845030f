"""Proposes what an open recogniser may have misheard, from what the skills expect to be asked."""

import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from pathlib import Path

import pocketsphinx
from rapidfuzz import fuzz, process

from cqd.audio.engines.sphinx_files import DICTIONARY, JOINER, LONGEST_NAME, MODEL
from cqd.audio.priming import Words, spoken_words
from cqd.values.sound import sound_key

# Natural logarithms: of a word that the language model lacks, and of one that is surprising.
UNLISTED, SURPRISING = -17.0, -6.0
LONGEST_SPAN = 3
LEAST_LIKENESS = 68
# What a replacement must gain in the language model, for each point of likeness that it lacks.
UNLIKE_COST = 0.3


class Repairs:
    """Works on sentences as lists of written words. `folder` holds PocketSphinx's primed files."""

    def __init__(self, folder: Path, names: Iterable[str]) -> None:
        self._scale = pocketsphinx.LogMath()
        self._model = pocketsphinx.NGramModel(pocketsphinx.Config(), self._scale, str(folder / MODEL))
        with (folder / DICTIONARY).open(encoding="utf-8") as file:
            self._words = [word for line in file if "(" not in (word := line.partition(" ")[0])]
        self._known = set(self._words)
        self._sounds = [sound_key(word.replace(JOINER, " ")) for word in self._words]
        bare = (re.sub("^[Tt]he ", "", name) for name in names)
        self._capitalised = {JOINER.join(spoken_words(name)) for name in bare if name[:1].isupper()}

    def likelihood(self, sentence: Sequence[str]) -> float:
        """Return the natural logarithm of the sentence's probability."""
        words = spoken_words(" ".join(sentence))
        return max(sum(self._steps(words)), sum(self._steps(self._joined(words))))

    def knows(self, sentence: Sequence[str]) -> bool:
        return self._known.issuperset(self._joined(spoken_words(" ".join(sentence))))

    def written(self, words: Words) -> list[str]:
        """Return spoken words with capitals on the names."""
        return [
            part.capitalize() if word in self._capitalised else part
            for word in self._joined(words)
            for part in word.split(JOINER)
        ]

    def by_sound(self, sentence: list[str], most: int) -> list[list[str]]:
        """Return the best sentences that replace a surprising stretch by a word that sounds like it."""
        words = tuple(JOINER.join(spoken_words(word)) for word in sentence)
        steps, before = self._steps(words), self.likelihood(sentence)
        found = []
        for start in range(len(words)):
            for end in range(start + 1, min(start + LONGEST_SPAN, len(words)) + 1):
                if min(steps[start:end]) > SURPRISING:
                    continue
                for word, likeness in self._like(" ".join(words[start:end]).replace(JOINER, " ")):
                    repaired = [*sentence[:start], *self.written(tuple(word.split(JOINER))), *sentence[end:]]
                    found.append(
                        (self.likelihood(repaired) - before - UNLIKE_COST * (100 - likeness), repaired)
                    )
        return [repaired for gain, repaired in sorted(found, reverse=True)[:most] if gain > -6]

    def _like(self, text: str) -> list[tuple[str, float]]:
        near = process.extract(
            sound_key(text), self._sounds, scorer=fuzz.ratio, score_cutoff=LEAST_LIKENESS, limit=60
        )
        # The key of a sound leaves out which vowel it was, so the spelling has a say too.
        letters = text.replace(" ", "")
        scored = [
            (self._words[i], (2 * score + fuzz.ratio(letters, self._words[i])) / 3) for _, score, i in near
        ]
        return sorted(
            (pair for pair in scored if pair[0] != text.replace(" ", JOINER)), key=lambda pair: -pair[1]
        )[:12]

    def _joined(self, words: Words) -> Words:
        """Join the words of each name, as the language model has them."""
        joined, start = [], 0
        while start < len(words):
            ends = range(min(len(words), start + LONGEST_NAME), start + 1, -1)
            end = next((end for end in ends if JOINER.join(words[start:end]) in self._known), start + 1)
            joined.append(JOINER.join(words[start:end]))
            start = end
        return tuple(joined)

    def _steps(self, words: Words) -> list[float]:
        """Return the log probability of each word, and of the end."""
        history, steps = ["<s>"], []
        for word in (*words, "</s>"):
            if word in self._known or word == "</s>":
                steps.append(max(self._scale.log_to_ln(self._model.prob([word, *history])), UNLISTED))
                history = [word, *history[:1]]
            else:
                steps.append(UNLISTED)
                history = []
        return steps


def splices(one: list[str], other: list[str]) -> Iterator[list[str]]:
    """Yield `one` with each of its differences from `other` taken over, one at a time."""
    matcher = SequenceMatcher(None, [word.lower() for word in one], [word.lower() for word in other])
    for change, start, end, other_start, other_end in matcher.get_opcodes():
        if change != "equal":
            yield [*one[:start], *other[other_start:other_end], *one[end:]]
