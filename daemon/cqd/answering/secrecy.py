"""Telling which answers the question log may not keep: a note's, and those that pass one on."""

from collections.abc import Callable

from cqd.answering.result import BUILT_IN, Result
from cqd.store import PRIVATE_SKILLS
from cqd.store.masking import restates


class Secrecy:
    """`looks_back` tells whether a question is a command such as "repeat that"."""

    def __init__(self, looks_back: Callable[[str], bool]) -> None:
        self._looks_back = looks_back
        # The last answer that a skill gave, if it was private.
        self._secret = ""

    def is_private(self, result: Result) -> bool:
        """Call it with every result, in order."""
        if not result.answer:
            return False
        if result.skill == BUILT_IN:
            return bool(self._secret) and self._looks_back(result.question)
        private = result.skill in PRIVATE_SKILLS or restates(self._secret, result.question, result.answer)
        self._secret = result.answer if private else ""
        return private
