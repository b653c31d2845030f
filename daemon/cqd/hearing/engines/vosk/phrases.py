"""The phrase list that primes Vosk."""

import math
from collections.abc import Callable, Iterable
from itertools import cycle

from cqd.hearing.priming import WAKE_WORD, Expected, Words, is_slot
from cqd.hearing.text import UNKNOWN

# How often one sentence is listed at most: without slots, and with.
MOST_REPEATS, MOST_FILLINGS = 5, 100
UNKNOWN_SHARE = 0.05


def phrase_list(expected: Expected, background: Iterable[str], knows: Callable[[str], bool]) -> list[str]:
    """Return the phrases that Vosk counts word pairs in. A phrase is repeated to give it weight."""
    known = {word for word in expected.vocabulary() | set(WAKE_WORD) if knows(word)}

    def phrase(words: Iterable[str]) -> str:
        # Vosk would drop a missing word, and so learn a pair that nobody says.
        kept: list[str] = []
        for word in words:
            if word in known:
                kept.append(word)
            elif kept[-1:] != [UNKNOWN]:  # One stands for a whole run of missing words.
                kept.append(UNKNOWN)
        return " ".join(kept)

    sayable = {
        slot: [name for name in names if known.issuperset(name)] for slot, names in expected.names.items()
    }
    # Each slot takes its names in turn. One with none, such as the open slot, takes the unknown word.
    turns = {slot: cycle(names) for slot, names in sayable.items() if names}
    phrases = []
    for words, weight in expected.sentences.items():
        for _ in range(_repeats(words, weight)):
            filled: list[str] = []
            for word in words:
                filled += next(turns[word]) if word in turns else [word]
            phrases.append(phrase(filled))
    phrases += [f"{phrase(WAKE_WORD)} {sentence}" for sentence in phrases[::10]]
    phrases += [UNKNOWN] * math.ceil(UNKNOWN_SHARE * len(phrases) + 1)
    phrases += [" ".join(name) for names in sayable.values() for name in names]
    return phrases + [word for word in background if word not in known and knows(word)]


def _repeats(words: Words, weight: float) -> int:
    most = MOST_FILLINGS if any(map(is_slot, words)) else MOST_REPEATS
    return min(max(1, math.ceil(weight - 0.01)), most)
