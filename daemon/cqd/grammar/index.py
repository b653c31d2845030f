"""Which of a group's entries are worth trying, judged by a sentence's words alone.

Every judgement errs towards trying.
"""

from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from cqd.grammar.nodes import Call, Constant, Entry, Group, Part
from cqd.grammar.sentence import A_NUMBER, A_VALUE
from cqd.grammar.words import ARTICLES
from cqd.values import TYPES

Vocabulary = frozenset[str]


class Kind(Enum):
    """What a part matches."""

    STRING = auto()
    GROUP = auto()
    CONSTANT = auto()  # no words
    FREE = auto()  # any words
    VALUE = auto()  # a number, a date or the like
    LISTED = auto()  # an entry of a dictionary


class Step(NamedTuple):
    """A part of an entry, with what the matcher would otherwise work out for every sentence."""

    part: Part
    kind: Kind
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


_ANYTHING = _Start(None, True)


class Index:
    """Filled as it is used. Threads may share it: a race only repeats work.

    A slot whose label or type is in `free` takes any words, and one in `listed` a dictionary's entry.
    A `loose` index allows for a sentence that leaves out the grammar's articles.
    """

    def __init__(self, free: Collection[str] = (), listed: Collection[str] = (), loose: bool = False) -> None:
        self._free = free
        self._listed = listed
        self._droppable = ARTICLES if loose else frozenset()
        self._all_paths: dict[Group, list[tuple[Vocabulary | None, Path]]] = {}
        self._paths: dict[Group, dict[Vocabulary, list[Path]]] = {}
        self._starts: dict[Group, _Start] = {}
        self._group_keywords: dict[Group, Vocabulary | None] = {}
        self._entry_keywords: dict[Entry, tuple[Vocabulary, ...]] = {}
        self._first_words: dict[Group, Vocabulary] = {}

    def paths(self, group: Group, first: Vocabulary) -> list[Path]:
        """The entries that can start at a word. `first` is that word, with its signs: see Sentence."""
        if group not in self._paths:
            self._read(group)
        # Only the words that tell entries apart are remembered, so that strange ones fill no memory.
        telling, known = first & self._first_words[group], self._paths[group]
        if (paths := known.get(telling)) is None:
            rows = self._all_paths[group]
            paths = known[telling] = [path for words, path in rows if words is None or words & telling]
        return paths

    def may_match(self, group: Group, words: Vocabulary) -> bool:
        keywords = self._keywords_of(group)
        return keywords is None or not words.isdisjoint(keywords)

    def kind(self, part: Part) -> Kind:
        if isinstance(part.target, Constant):
            return Kind.CONSTANT
        if part.slot in self._free or part.slot_type in self._free:
            return Kind.FREE
        if part.slot_type in TYPES:
            return Kind.VALUE
        if part.slot_type in self._listed:
            return Kind.LISTED
        if isinstance(part.target, Call):
            return Kind.LISTED if part.target.name == "entry" else Kind.VALUE
        return Kind.GROUP if isinstance(part.target, Group) else Kind.STRING

    def step(self, part: Part) -> Step:
        start, kind = self._part_start(part), self.kind(part)
        first_words = None if start.may_be_empty else start.words
        is_one_word = bool(first_words) and kind in (Kind.GROUP, Kind.STRING) and _is_one_word(part)
        return Step(part, kind, part.probability < 1, first_words, is_one_word)

    def _read(self, group: Group) -> None:
        rows = []
        for entry in group.entries:
            start = self._entry_start(entry)
            path = Path(tuple(map(self.step, entry.parts)), self._keywords(entry))
            rows.append((None if start.may_be_empty else start.words, path))
        self._all_paths[group] = rows
        self._first_words[group] = frozenset().union(*(words for words, _ in rows if words))
        self._paths[group] = {}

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
        kind = self.kind(part)
        if kind is Kind.CONSTANT:
            return _Start(frozenset(), True)
        if kind is Kind.VALUE:
            return _Start(_sign(part), False)
        if kind in (Kind.FREE, Kind.LISTED):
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
        kind = self.kind(part)
        if part.probability < 1 or kind in (Kind.FREE, Kind.LISTED):
            return None
        if kind is Kind.VALUE:
            return _sign(part)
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
_COMMON = frozenset(
    {"what", "is", "the", "a", "how", "of", "in", "to", "it", "do", "you", "me", "i", "are", A_VALUE}
)


def _rarity(words: Vocabulary) -> tuple[int, int]:
    """Higher for a set that fewer sentences have a word from. Long words tend to be rare."""
    return -len(words & _COMMON), min(map(len, words))


def _sign(part: Part) -> Vocabulary:
    """The sign of a word that this value can start with."""
    return frozenset({A_NUMBER if part.value_type == "number" else A_VALUE})


def _is_one_word(part: Part) -> bool:
    """True of "today", and of ("is" | "are")."""
    if not isinstance(part.target, Group):
        return len(part.words) == 1
    entries = part.target.entries
    if any(len(entry.parts) != 1 or entry.parts[0].slot for entry in entries):
        return False
    return all(len(entry.parts[0].words) == 1 for entry in entries)
