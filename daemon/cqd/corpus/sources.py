"""Find the skills' language files and hash them, without parsing any."""

from __future__ import annotations

import hashlib
import logging
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from cqd.errors import InputError
from cqd.files import read_text
from cqd.grammar.linker import is_file
from cqd.values import Dictionary, read_dictionary

log = logging.getLogger(__name__)

# These may also match in a comment or a string, which at worst retrains once too often.
_GAP = r"(?:\s|#[^\n]*+)*+"
_IMPORT = re.compile(rf'\bimport{_GAP}"([^"]+)"')
_ENTRY = re.compile(rf'\bentry{_GAP}\({_GAP}"?([^")]+)')


@dataclass(frozen=True)
class SkillFiles:
    """The files in one skill's grammar folder."""

    folder: Path
    files: tuple[Path, ...]

    @classmethod
    def find(cls, folder: Path) -> SkillFiles:
        """Hidden files, editors' backups and compiled Python do not count."""
        found = []
        for parent, folders, names in os.walk(folder):
            folders[:] = [name for name in folders if not name.startswith((".", "__pycache__"))]
            found += [Path(parent, name) for name in names if name[0] not in ".#" and name[-1] != "~"]
        return cls(folder, tuple(sorted(found)))

    @property
    def grammars(self) -> list[Path]:
        return [path for path in self.files if path.suffix.lower() == ".grammar"]

    @property
    def dictionaries(self) -> list[Path]:
        return [path for path in self.files if path.suffix.lower() == ".dictionary"]

    @property
    def functions(self) -> Path | None:
        path = self.folder / "functions.py"
        return path if path in self.files else None

    def key(self, dictionaries: Mapping[str, Sequence[Path]]) -> str:
        """A hash of all that this skill's samples depend on, wherever its folder is."""
        parts = [_sampler_digest()]
        parts += [f"{path.relative_to(self.folder)} {file_digest(path)}" for path in self.files]
        pending, seen = self.grammars, {os.path.realpath(path) for path in self.grammars}
        for path in pending:  # Grows with imports from outside the folder.
            try:
                text = read_text(path)
            except InputError:
                continue
            for name in sorted(set(_ENTRY.findall(text))):
                beside = path.parent / f"{name}.dictionary"
                parts += map(file_digest, [beside] if is_file(beside) else dictionaries.get(name, ()))
            for imported in (path.parent / name for name in _IMPORT.findall(text)):
                if is_file(imported) and os.path.realpath(imported) not in seen:
                    seen.add(os.path.realpath(imported))
                    pending.append(imported)
                    parts.append(file_digest(imported))
        return digest(parts)


def digest(parts: Iterable[str]) -> str:
    return hashlib.sha256(ascii(list(parts)).encode()).hexdigest()[:32]


def file_digest(path: Path) -> str:
    try:
        if not path.is_file():
            return "absent"
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return "unreadable"


@cache
def _sampler_digest() -> str:
    """An upgrade that changes the shared groups or the way of sampling must not reuse old samples."""
    here = Path(__file__).parent
    library = here.parent / "grammar"
    paths = [
        *library.glob("*.py"),
        *library.glob("library/*.grammar"),
        here / "sampling.py",
        here / "thinning.py",
    ]
    return digest(file_digest(path) for path in sorted(paths))


def merged_entries(paths: Iterable[Path]) -> dict[str, list[str]]:
    """Join the dictionaries that share a name. A broken one is its own skill's problem."""
    merged: dict[str, list[str]] = {}
    for path in paths:
        try:
            entries = read_dictionary(path)
        except InputError as error:
            log.debug("Dictionary left out: %s", error)
            continue
        for value, synonyms in entries.items():
            merged[value] = list(dict.fromkeys(merged[value] + synonyms)) if value in merged else synonyms
    return merged


class Dictionaries(Mapping[str, Dictionary]):
    """The skills' dictionaries by name, each read when it is first asked for."""

    def __init__(self, paths: Mapping[str, Sequence[Path]]) -> None:
        self._paths = paths
        self._loaded: dict[str, Dictionary] = {}

    def __getitem__(self, name: str) -> Dictionary:
        if name not in self._loaded:
            self._loaded[name] = Dictionary(merged_entries(self._paths[name]))
        return self._loaded[name]

    def __contains__(self, name: object) -> bool:
        return name in self._paths

    def __iter__(self) -> Iterator[str]:
        return iter(self._paths)

    def __len__(self) -> int:
        return len(self._paths)
