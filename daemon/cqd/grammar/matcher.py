"""Which intents a sentence matches, among those of several grammars."""

import logging
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from cqd.grammar.index import Gate, Index
from cqd.grammar.matching import Search, TooAmbiguous
from cqd.grammar.nodes import Constant, Group, Part
from cqd.grammar.reach import Reach, each, positions_of
from cqd.grammar.sentence import Mark, Sentence, leaves
from cqd.grammar.tree import Tree
from cqd.values import TYPES

log = logging.getLogger(__name__)

# The intents to try, each with the labels whose slots take any words.
Wanted = Mapping[str, frozenset[str]]


@dataclass(frozen=True)
class Match:
    """The sentence's words from `start` up to `end` are this intent, with these slots."""

    intent: str
    start: int
    end: int
    marks: tuple[Mark, ...]

    @property
    def takes_anything(self) -> bool:
        """Whether one free slot holds the whole sentence, as it would any other."""
        return any(mark.guessed and (mark.start, mark.end) == (self.start, self.end) for mark in self.marks)

    @cached_property
    def rank(self) -> tuple[bool, int, int]:
        """The best match has the fewest guessed words, and then the fewest and so the longest values."""
        marks = list(leaves(self.marks))
        guessed = sum(mark.end - mark.start for mark in marks if mark.guessed)
        if self.takes_anything:
            # Nothing shows that a first word is a courtesy: "computer password".
            return True, -guessed, 0
        return False, guessed, sum(mark.detail is not None for mark in marks)


class Matcher:
    """Intents of one name are one intent, whichever tree they come from. Thread-safe."""

    def __init__(self, trees: Iterable[Tree]) -> None:
        self._indexes: dict[object, Index] = {}
        self._gates: dict[object, dict[tuple[str, frozenset[str]], list[Gate]]] = {}
        self._groups: dict[str, list[Group]] = {}
        self._spare: dict[str, list[Group]] = {}
        for tree in trees:
            for group in tree.intents:
                intent = group.label or ""
                self._groups.setdefault(intent, []).append(group)
                if spare := tree.named.get(f"{group.name}.spare"):
                    self._spare.setdefault(intent, []).append(spare)

    def match(
        self,
        sentence: Sentence,
        starts: Sequence[int],
        ends: Collection[int],
        wanted: Wanted,
        spare: Group | None = None,
        asking: Collection[int] = (),
    ) -> list[Match]:
        """Each distinct match, the best first. With `spare` it is loose: see Search.

        No free slot starts at a position in `asking`, except in an intent that takes any sentence whole.
        """
        found: dict[object, Match] = {}
        searches: dict[object, Search] = {}
        strict, loose, goal = sentence.without_names(asking), spare is not None, positions_of(ends)
        for intent, gate in self._open_gates(sentence, strict, starts, wanted, loose):
            skipped = (spare, *self._spare.get(intent, ())) if spare else ()
            key = (wanted[intent], skipped, gate.takes_anything)
            if key not in searches:
                index = self._index(sentence, wanted[intent], loose)
                searches[key] = Search(sentence if gate.takes_anything else strict, index, skipped)
            try:
                for start, (end, marks) in searches[key].whole(gate.group, starts, goal):
                    found.setdefault((intent, _outline(marks)), Match(intent, start, end, marks))
            except (TooAmbiguous, RecursionError):
                log.debug("the grammar of %s has too many ways to read this question", intent)
                del searches[key]
        return sorted(found.values(), key=lambda match: match.rank)

    def slot(
        self, intent: str, label: str, sentence: Sentence, span: tuple[int, int], free: Collection[str]
    ) -> Mark | None:
        """Read the words of `span` as a slot of this intent; None unless they fit it in just one way."""
        index = self._index(sentence, frozenset(free))
        search = Search(sentence, index)
        parts = [part for part in self._parts(intent) if part.slot == label]
        try:
            ways = [
                marks for part in parts for _, marks in search.step(index.step(part), span[0], 1 << span[1])
            ]
        except (TooAmbiguous, RecursionError):
            return None
        return ways[0][0] if len(set(map(_outline, ways))) == 1 else None

    def unexplained(self, intent: str, sentence: Sentence, marks: Sequence[Mark], spare: Group) -> list[int]:
        """The positions of the words that are in no slot, not spare, and not the intent's own."""
        explained = {at for mark in marks for at in range(mark.start, mark.end)}
        reach = Reach(sentence, self._index(sentence, frozenset()))
        for start in range(len(sentence.words)):
            for group in (spare, *self._spare.get(intent, ())):
                explained.update(range(start, max(each(reach.group(group, start)), default=start)))
        own = {word for part in self._parts(intent, into_slots=False) if not part.slot for word in part.words}
        return [at for at, word in enumerate(sentence.words) if at not in explained and word.plain not in own]

    def strange(self, intent: str, sentence: Sentence, marks: Sequence[Mark]) -> list[int]:
        """The positions of the words that are in no slot, no value and no wording of the intent."""
        known = {word for part in self._parts(intent) for word in part.words}
        return [at for at in unmarked(sentence, marks) if sentence.words[at].plain not in known]

    def labels(self, intent: str) -> frozenset[str]:
        return frozenset(part.slot for part in self._parts(intent) if part.slot)

    def words(self) -> set[str]:
        """Every word of every intent."""
        groups = [group for groups in (*self._groups.values(), *self._spare.values()) for group in groups]
        return {word for part in parts_under(groups) for word in part.words}

    def _open_gates(
        self, sentence: Sentence, strict: Sentence, starts: Sequence[int], wanted: Wanted, loose: bool
    ) -> Iterator[tuple[str, Gate]]:
        """The groups of the wanted intents that the sentence's words do not rule out."""
        words = sentence.ahead[0]
        # A loose match may pass over any number of words before its first.
        first = words if loose else frozenset[str]().union(*(strict.first[start] for start in starts))
        known = self._gates.setdefault((sentence.listed, loose), {})
        for intent, free in wanted.items():
            if (gates := known.get((intent, free))) is None:
                index = self._index(sentence, free, loose)
                gates = known[intent, free] = [index.gate(group) for group in self._groups.get(intent, ())]
            for gate in gates:
                if gate.keywords and words.isdisjoint(gate.keywords):
                    continue
                if gate.takes_anything or self._index(sentence, free, loose).may_start(gate.group, first):
                    yield intent, gate

    def _index(self, sentence: Sentence, free: frozenset[str], loose: bool = False) -> Index:
        key = (free, sentence.listed, loose)
        if key not in self._indexes:
            self._indexes[key] = Index(*key)
        return self._indexes[key]

    def _parts(self, intent: str, into_slots: bool = True) -> Iterator[Part]:
        return parts_under(self._groups.get(intent, ()), into_slots)


def unmarked(sentence: Sentence, marks: Sequence[Mark]) -> list[int]:
    """The positions of the words that are in no slot and no value."""
    positions = range(len(sentence.words))
    values = [mark for at in positions for kind in TYPES for mark in sentence.values(kind, at)]
    inside = {at for mark in (*marks, *values) for at in range(mark.start, mark.end)}
    return [at for at in positions if at not in inside]


def _outline(marks: tuple[Mark, ...]) -> tuple[object, ...]:
    """What tells one way of filling the slots from another."""
    return tuple(
        (mark.label, mark.value)
        if mark.start == mark.end
        else (mark.label, mark.start, mark.end, type(mark.value), _outline(mark.children))
        for mark in marks
    )


def parts_under(roots: Iterable[Group], into_slots: bool = True) -> Iterator[Part]:
    """Each part under the roots; unless `into_slots`, none inside a slot or beside a constant."""
    groups = list(roots)
    seen = set(groups)
    for group in groups:  # Grows as inner groups are found.
        for entry in group.entries:
            if not into_slots and any(isinstance(part.target, Constant) for part in entry.parts):
                continue
            for part in entry.parts:
                yield part
                if (
                    isinstance(part.target, Group)
                    and part.target not in seen
                    and (into_slots or not part.slot)
                ):
                    seen.add(part.target)
                    groups.append(part.target)
