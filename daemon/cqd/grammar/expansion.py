"""Expand a group into one sample."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from random import Random

from cqd.grammar.analysis import Analysis
from cqd.grammar.choosers import ByWeight
from cqd.grammar.limits import MAX_LABEL_DEPTH, MAX_SAMPLE_SIZE, RECURSION_DEPTH, RECURSION_SIZE
from cqd.grammar.nodes import Constant, Group, Part
from cqd.grammar.result import Sample, Span

Producer = Callable[[Random], tuple[str, str | None]]


@dataclass(slots=True)
class _Frame:
    """A group being expanded, and how far the sample had come when it began."""

    parts: Iterator[Part]
    label: str | None
    recursions: int
    leaving: bool
    start: int
    spans: int
    sequences: int


class Expansion:
    """One sample in the making. The stack is explicit, so depth cannot overflow Python's."""

    def __init__(self, analysis: Analysis, calls: Mapping[Part, Producer], chooser: ByWeight):
        self._analysis, self._calls, self._chooser = analysis, calls, chooser
        self._fragments: list[str] = []
        self._next = 0  # Where the next fragment will start.
        self._size = 0
        self._spans: list[Span] = []
        self._depths: list[int] = []  # Levels of labels in each of the spans.
        self._sequences = 0  # Entries of several parts met so far.

    def run(self, root: Group) -> Sample:
        """Raise InputError if a function fails or the sample passes a limit."""
        stack = [self._enter(root, None, 0, leaving=False)]
        while stack:
            frame = stack[-1]
            part = next(frame.parts, None)
            if part is None:
                stack.pop()
                self._label_group(frame, root)
            elif part.probability >= 1 if frame.leaving else self._chooser.keep(part):
                if inner := self._expand(part, frame):
                    stack.append(inner)
                if self._size > MAX_SAMPLE_SIZE:
                    raise part.position.error(
                        f"a sample of '{root.name}' grew past the size limit of "
                        f"{MAX_SAMPLE_SIZE:,} characters"
                    )
        return Sample(" ".join(self._fragments), root.label, tuple(self._spans))

    def _enter(self, group: Group, label: str | None, recursions: int, leaving: bool) -> _Frame:
        entry = self._analysis.exits[group] if leaving else self._chooser.pick(group)
        marks = self._next, len(self._spans), self._sequences
        self._sequences += len(entry.parts) > 1
        return _Frame(iter(entry.parts), label, recursions, leaving, *marks)

    def _expand(self, part: Part, frame: _Frame) -> _Frame | None:
        self._size += 1
        target = part.target
        if isinstance(target, Group):
            recursions, leaving = frame.recursions, False
            if part in self._analysis.recursive:
                recursions += 1
                leaving = recursions >= RECURSION_DEPTH or self._size > RECURSION_SIZE
            return self._enter(target, part.label or target.label, recursions, leaving)
        if isinstance(target, Constant):
            return None
        if isinstance(target, str):
            text, label = target, None
        else:
            text, label = self._calls[part](self._chooser.random)
        if text.partition(" ")[0] == "'s" and self._fragments:
            self._fragments[-1] += text
            self._next += len(text)
        elif text.strip():
            if label := part.label or label:
                self._spans.append(Span(self._next, self._next + len(text), label))
                self._depths.append(1)
            self._fragments.append(text)
            self._next += len(text) + 1
            self._size += len(text)
        return None

    def _label_group(self, frame: _Frame, root: Group) -> None:
        """Put a finished group's label over all that it gave."""
        if frame.label is None or frame.start == self._next:
            return
        children = tuple(self._spans[frame.spans :])
        if children and frame.sequences == self._sequences:
            # The group was only another name for one labelled part. As in Grammatik the inner
            # label stands, unless the outer one gives it a role.
            if not frame.label.startswith(f"{children[0].label}:"):
                return
            children = children[0].children
        depth = 1 + max(self._depths[frame.spans :], default=0)
        if depth > MAX_LABEL_DEPTH:
            raise root.position.error(f"labels nest more than {MAX_LABEL_DEPTH} deep")
        self._spans[frame.spans :] = [Span(frame.start, self._next - 1, frame.label, children)]
        self._depths[frame.spans :] = [depth]
