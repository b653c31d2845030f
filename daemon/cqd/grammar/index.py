"""Which of a group's entries are worth trying, judged by a sentence's words alone.

Every judgement errs towards trying, since a slot may hold any words.
"""

from dataclasses import dataclass
from typing import NamedTuple

from cqd.grammar.nodes import Call, Constant, Entry, Group, Part
from cqd.grammar.words import ARTICLES

Vocabulary = frozenset[str]


class Step(NamedTuple):
    """A part of an entry, with what the matcher would otherwise work out for every sentence."""

    part: Part
    optional: bool
    first_words: Vocabulary | None  # None if it can start with any word, or match no words
    is_one_word: bool  # it matches any one of `first_words`, and nothing else


class Path(NamedTuple):
    """An entry. A sentence that fits it has a word from each set of `keywords`."""

    steps: tuple[Step, ...]
    keywords: tuple[Vocabulary, ...]


@dataclass(frozen=True)
class _Start:
    """The words that something can start with, or None for any; and whether it can match no words."""

    words: Vocabulary | None
    may_be_empty: bool


@dataclass(frozen=True)
class _Choices:
    """A group's entries by their first word, and the `others` that any word may start."""

    by_first_word: dict[str, list[Path]]
    others: list[Path]


_ANYTHING = _Start(None, True)


class Index:
    """Filled as it is used. Threads may share it: a race only repeats work.

    A `loose` index allows for a sentence that leaves out the grammar's articles.
    """

    def __init__(self, loose: bool = False) -> None:
        self._droppable = ARTICLES if loose else frozenset()
        self._choices: dict[Group, _Choices] = {}
        self._starts: dict[Group, _Start] = {}
        self._group_keywords: dict[Group, Vocabulary | None] = {}
        self._entry_keywords: dict[Entry, tuple[Vocabulary, ...]] = {}

    def paths(self, group: Group, first_word: str) -> list[Path]:
        choices = self._choices.get(group) or self._sort(group)
        return choices.by_first_word.get(first_word, choices.others)

    def may_match(self, group: Group, words: Vocabulary) -> bool:
        keywords = self._keywords_of(group)
        return keywords is None or not words.isdisjoint(keywords)

    def step(self, part: Part) -> Step:
        start = self._part_start(part)
        first_words = None if start.may_be_empty else start.words
        return Step(part, part.probability < 1, first_words, bool(first_words) and _is_one_word(part))

    def _sort(self, group: Group) -> _Choices:
        choices = _Choices({}, [])
        for entry in group.entries:
            start = self._entry_start(entry)
            path = Path(tuple(map(self.step, entry.parts)), self._keywords(entry))
            if start.words is None or start.may_be_empty:
                for paths in (choices.others, *choices.by_first_word.values()):
                    paths.append(path)
            else:
                for word in start.words:
                    choices.by_first_word.setdefault(word, list(choices.others)).append(path)
        self._choices[group] = choices
        return choices

    # First words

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
            if word not in self._droppable:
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

    # Keywords

    def _keywords(self, entry: Entry) -> tuple[Vocabulary, ...]:
        """The sets that are likeliest to rule a sentence out come first."""
        if entry not in self._entry_keywords:
            sets = [words for part in entry.parts if (words := self._part_keywords(part))]
            self._entry_keywords[entry] = tuple(sorted(sets, key=_rarity, reverse=True))
        return self._entry_keywords[entry]

    def _part_keywords(self, part: Part) -> Vocabulary | None:
        if part.probability < 1 or part.slot:
            return None
        if isinstance(part.target, Group):
            return self._keywords_of(part.target)
        choices = [frozenset({word}) for word in part.words if word not in self._droppable]
        return max(choices, key=_rarity, default=None)

    def _keywords_of(self, group: Group) -> Vocabulary | None:
        if group not in self._group_keywords:
            self._group_keywords[group] = None  # What a recursive group finds of itself.
            by_entry = [self._keywords(entry) for entry in group.entries]
            if all(by_entry):
                self._group_keywords[group] = frozenset().union(*(sets[0] for sets in by_entry))
        return self._group_keywords[group]


# So many questions hold these that they rule out little.
_COMMON = frozenset({"what", "is", "the", "a", "how", "of", "in", "to", "it", "do", "you", "me", "i", "are"})


def _rarity(words: Vocabulary) -> tuple[int, int]:
    """Higher for a set that fewer sentences have a word from. Long words tend to be rare."""
    return -len(words & _COMMON), min(map(len, words))


def _is_one_word(part: Part) -> bool:
    """True of "today", and of ("is" | "are")."""
    if not isinstance(part.target, Group):
        return len(part.words) == 1
    entries = part.target.entries
    if any(len(entry.parts) != 1 for entry in entries):
        return False
    return all(len(entry.parts[0].words) == 1 for entry in entries)
