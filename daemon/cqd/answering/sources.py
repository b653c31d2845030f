"""The skills that the settings lead to, and what cqd keeps of their language. No skill is run."""

from collections.abc import Sequence
from pathlib import Path

from cqd.answering.parsing import log_progress
from cqd.corpus import Language
from cqd.hosting.discovery import Source, discover
from cqd.parser import Parser
from cqd.paths import Paths
from cqd.settings import Settings
from cqd.store.validated import VALIDATED_FILE, Validated


def find_skills(settings: Settings, paths: Paths, skill_dirs: Sequence[Path]) -> list[Source]:
    return discover(skill_dirs, paths.skills, settings.skills.disabled)


def language_of(sources: Sequence[Source], paths: Paths, older: Language | None = None) -> Language:
    return Language({source.skill_id: source.folder for source in sources}, paths, older=older)


def open_validated(paths: Paths) -> Validated:
    return Validated(paths.data / VALIDATED_FILE)


def open_parser(settings: Settings, paths: Paths, skill_dirs: Sequence[Path]) -> Parser:
    """The parser that the daemon would use."""
    language = language_of(find_skills(settings, paths, skill_dirs), paths)
    return language.parser(open_validated(paths).all(), log_progress)
