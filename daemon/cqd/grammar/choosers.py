"""Two ways to make a sample's choices: by the grammar's odds, or so as to use all of it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from random import Random

from cqd.grammar.nodes import Entry, Group, Part


class ByWeight:
    """Chooses with exactly the odds that the grammar states."""

    def __init__(self, random: Random) -> None:
        self.random = random
        self._tables: dict[Group, tuple[list[Entry], list[float]]] = {}

    def pick(self, group: Group) -> Entry:
        """Choose one of a group's entries."""
        if group not in self._tables:
            entries = group.possible()
            self._tables[group] = entries, list(accumulate(entry.weight for entry in entries))
        entries, totals = self._tables[group]
        if len(entries) == 1:
            return entries[0]
        return self.random.choices(entries, cum_weights=totals)[0]

    def keep(self, part: Part) -> bool:
        """Decide whether a part appears."""
        return part.probability >= 1 or self.random.random() < part.probability


class Evenly(ByWeight):
    """Deals each group's entries like a pack of cards, whatever their weights."""

    def __init__(self, random: Random) -> None:
        super().__init__(random)
        self._packs: dict[Group, list[Entry]] = {}
        self._uses: Counter[Part] = Counter()
        self._forced_entries: dict[Group, Entry] = {}
        self._forced_parts: set[Part] = set()

    def pick(self, group: Group) -> Entry:
        if group in self._forced_entries:
            entry = self._forced_entries.pop(group)
            if entry in self._packs.get(group, ()):
                self._packs[group].remove(entry)
            return entry
        if not self._packs.get(group):
            self._packs[group] = group.possible()
            self.random.shuffle(self._packs[group])
        return self._packs[group].pop()

    def keep(self, part: Part) -> bool:
        kept = part in self._forced_parts or super().keep(part)
        self._uses[part] += kept
        return kept

    def aim_at_unused(self, root: Group) -> Iterator[None]:
        """Steer the next sample to a part not used yet, and yield, until there is none left."""
        way_in: dict[Group, tuple[Group, Entry, Part] | None] = {root: None}
        groups, goals = [root], []
        for group in groups:  # Grows, breadth first.
            for entry in group.possible():
                for part in (part for part in entry.parts if part.probability > 0):
                    goals.append((group, entry, part))
                    if isinstance(part.target, Group) and part.target not in way_in:
                        way_in[part.target] = group, entry, part
                        groups.append(part.target)
        # The deepest goals come first, since the way to them uses the shallow ones.
        for goal in reversed(goals):
            # An earlier reference to the same group can take the steering, so allow a few tries.
            for _ in range(5):
                if self._uses[goal[2]]:
                    break
                step: tuple[Group, Entry, Part] | None = goal
                while step:
                    self._forced_entries[step[0]] = step[1]
                    self._forced_parts.add(step[2])
                    step = way_in[step[0]]
                yield
                self._forced_entries.clear()
                self._forced_parts.clear()
