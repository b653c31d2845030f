"""Labelled sentences, and their JSON Lines form."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cqd.errors import InputError
from cqd.files import read_text

UNKNOWN = "unknown"
MAX_FILE_BYTES = 64 * 1024 * 1024
MAX_DEPTH = 32
_OUT_OF_SCOPE = {UNKNOWN, "oos"}


@dataclass(frozen=True, slots=True)
class Span:
    """A labelled stretch of a sentence. Offsets count from the sentence's start, for children too."""

    start: int
    end: int
    label: str
    children: tuple["Span", ...] = ()

    def to_json(self) -> dict[str, Any]:
        fields: dict[str, Any] = {"start": self.start, "end": self.end, "label": self.label}
        if self.children:
            fields["children"] = [child.to_json() for child in self.children]
        return fields

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Span":
        """The inverse of `to_json`. It checks nothing; `Example.from_json` does."""
        children = tuple(map(cls.from_json, fields.get("children", ())))
        return cls(fields["start"], fields["end"], fields["label"], children)


@dataclass(frozen=True, slots=True)
class Example:
    """A sentence with its right reading. The intent `UNKNOWN` marks it as out of scope."""

    text: str
    intent: str
    entities: tuple[Span, ...] = ()

    def to_json(self) -> dict[str, Any]:
        entities = [span.to_json() for span in self.entities]
        return {"text": self.text, "intent": self.intent, "entities": entities}

    @classmethod
    def from_json(cls, row: object) -> "Example":
        """Check one decoded row; a ValueError names what is wrong with it."""
        if not isinstance(row, dict):
            raise ValueError('expected an object with "text" and "intent"')
        text, intent = row.get("text"), _name(row, "intent")
        if not isinstance(text, str):
            raise ValueError('"text" is missing or is not a string')
        if intent.lower() in _OUT_OF_SCOPE:
            intent = UNKNOWN
        return cls(text, intent, _nest(_spans(row.get("entities"), 0, len(text), 0), 0))


def type_of(label: str) -> str:
    """The "place" of "place:from"."""
    return label.partition(":")[0]


def role_of(label: str) -> str:
    """The "from" of "place:from"; a label with no role is its own role."""
    return label.partition(":")[2] or label


def read_examples(path: Path) -> list[Example]:
    """Read a JSON Lines file, or raise InputError naming the line that is wrong."""
    return parse_examples(read_text(path, limit=MAX_FILE_BYTES), path)


def parse_examples(content: str, path: Path) -> list[Example]:
    """As `read_examples`, for content that has been read already."""
    examples = []
    # Not splitlines(): a JSON string may hold U+2028 unescaped.
    for number, line in enumerate(content.split("\n"), 1):
        line = line.strip()
        if not line or line.startswith(("#", "//")):
            continue
        if line.startswith("["):
            raise InputError("this is a JSON array; write one object on each line, with no [ ]", path, number)
        try:
            examples.append(Example.from_json(json.loads(line)))
        except json.JSONDecodeError as error:
            cause = f"expected one JSON object on each line: {error.msg}"
            raise InputError(cause, path, number, error.colno, line) from None
        except RecursionError:
            raise InputError("the JSON is nested too deeply", path, number) from None
        except ValueError as error:
            raise InputError(str(error), path, number) from None
    if not any(example.text.strip() for example in examples):
        raise InputError("the file holds no labelled sentence", path)
    return examples


def _name(row: dict[str, Any], key: str) -> str:
    name = row.get(key)
    if not isinstance(name, str) or not name.strip():
        raise ValueError(f'"{key}" is missing, empty or not a string')
    return name.strip()


def _offset(row: dict[str, Any], key: str) -> int:
    value = row.get(key)
    if (isinstance(value, float) and value.is_integer()) or (isinstance(value, str) and value.isdecimal()):
        return int(value)
    if isinstance(value, bool) or not isinstance(value, int):
        raise ValueError(f'an entity\'s "{key}" is missing or is not a whole number')
    return value


def _spans(rows: object, low: int, high: int, depth: int) -> list[Span]:
    """Every span in `rows` and below, as a flat list with parents first."""
    if rows is None:
        return []
    if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
        raise ValueError('entities must be a list of objects with "start", "end" and "label"')
    if depth > MAX_DEPTH:
        raise ValueError(f"entities are nested more than {MAX_DEPTH} deep")
    spans = []
    for row in rows:
        start, end = _offset(row, "start"), _offset(row, "end")
        if not low <= start < end <= high:
            within = "its parent" if depth else "the text"
            raise ValueError(f"entity {start}-{end} is empty or outside {within} ({low}-{high})")
        spans.append(Span(start, end, _name(row, "label")))
        spans += _spans(row.get("children"), start, end, depth + 1)
    return spans


def _nest(spans: Iterable[Span], depth: int) -> tuple[Span, ...]:
    """Make each span that lies inside another its child."""
    if depth > MAX_DEPTH + 1:
        raise ValueError(f"entities are nested more than {MAX_DEPTH} deep")
    families: list[tuple[Span, list[Span]]] = []
    for span in sorted(dict.fromkeys(spans), key=lambda span: (span.start, -span.end)):
        if not families or span.start >= families[-1][0].end:
            families.append((span, []))
            continue
        parent, inner = families[-1]
        if span.end > parent.end:
            raise ValueError(f"entities {parent.start}-{parent.end} and {span.start}-{span.end} overlap")
        inner.append(span)
    return tuple(Span(s.start, s.end, s.label, _nest(inner, depth + 1)) for s, inner in families)
