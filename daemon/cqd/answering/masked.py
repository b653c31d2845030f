"""Checking `log.masked` against the skills' grammars: a name that matches nothing would hide nothing."""

import difflib
import logging
from collections.abc import Sequence
from pathlib import Path

from cqd.answering.sources import language_of
from cqd.corpus import Language
from cqd.grammar.matcher import parts_under
from cqd.grammar.nodes import Call, Constant
from cqd.hosting.discovery import discover
from cqd.parser.reading import leaves
from cqd.paths import Paths
from cqd.settings import Settings
from cqd.settings.reader import setting_error
from cqd.values import TYPES

log = logging.getLogger(__name__)


def check_masked(settings: Settings, config: Path, paths: Paths, skill_dirs: Sequence[Path]) -> None:
    """Raise InputError for an entry that is no value type, and no skill's entity type, role or label."""
    known = set(TYPES)
    # Reading grammars is slow, so those of disabled skills come last. Their names stay valid.
    for disabled in (settings.skills.disabled, ()):
        if not _unknown(settings, known):
            return
        language = language_of(discover(skill_dirs, paths.skills, disabled), paths)
        known |= _entity_names(language)
    for name in _unknown(settings, known):
        if language.problems:
            # One broken skill must not stop the device, and the name may well be its own.
            log.warning('log.masked has "%s", which no working grammar has; it masks nothing', name)
            continue
        near = difflib.get_close_matches(name.casefold(), known, 1)
        hint = f"did you mean {near[0]}? " if near else ""
        cause = f'log.masked has "{name}", which would mask nothing; {hint}'
        choices = ", ".join(sorted(each for each in known if ":" not in each))
        raise setting_error(config, "log", "masked", f"{cause}the types and roles are {choices}")


def _unknown(settings: Settings, known: set[str]) -> list[str]:
    return [entry for entry in settings.log.masked if known.isdisjoint(settings.log.names_for(entry))]


def _entity_names(language: Language) -> set[str]:
    parts = list(parts_under(group for tree in language.trees().values() for group in tree.intents))
    # A constant has no words to mask.
    labels = {part.slot for part in parts if part.slot and not isinstance(part.target, Constant)}
    if any(isinstance(part.target, Call) and part.target.declared for part in parts):
        # The labels that a skill's own functions give show only in samples.
        labels |= {span.label for example in language.examples() for span in leaves(example.entities)}
    # A label is "type" or "type:role".
    return {name.casefold() for label in labels for name in (label, *label.split(":", 1))}
