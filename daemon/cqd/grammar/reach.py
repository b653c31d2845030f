"""The first half of matching: where in a sentence each node of a grammar can end.

It fills no slots, and follows all of an entry's positions at once. That makes it quick to rule out the
many intents that a sentence does not fit.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from cqd.grammar.index import Index, Kind, Path, Step
from cqd.grammar.nodes import Call, Group, Part
from cqd.grammar.sentence import A_NAME, Mark, Sentence
from cqd.grammar.words import ARTICLES
from cqd.values import TYPES

# A set of positions in a sentence, as the bits of a number: 0b101 is {0, 2}. So `|` is their union,
# `&` what they have in common, and `<< 1` moves each on by a word.
Positions = int

# Looking a member up in an Enum is slow, and these are in the innermost loop.
_CONSTANT, _STRING = Kind.CONSTANT, Kind.STRING


def positions_of(numbers: Iterable[int]) -> Positions:
    positions = 0
    for number in numbers:
        positions |= 1 << number
    return positions


@lru_cache(maxsize=4096)
def each(positions: Positions) -> tuple[int, ...]:
    """The positions, from left to right."""
    return tuple(at for at in range(positions.bit_length()) if positions & (1 << at))


class Reach:
    """For one sentence.

    With `spare` the match is loose: phrases of those groups may be passed over, and the grammar's
    articles may be missing. The ends are then those that are possible, and some may prove wrong.
    """

    def __init__(self, sentence: Sentence, index: Index, spare: Sequence[Group] = ()) -> None:
        self._sentence = sentence
        self._plain = sentence.plain
        self._index = index
        self._loose = bool(spare)
        self._ends: dict[tuple[Group, int], Positions] = {}
        self._paths: dict[tuple[Group, int], list[tuple[Path, Positions]]] = {}
        self._marks: dict[tuple[Part, int], list[Mark]] = {}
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
        paths = self._likely_paths(group, start)
        self._ends[key] = 0
        if not paths:
            return 0
        self._entered[key] = False
        known_before = len(self._ends)
        ends = self._follow(key, paths)
        # A group that starts with itself is followed again, for as long as that takes it further.
        while self._entered[key] and ends != self._ends[key]:
            for stale in list(self._ends)[known_before:]:
                del self._ends[stale]
            self._ends[key] = ends
            ends |= self._follow(key, paths)
        del self._entered[key]
        self._ends[key] = ends
        return ends

    def paths(self, group: Group, start: int) -> list[tuple[Path, Positions]]:
        """The entries of a group that fit from here, each with its ends."""
        return self._paths[group, start] if self.group(group, start) else []

    def steps(self, steps: Iterable[Step], positions: Positions) -> Positions:
        """Where the steps, one after another, can end if they start at any of the positions."""
        first, loose = self._sentence.first, self._loose
        for step in steps:
            _, kind, optional, first_words, is_one_word, group, _ = step
            if kind is _CONSTANT:
                continue
            ends = positions if optional else 0
            for start in each(self.onward(positions) if loose else positions):
                if first_words is not None and first_words.isdisjoint(first[start]):
                    continue
                if is_one_word:
                    ends |= 1 << (start + 1)
                elif group:
                    ends |= self.group(group, start)
                else:
                    ends |= self._step(step, start)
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

    def marks(self, step: Step, start: int) -> list[Mark]:
        """What a free slot, a value or a dictionary's entry can hold from here."""
        key, label = (step.part, start), step.part.slot or ""
        if key not in self._marks:
            if step.kind is Kind.FREE:
                ends = range(start + 1, len(self._plain)) if A_NAME in self._sentence.first[start] else ()
                self._marks[key] = [Mark(label, start, end, guessed=True) for end in ends]
            else:
                self._marks[key] = [replace(mark, label=label) for mark in self._read(step, start)]
        return self._marks[key]

    def _likely_paths(self, group: Group, start: int) -> list[Path]:
        """The entries that can start here, and whose keywords lie ahead."""
        ahead, likely = self._sentence.ahead[start], []
        for path in self._index.paths(group, self._sentence.first[start]):
            for keywords in path.keywords:
                if ahead.isdisjoint(keywords):
                    break
            else:
                likely.append(path)
        return likely

    def _follow(self, key: tuple[Group, int], paths: list[Path]) -> Positions:
        found, all_ends, start = [], 0, 1 << key[1]
        for path in paths:
            if ends := self.steps(path.steps, start):
                found.append((path, ends))
                all_ends |= ends
        self._paths[key] = found
        return all_ends

    def _step(self, step: Step, start: int) -> Positions:
        part, kind = step.part, step.kind
        if kind is _STRING and not part.slot:
            return self.string(part.words, start)
        # A slot holds at least one word.
        later = (1 << len(self._plain)) - (1 << (start + 1))
        if kind is Kind.FREE:
            return later
        if kind is Kind.GROUP:
            return later & self.group(part.group, start)
        if kind is Kind.STRING:
            return later & self.string(part.words, start)
        marks = self._read(step, start)
        return positions_of(mark.end for mark in marks) if marks else 0

    def _read(self, step: Step, start: int) -> list[Mark]:
        """A generator matches any value of its kind. What a skill's own function could give is unknown."""
        sentence, part = self._sentence, step.part
        call = part.target if isinstance(part.target, Call) else None
        if part.slot_type in sentence.setting.dictionaries and step.kind is Kind.LISTED:
            return sentence.entries(part.slot_type, start)
        if call and call.declared and part.slot_type not in TYPES:
            return []
        if call and step.kind is Kind.LISTED:
            return sentence.entries(str(call.arguments[0]), start)
        if call and call.name == "operand":
            return sentence.operands(part.value_type, start)
        return sentence.values(part.value_type, start)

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
