"""The second half of matching: the ways in which a sentence fills a grammar's slots.

It is the reverse of sampling, and goes only where `Reach` has found that the sentence can go on to its end.
Weights and probabilities only say what is likely, so even an entry of weight 0 matches.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from cqd.grammar.index import Index, Kind, Step
from cqd.grammar.nodes import Constant, Group, Part
from cqd.grammar.reach import Positions, Reach, each, positions_of
from cqd.grammar.sentence import Mark, Sentence, leaves
from cqd.grammar.words import ARTICLES

# One way to match a node: the position after it, and the slots that it filled.
Way = tuple[int, tuple[Mark, ...]]

# A grammar can be so ambiguous that a long sentence has millions of ways.
_MOST_STEPS = 30_000


class TooAmbiguous(Exception):
    """Matching was given up."""


class Search:
    """The matching of one sentence; see Reach for the arguments. A `goal` is where a node has to end."""

    def __init__(self, sentence: Sentence, index: Index, spare: Sequence[Group] = ()) -> None:
        self._plain = sentence.plain
        self._reach = Reach(sentence, index, spare)
        self._loose = bool(spare)
        self._steps = 0
        self._known: dict[tuple[Group, int, Positions], list[Way] | None] = {}

    def whole(self, group: Group, starts: Iterable[int], ends: Positions) -> list[tuple[int, Way]]:
        """The ways in which the group spans the words from one of `starts` to one of `ends`."""
        reach, found = self._reach, []
        for start in starts:
            for first in each(reach.onward(1 << start)):
                lasts = reach.group(group, first)
                if not reach.onward(lasts) & ends:
                    continue
                goal = positions_of(last for last in each(lasts) if reach.onward(1 << last) & ends)
                for last, marks in self.group(group, first, goal):
                    if first == start or not self._loses_article(first, marks):
                        found += [(start, (end, marks)) for end in each(reach.onward(1 << last) & ends)]
        return found

    def group(self, group: Group, start: int, goal: Positions) -> list[Way]:
        if not goal:
            return []
        key = (group, start, goal)
        if key not in self._known:
            self._known[key] = None
            ways: dict[Way, None] = {}
            for path, ends in self._reach.paths(group, start):
                if ends & goal:
                    ways |= self._entry(path.steps, start, goal)
            self._known[key] = list(ways)
        if (known := self._known[key]) is not None:
            return known
        # The group has come upon itself. That leads somewhere only if it can end sooner.
        if len(each(goal)) == 1:
            return []
        return [way for end in each(goal) for way in self.group(group, start, 1 << end)]

    def step(self, step: Step, start: int, goal: Positions) -> list[Way]:
        part = step.part
        if step.is_wording and not self._loose:
            ends = each(goal & self._reach.steps([step], 1 << start))
            # Only the order of several ends needs a closer look. An optional part "ends" where it starts.
            if len(ends) <= 1 and start not in ends:
                return [(end, ()) for end in ends]
        if isinstance(part.target, Constant):
            constant = Mark(part.label or "", start, start, part.target.value)
            return [(start, (constant,))] if goal & (1 << start) else []
        if step.kind not in (Kind.GROUP, Kind.STRING):
            return [(mark.end, (mark,)) for mark in self._reach.marks(step, start) if goal & (1 << mark.end)]
        if isinstance(part.target, Group):
            ways = self.group(part.target, start, goal & self._reach.group(part.target, start))
        else:
            ways = [(end, ()) for end in reversed(each(goal & self._reach.string(part.words, start)))]
        if label := part.slot:
            return [(end, (_labelled(part, label, start, end, inner),)) for end, inner in ways if end > start]
        return ways

    def _entry(self, steps: Sequence[Step], start: int, goal: Positions) -> dict[Way, None]:
        """The result's keys are the ways, each once and in the grammar's order."""
        ways: dict[Way, None] = {(start, ()): None}
        for step, step_goal in zip(steps, self._goals(steps, start, goal), strict=True):
            longer: dict[Way, None] = {}
            for position, marks in ways:
                for onward in each(self._reach.onward(1 << position)):
                    for end, more in self.step(step, onward, step_goal):
                        # A part of no words passes over nothing, or a missing "a" could swallow a "the".
                        if onward == position or (end > onward and not self._loses_article(onward, more)):
                            longer[end, marks + more] = None
            if step.optional:
                longer |= {way: None for way in ways if step_goal & (1 << way[0])}
            self._steps += len(longer)
            if self._steps > _MOST_STEPS:
                raise TooAmbiguous
            ways = longer
        return ways

    def _goals(self, steps: Sequence[Step], start: int, goal: Positions) -> list[Positions]:
        """For each step, where it has to end so that the steps after it can reach the goal."""
        reached = [1 << start]
        for step in steps[:-1]:
            reached.append(self._reach.steps([step], reached[-1]))
        goals = [goal]
        for number in reversed(range(1, len(steps))):
            step, starts = steps[number], each(reached[number])
            if len(starts) > 1:
                starts = tuple(at for at in starts if self._reach.steps([step], 1 << at) & goals[0])
            goals.insert(0, positions_of(starts))
        return goals[: len(steps)]

    def _loses_article(self, start: int, marks: tuple[Mark, ...]) -> bool:
        """Whether the last word passed over is the article of a free slot. "The light" is not "light"."""
        return self._plain[start - 1] in ARTICLES and any(
            mark.guessed and mark.start == start for mark in leaves(marks)
        )


def _labelled(part: Part, label: str, start: int, end: int, marks: tuple[Mark, ...]) -> Mark:
    """Put a label over what a part matched, by the rules that sampling follows."""
    if len(marks) == 1 and (marks[0].start, marks[0].end) == (start, end):
        (inner,) = marks
        if not inner.label or label.startswith(f"{inner.label}:"):
            return replace(inner, label=label)
        if isinstance(part.target, Group) and all(len(entry.parts) == 1 for entry in part.target.entries):
            return inner  # The group is only another name for its parts.
    return Mark(label, start, end, children=marks)
