"""Reading a TOML file into dataclasses, with errors that name the line, the key and what is allowed."""

import contextlib
import dataclasses
import difflib
import json
import math
import os
import re
import tomllib
import types
import typing
import unicodedata
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any, Literal, TypeVar

from cqd.errors import InputError
from cqd.files import read_text

FORMAT = 1
SIZE_LIMIT = 256 * 2**10

_PLAIN_PUNCTUATION = str.maketrans({"\u201c": '"', "\u201d": '"', "\u00a0": " ", "\u200b": ""})

T = TypeVar("T")


class ConflictError(ValueError):
    """One section rules out a key's value in another."""

    def __init__(self, section: str, key: str, cause: str) -> None:
        super().__init__(f"{section}.{key} {cause}")
        self.section, self.key = section, key


def read_sections(path: Path, model: type[T]) -> T:
    """Fill `model`, a dataclass of dataclasses, from the file at `path`."""
    file = _File(path)
    table = file.parse()
    kinds = typing.get_type_hints(model)
    sections = {}
    for name, content in file.entries(table, ""):
        if name == "version":
            if content != FORMAT:
                cause = f"this cqd reads settings of version {FORMAT}, not {_shown(content)}; upgrade cqd"
                raise file.error(cause, "", name)
        elif name not in kinds:
            raise file.unknown("", name, kinds)
        elif not isinstance(content, dict):
            raise file.error(f"{name} is a section: write [{name}] on a line of its own", "", name)
        else:
            sections[name] = file.section(name, content, kinds)
    try:
        return model(**sections)
    except ConflictError as error:
        raise file.error(str(error), error.section, error.key) from None


def setting_error(path: Path, section: str, name: str, cause: str) -> InputError:
    """The error for a setting whose fault shows only after the file has been read."""
    return _File(path).error(cause, section, name)


class _File:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._text = read_text(path, SIZE_LIMIT)

    def parse(self) -> dict[str, Any]:
        try:
            return tomllib.loads(self._text)
        except (ValueError, RecursionError) as error:
            cause, _, place = str(error).partition(" (at ")
        # Word processors and web pages leave these where only their plain forms can be meant.
        with contextlib.suppress(ValueError, RecursionError):
            return tomllib.loads(self._text.translate(_PLAIN_PUNCTUATION))
        lines = self._text.rstrip().split("\n")
        found = re.match(r"line (\d+), column (\d+)", place)
        line, column = (min(int(found[1]), len(lines)), int(found[2])) if found else (len(lines), None)
        if cause == "Invalid value":
            cause += '; text goes in straight quotes, as in "Chicago", and a switch is true or false'
        elif lines[line - 1].lstrip().startswith("```"):
            cause = "this is a Markdown code fence; delete the lines that start with ```"
        raise InputError(f"not valid TOML: {cause}", self._path, line, column, lines[line - 1])

    def entries(self, table: dict[str, Any], section: str) -> Iterator[tuple[str, Any]]:
        seen = set()
        for key, value in table.items():
            name = _plain(key)
            if name in seen:
                raise self.error(f"{name} is set twice", section, name)
            seen.add(name)
            yield name, value

    def section(self, section: str, table: dict[str, Any], models: dict[str, Any]) -> Any:
        model = models[section]
        kinds = typing.get_type_hints(model)
        checks = {field.name: field.metadata.get("check") for field in dataclasses.fields(model)}
        values = {}
        for name, written in self.entries(table, section):
            if name not in kinds:
                raise self.unknown(section, name, models)
            try:
                value = _convert(written, kinds[name], self._path.absolute().parent)
                check = checks[name]
                values[name] = check(value) if check and value is not None else value
            except ValueError as allowed:
                cause = f"{section}.{name} is {_shown(written)}, but must be {allowed}"
                raise self.error(cause, section, name) from None
        try:
            return model(**values)
        except ValueError as error:
            raise self.error(f"[{section}]: {error}", "", section) from None

    def unknown(self, section: str, name: str, models: dict[str, Any]) -> InputError:
        keys = {title: typing.get_type_hints(model) for title, model in models.items()}
        known: Collection[str] = keys[section] if section else keys
        homes = [title for title in keys if name in keys[title]]
        near = difflib.get_close_matches(name[:100], known, 1)
        if homes:
            hint = f"it belongs under [{homes[0]}]"
        else:
            hint = f"did you mean {near[0]}?" if near else f"the choices are {', '.join(known)}"
        what = f"key {_shown(name)} in [{section}]" if section else f"section or key {_shown(name)}"
        return self.error(f"unknown {what}; {hint}", section, name)

    def error(self, cause: str, section: str, name: str) -> InputError:
        return InputError(cause, self._path, self._line_of(section, name))

    def _line_of(self, section: str, name: str) -> int | None:
        """tomllib keeps no positions, so look for the key again; failing that, for its section."""
        wanted = [section, name] if section else [name]
        header: list[str] = []
        nearest = None
        for number, line in enumerate(self._text.split("\n"), 1):
            if line.lstrip().startswith("["):
                here = header = [_plain(part) for part in line.partition("]")[0].strip(" \t[").split(".")]
            else:
                here = header + [_plain(part) for part in line.partition("=")[0].split(".")]
            if here[: len(wanted)] == wanted:
                return number
            if here[0] == section:
                nearest = nearest or number
        return nearest


def _plain(key: str) -> str:
    return key.strip(" \t\"'").casefold().replace("-", "_").replace("color", "colour")


def _shown(value: Any) -> str:
    try:
        return json.dumps(value, default=str, ensure_ascii=False)[:80]
    except (ValueError, RecursionError):
        return "too large"


def _convert(value: Any, kind: Any, folder: Path) -> Any:
    """Return `value` as the annotated `kind`, or raise ValueError saying what is allowed."""
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if isinstance(value, str):
        value = value.strip()
    if origin in (types.UnionType, typing.Union):
        return None if value == "" else _convert(value, arguments[0], folder)
    if origin is tuple:
        items = value if isinstance(value, list) else [value]
        try:
            return tuple(_convert(item, arguments[0], folder) for item in items if item != "")
        except ValueError as allowed:
            raise ValueError(f"a list, with each item {allowed}") from None
    if origin is Literal:
        word = "off" if value is False else str(value).casefold()
        if word not in arguments:
            raise ValueError(f"one of {', '.join(arguments)}")
        return word
    if kind is bool:
        if not isinstance(value, bool):
            raise ValueError("true or false")
        return value
    if kind in (int, float):
        return _number(value, kind)
    if not isinstance(value, str) or "\0" in value:
        raise ValueError("a path in quotes" if kind is Path else "text in quotes")
    if kind is Path:
        return folder / os.path.expanduser(value)  # noqa: PTH111 (never raises)
    # An accent may be saved apart from its letter. Paths stay as written, as the disk tells the two apart.
    return unicodedata.normalize("NFC", value).replace("\u00a0", " ")


def _number(value: Any, kind: type[float]) -> float:
    try:
        number = math.nan if isinstance(value, bool) else float(value)
    except (TypeError, ValueError, OverflowError):
        number = math.nan
    if not math.isfinite(number) or kind(number) != number:
        raise ValueError("a whole number" if kind is int else "a number")
    return kind(number)
