"""Checks a forced reading against an open one.

Vosk fits any sound to its phrase list, and is sure of the result: a name that is not listed comes
back as one that is, or is left out. So that reading counts only as far as an open one bears it out.
"""

from collections.abc import Sequence
from dataclasses import replace

from cqd.hearing.engines.base import Guess
from cqd.hearing.text import likeness

# The words in which two readings differ must sound this alike to be one sound, spelt in two ways.
SAME_SOUND = 0.8


def vouched_for(forced: str, second: Sequence[Guess]) -> list[Guess]:
    """Return the open guesses. Each that sounds like `forced` gives it half of its chance.

    The parser then prefers "two plus two" to "two plus to". Where it knows both, as with "sixty" and
    "sixteen", the open one comes first and neither is firm enough to act on.
    """
    guesses = []
    for guess in second:
        if _sound_the_same(guess.text, forced):
            half = replace(guess, confidence=guess.confidence / 2)
            guesses += [half, replace(half, text=forced)]
        else:
            guesses.append(guess)
    return guesses


def _sound_the_same(one: str, other: str) -> bool:
    """Compare only the words that differ, or a long sentence would hide a wrong name."""
    ours, theirs = one.split(), other.split()
    for end in (0, -1):
        while ours and theirs and ours[end] == theirs[end]:
            del ours[end], theirs[end]
    return bool(ours and theirs) and likeness(" ".join(ours), " ".join(theirs)) >= SAME_SOUND
