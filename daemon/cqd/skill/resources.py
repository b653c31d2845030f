"""Finding and reading a skill's resource files, in either of Mycroft's folder layouts."""

import functools
import re
import unicodedata
from collections.abc import Callable, Iterator
from pathlib import Path

from cqd.errors import InputError
from cqd.files import read_text
from cqd.skill.expansion import expand

_BUILT_IN = {
    "yes": ("yes", "yeah", "yep", "sure", "please do", "correct", "confirm", "okay", "ok"),
    "no": ("no", "nope", "nah", "negative", "don't", "do not"),
    "cancel": ("cancel", "never mind", "nevermind", "forget it"),
    "last": ("last", "last one", "final one", "last choice", "last option"),
}


class Resources:
    """One skill's English files. `kind` is the old layout's folder: "dialog", "vocab" or "regex"."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._vocabularies: dict[str, frozenset[str]] = {}

    def find(self, name: str, kind: str | None = None) -> Path | None:
        if kind:
            for folder in (*self._english(kind), self.root / kind):
                if (folder / name).is_file():
                    return folder / name
        return self._locale.get(name)

    def all(self, suffix: str, kind: str) -> dict[str, Path]:
        """The files that end in `suffix`, by their names without it."""
        files = {**self._locale, **_index(self._english(kind))}
        return {name.removesuffix(suffix): path for name, path in files.items() if name.endswith(suffix)}

    def voc_match(self, text: str | None, name: str, exact: bool = False) -> bool:
        """Whether an entry of NAME.voc occurs in `text`, ignoring case, accents and punctuation."""
        if not text:
            return False
        entries, folded = self._vocabulary(name), fold(text)
        if exact:
            return folded in entries
        padded = f" {folded} "
        return any(f" {entry} " in padded for entry in entries if entry in padded)

    def vocabulary(self, name: str) -> list[list[str]]:
        """The expansions of each line of NAME.voc. Raises FileNotFoundError."""
        path = self.find(f"{name}.voc", "vocab") or self.all(".voc", "vocab").get(name)
        if path is None and name not in _BUILT_IN:
            raise FileNotFoundError(f"there is no {name}.voc under {self.root}/locale/en-us")
        return read_vocabulary(path) if path else [list(_BUILT_IN[name])]

    def _vocabulary(self, name: str) -> frozenset[str]:
        if name not in self._vocabularies:
            lines = self.vocabulary(name)
            self._vocabularies[name] = frozenset(fold(entry) for line in lines for entry in line) - {""}
        return self._vocabularies[name]

    @functools.cached_property
    def _locale(self) -> dict[str, Path]:
        return _index(self._english("locale"))

    def _english(self, kind: str) -> list[Path]:
        """The English folders under `kind`, American first."""
        folders = [path for path in (self.root / kind).glob("*") if re.match(r"(?i)en($|[-_])", path.name)]
        return sorted(folders, key=lambda path: (path.name[2:].lower() not in ("-us", "_us"), path.name))


def _index(folders: list[Path]) -> dict[str, Path]:
    files: dict[str, Path] = {}
    for folder in folders:
        for path in sorted(folder.rglob("*"), key=lambda path: (len(path.parts), path)):
            # Macs leave "._name" files, which are not text, on cards and shares.
            if path.is_file() and not path.name.startswith("."):
                files.setdefault(path.name, path)
                files.setdefault(path.relative_to(folder).as_posix(), path)
    return files


def fold(text: str) -> str:
    """Lower-case words and symbols with single spaces between, and no accents or punctuation."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W_]+|[+*/=%$&^×÷]", plain.casefold()))


def expanded_lines(
    path: Path, expand: Callable[[str], list[str]] = expand
) -> Iterator[tuple[int, list[str]]]:
    """Yield the number and the expansions of each line that is neither blank nor a comment."""
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if (line := line.strip()) and not line.startswith("#"):
            try:
                yield number, expand(line)
            except ValueError as error:
                raise InputError(str(error), path, number) from None


def read_vocabulary(path: Path) -> list[list[str]]:
    """One list of lower-case expansions for each line."""
    return [[entry.lower() for entry in entries] for _, entries in expanded_lines(path)]
