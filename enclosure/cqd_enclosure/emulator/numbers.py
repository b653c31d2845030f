"""The firmware's two ways of reading a number, neither of which can fail."""

import re

_LEADING = re.compile(r"[ \t\r\f\v]*([+-]?[0-9]{1,30})")


def leading_int(text: str) -> int:
    """The decimal number that the text starts with, or 0."""
    match = _LEADING.match(text)
    return int(match[1]) if match else 0


def unchecked_int(text: str, bits: int) -> int:
    """Every character taken for a digit, wrapping as an unsigned integer does."""
    value = 0
    for character in text:
        value = (value * 10 + ord(character) - ord("0")) % (1 << bits)
    return value
