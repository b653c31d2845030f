"""Checking `log.masked` against the skills' grammars: a name that matches nothing would hide nothing."""

import difflib
import logging
from collections.abc import Sequence
from pathlib import Path

from cqd.answering.parsing import language_of
from cqd.corpus import Language
from cqd.hosting.discovery import discover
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
        raise setting_error(config, "log", "masked", f"{cause}the choices are {', '.join(sorted(known))}")


def _unknown(settings: Settings, known: set[str]) -> list[str]:
    return [entry for entry in settings.log.masked if known.isdisjoint(settings.log.names_for(entry))]


def _entity_names(language: Language) -> set[str]:
    names: set[str] = set()
    spans = [span for example in language.examples() for span in example.entities]
    while spans:
        span = spans.pop()
        spans += span.children
        # A label is "type" or "type:role".
        label = span.label.casefold()
        names.update([label, *label.split(":", 1)])
    return names
