"""Cut a sentence, or a grammar's string, into the words that are compared when matching."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

ARTICLES = frozenset({"a", "an", "the"})
PREPOSITIONS = frozenset({"in", "on", "at", "to", "into", "from", "for", "of", "until", "as", "with"})
PERSONS = frozenset({"he", "him", "she", "her"})
# Words that stand for what the last answer was about.
PRONOUNS = PERSONS | {"it", "that", "this", "they", "them", "there", "then", "that one", "that place"}

_LETTER = r"(?:[^\W\d_]|[\u0300-\u036f])"
_WORD = re.compile(
    rf"""
      (?:\d+|(?<![\w.])(?=\.\d)) (?:[.:]\d+|,\d{{2,3}}(?!\d))*   # 7, 0.5, .5, 3:15, 1,000
    | {_LETTER}+ (?:['’](?!s\b){_LETTER}+)*                      # a word, o'clock, don't
    | (?:(?<=\w)|^)['’]s\b                                       # the end of Eric's
    | (?<=[\d)])!                                                # a factorial
    | (?<!{_LETTER})[-–](?=\s*(?:[-\d(.$£€π√]|pi\b))             # a minus sign, and no hyphen
    | ^[-–!]$                                                    # either, as a grammar's whole string
    | [^\w\s.,;:?!¿¡'"`‘’“”„«»…—–_\-\x00-\x1f\u200b\ufeff]       # any other symbol
    """,
    re.VERBOSE,
)
_ENDINGS = {"n't": "not", "'re": "are", "'m": "am", "'ll": "will", "'ve": "have", "'d": "would"}
# What 's stands for after these words. After any other it makes a possessive.
_APOSTROPHE_S = {"let": "us"} | dict.fromkeys(
    ("what", "who", "where", "when", "why", "how", "it", "that", "there", "here", "he", "she"), "is"
)
_APOSTROPHE_S |= dict.fromkeys(("far", "old", "tall", "big", "high", "deep"), "is")  # "how far's Rome"
_SHORT_FORMS = {
    "can't": "can not", "cant": "can not", "cannot": "can not", "won't": "will not", "dont": "do not",
    "didnt": "did not", "doesnt": "does not", "isnt": "is not", "im": "i am", "ive": "i have",
    "whats": "what is", "whos": "who is", "wheres": "where is", "whens": "when is", "hows": "how is",
    "thats": "that is", "wats": "what is", "wat": "what", "wanna": "want to", "gonna": "going to",
    "gotta": "got to", "gimme": "give me", "lemme": "let me", "d'you": "do you", "dunno": "do not know",
    "todays": "today 's", "tomorrows": "tomorrow 's", "yesterdays": "yesterday 's",
    "ok": "okay", "pls": "please", "plz": "please",
}  # fmt: skip


class Word(NamedTuple):
    """`plain` has no case, accents or contraction. `said` is the word as it came, after `gap`.

    `start` is its offset in the question. A `mended` word had a typo, which `plain` is without.
    """

    plain: str
    said: str
    gap: str = " "
    start: int = 0
    mended: bool = False


Words = tuple[Word, ...]


def split(text: str) -> Words:
    """The words and symbols of a text. Punctuation is none, since a recogniser may write none."""
    words: list[Word] = []
    done = 0
    for found in _WORD.finditer(text):
        said = found[0]
        gap = text[done : found.start()] if words else " "
        first, *rest = _plain(said)
        if first == "'s" and words:
            first = _APOSTROPHE_S.get(words[-1].plain, first)
        words.append(Word(first, said, gap, found.start()))
        # The second half of "don't" has no letters of its own.
        words += [Word(plain, "", "", found.end()) for plain in rest]
        done = found.end()
    return tuple(words)


@lru_cache(maxsize=8192)
def plain_words(text: str) -> tuple[str, ...]:
    """For a grammar's strings, of which many are the same."""
    return tuple(word.plain for word in split(text))


def made_up(text: str) -> Words:
    """Words to add to a question, which stand nowhere in its text."""
    return tuple(word._replace(start=-1) for word in split(text))


def as_said(words: Sequence[Word]) -> str:
    """The words with their own case, accents, typos and punctuation."""
    return "".join(word.gap + word.said for word in words).removeprefix(words[0].gap) if words else ""


def as_plain(words: Sequence[Word]) -> str:
    return " ".join(word.plain for word in words)


@lru_cache(maxsize=4096)
def _plain(said: str) -> list[str]:
    word = said.lower().replace("’", "'")
    if said[0].isalpha() and not word.isascii():
        word = "".join(c for c in unicodedata.normalize("NFKD", word) if not unicodedata.combining(c))
    if word in _SHORT_FORMS:
        return _SHORT_FORMS[word].split()
    for ending, meaning in _ENDINGS.items():
        if word.endswith(ending):
            return [word.removesuffix(ending), meaning]
    return [word]
