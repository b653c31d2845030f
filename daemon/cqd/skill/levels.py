"""How sure a skill is of its answer."""

from enum import IntEnum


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
