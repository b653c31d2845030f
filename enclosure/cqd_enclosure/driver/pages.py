"""Any text as pages that stand still on the mouth."""

import re
import unicodedata
from collections.abc import Iterator

from anyascii import anyascii

from cqd_enclosure.font import text_width
from cqd_enclosure.pictures import WIDTH

LONGEST_TEXT = 10_000  # characters: about half an hour of pages

# The board has no glyph for these, and a blank one for the dollar sign.
_STAND_INS = str.maketrans({"`": "'", "{": "(", "}": ")", "|": "/", "~": "-", "$": "USD"})
# Where a long word may break. A decimal point is no such place.
_MARK = re.compile(r"[-,/:_]|\.(?![0-9])")


def drawable(text: str) -> str:
    """The text on one line, in characters that the board can draw."""
    spaced = "".join(
        " " if character.isspace() or unicodedata.category(character) == "Cc" else character
        for character in text[:LONGEST_TEXT]
    )
    return " ".join(re.sub(r"[^ -z]", " ", anyascii(spaced).translate(_STAND_INS)).split())


def pages(text: str) -> list[str]:
    """At least one page, each at most 32 pixels wide. Words are split only if they must be."""
    result = [""]
    for word in drawable(text).split():
        joined = f"{result[-1]} {word}".lstrip()
        if text_width(joined) <= WIDTH:
            result[-1] = joined
        else:
            result.extend(_pieces(word))
    return [page for page in result if page] or [""]


def _pieces(word: str) -> Iterator[str]:
    """Split a word after punctuation if possible, or else so that no stub is left over."""
    start = 0
    while start < len(word):
        rest = word[start : start + 2 * WIDTH]
        end = max(n for n in range(1, WIDTH // 2 + 1) if text_width(rest[:n]) <= WIDTH)
        if end < len(rest):
            after_marks = [n for n in range(3, end + 1) if _MARK.match(rest, n - 1)]
            end = max(after_marks, default=min(end, max(3, (len(rest) + 1) // 2)))
        yield rest[:end]
        start += end
