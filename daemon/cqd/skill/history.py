"""The last action that changed something, which "undo that" or a correction takes back."""

from collections.abc import Callable
from dataclasses import dataclass

from cqd.skill.answer import Meaning
from cqd.skill.changes import Effects


@dataclass(frozen=True)
class Deed:
    """`meanings` are those of its request and its last reply. `undone` is said when it is undone.

    `undo_later` has its skill undo it in silence, for a correction that another skill has taken.
    """

    skill: str
    meanings: tuple[Meaning, ...]
    effects: Effects
    undone: str
    undo_later: Callable[[], None]


@dataclass
class History:
    """All skills share one. After a request that found no answer, "no, ..." is not about the `last` deed."""

    last: Deed | None = None
    correctable: bool = False
    # Whether `last` was the work of the very last request.
    just_done: bool = False

    def record(self, deed: Deed | None) -> None:
        self.last, self.correctable = deed, True

    def corrected_by(self, meaning: Meaning) -> Deed | None:
        if self.last and self.correctable and meaning.corrects and meaning.follows in self.last.meanings:
            return self.last
        return None
