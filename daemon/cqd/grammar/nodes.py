"""The tree that a grammar file is read into."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path

from cqd.errors import InputError
from cqd.grammar.words import plain_words
from cqd.values import TYPES

Argument = str | int | float | bool | None


@dataclass(frozen=True, eq=False)
class Source:
    """The text of one grammar file."""

    path: Path
    text: str


@dataclass(frozen=True)
class Position:
    """A place in a file. Lines and columns count from 1."""

    source: Source
    line: int
    column: int

    def error(self, cause: str) -> InputError:
        """Make an error that shows this place and its line."""
        line = self.source.text.split("\n")[self.line - 1]
        return InputError(cause, path=self.source.path, line=self.line, column=self.column, source=line)


@dataclass(frozen=True)
class Reference:
    """A group's name, until linking replaces it by the group."""

    name: str


@dataclass(frozen=True)
class Call:
    """A call of a declared function or a built-in generator."""

    name: str
    arguments: tuple[Argument, ...]
    declared: bool = False


@dataclass(frozen=True)
class Constant:
    """What a wording means, as in `attribute="height"`. It fills its part's label, and has no words."""

    value: str


@dataclass(eq=False, slots=True)
class Part:
    """One piece of an entry, kept with the given probability."""

    target: str | Reference | Call | Constant | Group
    position: Position
    label: str | None = None
    probability: float = 1.0

    @property
    def words(self) -> tuple[str, ...]:
        """The plain words of a string; none for any other target."""
        return plain_words(self.target) if isinstance(self.target, str) else ()

    @property
    def slot(self) -> str | None:
        """The label that this part gives to what it matches: its own, or else its group's."""
        if self.label is None and isinstance(self.target, Group):
            return self.target.label
        return self.label

    @property
    def group(self) -> Group:
        """The target, of a part that is known to refer to a group."""
        assert isinstance(self.target, Group)
        return self.target

    @property
    def slot_type(self) -> str:
        """The "city" of "city:from"; empty for a part with no label."""
        return (self.slot or "").partition(":")[0]

    @property
    def value_type(self) -> str:
        """The type of value that the part matches: by its label, or else by its generator."""
        if self.slot_type in TYPES or not isinstance(self.target, Call):
            return self.slot_type
        return "number" if self.target.name in ("decimal", "fraction", "operand") else self.target.name


@dataclass(eq=False, slots=True)
class Entry:
    """One way to expand a group."""

    parts: list[Part]
    weight: float = 1.0


@dataclass(eq=False, repr=False, slots=True)
class Group:
    """A weighted choice of entries. Inline alternatives are a group with an empty name."""

    name: str
    entries: list[Entry]
    position: Position
    label: str | None = None

    def possible(self) -> list[Entry]:
        """The entries that can be picked: those with a weight, or else the first."""
        return [entry for entry in self.entries if entry.weight > 0] or self.entries[:1]

    def children(self) -> list[Group]:
        """The groups that an expansion can enter directly, once linked."""
        return [
            part.target
            for entry in self.possible()
            for part in entry.parts
            if part.probability > 0 and isinstance(part.target, Group)
        ]


@dataclass(frozen=True)
class Declaration:
    """A function that the host must bind."""

    name: str
    types: tuple[str, ...]
    position: Position


@dataclass(frozen=True)
class Import:
    """A file's path, or the name of a grammar in the shipped library."""

    name: str
    from_library: bool
    position: Position


@dataclass(eq=False)
class File:
    """All that one file defines."""

    source: Source
    imports: list[Import] = field(default_factory=list)
    declarations: dict[str, Declaration] = field(default_factory=dict)
    groups: dict[str, Group] = field(default_factory=dict)
    inline: list[Group] = field(default_factory=list)

    def parts(self) -> list[Part]:
        """Every part of every group, in the order of the text."""
        groups = [*self.groups.values(), *self.inline]
        parts = [part for group in groups for entry in group.entries for part in entry.parts]
        return sorted(parts, key=lambda part: (part.position.line, part.position.column))
