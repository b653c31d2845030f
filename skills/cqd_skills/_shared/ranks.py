"""A superlative, such as the "second longest river"."""

from dataclasses import dataclass
from fractions import Fraction

from cqd.values.words import say_ordinal

WORLD = "the world"
_NAMES_OF_THE_WORLD = ("world", "whole world", "entire world", "earth", "planet earth", "planet", "globe")
# The largest country by population is the most populous one.
_ORDER_BY = {
    ("largest", "population"): "most populous",
    ("smallest", "population"): "least populous",
    ("largest", "mass"): "heaviest",
    ("smallest", "mass"): "lightest",
}


@dataclass(frozen=True)
class Rank:
    """`place` counts from 1."""

    place: int
    adjective: str
    kind: str

    @classmethod
    def of(cls, ordinal: Fraction | None, order: str, kind: str, by: str) -> "Rank":
        return cls(1 if ordinal is None else int(ordinal), _ORDER_BY.get((order, by), order), kind)

    @property
    def words(self) -> str:
        return self.adjective if self.place == 1 else f"{say_ordinal(self.place)} {self.adjective}"


def is_world(name: str) -> bool:
    return name.removeprefix("the ").removeprefix("our ") in _NAMES_OF_THE_WORLD
