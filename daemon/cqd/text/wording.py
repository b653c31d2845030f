"""One way to word a question."""

from dataclasses import dataclass

from cqd.grammar.words import Words, as_said


@dataclass(frozen=True)
class Wording:
    """The question proper may run from any of `starts` to any of `ends`; the rest is courtesy.

    Both go from the barest to the whole, since a courtesy may be meant after all: "spell please".
    A pronoun `refers` to the last answer, unless words were dropped that it may refer to instead.
    """

    words: Words
    starts: tuple[int, ...]
    ends: tuple[int, ...]
    refers: bool = True

    @property
    def bare(self) -> Words:
        """The words with as much courtesy taken off as leaves any."""
        return next(iter(self.forms()), ())

    def forms(self) -> list[Words]:
        """The words with their courtesies taken off one by one, the barest first."""
        return [self.words[start:end] for start in self.starts for end in self.ends if start < end]

    def texts(self) -> list[str]:
        return [as_said(words) for words in self.forms()]
