"""The Common Query framework, as a skill sees it."""

from abc import ABC, abstractmethod
from enum import IntEnum
from typing import Any

from cqd.skill.base import Skill


class CQSMatchLevel(IntEnum):
    """How sure a skill is. A better level always wins."""

    EXACT = 1
    CATEGORY = 2
    GENERAL = 3


class CQSVisualMatchLevel(IntEnum):
    """The same levels, for an answer that shows something: it wins a tie when there is a display."""

    EXACT = 1
    CATEGORY = 2
    GENERAL = 3


class CommonQuerySkill(Skill, ABC):
    """A skill that bids for questions."""

    @abstractmethod
    def CQS_match_query_phrase(self, phrase: str, /) -> tuple[Any, ...] | None:
        """Return None, or (the words matched, level, answer) with an optional item for CQS_action."""

    def CQS_action(self, phrase: str, data: Any, /) -> None:
        """Called once, on the winner only, as its answer starts to be spoken."""
