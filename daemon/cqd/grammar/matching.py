"""Walk a grammar's tree along a sentence: the reverse of sampling, with a method for each kind of node.

Weights and probabilities only say what is likely, so even an entry of weight 0 matches.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from cqd.grammar.index import Index
from cqd.grammar.nodes import Call, Constant, Entry, Group, Part
from cqd.grammar.sentence import Mark, Sentence, leaves
from cqd.grammar.words import ARTICLES
from cqd.values import TYPES

# One way to match a node: the position after it, and the slots that it filled.
Way = tuple[int, tuple[Mark, ...]]

# A grammar can be so ambiguous that a long sentence has millions of ways.
_MOST_STEPS = 30_000
_READS_AS = {"decimal": "number", "fraction": "number"}


class TooAmbiguous(Exception):
    """Matching was given up."""


class Search:
    """The matching of one sentence, which remembers what each group gave at each position.

    A slot whose label or type is in `free` takes any words. With `spare` the match is loose: phrases
    of those groups may be passed over, and the grammar's articles may be missing.
    """

    def __init__(
        self, sentence: Sentence, index: Index, free: Collection[str] = (), spare: Sequence[Group] = ()
    ) -> None:
        self._sentence = sentence
        self._plain = sentence.plain
        self._index = index
        self._free = free
        self._loose = bool(spare)
        self._steps = 0
        self._known: dict[tuple[Group | Part, int], list[Way]] = {}
        self._entered: dict[tuple[Group, int], bool] = {}
        self._onward = _onward_positions(sentence, index, spare)

    def whole(self, group: Group, starts: Iterable[int], ends: Collection[int]) -> list[tuple[int, Way]]:
        """The ways in which the group spans the words from one of `starts` to one of `ends`."""
        return [
            (start, (end, marks))
            for start in starts
            for first in self._onward[start]
            for last, marks in self.group(group, first)
            for end in self._onward[last]
            if end in ends and (first == start or not self._loses_article(first, marks))
        ]

    def ends(self, group: Group, start: int) -> list[int]:
        """Where each phrase of the group that starts here ends, the longest first."""
        return sorted({end for end, _ in self.group(group, start) if end > start}, reverse=True)

    def group(self, group: Group, start: int) -> list[Way]:
        key = (group, start)
        if key in self._known:
            if key in self._entered:
                self._entered[key] = True
            return self._known[key]
        entries = self._index.entries(group, self._plain[start])
        if not entries:
            return []
        self._known[key], self._entered[key] = [], False
        known_before = len(self._known)
        ways = self._entries(entries, start)
        # A group that starts with itself is matched again, for as long as that takes it further.
        while self._entered[key] and _ends_of(ways) > _ends_of(self._known[key]):
            for stale in list(self._known)[known_before:]:
                del self._known[stale]
            self._known[key] = ways
            ways = self._entries(entries, start)
        del self._entered[key]
        self._known[key] = ways
        return ways

    def part(self, part: Part, start: int) -> Sequence[Way]:
        target = part.target
        if isinstance(target, Constant):
            return [(start, (Mark(part.label or "", start, start, target.value),))]
        if part.slot:
            if (part, start) not in self._known:
                marks = self._slot(part, part.slot, start)
                self._known[part, start] = [(mark.end, (mark,)) for mark in marks]
            return self._known[part, start]
        return self._unlabelled(part, start)

    def _unlabelled(self, part: Part, start: int) -> Sequence[Way]:
        if isinstance(part.target, Group):
            return self.group(part.target, start)
        if isinstance(part.target, Call):
            return [(mark.end, (mark,)) for mark in self._call(part.target, start)]
        return self._string(part.words, start)

    def _entries(self, entries: list[Entry], start: int) -> list[Way]:
        ways: dict[Way, None] = {}
        vocabulary = self._sentence.vocabulary
        for entry in entries:
            if not any(map(vocabulary.isdisjoint, self._index.keywords(entry))):
                ways |= self._entry(entry, start)
        return list(ways)

    def _entry(self, entry: Entry, start: int) -> dict[Way, None]:
        """The result's keys are the ways, each once and in the grammar's order."""
        ways: dict[Way, None] = {(start, ()): None}
        for part in entry.parts:
            longer: dict[Way, None] = {}
            for position, marks in ways:
                for onward in self._onward[position]:
                    for end, more in self.part(part, onward):
                        # A part of no words passes over nothing, or a missing "a" could swallow a "the".
                        if onward == position or (end > onward and not self._loses_article(onward, more)):
                            longer[end, marks + more] = None
            if part.probability < 1:
                longer |= ways
            if not longer:
                return longer
            self._steps += len(longer)
            if self._steps > _MOST_STEPS:
                raise TooAmbiguous
            ways = longer
        return ways

    def _loses_article(self, start: int, marks: tuple[Mark, ...]) -> bool:
        """Whether the last word passed over is the article of a free slot. "The light" is not "light"."""
        return self._plain[start - 1] in ARTICLES and any(
            each.guessed and each.start == start for each in leaves(marks)
        )

    def _string(self, words: tuple[str, ...], start: int) -> Sequence[Way]:
        if not self._loose:
            end = start + len(words)
            return [(end, ())] if self._plain[start:end] == words else ()
        positions = {start}
        for word in words:
            after = {at + 1 for each in positions for at in self._onward[each] if self._plain[at] == word}
            positions = after | positions if word in ARTICLES else after
        return [(end, ()) for end in sorted(positions, reverse=True)]

    def _call(self, call: Call, start: int) -> list[Mark]:
        """A generator matches any value of its kind. What a skill's own function could give is unknown."""
        if call.declared:
            return []
        if call.name == "entry":
            return self._sentence.entries(str(call.arguments[0]), start)
        if call.name == "operand":
            return self._sentence.operands("number", start)
        return self._sentence.values(_READS_AS.get(call.name, call.name), start)

    def _slot(self, part: Part, label: str, start: int) -> list[Mark]:
        kind = label.partition(":")[0]
        if label in self._free or kind in self._free:
            return [Mark(label, start, end, guessed=True) for end in range(start + 1, len(self._plain))]
        if kind in TYPES:
            is_operand = isinstance(part.target, Call) and part.target.name == "operand"
            read = self._sentence.operands if is_operand else self._sentence.values
            return [replace(mark, label=label) for mark in read(kind, start)]
        if kind in self._sentence.setting.dictionaries:
            return [replace(mark, label=label) for mark in self._sentence.entries(kind, start)]
        ways = self._unlabelled(part, start)
        return [_labelled(part, label, start, end, marks) for end, marks in ways if end > start]


def _labelled(part: Part, label: str, start: int, end: int, marks: tuple[Mark, ...]) -> Mark:
    """Put a label over what a part matched, by the rules that sampling follows."""
    if len(marks) == 1 and (marks[0].start, marks[0].end) == (start, end):
        (inner,) = marks
        if not inner.label or label.startswith(f"{inner.label}:"):
            return replace(inner, label=label)
        if isinstance(part.target, Group) and all(len(entry.parts) == 1 for entry in part.target.entries):
            return inner  # The group is only another name for its parts.
    return Mark(label, start, end, children=marks)


def _ends_of(ways: list[Way]) -> set[int]:
    return {end for end, _ in ways}


def _onward_positions(sentence: Sentence, index: Index, spare: Sequence[Group]) -> list[Sequence[int]]:
    """For each position: itself, and those that can be reached from it by passing over spare phrases."""
    onward: list[Sequence[int]] = [(position,) for position in range(len(sentence.plain))]
    if spare:
        exact = Search(sentence, index)
        for position in reversed(range(len(sentence.words))):
            ends = {end for group in spare for end in exact.ends(group, position)}
            onward[position] = sorted({position}.union(*(onward[end] for end in ends)))
    return onward
