"""Keeping other people's text from steering the terminal."""

import re
from collections.abc import Iterable, Iterator

# Control characters but LF and tab, bidirectional overrides, and lone surrogates.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Return `text` with each unsafe character written as its escape."""
    return _UNSAFE.sub(lambda match: ascii(match.group())[1:-1], text)


def titled(title: str, rows: Iterable[str], width: int) -> Iterator[str]:
    """The rows indented by `width`, with the title in the margin of the first."""
    for row in rows:
        yield f"{title:{width}}{row}"
        title = ""


def counted(count: int, noun: str) -> str:
    """As "1 fault" or "2 faults"."""
    return f"1 {noun}" if count == 1 else f"{count} {noun}s"
