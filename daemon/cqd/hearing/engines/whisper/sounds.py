"""The words of the language model as strings of sounds, whose edit distance says how alike they are."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from cqd.hearing.engines.sphinx.build import JOINER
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


def _coded(phones: Iterable[str]) -> str:
    return "".join(_CODES[phone] for phone in phones)


class Sounds:
    """`dictionary` is a PocketSphinx dictionary. Raises OSError or ValueError."""

    def __init__(self, dictionary: Path, language: LanguageModel) -> None:
        self._sounds: dict[str, str] = {}
        with dictionary.open(encoding="utf-8") as file:
            for word, *phones in map(str.split, file):
                if not _CODES.keys() >= set(phones):
                    raise ValueError(f"{dictionary} is damaged")
                # "read(2)" is a further pronunciation.
                if "(" not in word:
                    self._sounds[word] = _coded(phones)
        self._words, self._codes = list(self._sounds), list(self._sounds.values())
        self._priors = np.array([language.step(word, ()) for word in self._words], np.float32)

    def __contains__(self, word: str) -> bool:
        return word in self._sounds

    def __iter__(self) -> Iterator[str]:
        return iter(self._words)

    def of(self, word: str) -> str:
        if word in self._sounds:
            return self._sounds[word]
        if JOINER in word:
            return "".join(map(self.of, word.split(JOINER)))
        letters = re.sub(r"(?<=[^e])e$", "", re.sub(r"([^aeiou])\1", r"\1", word))
        return _coded(phone for part in _SPELLING.findall(letters) for phone in _SPELLINGS[part].split())

    def like(self, sounds: Sequence[str]) -> Iterator[list[tuple[str, int]]]:
        """Yield for each sound the likeliest words that are near it, each with its distance."""
        # Many at once are several times faster, and sixteen rows take under 1 MB.
        for start in range(0, len(sounds), 16):
            batch = sounds[start : start + 16]
            table = process.cdist(batch, self._codes, scorer=Levenshtein.distance, dtype=np.uint8)
            for sound, edits in zip(batch, table, strict=True):
                near = np.flatnonzero(edits <= min(1 + _FURTHEST * len(sound), _MOST_EDITS))
                best = near[np.argsort(_EDIT * edits[near] - self._priors[near])[:MOST_ALIKE]]
                yield [(self._words[at], int(edits[at])) for at in best]
