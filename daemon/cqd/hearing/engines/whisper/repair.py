"""Proposes what an open recogniser may have misheard, from what the skills expect to be asked.

The transcript is turned back into sounds, and those are cut into words afresh by the language model.
So a repair may move the gaps between words: "tomorrow state" becomes "tomorrow's date".
"""

import heapq
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate

from rapidfuzz.distance import Levenshtein

from cqd.hearing.engines.sphinx.build import JOINER
from cqd.hearing.engines.sphinx.ngrams import END, START
from cqd.hearing.engines.whisper.expectation import Expectation
from cqd.hearing.engines.whisper.lexicon import PHONE, Alike
from cqd.hearing.priming import Words, spoken_words

# The log probability below which a word may have been misheard.
SURPRISING = -6.0
# A word in doubt is looked for in any stretch of this many phones. Longer ones must be whole heard words.
LONGEST_STRETCH, MOST_WORDS = 7, 4
# What an edit of the sound costs, beside the language model's log probabilities.
EDIT = 2.0
# How many beginnings of a sentence are followed from any one place in the sound.
BEAM = 8
# So many transcripts are repaired, and so many repairs are kept.
MOST_REPAIRED, MOST_REPAIRS = 2, 8

# From a place in the sound: each word that may start there, where it ends, and its edits.
Choices = dict[int, list[tuple[str, int, int]]]


class Repairs:
    """`names` are as the skills write them, and show which words take a capital."""

    def __init__(self, expectation: Expectation, names: Iterable[str]) -> None:
        self._expectation = expectation
        self._language, self._lexicon = expectation.language, expectation.lexicon
        bare = (re.sub("^[Tt]he ", "", name) for name in names)
        self._capitalised = {JOINER.join(spoken_words(name)) for name in bare if name[:1].isupper()}

    def of(self, heard: Sequence[Words]) -> list[Words]:
        """Return the most promising sentences that are not among those `heard`, which come fittest first.

        Only the fittest are repaired: they have most of the sound in them, however little sense they make.
        """

        def promise(repair: Words) -> float:
            unlike = min(Levenshtein.distance(self._sound(repair), sound) for sound in sounds)
            return self._expectation.of_sentence(repair) - EDIT * unlike

        sounds = list(map(self._sound, heard))
        # The transcripts have most of their sounds in common, and each is looked up once.
        alike: Alike = {}
        repairs = dict.fromkeys(
            each for words in heard[:MOST_REPAIRED] for each in self._by_sound(words, alike)
        )
        return heapq.nlargest(MOST_REPAIRS, (each for each in repairs if each not in heard), key=promise)

    def written(self, words: Words) -> Words:
        """Return the words with capitals on the names."""
        return tuple(
            part.capitalize() if word in self._capitalised else part
            for word in self._expectation.joined(words)
            for part in word.split(JOINER)
        )

    def _sound(self, words: Words) -> str:
        return "".join(map(self._lexicon.sound_of, words))

    def _by_sound(self, heard: Words, alike: Alike) -> list[Words]:
        """Return likely sentences that sound much like this one, the best first."""
        words = tuple(filter(self._lexicon.sound_of, self._expectation.joined(heard)))
        choices, step = self._choices(words, alike), self._language.step
        length = len(self._sound(words))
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
        return [tuple(JOINER.join(whole).split(JOINER)) for whole in best if whole]

    def _choices(self, words: Words, alike: Alike) -> Choices:
        sounds = list(map(self._lexicon.sound_of, words))
        sound, gaps = "".join(sounds), [0, *accumulate(map(len, sounds))]
        steps = self._language.steps(words)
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
        alike |= self._lexicon.like({sound[start:end] for start, end in stretches} - alike.keys())
        for start, end in sorted(stretches):
            choices[start] += [(word, end, edits) for word, edits in alike[sound[start:end]]]
        return choices
