"""What hearing needs to know of the skills. `hints.py` supplies it."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Protocol

# The kind of a slot that takes any word of the language.
ANY_WORD = "*"


@dataclass(frozen=True)
class Sense:
    """`known` says, from 0 to 1, how much a text reads like a whole known question.

    Texts with equal `meaning` ask the same thing, and so do those that get the same `answer` from a skill.
    An `unfinished` one stops where the grammars go on. One that `has_slots` holds a name or a number,
    which could have been misheard. One that `acts` asks a skill to do something with those.
    """

    known: float
    meaning: Hashable
    unfinished: bool = False
    acts: bool = False
    has_slots: bool = False
    answer: str = ""


class Hints(Protocol):
    """What the skills expect to be asked. Called from the listener's threads."""

    def key(self) -> str:
        """Return a text that changes whenever the sentences or names do."""

    def complete(self) -> bool:
        """Say whether every skill has had its say. Nothing that is made from less is cached."""

    def sentences(self) -> Iterable[tuple[str, float]]:
        """Return likely questions, each with its weight. `{kind}` stands for any name of that kind."""

    def names(self) -> Mapping[str, Iterable[str]]:
        """Return the names and phrases that questions may hold, by kind, the best known first."""

    def words(self) -> Iterable[str]:
        """Return the words that are likeliest where any word fits, such as a dictionary's."""

    def sense(self, text: str) -> Sense:
        """Say what the grammars, the skills and the parser make of a transcript."""
