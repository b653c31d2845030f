"""Syllables and rhymes, by PocketSphinx's pronouncing dictionary. A line there is "flour F L AW ER".

It marks no stress, so where a rhyme starts is estimated: see `rhyming_part`.
"""

import re
from collections.abc import Iterator

from .files import lines_with, package_file

Phones = tuple[str, ...]

# The vowels that end most longer words unstressed: sofa, rabbit, water, happy, yellow.
_WEAK = ("AH", "IH", "ER", "IY", "OW")


def pronunciations(word: str) -> list[Phones]:
    """The ways to say a word, the usual one first. Later ones are listed as "flour(2)"."""
    return [phones for _, phones in _entries(rf"\n{re.escape(word.lower())}(?:\(\d\))? ")]


def syllables(phones: Phones) -> int:
    return len(_vowel_places(phones))


def rhyming_part(phones: Phones) -> Phones:
    """The sounds from the last vowel that is surely stressed: all of "happy" but its H."""
    places = _vowel_places(phones) or [0]
    strong = [place for place in places if phones[place] not in _WEAK]
    vowel, *rest = phones[strong[-1] if strong else places[0] :]
    # The dictionary wavers between dog and frog, and between rabbit and habit.
    if vowel == "AO" and rest[:1] == ["G"]:
        vowel = "AA"
    return (vowel, *("AH" if phone == "IH" else phone for phone in rest))


def is_stress_plain(phones: Phones) -> bool:
    """True of "month" and "orange", but not of "hello", whose vowels could both be weak."""
    return syllables(phones) == 1 or rhyming_part(phones)[0] not in _WEAK


def rhyming_words(phones: Phones) -> Iterator[tuple[str, Phones]]:
    """Every word that rhymes and does not sound just the same. Many are names."""
    part = rhyming_part(phones)
    ending = " ".join("[AI][AHO]" if phone in ("AA", "AH") else phone for phone in part)
    for word, other in _entries(rf" {ending}\n"):
        if word.isalpha() and other != phones and rhyming_part(other) == part:
            yield word, other


def do_rhyme(first: list[Phones], second: list[Phones]) -> bool | None:
    """None if it turns on stress or accent, as for "begin" and "win"."""
    if set(map(rhyming_part, first)) & set(map(rhyming_part, second)):
        return True
    return None if _endings(first) & _endings(second) else False


def _endings(ways: list[Phones]) -> set[Phones]:
    """From the last vowel on, as any accent might say it: many have one sound in "saw" and "door"."""
    endings = set()
    for phones in ways:
        vowel, *rest = phones[(_vowel_places(phones) or [0])[-1] :]
        consonants = [phone for phone in rest if phone != "R"]
        endings.add(("AA" if vowel == "AO" else vowel, *consonants))
        if syllables(phones) > 1 and vowel in ("IH", "ER"):
            endings.add(("AH", *consonants))
    return endings


def _vowel_places(phones: Phones) -> list[int]:
    return [place for place, phone in enumerate(phones) if phone[0] in "AEIOU"]


def _entries(pattern: str) -> Iterator[tuple[str, Phones]]:
    for line in lines_with(package_file("pocketsphinx", "model/en-us/cmudict-en-us.dict"), pattern):
        word, *phones = line.split()
        yield word, tuple(phones)
