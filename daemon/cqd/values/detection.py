"""Find values in a sentence."""

from datetime import datetime

from cqd.values.value import Value


def detect(text: str, now: datetime) -> list[Value]:
    """Return the values in a text, by position."""
    return []


def evaluate(type: str, text: str, now: datetime) -> Value | None:
    """Read a span that is expected to hold a value of this type."""
    return next((value for value in detect(text, now) if value.type == type), None)
