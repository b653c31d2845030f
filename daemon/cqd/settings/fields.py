"""Declaring a setting together with the values that it allows."""

from collections.abc import Callable
from dataclasses import field
from typing import Any, TypeVar

T = TypeVar("T")


def checked(default: T, check: Callable[[Any], Any]) -> T:
    """A field whose `check` returns the value to keep, or raises ValueError saying what is allowed."""
    return field(default=default, metadata={"check": check})


def between(low: float, high: float) -> Callable[[float], float]:
    def check(value: float) -> float:
        if not low <= value <= high:
            raise ValueError(f"a number from {low:g} to {high:g}")
        return value

    return check
