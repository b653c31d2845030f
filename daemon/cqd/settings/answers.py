"""The [query], [skills] and [knowledge] sections."""

from dataclasses import dataclass
from pathlib import Path

from cqd.settings.fields import between, checked


@dataclass(frozen=True)
class QuerySettings:
    deadline: float = checked(5.0, between(0.01, 600))


@dataclass(frozen=True)
class SkillSettings:
    disabled: tuple[str, ...] = ()


@dataclass(frozen=True)
class KnowledgeSettings:
    wikipedia: tuple[Path, ...] = ()
    calendars: tuple[Path, ...] = ()
    notes: Path | None = None
    wordnet: Path | None = None
