"""Telling which answers the question log may not keep: a note's, and those that pass one on."""

from cqd.answering.commands import LOOKING_BACK
from cqd.answering.result import Result
from cqd.skill.host import BUILT_IN
from cqd.store.entry import PRIVATE_SKILLS
from cqd.store.masking import restates


class Secrecy:
    def __init__(self) -> None:
        # The last answer that a skill gave, if it was private.
        self._secret = ""

    def is_private(self, result: Result) -> bool:
        """Call it with every result, in order."""
        if not result.answer:
            return False
        if result.skill == BUILT_IN:
            return bool(self._secret) and result.intent in LOOKING_BACK
        private = result.skill in PRIVATE_SKILLS or restates(self._secret, result.question, result.answer)
        self._secret = result.answer if private else ""
        return private
