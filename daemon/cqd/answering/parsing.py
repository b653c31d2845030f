"""The parser for a set of skills, with the user's validated sentences."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from cqd.corpus import Language
from cqd.hosting.discovery import Source, discover
from cqd.parser import Example, Parser, Reading
from cqd.paths import Paths
from cqd.settings import Settings
from cqd.store import VALIDATED_FILE, Validated
from cqd.values import detect

log = logging.getLogger(__name__)


def log_progress(step: str) -> None:
    log.info("%s", step)


def find_skills(settings: Settings, paths: Paths, skill_dirs: Sequence[Path]) -> list[Source]:
    return discover(skill_dirs, paths.skills, settings.skills.disabled)


def language_of(sources: Sequence[Source], paths: Paths) -> Language:
    return Language({source.skill_id: source.folder for source in sources}, paths)


def open_validated(paths: Paths) -> Validated:
    return Validated(paths.data / VALIDATED_FILE)


class NoParser:
    """Stands in where there is no model: it finds values, and no intent."""

    def parse(self, text: str, now: datetime, *, country: str = "US") -> Reading:
        return replace(Reading.empty(text), values=tuple(detect(text, now, country=country)))

    def set_validated(self, examples: Sequence[Example]) -> None:
        """With no grammar there is no intent that a sentence could be given."""


def parser_for(language: Language, sources: Sequence[Source], validated: Validated) -> Parser | NoParser:
    """Train if need be. Raises TrainingError."""
    if not any(any(source.folder.glob("grammar/*")) for source in sources):
        return NoParser()
    return language.parser(validated.all(), log_progress)


def open_parser(settings: Settings, paths: Paths, skill_dirs: Sequence[Path]) -> Parser:
    """The parser that the daemon would use. No skill is run."""
    language = language_of(find_skills(settings, paths, skill_dirs), paths)
    return language.parser(open_validated(paths).all(), log_progress)
