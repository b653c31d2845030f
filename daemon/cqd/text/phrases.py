"""Finding the phrases of speech.grammar among a question's words."""

from collections.abc import Mapping

from cqd.grammar.index import Index
from cqd.grammar.nodes import Group
from cqd.grammar.reach import Reach, each
from cqd.grammar.sentence import Sentence, Setting
from cqd.grammar.words import Words


class Phrases:
    def __init__(self, words: Words, groups: Mapping[str, Group], index: Index) -> None:
        self._count = len(words)
        self._groups = groups
        self._reach = Reach(Sentence(words, Setting()), index)

    def ends(self, name: str, start: int) -> list[int]:
        """Where each phrase of the named group that starts here ends, the longest first."""
        ends = self._reach.group(self._groups[name], start)
        return [end for end in reversed(each(ends)) if end > start]

    def spans(self, name: str) -> list[tuple[int, int]]:
        """The start and end of each phrase of the group, from left to right."""
        return [(start, end) for start in range(self._count) for end in self.ends(name, start)]

    def after_run(self, name: str) -> list[int]:
        """The positions that a run of such phrases reaches from the start, the furthest first."""
        reached = {0}
        for start in range(self._count):
            if start in reached:
                reached.update(self.ends(name, start))
        return sorted(reached, reverse=True)
