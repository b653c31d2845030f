"""A word's letters, as they are read out."""

import re

LONG_WORD = 25
_NAMES = {"'": "apostrophe", "’": "apostrophe", "-": "hyphen", ".": "dot"}


def is_number(word: str) -> bool:
    """Whether this is written as 40, 1,000 or 12th are."""
    return bool(re.fullmatch(r"[\d,]+(st|nd|rd|th)?", word))


def can_spell(word: str) -> bool:
    return 0 < len(word) <= 60 and all(sign.isalpha() or sign == " " or sign in _NAMES for sign in word)


def letters(word: str) -> str:
    # Hyphens keep a very long spelling within the length of an answer; the voice reads both alike.
    comma = ", " if len(word) < 35 else "-"
    return "; ".join(comma.join(_NAMES.get(sign, sign.upper()) for sign in part) for part in word.split())
