"""Finds the words of the language model: by their first letters, or by how they sound."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import groupby

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from cqd.hearing.engines.sphinx.language_model import LanguageModel

# Phones that are easily taken for each other.
_KINDS = (
    "IY IH EY EH AE Y", "AH ER AA AO AY AW", "OW UH UW OY", "P T K", "B D G", "S Z SH ZH CH JH",
    "F V TH DH HH", "M N NG", "L R W",
)  # fmt: skip
# A phone is two characters, for its kind and for itself. So "t" is one edit from "k", and two from "m".
PHONE = 2
_CODES = {
    phone: str(kind) + chr(ord("A") + 6 * kind + place)
    for kind, phones in enumerate(_KINDS)
    for place, phone in enumerate(phones.split())
}
# For a word that Whisper has made up. Longer spellings come first.
_SPELLINGS = {
    "tion": "SH AH N", "igh": "AY", "ch": "CH", "sh": "SH", "th": "TH", "ph": "F", "ng": "NG", "ck": "K",
    "qu": "K W", "ee": "IY", "ea": "IY", "oo": "UW", "ou": "AW", "ai": "EY", "ay": "EY", "oa": "OW",
    "er": "ER", "ce": "S EH", "ci": "S IH", "a": "AH", "e": "EH", "i": "IH", "o": "OW", "u": "UW", "y": "IY",
    "c": "K", "h": "HH", "j": "JH", "q": "K", "x": "K S",
    **{letter: letter.upper() for letter in "bdfgklmnprstvwz"},
}  # fmt: skip
_SPELLING = re.compile("|".join(_SPELLINGS))
# A word may be this share of its length away from what was heard, and this many edits.
_FURTHEST, _MOST_EDITS = 0.5, 7
# Of the words that are near enough, so many are kept. An edit weighs this much against their log probability.
MOST_ALIKE, _EDIT = 8, 2.0
MOST_COMPLETIONS = 5

# By a sound: words, each with its distance from that.
Alike = dict[str, list[tuple[str, int]]]


def _coded(phones: Iterable[str]) -> str:
    return "".join(_CODES[phone] for phone in phones)


class Lexicon:
    """`entries` are the lines of a PocketSphinx dictionary, in its order. Raises ValueError."""

    def __init__(self, entries: Iterable[str], language: LanguageModel) -> None:
        self._words: list[str] = []
        self._sounds: list[str] = []
        for word, *phones in map(str.split, entries):
            if not _CODES.keys() >= set(phones):
                raise ValueError("the dictionary is damaged")
            # "read(2)" is a further pronunciation.
            if "(" not in word:
                self._words.append(word)
                self._sounds.append(_coded(phones))
        self._by_length = np.argsort(list(map(len, self._sounds)), kind="stable")
        self._shortest_first = sorted(self._sounds, key=len)
        self._commonness = np.array([language.step(word, ()) for word in self._words], np.float32)

    def __contains__(self, word: str) -> bool:
        at = bisect_left(self._words, word)
        return self._words[at : at + 1] == [word]

    def completions(self, letters: str) -> list[str]:
        """Return the commonest words that begin with these letters."""
        start, end = bisect_left(self._words, letters), bisect_left(self._words, letters + "~")
        commonest = np.argsort(self._commonness[start:end])[-MOST_COMPLETIONS:] if end > start else ()
        return [self._words[start + at] for at in commonest]

    def sound_of(self, word: str) -> str:
        if word in self:
            return self._sounds[bisect_left(self._words, word)]
        letters = re.sub(r"(?<=[^e])e$", "", re.sub(r"([^aeiou])\1", r"\1", word))
        return _coded(phone for part in _SPELLING.findall(letters) for phone in _SPELLINGS[part].split())

    def like(self, sounds: Iterable[str]) -> Alike:
        """Return for each sound the likeliest words that are near it."""
        found = {}
        # Many at once are several times faster, and only words of much the same length can be near.
        for length, group in groupby(sorted(sounds, key=len), key=len):
            batch, most_edits = list(group), min(1 + _FURTHEST * length, _MOST_EDITS)
            start = bisect_left(self._shortest_first, length - most_edits, key=len)
            end = bisect_right(self._shortest_first, length + most_edits, key=len)
            words, choices = self._by_length[start:end], self._shortest_first[start:end]
            table = process.cdist(batch, choices, scorer=Levenshtein.distance, dtype=np.uint8)
            for sound, edits in zip(batch, table, strict=True):
                near = np.flatnonzero(edits <= most_edits)
                best = near[np.argsort(_EDIT * edits[near] - self._commonness[words[near]])[:MOST_ALIKE]]
                found[sound] = [(self._words[words[at]], int(edits[at])) for at in best]
        return found
