"""Proposes what an open recogniser may have misheard, from what the skills expect to be asked.

The transcript is turned back into sounds, and those are cut into words afresh by the language model.
So a repair may move the gaps between words: "tomorrow state" becomes "tomorrow's date".
"""

import heapq
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate, chain
from pathlib import Path

from rapidfuzz.distance import Levenshtein

from cqd.hearing.engines.sphinx.build import DICTIONARY, JOINER, LONGEST_NAME
from cqd.hearing.engines.sphinx.language_model import LanguageModel
from cqd.hearing.engines.sphinx.ngrams import END, START
from cqd.hearing.engines.whisper.sounds import PHONE, Sounds
from cqd.hearing.priming import Words, spoken_words

# The log probability below which a word may have been misheard.
SURPRISING = -6.0
# A word in doubt is looked for in any stretch of this many phones. Longer ones must be whole heard words.
LONGEST_STRETCH, MOST_WORDS = 7, 4
# What an edit of the sound costs, beside the language model's log probabilities.
EDIT = 2.0
# How many beginnings of a sentence are followed from any one place in the sound.
BEAM = 8

# From a place in the sound: each word that may start there, where it ends, and its edits.
Choices = dict[int, list[tuple[str, int, int]]]


class Repairs:
    """Works on sentences as tuples of written words. `folder` holds PocketSphinx's primed files."""

    def __init__(self, folder: Path, language: LanguageModel, names: Iterable[str]) -> None:
        self.language = language
        self._sounds = Sounds(folder / DICTIONARY, language)
        self._name_starts = {word.partition(JOINER)[0] for word in self._sounds if JOINER in word}
        bare = (re.sub("^[Tt]he ", "", name) for name in names)
        self._capitalised = {JOINER.join(spoken_words(name)) for name in bare if name[:1].isupper()}

    def likelihood(self, sentence: Sequence[str]) -> float:
        """Return the natural logarithm of the sentence's probability."""
        words = _spoken(sentence)
        return max(sum(self.language.steps(form)) for form in {words, self._joined(words)})

    def edits(self, one: Sequence[str], other: Sequence[str]) -> int:
        """Return how unlike two sentences sound."""
        first, second = ("".join(map(self._sounds.of, _spoken(each))) for each in (one, other))
        return Levenshtein.distance(first, second)

    def written(self, words: Words) -> Words:
        """Return spoken words with capitals on the names."""
        return tuple(
            part.capitalize() if word in self._capitalised else part
            for word in self._joined(words)
            for part in word.split(JOINER)
        )

    def by_sound(self, sentence: Sequence[str]) -> list[Words]:
        """Return likely sentences that sound much like this one, the best first."""
        words = tuple(word for word in self._joined(_spoken(sentence)) if self._sounds.of(word))
        choices, step = self._choices(words), self.language.step
        length = sum(len(self._sounds.of(word)) for word in words)
        # By the place in the sound that they have reached: beginnings of sentences, with their scores.
        reached: dict[int, dict[Words, float]] = defaultdict(dict, {0: {(START,): 0.0}})
        for place in range(0, length, PHONE):
            begun = reached.pop(place, {})
            for so_far in heapq.nlargest(BEAM, begun, key=begun.__getitem__):
                for word, end, edits in choices[place]:
                    longer, score = (*so_far, word), begun[so_far] + step(word, so_far[:-3:-1]) - EDIT * edits
                    reached[end][longer] = max(score, reached[end].get(longer, score))
        scores = {whole[1:]: score + step(END, whole[:-3:-1]) for whole, score in reached[length].items()}
        best = heapq.nlargest(2 * BEAM, scores, key=scores.__getitem__)
        return [self.written(_spoken(whole)) for whole in best]

    def _choices(self, words: Words) -> Choices:
        sounds = list(map(self._sounds.of, words))
        sound, gaps = "".join(sounds), [0, *accumulate(map(len, sounds))]
        steps = self.language.steps(words)
        choices: Choices = defaultdict(list)
        stretches: set[tuple[int, int]] = set()
        cuts: set[int] = set()
        for at, word in enumerate(words):
            choices[gaps[at]].append((word, gaps[at + 1], 0))
            # A wrong word may be likely enough, and make the next one a surprise.
            if min(steps[at : at + 2]) < SURPRISING:
                cuts.update(range(gaps[at], gaps[at + 1] + 1, PHONE))
        for start in cuts:
            stretches.update((start, end) for end in cuts if 0 < end - start <= PHONE * LONGEST_STRETCH)
            stretches.update((start, end) for end in [gap for gap in gaps if gap > start][:MOST_WORDS])
        ordered = sorted(stretches, key=lambda stretch: stretch[1] - stretch[0])
        found = self._sounds.like([sound[start:end] for start, end in ordered])
        for (start, end), alike in zip(ordered, found, strict=True):
            choices[start] += [(word, end, edits) for word, edits in alike]
        return choices

    def _joined(self, words: Words) -> Words:
        """Join the words of each name, as the language model has them."""
        joined, start = [], 0
        while start < len(words):
            longest = LONGEST_NAME if words[start] in self._name_starts else 1
            ends = range(min(len(words), start + longest), start + 1, -1)
            end = next((end for end in ends if JOINER.join(words[start:end]) in self._sounds), start + 1)
            joined.append(JOINER.join(words[start:end]))
            start = end
        return tuple(joined)


def _spoken(sentence: Sequence[str]) -> Words:
    return tuple(chain(*map(spoken_words, sentence)))
