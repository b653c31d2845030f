"""What sampling gives: a sentence with its intent and labelled spans."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Span:
    """A labelled stretch of a sample. All offsets count from the start of the sample."""

    start: int
    end: int
    label: str
    children: tuple[Span, ...] = ()

    def to_json(self) -> dict[str, object]:
        """The span's fields; `children` appears only when there are some."""
        fields: dict[str, object] = {"start": self.start, "end": self.end, "label": self.label}
        if self.children:
            fields["children"] = [child.to_json() for child in self.children]
        return fields


@dataclass(frozen=True)
class Sample:
    """One generated sentence. `str()` writes its spans as `<label>text</label>`."""

    text: str
    intent: str | None
    entities: tuple[Span, ...] = ()

    def __str__(self) -> str:
        return self._tagged(0, len(self.text), self.entities)

    def to_json(self) -> dict[str, object]:
        """A labelled sentence, in the form that the parser trains on."""
        entities = [entity.to_json() for entity in self.entities]
        return {"text": self.text, "intent": self.intent, "entities": entities}

    def _tagged(self, start: int, end: int, spans: Sequence[Span]) -> str:
        pieces = []
        for span in spans:
            inner = self._tagged(span.start, span.end, span.children)
            pieces.append(f"{self.text[start : span.start]}<{span.label}>{inner}</{span.label}>")
            start = span.end
        return "".join(pieces) + self.text[start:end]
