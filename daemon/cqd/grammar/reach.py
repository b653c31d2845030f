"""The first half of matching: where in a sentence each node of a grammar can end.

It fills no slots, and follows all of an entry's positions at once. That makes it quick to rule out the
many intents that a sentence does not fit.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from cqd.grammar.index import Index, Path, Step
from cqd.grammar.nodes import Call, Constant, Group, Part
from cqd.grammar.sentence import Mark, Sentence
from cqd.grammar.words import ARTICLES
from cqd.values import TYPES

# A set of positions in a sentence, as the bits of a number: 0b101 is {0, 2}. So `|` is their union,
# `&` what they have in common, and `<< 1` moves each on by a word.
Positions = int

_READS_AS = {"decimal": "number", "fraction": "number"}


def positions_of(numbers: Iterable[int]) -> Positions:
    return sum(1 << number for number in set(numbers))


@lru_cache(maxsize=4096)
def each(positions: Positions) -> tuple[int, ...]:
    """The positions, from left to right."""
    return tuple(at for at in range(positions.bit_length()) if positions & (1 << at))


class Reach:
    """For one sentence. A slot whose label or type is in `free` takes any words.

    With `spare` the match is loose: phrases of those groups may be passed over, and the grammar's
    articles may be missing. The ends are then those that are possible, and some may prove wrong.
    """

    def __init__(
        self, sentence: Sentence, index: Index, free: Collection[str] = (), spare: Sequence[Group] = ()
    ) -> None:
        self._sentence = sentence
        self._plain = sentence.plain
        self._index = index
        self._free = free
        self._loose = bool(spare)
        self._ends: dict[tuple[Group | Part, int], Positions] = {}
        self._paths: dict[tuple[Group, int], list[tuple[Path, Positions]]] = {}
        self._marks: dict[tuple[Part, int], list[Mark] | None] = {}
        # The groups that are being followed, and whether each has come upon itself.
        self._entered: dict[tuple[Group, int], bool] = {}
        self._onward = self._past_spare(spare)

    def onward(self, positions: Positions) -> Positions:
        """These, and those that can be reached from them by passing over spare phrases."""
        if self._loose:
            for at in each(positions):
                positions |= self._onward[at]
        return positions

    def group(self, group: Group, start: int) -> Positions:
        key = (group, start)
        if (ends := self._ends.get(key)) is not None:
            if key in self._entered:
                self._entered[key] = True
            return ends
        self._ends[key], self._entered[key] = 0, False
        known_before = len(self._ends)
        ends = self._follow(group, start)
        # A group that starts with itself is followed again, for as long as that takes it further.
        while self._entered[key] and ends != self._ends[key]:
            for stale in list(self._ends)[known_before:]:
                del self._ends[stale]
            self._ends[key] = ends
            ends |= self._follow(group, start)
        del self._entered[key]
        self._ends[key] = ends
        return ends

    def paths(self, group: Group, start: int) -> list[tuple[Path, Positions]]:
        """The entries of a group that fit from here, each with its ends."""
        return self._paths[group, start] if self.group(group, start) else []

    def steps(self, steps: Iterable[Step], positions: Positions) -> Positions:
        """Where the steps, one after another, can end if they start at any of the positions."""
        plain = self._plain
        for part, optional, first_words, is_one_word in steps:
            ends = positions if optional else 0
            for start in each(self.onward(positions) if self._loose else positions):
                if first_words is None or plain[start] in first_words:
                    ends |= 1 << (start + 1) if is_one_word else self._part(part, start)
            if not ends:
                return 0
            positions = ends
        return positions

    def string(self, words: tuple[str, ...], start: int) -> Positions:
        if not self._loose:
            end = start + len(words)
            return 1 << end if self._plain[start:end] == words else 0
        positions = 1 << start
        for word in words:
            after = positions_of(at + 1 for at in each(self.onward(positions)) if self._plain[at] == word)
            positions = after | positions if word in ARTICLES else after
        return positions

    def marks(self, part: Part, start: int) -> list[Mark] | None:
        """What a slot or a generator can hold from here. None if the part must match as it is written."""
        if (part, start) not in self._marks:
            self._marks[part, start] = self._read_marks(part, start)
        return self._marks[part, start]

    def _follow(self, group: Group, start: int) -> Positions:
        words_ahead, found, all_ends = self._sentence.words_from[start], [], 0
        for path in self._index.paths(group, self._plain[start]):
            for keywords in path.keywords:
                if words_ahead.isdisjoint(keywords):
                    break
            else:
                if ends := self.steps(path.steps, 1 << start):
                    found.append((path, ends))
                    all_ends |= ends
        self._paths[group, start] = found
        return all_ends

    def _part(self, part: Part, start: int) -> Positions:
        target = part.target
        if isinstance(target, Constant):
            return 1 << start
        if part.slot or isinstance(target, Call):
            if (ends := self._ends.get((part, start))) is None:
                ends = self._ends[part, start] = self._slot(part, start)
            return ends
        return self.group(target, start) if isinstance(target, Group) else self.string(part.words, start)

    def _slot(self, part: Part, start: int) -> Positions:
        # A slot holds at least one word.
        later = (1 << len(self._plain)) - (1 << (start + 1))
        if self._is_free(part):
            return later
        if (marks := self.marks(part, start)) is not None:
            return positions_of(mark.end for mark in marks) if marks else 0
        if isinstance(part.target, Group):
            return later & self.group(part.target, start)
        return later & self.string(part.words, start)

    def _is_free(self, part: Part) -> bool:
        return part.slot in self._free or part.slot_type in self._free

    def _read_marks(self, part: Part, start: int) -> list[Mark] | None:
        sentence, label, kind = self._sentence, part.slot or "", part.slot_type
        call = part.target if isinstance(part.target, Call) else None
        if self._is_free(part):
            return [Mark(label, start, end, guessed=True) for end in range(start + 1, len(self._plain))]
        if kind in TYPES:
            read = sentence.operands if call and call.name == "operand" else sentence.values
            marks = read(kind, start)
        elif kind in sentence.setting.dictionaries:
            marks = sentence.entries(kind, start)
        elif call:
            marks = self._generated(call, start)
        else:
            return None
        return [replace(mark, label=label) for mark in marks]

    def _generated(self, call: Call, start: int) -> list[Mark]:
        """A generator matches any value of its kind. What a skill's own function could give is unknown."""
        if call.declared:
            return []
        if call.name == "entry":
            return self._sentence.entries(str(call.arguments[0]), start)
        if call.name == "operand":
            return self._sentence.operands("number", start)
        return self._sentence.values(_READS_AS.get(call.name, call.name), start)

    def _past_spare(self, spare: Sequence[Group]) -> list[Positions]:
        """For each position, those that can be reached from it by passing over spare phrases."""
        onward = [1 << at for at in range(len(self._plain))]
        if spare:
            exact = Reach(self._sentence, self._index)
            for at in reversed(range(len(self._sentence.words))):
                for group in spare:
                    for end in each(exact.group(group, at)):
                        onward[at] |= onward[end]
        return onward
