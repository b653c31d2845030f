"""Which of a group's entries are worth trying, judged by a sentence's words alone.

Every judgement errs towards trying.
"""

from collections.abc import Collection
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from cqd.grammar.nodes import Call, Constant, Entry, Group, Part
from cqd.grammar.sentence import A_NAME, A_NUMBER, A_VALUE, AN_ENTRY
from cqd.grammar.words import ARTICLES, plain_words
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
    group: Group | None  # if it is a group with no label
    is_wording: bool  # it fills no slot, however it matches


class Path(NamedTuple):
    """An entry. A sentence that fits it has a word from each set of `keywords`."""

    steps: tuple[Step, ...]
    keywords: tuple[Vocabulary, ...]


class Gate(NamedTuple):
    """An intent's group, with what can rule it out at a glance: a sentence needs one of the `keywords`."""

    group: Group
    keywords: Vocabulary | None
    takes_anything: bool  # one free slot can hold the whole sentence


class _Start(NamedTuple):
    """The words that something can start with, or None for any; and whether it can match no words."""

    words: Vocabulary | None
    may_be_empty: bool


_ANYTHING = _Start(None, True)


class _Choices(NamedTuple):
    """A group's entries, each after its first words; all those words; and the entries for some of them."""

    rows: list[tuple[Vocabulary | None, Path]]
    first_words: Vocabulary
    known: dict[Vocabulary, list[Path]]


class Index:
    """Filled as it is used. Threads may share it: a race only repeats work.

    A slot whose label or type is in `free` takes any words, and one in `listed` a dictionary's entry.
    A `loose` index allows for a sentence that leaves out the grammar's articles.
    """

    def __init__(self, free: Collection[str] = (), listed: Collection[str] = (), loose: bool = False) -> None:
        self._free = free
        self._listed = listed
        self._droppable = ARTICLES if loose else frozenset()
        self._choices: dict[Group, _Choices] = {}
        self._starts: dict[Group, _Start] = {}
        self._group_keywords: dict[Group, Vocabulary | None] = {}
        self._entry_keywords: dict[Entry, tuple[Vocabulary, ...]] = {}
        self._wordings: dict[Group, bool] = {}

    def paths(self, group: Group, first: Vocabulary) -> list[Path]:
        """The entries that can start at a word. `first` is that word, with its signs: see Sentence."""
        rows, first_words, known = self._choices.get(group) or self._read(group)
        # Only the words that tell entries apart are remembered, so that strange ones fill no memory.
        telling = first & first_words
        if (paths := known.get(telling)) is None:
            paths = known[telling] = [path for words, path in rows if words is None or words & telling]
        return paths

    def gate(self, group: Group) -> Gate:
        return Gate(group, self._keywords_of(group), self._takes_anything(group, ()))

    def may_start(self, group: Group, first: Vocabulary) -> bool:
        words, may_be_empty = self._group_start(group)
        return words is None or may_be_empty or not first.isdisjoint(words)

    def kind(self, part: Part) -> Kind:
        if part.label is None and isinstance(part.target, str):
            return Kind.STRING
        if isinstance(part.target, Constant):
            return Kind.CONSTANT
        if label := part.slot:
            slot_type = part.slot_type
            if label in self._free or slot_type in self._free:
                return Kind.FREE
            if slot_type in TYPES:
                return Kind.VALUE
            if slot_type in self._listed:
                return Kind.LISTED
        if isinstance(part.target, Call):
            return Kind.LISTED if part.target.name == "entry" else Kind.VALUE
        return Kind.GROUP if isinstance(part.target, Group) else Kind.STRING

    def step(self, part: Part) -> Step:
        start, kind = self._part_start(part), self.kind(part)
        first_words = None if start.may_be_empty else start.words
        is_one_word = bool(first_words) and kind in (Kind.GROUP, Kind.STRING) and _is_one_word(part)
        group = part.group if kind is Kind.GROUP and not part.slot else None
        return Step(part, kind, part.probability < 1, first_words, is_one_word, group, self._is_wording(part))

    def _read(self, group: Group) -> _Choices:
        rows = []
        for entry in group.entries:
            start = self._entry_start(entry)
            path = Path(tuple(map(self.step, entry.parts)), self._keywords(entry))
            rows.append((None if start.may_be_empty else start.words, path))
        first_words = frozenset[str]().union(*(words for words, _ in rows if words))
        choices = self._choices[group] = _Choices(rows, first_words, {})
        return choices

    def _is_wording(self, part: Part) -> bool:
        group = part.target
        if part.slot or not isinstance(group, Group):
            return not part.slot and isinstance(group, str)
        if group not in self._wordings:
            self._wordings[group] = False  # What a recursive group finds of itself.
            parts = (inner for entry in group.entries for inner in entry.parts)
            self._wordings[group] = all(map(self._is_wording, parts))
        return self._wordings[group]

    def _takes_anything(self, group: Group, inside: tuple[Group, ...]) -> bool:
        if group in inside or self._keywords_of(group) is not None:
            return False
        for entry in group.entries:
            needed = [part for part in entry.parts if part.probability >= 1]
            needed = [part for part in needed if not isinstance(part.target, Constant)]
            for part in (needed or entry.parts) if len(needed) <= 1 else ():
                kind = self.kind(part)
                if kind is Kind.FREE or (
                    kind is Kind.GROUP and self._takes_anything(part.group, (*inside, group))
                ):
                    return True
        return False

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
        if part.label is None and isinstance(part.target, str):
            return _string_start(part.target, self._droppable)
        kind = self.kind(part)
        if kind is Kind.CONSTANT:
            return _Start(frozenset(), True)
        if kind is Kind.VALUE:
            return _Start(_sign(part), False)
        if kind in (Kind.FREE, Kind.LISTED):
            return _Start(frozenset({A_NAME if kind is Kind.FREE else AN_ENTRY}), False)
        if isinstance(part.target, Group):
            return self._group_start(part.target)
        return _string_start(str(part.target), self._droppable)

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
            if len(sets) > 1:
                sets.sort(key=_rarity, reverse=True)
            self._entry_keywords[entry] = tuple(sets)
        return self._entry_keywords[entry]

    def _part_keywords(self, part: Part) -> Vocabulary | None:
        if part.probability < 1:
            return None
        if part.label is None and isinstance(part.target, str):
            return _string_keywords(part.target, self._droppable)
        kind = self.kind(part)
        if kind in (Kind.FREE, Kind.LISTED, Kind.CONSTANT):
            return None
        if kind is Kind.VALUE:
            return _sign(part)
        if isinstance(part.target, Group):
            return self._keywords_of(part.target)
        return _string_keywords(str(part.target), self._droppable)

    def _keywords_of(self, group: Group) -> Vocabulary | None:
        if group not in self._group_keywords:
            self._group_keywords[group] = None  # What a recursive group finds of itself.
            if all(map(self._keywords, group.entries)):
                rarest = (self._keywords(entry)[0] for entry in group.entries)
                self._group_keywords[group] = frozenset().union(*rarest)
        return self._group_keywords[group]


# So many questions hold these that they rule out little.
_COMMON = frozenset(
    {"what", "is", "the", "a", "how", "of", "in", "to", "it", "do", "you", "me", "i", "are", A_VALUE}
)


@lru_cache(maxsize=8192)
def _rarity(words: Vocabulary) -> tuple[int, int]:
    """Higher for a set that fewer sentences have a word from. Long words tend to be rare."""
    return -len(words & _COMMON), min(map(len, words))


@lru_cache(maxsize=8192)
def _string_start(text: str, droppable: Vocabulary) -> _Start:
    words = plain_words(text)
    for count, word in enumerate(words, 1):
        if word not in droppable:
            return _Start(frozenset(words[:count]), False)
    return _Start(frozenset(words), True)


@lru_cache(maxsize=8192)
def _string_keywords(text: str, droppable: Vocabulary) -> Vocabulary | None:
    choices = [frozenset({word}) for word in plain_words(text) if word not in droppable]
    return max(choices, key=_rarity, default=None)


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
