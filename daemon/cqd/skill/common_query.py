"""The Common Query framework, as a skill sees it."""

from abc import ABC, abstractmethod
from typing import Any

from cqd.skill.base import Skill


class CommonQuerySkill(Skill, ABC):
    """A skill that bids for questions."""

    @abstractmethod
    def CQS_match_query_phrase(self, phrase: str, /) -> tuple[Any, ...] | None:
        """Return None, or (the words matched, level, answer) with an optional item for CQS_action."""

    def CQS_action(self, phrase: str, data: Any, /) -> None:
        """Called once, on the winner only, as its answer starts to be spoken."""
