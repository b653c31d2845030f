"""What a rule is, and how it looks at the text around its match."""

import re
from collections.abc import Callable

Found = re.Match[str]
Replacement = Callable[[Found], str] | str
Rule = tuple[str, Replacement]

# Looking no further than this keeps the work in proportion to the text's length.
_REACH = 60


def before(found: Found) -> str:
    return found.string[max(0, found.start() - _REACH) : found.start()]


def after(found: Found) -> str:
    return found.string[found.end() : found.end() + _REACH]


def follows(found: Found, pattern: str) -> bool:
    """Whether `pattern` ends where the match starts."""
    return re.search(f"(?:{pattern})$", before(found)) is not None


def precedes(found: Found, pattern: str) -> bool:
    """Whether `pattern` starts where the match ends."""
    return re.match(pattern, after(found)) is not None
