"""Split text into the words, numerals and symbols that the readers walk over."""

import re
from collections.abc import Container, Iterator, Mapping
from fractions import Fraction
from typing import Generic, NamedTuple, TypeVar

from cqd.values.holiday_lists import Region

T = TypeVar("T")

_TOKEN = re.compile(
    r"""
      (?<![^\W\d])[ap]\.\ ?m\b\.? | (?<![^\W\d])[ap]\ m\b
    | (?:[0-9]{1,3}(?:,[0-9]{2}){0,5}(?:,[0-9]{3}){1,30}(?![0-9]) | [0-9]+ | (?<![\w.])(?=\.[0-9]))
      (?:\.[0-9]+)? (?:e[-+]?[0-9]+)?
    | [^\W\d_¼-¾⅐-⅞²³]+ (?:['\u2019][^\W\d_]+)*
    | \S
    """,
    re.VERBOSE | re.IGNORECASE,
)
# A hyphen that only joins words, as in "twenty-one" or "6-mile", is no token.
_HYPHEN = re.compile(r"(?<=[^\W\d])(?<!\d[eE])-(?=\w)|(?<=\d)-(?=[^\W\d])|(?<=[a-z]ty) - (?=[a-z])")
_SPELLINGS = {
    "a.m.": "am", "a.m": "am", "a. m.": "am", "a. m": "am", "p.m.": "pm", "p.m": "pm",
    "p. m.": "pm", "p. m": "pm", "p m": "pm", "a m": "am", "\u2212": "-", "\u2013": "-",
    "\u2044": "/", "º": "°", "\u03bc": "µ",
}  # fmt: skip


class Number(NamedTuple):
    """A number that was read, and the index of the token after it."""

    end: int
    value: Fraction
    ordinal: bool = False


class Tokens:
    """A text's tokens. `tokens[i]` is in lower case with no apostrophes, and "" out of range.

    `country` is the speaker's, as a two-letter code: it settles what "3/4" or "a pint" means.
    Holidays are those of `region`, or with none of the country. With `operators` off, no number
    takes in a sign or a "/".
    """

    def __init__(
        self, text: str, country: str = "US", region: Region | None = None, operators: bool = True
    ) -> None:
        self.operators = operators
        self.text = text
        self.country = country
        self.region = region
        plain = _HYPHEN.sub(lambda found: " " * len(found[0]), text) if "-" in text else text
        self.spans = [found.span() for found in _TOKEN.finditer(plain)]
        self.words = [_plain(text[start:end]) for start, end in self.spans]
        self._words = dict(enumerate(self.words))
        self.numbers: dict[tuple[int, bool], Number | None] = {}  # read_number's memory

    def __len__(self) -> int:
        return len(self.words)

    def __getitem__(self, index: int) -> str:
        return self._words.get(index, "")

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def written(self, index: int) -> str:
        """Return a token as it stands in the text."""
        return self.text[slice(*self.spans[index])] if index in self._words else ""

    def span(self, first: int, end: int) -> tuple[int, int]:
        """Return the character offsets of the tokens from `first` up to `end`."""
        return self.spans[first][0], self.spans[end - 1][1]

    def joined(self, index: int) -> bool:
        """Tell whether this token touches the one before it."""
        return 0 < index < len(self.spans) and self.spans[index - 1][1] == self.spans[index][0]

    def skip(self, index: int, *choices: Container[str]) -> int:
        """Step over one optional token for each of the choices, in order."""
        for words in choices:
            if self[index] in words:
                index += 1
        return index


def _plain(token: str) -> str:
    word = token.lower()
    if len(word) > 1 and not word.isalnum():
        word = word.replace("'", "").replace("\u2019", "")
    return _SPELLINGS.get(word, word)


class Phrase(NamedTuple, Generic[T]):
    """A phrase's meaning, and the index of the token after it."""

    end: int
    meaning: T


class Phrases(Generic[T]):
    """Phrases with meanings. A key may hold several phrases, separated by `|`."""

    def __init__(self, meanings: Mapping[str, T]) -> None:
        self._by_first: dict[str, list[tuple[list[str], T]]] = {}
        for phrases, meaning in meanings.items():
            for phrase in phrases.split("|"):
                words = phrase.split()
                self._by_first.setdefault(words[0], []).append((words, meaning))
        for entries in self._by_first.values():
            entries.sort(key=lambda entry: -len(entry[0]))
        self.first_words = frozenset(self._by_first)

    def read(self, tokens: Tokens, index: int) -> Phrase[T] | None:
        """Return the longest phrase that starts at this token."""
        return self.read_words(tokens.words, index) if tokens[index] in self._by_first else None

    def read_words(self, said: list[str], index: int) -> Phrase[T] | None:
        """Do the same at a position in a list of words."""
        for words, meaning in self._by_first.get(said[index], ()):
            if said[index : index + len(words)] == words:
                return Phrase(index + len(words), meaning)
        return None
