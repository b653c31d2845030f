"""Load files with their imports, and resolve every name in them."""

from __future__ import annotations

import difflib
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

from cqd.files import read_text
from cqd.grammar.generators import GENERATORS
from cqd.grammar.limits import MAX_FILE_BYTES
from cqd.grammar.nodes import (
    Argument,
    Call,
    Declaration,
    File,
    Group,
    Import,
    Position,
    Reference,
    Source,
)

LIBRARY = Path(__file__).parent / "library"
_Named = TypeVar("_Named", Group, Declaration)


def read_source(path: Path) -> Source:
    """Read a grammar file, whatever its encoding and line ends."""
    return Source(path, read_text(path, limit=MAX_FILE_BYTES))


def is_file(path: Path) -> bool:
    """Unlike Path.is_file, this never raises, whatever name a grammar made up."""
    return os.path.isfile(path)  # noqa: PTH113


def suggestion(name: str, known: Iterable[str]) -> str:
    """The end of an error message that offers the nearest known name, if one is near."""
    by_lower = {each.lower(): each for each in known}
    near = difflib.get_close_matches(name[:100].lower(), by_lower, n=1)
    return f"; did you mean '{by_lower[near[0]]}'?" if near else ""


class Linker:
    """Some files and all that they import, each read once, with references resolved.

    A file sees its own names first, then those of its imports, then those of their imports.
    """

    def __init__(self, sources: Sequence[Source]) -> None:
        self.files: list[File] = []
        self._by_path: dict[str, File] = {}
        self._imported: dict[File, list[File]] = {}
        self.roots = [self._add(source) for source in sources]
        for file in self.files:  # Grows as imports are found.
            self._imported[file] = [self._import(item) for item in file.imports]
        for file in self.files:
            self._link(file)

    def visible_groups(self) -> dict[str, Group]:
        """The groups that a caller may name as a root."""
        levels = reversed(self._levels(self.roots))
        return {n: g for level in levels for file in level[::-1] for n, g in file.groups.items()}

    def intents(self) -> list[Group]:
        """The labelled groups of the first files that no other group refers to."""
        used = {
            child
            for file in self.files
            for group in file.groups.values()
            for child in _named_children(group)
            if child is not group
        }
        groups = (group for file in self.roots for group in file.groups.values())
        return [group for group in groups if group.label and group not in used]

    def _add(self, source: Source) -> File:
        from cqd.grammar.syntax import parse  # Loads lark, which a warm start does without.

        file = parse(source, shared=source.path.parent == LIBRARY)
        self._by_path[os.path.realpath(source.path)] = file
        self.files.append(file)
        return file

    def _import(self, item: Import) -> File:
        if item.from_library:
            path = LIBRARY / f"{item.name}.grammar"
            shipped = ", ".join(sorted(each.stem for each in LIBRARY.glob("*.grammar")))
            missing = f"the library has no '{item.name}', only: {shipped}; put a path in quotes"
        else:
            path = item.position.source.path.parent / item.name
            missing = f"cannot import {item.name!r}: there is no such file"
        if not is_file(path):
            raise item.position.error(missing)
        return self._by_path.get(os.path.realpath(path)) or self._add(read_source(path))

    def _levels(self, files: list[File]) -> list[list[File]]:
        """The files, their imports, the imports of those, and so on."""
        levels, seen = [], set(files)
        while files:
            levels.append(files)
            imports = dict.fromkeys(each for file in files for each in self._imported[file])
            files = [each for each in imports if each not in seen]
            seen.update(files)
        return levels

    def _link(self, file: File) -> None:
        levels = self._levels([file])
        groups = [[each.groups for each in level] for level in levels]
        declarations = [[each.declarations for each in level] for level in levels]
        for part in file.parts():
            target, position = part.target, part.position
            if isinstance(target, Reference):
                part.target = _find_group(target.name, groups, position)
            elif isinstance(target, Call):
                part.target = _check_call(target, declarations, position)


def _nearest(name: str, levels: list[list[dict[str, _Named]]]) -> list[_Named]:
    for level in levels:
        if found := [table[name] for table in level if name in table]:
            return found
    return []


def _names(levels: Iterable[Iterable[Mapping[str, object]]]) -> list[str]:
    return [name for level in levels for table in level for name in table]


def _find_group(name: str, levels: list[list[dict[str, Group]]], position: Position) -> Group:
    found = _nearest(name, levels)
    if len(found) > 1:
        files = " and ".join(group.position.source.path.name for group in found)
        raise position.error(f"group '{name}' is defined in both {files}; rename one")
    if not found:
        hint = suggestion(name, _names(levels))
        if name in GENERATORS:
            hint = f"; the built-in generator is written ${{{name}()}}"
        raise position.error(f"undefined group '{name}'{hint}")
    return found[0]


def _check_call(call: Call, levels: list[list[dict[str, Declaration]]], position: Position) -> Call:
    """Check a call against its declaration, or else against the built-in generator."""
    found = _nearest(call.name, levels)
    if found:
        types = found[0].types
        least = len(types)
    elif call.name in GENERATORS:
        types, least = GENERATORS[call.name].types, GENERATORS[call.name].required
    else:
        hint = suggestion(call.name, [*_names(levels), *GENERATORS])
        raise position.error(f"undeclared function '{call.name}'{hint}")
    signature = f"{call.name}({', '.join(types)})"
    if not least <= len(call.arguments) <= len(types):
        count = f"{least}" if least == len(types) else f"{least} to {len(types)}"
        plural = "" if count == "1" else "s"
        raise position.error(f"{signature} takes {count} argument{plural}, not {len(call.arguments)}")
    arguments = []
    for number, (kind, value) in enumerate(zip(types, call.arguments, strict=False), 1):
        if not _fits(kind, value):
            raise position.error(f"argument {number} of {signature} must be a {kind}")
        arguments.append(_as_text(value) if kind == "string" else value)
    return Call(call.name, tuple(arguments), declared=bool(found))


def _fits(kind: str, value: Argument) -> bool:
    if value is None or kind == "string":
        return True
    return not isinstance(value, str) and isinstance(value, bool) == (kind == "boolean")


def _as_text(value: Argument) -> str | None:
    if isinstance(value, bool):
        return str(value).lower()
    return None if value is None else str(value)


def _named_children(group: Group) -> Iterator[Group]:
    """The groups that this one names, in its entries or in their inline alternatives."""
    pending = [group]
    while pending:
        for part in (part for entry in pending.pop().entries for part in entry.parts):
            if isinstance(part.target, Group):
                if part.target.name:
                    yield part.target
                else:
                    pending.append(part.target)
