"""Cut text into the words that the models see."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

MAX_CHARACTERS = 50_000
MAX_TOKENS = 2_000
MAX_WORD = 40

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u200b\ufeff]")
_LETTER = r"(?:[^\W\d_]|[\u0300-\u036f])"
_TOKEN = re.compile(
    rf"""\d+(?:[.,:]\d+)*
    | (?<!\w)\.\d+
    | (?:what|who|where|when|how)(?=s\b)
    | (?<=\w)['\u2019](?:s|re|m|ll|ve|d)\b
    | {_LETTER}+(?:['\u2019]t\b)?
    | \S""",
    re.VERBOSE | re.IGNORECASE,
)
# Recognisers write none of these and typists write them at will, so they are not words.
_MARKS = frozenset(".,;:?!\"'`\u2018\u2019\u201c\u201d\u2026\u00bf\u00a1")
_TAKES_IS = frozenset({"what", "who", "where", "when", "how", "it", "that", "there", "he", "she"})
_CLITICS = {"'re": "are", "'m": "am", "'ll": "will", "'ve": "have", "'d": "would"}
_KIND_WORDS = {
    "<number>": "zero one two three four five six seven eight nine ten eleven twelve thirteen "
    "fourteen fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty "
    "seventy eighty ninety hundred thousand million billion trillion",
    "<ordinal>": "first third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth "
    "thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth "
    "thirtieth",
    "<month>": "january february march april june july august september october november "
    "december jan feb mar apr jun jul aug sep sept oct nov dec",
    "<day>": "monday tuesday wednesday thursday friday saturday sunday today tomorrow yesterday",
    "<period>": "second seconds minute minutes hour hours day days week weeks month months year years",
}
_KINDS = {word: kind for kind, words in _KIND_WORDS.items() for word in words.split()}


class Token(NamedTuple):
    """`word` has no case or accents; `mark` is the punctuation that follows it, if any."""

    word: str
    start: int
    end: int
    shape: str
    mark: str = ""


def format_text(text: str) -> str:
    """Cut the text and blank its control characters, leaving every offset as it was."""
    return _CONTROLS.sub(" ", text[:MAX_CHARACTERS]).rstrip()


def tokenize(text: str) -> list[Token]:
    """The text's words and symbols."""
    tokens: list[Token] = []
    for match in _TOKEN.finditer(text):
        raw = match[0]
        start, end = match.span()
        attached = bool(tokens) and tokens[-1].end == start
        if raw in _MARKS or (raw == "-" and attached and _joins_words(text, start)):
            if tokens and not tokens[-1].mark:
                tokens[-1] = tokens[-1]._replace(mark=raw)
            continue
        word, shape = _normalise(raw[:MAX_WORD])
        if attached and word in ("s", "'s") and tokens[-1].word in _TAKES_IS:
            word = "is"
        tokens.append(Token(word, start, end, shape))
    return tokens


def within(tokens: Sequence[Token], start: int, end: int) -> slice:
    """The tokens that overlap these offsets."""
    first = bisect_right(tokens, start, key=lambda token: token.end)
    return slice(first, bisect_left(tokens, end, key=lambda token: token.start))


def kind_of(word: str) -> str:
    """The closed class of a word, such as "<month>", or "" for most words."""
    return "<number>" if word[-1].isdigit() else _KINDS.get(word, "")


def _joins_words(text: str, hyphen: int) -> bool:
    return text[hyphen - 1].isalpha() and text[hyphen + 1 : hyphen + 2].isalpha()


@lru_cache(maxsize=4096)
def _normalise(raw: str) -> tuple[str, str]:
    word = raw.lower()
    if not raw.isascii():
        plain = unicodedata.normalize("NFKD", raw).casefold().replace("\u2019", "'")
        # A lone surrogate cannot be encoded for crfsuite, and a space would split a phrase.
        kept = (c for c in plain if unicodedata.category(c) not in ("Mn", "Cs", "Zs"))
        word = "".join(kept) or "\ufffd"
    if raw.islower() or not raw[0].isalpha():
        shape = "x"
    elif raw.isupper() and len(raw) > 1:
        shape = "XX"
    else:
        shape = "Xx"
    return _CLITICS.get(word, word), shape
