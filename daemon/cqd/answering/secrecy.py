"""Telling what the question log may not keep: a note, told or answered, and what passes one on."""

from collections.abc import Callable

from cqd.answering.commands import LOOKING_BACK
from cqd.answering.question import Question
from cqd.answering.result import Result
from cqd.skill.host import BUILT_IN
from cqd.store.entry import PRIVATE_SKILLS
from cqd.store.masking import restates

# Requests that hold a note's own words.
_CONFIDING = ("notes.remember", "notes.forget")


class Secrecy:
    def __init__(self) -> None:
        # The last answer that a skill gave, if it was private.
        self._secret = ""
        self._confiding = False

    def is_confided(self, result: Result, question: Callable[[], Question]) -> bool:
        """Whether the question is itself a secret. Call it with every result, in order."""
        if result.skill != BUILT_IN and result.answer is not None:
            self._confiding = result.intent in _CONFIDING
            return self._confiding
        if result.answer is not None:
            return False
        # Words that found no answer may be a note that was not saved, or a failed correction of one.
        after_one, self._confiding = self._confiding, question().fits_any(_CONFIDING)
        return after_one or self._confiding

    def is_private(self, result: Result) -> bool:
        """Call it with every result, in order."""
        if not result.answer:
            return False
        if result.skill == BUILT_IN:
            return bool(self._secret) and result.intent in LOOKING_BACK
        private = result.skill in PRIVATE_SKILLS or restates(self._secret, result.question, result.answer)
        self._secret = result.answer if private else ""
        return private
