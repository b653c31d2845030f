"""What the parser makes of one sentence."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from cqd.parser.examples import UNKNOWN, Span, role_of, type_of
from cqd.values import Value


@dataclass(frozen=True, slots=True)
class Entity:
    """A labelled stretch of the sentence; `text` is `reading.text[start:end]`, for children too.

    `value` is exact: a Fraction, date, time, datetime or timedelta for a value type, or a
    dictionary's canonical name. It is None for free text and for words that mean nothing to
    their provider. `detail` is a value type's whole result, with the stretch that it understood.
    """

    start: int
    end: int
    label: str
    text: str
    value: Any = None
    probability: float = 1.0
    children: tuple[Entity, ...] = ()
    detail: Value | None = None

    @property
    def type(self) -> str:
        return type_of(self.label)

    @property
    def role(self) -> str:
        return role_of(self.label)

    @property
    def unit(self) -> str | None:
        """A quantity's unit."""
        return self.detail.unit if self.detail else None

    def entity(self, name: str) -> Entity | None:
        """The first sub-entity with this label, role or type."""
        return next(_named(self.children, name), None)

    def to_json(self) -> dict[str, Any]:
        fields = {
            "start": self.start,
            "end": self.end,
            "label": self.label,
            "text": self.text,
            "value": self.detail.json_value() if self.detail else self._plain_value(),
            "probability": round(self.probability, 4),
        }
        if self.unit:
            fields["unit"] = self.unit
        if self.children:
            fields["children"] = [child.to_json() for child in self.children]
        return fields

    def _plain_value(self) -> str | None:
        return None if self.value is None else str(self.value)


@dataclass(frozen=True, slots=True)
class Reading:
    """One sentence as an intent with entities. Safe to share between threads.

    `other_intents` maps the runners-up to their probabilities, best first. `values` is all that
    the value providers detect, whatever the intent. `unexplained` lists, in lower case, the words
    outside the entities that this intent's training sentences never use outside entities.
    """

    text: str
    intent: str = UNKNOWN
    probability: float = 0.0
    other_intents: Mapping[str, float] = field(default_factory=dict)
    entities: tuple[Entity, ...] = ()
    not_retained: tuple[Entity, ...] = ()
    values: tuple[Value, ...] = ()
    unexplained: tuple[str, ...] = ()
    validated: bool = False
    _reread: Callable[[str], Reading] | None = field(default=None, repr=False, compare=False)

    @classmethod
    def empty(cls, text: str) -> Reading:
        """The reading of a sentence that no parser has seen: nothing in it is explained."""
        return cls(text, unexplained=tuple(text.lower().split()))

    def entity(self, name: str) -> Entity | None:
        """The first entity with this label or role, else this type; outer ones come first."""
        return next(_named(self.entities, name), None)

    def all(self, name: str) -> list[Entity]:
        """Every entity that `entity(name)` could have returned."""
        return list(_named(self.entities, name))

    def as_intent(self, name: str) -> Reading:
        """The same sentence read as another intent, with that intent's own probability."""
        if name == self.intent:
            return self
        if self._reread is None:
            words = tuple(self.text.lower().split())
            return Reading(self.text, name, values=self.values, unexplained=words)
        return self._reread(name)

    def to_json(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "intent": self.intent,
            "probability": round(self.probability, 4),
            "other_intents": {name: round(p, 4) for name, p in self.other_intents.items()},
            "entities": [entity.to_json() for entity in self.entities],
            "not_retained": [entity.to_json() for entity in self.not_retained],
            "values": [_value_json(value) for value in self.values],
            "unexplained": list(self.unexplained),
            "validated": self.validated,
        }


_Part = TypeVar("_Part", Span, Entity)


def leaves(parts: Iterable[_Part]) -> Iterator[_Part]:
    """The spans or entities that hold no others."""
    for part in parts:
        yield from leaves(part.children) if part.children else (part,)


def _named(entities: tuple[Entity, ...], name: str) -> Iterator[Entity]:
    family = list(entities)
    for entity in family:
        family.extend(entity.children)
    exact = [entity for entity in family if name in (entity.label, entity.role)]
    return iter(exact or [entity for entity in family if entity.type == name])


def _value_json(value: Value) -> dict[str, Any]:
    fields = {"start": value.start, "end": value.end, "type": value.type, "value": value.json_value()}
    if value.unit:
        fields["unit"] = value.unit
    return fields
