"""One question, as the daemon reports it and as the log keeps it."""

from dataclasses import dataclass, field
from datetime import datetime

from cqd.parser import Reading

# The skills whose answers are the user's own secrets.
PRIVATE_SKILLS = frozenset({"notes"})


@dataclass(frozen=True)
class Entry:
    """A finished question. `answer` is None when cqd did not know.

    Masking finds its entities in `reading`, so pass that whenever there is one.
    The answer of a `private` entry is never stored, and nor is the question of a `confided` one.
    """

    question: str
    answer: str | None = None
    skill: str | None = None
    level: str | None = None
    ms: float = 0.0
    reading: Reading | None = None
    error: str | None = None
    at: datetime = field(default_factory=lambda: datetime.now().astimezone())
    private: bool = False
    confided: bool = False


@dataclass(frozen=True)
class Record:
    """An entry as stored, already masked. Each entity has a `label` and a `text`."""

    time: str
    question: str
    answer: str | None
    skill: str | None
    level: str | None
    ms: float
    intent: str | None
    probability: float | None
    entities: list[dict[str, str]]
    error: str | None
