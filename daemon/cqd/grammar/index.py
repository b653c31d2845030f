"""Which of a group's entries are worth trying, judged by a sentence's words alone.

Every judgement errs towards trying. A slot may hold any words, and an article may be left out.
"""

from dataclasses import dataclass

from cqd.grammar.nodes import Call, Constant, Entry, Group, Part
from cqd.grammar.words import ARTICLES


@dataclass(frozen=True)
class _Start:
    """The words that something can start with, or None for any; and whether it can match no words."""

    words: frozenset[str] | None
    may_be_empty: bool


@dataclass(frozen=True)
class Choices:
    """A group's entries by their first word, and the `others` that any word may start."""

    by_first_word: dict[str, list[Entry]]
    others: list[Entry]


_ANYTHING = _Start(None, True)


class Index:
    """Filled as it is used. Threads may share it: a race only repeats work."""

    def __init__(self) -> None:
        self._choices: dict[Group, Choices] = {}
        self._starts: dict[Group, _Start] = {}
        self._group_keywords: dict[Group, frozenset[str] | None] = {}
        self._entry_keywords: dict[Entry, list[frozenset[str]]] = {}

    def entries(self, group: Group, first_word: str) -> list[Entry]:
        choices = self._choices.get(group) or self._sort(group)
        return choices.by_first_word.get(first_word, choices.others)

    def may_match(self, group: Group, words: frozenset[str]) -> bool:
        return any(not any(map(words.isdisjoint, self.keywords(entry))) for entry in group.entries)

    def keywords(self, entry: Entry) -> list[frozenset[str]]:
        """Sets of words. A sentence that fits the entry has a word from each."""
        if entry not in self._entry_keywords:
            self._entry_keywords[entry] = [words for part in entry.parts if (words := self._keywords(part))]
        return self._entry_keywords[entry]

    def _sort(self, group: Group) -> Choices:
        choices = Choices({}, [])
        for entry in group.entries:
            start = self._entry_start(entry)
            if start.words is None or start.may_be_empty:
                for entries in (choices.others, *choices.by_first_word.values()):
                    entries.append(entry)
            else:
                for word in start.words:
                    choices.by_first_word.setdefault(word, list(choices.others)).append(entry)
        self._choices[group] = choices
        return choices

    def _entry_start(self, entry: Entry) -> _Start:
        words: set[str] = set()
        for part in entry.parts:
            start = self._part_start(part)
            if start.words is None:
                return _ANYTHING
            words |= start.words
            if part.probability >= 1 and not start.may_be_empty:
                return _Start(frozenset(words), False)
        return _Start(frozenset(words), True)

    def _part_start(self, part: Part) -> _Start:
        if isinstance(part.target, Constant):
            return _Start(frozenset(), True)
        if part.slot or isinstance(part.target, Call):
            return _ANYTHING
        if isinstance(part.target, Group):
            return self._group_start(part.target)
        for count, word in enumerate(part.words, 1):
            if word not in ARTICLES:
                return _Start(frozenset(part.words[:count]), False)
        return _Start(frozenset(part.words), True)

    def _group_start(self, group: Group) -> _Start:
        if group not in self._starts:
            self._starts[group] = _ANYTHING  # What a recursive group finds of itself.
            starts = [self._entry_start(entry) for entry in group.entries]
            known = [start.words for start in starts if start.words is not None]
            if len(known) == len(starts):
                may_be_empty = any(start.may_be_empty for start in starts)
                self._starts[group] = _Start(frozenset().union(*known), may_be_empty)
        return self._starts[group]

    def _keywords(self, part: Part) -> frozenset[str] | None:
        if part.probability < 1 or part.slot:
            return None
        if isinstance(part.target, Group):
            return self._keywords_of(part.target)
        # The longest word is likely to be the rarest.
        words = [word for word in part.words if word not in ARTICLES]
        return frozenset({max(words, key=len)}) if words else None

    def _keywords_of(self, group: Group) -> frozenset[str] | None:
        if group not in self._group_keywords:
            self._group_keywords[group] = None  # What a recursive group finds of itself.
            by_entry = [self.keywords(entry) for entry in group.entries]
            if all(by_entry):
                rarest = (max(sets, key=lambda words: min(map(len, words))) for sets in by_entry)
                self._group_keywords[group] = frozenset().union(*rarest)
        return self._group_keywords[group]
