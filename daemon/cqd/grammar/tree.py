"""The linked groups of some grammar files, as plain data: reading that back needs no parser."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cqd.grammar.linker import Linker, read_source
from cqd.grammar.nodes import Call, Constant, Entry, Group, Part, Position, Source

_NOWHERE = Position(Source(Path("<cache>"), ""), 1, 1)


@dataclass(frozen=True)
class Tree:
    """`intents` are the groups to match a sentence with, and `named` every group that has a name."""

    intents: list[Group]
    named: dict[str, Group]

    @classmethod
    def read(cls, paths: Sequence[Path]) -> Tree:
        """Raises InputError. No function is bound or run."""
        linker = Linker([read_source(path) for path in paths])
        return cls(linker.intents(), linker.visible_groups())

    def to_json(self) -> dict[str, Any]:
        groups = list(dict.fromkeys([*self.intents, *self.named.values()]))
        numbers = {group: number for number, group in enumerate(groups)}

        def number_of(group: Group) -> int:
            if group not in numbers:
                numbers[group] = len(groups)
                groups.append(group)
            return numbers[group]

        def row(part: Part) -> list[Any]:
            target: Any = part.target
            if isinstance(target, Group):
                target = number_of(target)
            elif isinstance(target, Call):
                target = [target.name, target.arguments, target.declared]
            elif isinstance(target, Constant):
                target = {"value": target.value}
            return [target, part.label, part.probability]

        rows = []
        for group in groups:  # Grows as inline groups are found.
            entries = [[entry.weight, [row(part) for part in entry.parts]] for entry in group.entries]
            rows.append([group.name, group.label, entries])
        return {
            "groups": rows,
            "intents": [numbers[group] for group in self.intents],
            "named": {name: numbers[group] for name, group in self.named.items()},
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Tree:
        groups = [Group(name, [], _NOWHERE, label) for name, label, _ in data["groups"]]

        def part(target: Any, label: str | None, probability: float) -> Part:
            if isinstance(target, int):
                target = groups[target]
            elif isinstance(target, list):
                target = Call(target[0], tuple(target[1]), target[2])
            elif isinstance(target, dict):
                target = Constant(target["value"])
            return Part(target, _NOWHERE, label, probability)

        for group, (_, _, entries) in zip(groups, data["groups"], strict=True):
            group.entries = [Entry([part(*row) for row in parts], weight) for weight, parts in entries]
        named = {name: groups[number] for name, number in data["named"].items()}
        return cls([groups[number] for number in data["intents"]], named)
