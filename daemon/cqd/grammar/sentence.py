"""One sentence that is being matched, and the values and dictionary entries that start at its words."""

from __future__ import annotations

import copy
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from fractions import Fraction

from cqd.grammar.words import PRONOUNS, Words, as_said
from cqd.values import Amount, Dictionary, Value
from cqd.values.detection import leading, leads_nowhere, may_start, may_start_number

# Signs that stand beside a word in the index, where one of these may start with it. A name is what a free
# slot holds, and an entry is a dictionary's.
A_VALUE, A_NUMBER, A_NAME, AN_ENTRY = "<value>", "<number>", "<name>", "<entry>"

_LAST_VALUE = ("that", "it", "this", "then")
_LONGEST_VALUE = 16  # words
_LONGEST_OPERAND = 40
_LONGEST_ENTRY = 8
_CLASSES: dict[str, tuple[type, ...]] = {
    "number": (int, float, Fraction),
    "date": (date,),
    "time": (time,),
    "datetime": (datetime,),
    "duration": (timedelta,),
    "quantity": (Amount,),
}


@dataclass(frozen=True)
class Setting:
    """What gives a sentence's words their values. `subject` and `value` are those of the last answer."""

    now: datetime = datetime(2000, 1, 1)
    country: str = "US"
    dictionaries: Mapping[str, Dictionary] = field(default_factory=dict)
    subject: str | None = None
    value: object = None


@dataclass(slots=True, eq=False)
class Mark:
    """The words from `start` up to `end` fill a slot. With no label, they are a value that no slot names.

    A `guessed` mark is one that the grammar cannot vouch for: any words, or a pronoun.
    """

    label: str
    start: int
    end: int
    value: object = None
    detail: Value | None = None
    children: tuple[Mark, ...] = ()
    guessed: bool = False


def leaves(marks: Iterable[Mark]) -> Iterator[Mark]:
    """The marks that hold no others."""
    for mark in marks:
        yield from leaves(mark.children) if mark.children else (mark,)


class Sentence:
    def __init__(self, words: Words, setting: Setting) -> None:
        self.words = words
        self.setting = setting
        self.listed = frozenset(setting.dictionaries)
        # The blank at the end saves checking the length.
        self.plain = (*(word.plain for word in words), "")
        self._mended = [word._replace(said=word.plain) if word.mended else word for word in words]
        self._values: dict[tuple[str, int], list[Mark]] = {}
        self._operands: dict[tuple[str, int], list[Mark]] = {}
        self._entries: dict[tuple[str, int], list[Mark]] = {}
        # Each position's word with its signs, and all of those from each position on.
        self.first = [self._with_signs(at) for at in range(len(words))] + [frozenset()]
        self.ahead = list(self.first)
        for at in reversed(range(len(words))):
            self.ahead[at] |= self.ahead[at + 1]

    def without_names(self, positions: Collection[int]) -> Sentence:
        """The same sentence, but no free slot can start at these positions."""
        other = copy.copy(self)
        other.first = [signs - {A_NAME} if at in positions else signs for at, signs in enumerate(self.first)]
        return other

    def values(self, kind: str, start: int) -> list[Mark]:
        """Each value of this kind that starts here, the longest first."""
        if (kind, start) not in self._values:
            self._values[kind, start] = self._last_value(kind, start) or list(self._read_values(kind, start))
        return self._values[kind, start]

    def operands(self, kind: str, start: int) -> list[Mark]:
        """The value that starts here, as a calculation needs it: whole, and with no sign or "/" in it.

        There is at most one, so that a long sum has one reading.
        """
        if (kind, start) not in self._operands:
            self._operands[kind, start] = self._read_operand(kind, start)
        return self._operands[kind, start]

    def entries(self, name: str, start: int) -> list[Mark]:
        """Each label of this dictionary that starts here, the longest first."""
        if (name, start) not in self._entries:
            self._entries[name, start] = self._read_entries(name, start)
        return self._entries[name, start]

    def _with_signs(self, at: int) -> frozenset[str]:
        word = self.plain[at]
        signs = {word, A_NAME, AN_ENTRY}
        if word in _LAST_VALUE and self.setting.value is not None:
            signs |= {A_VALUE, A_NUMBER}
        elif may_start(word) and not leads_nowhere(word, self.plain[at + 1]):
            signs |= {A_VALUE, A_NUMBER} if may_start_number(word) else {A_VALUE}
        return frozenset(signs)

    def _read_values(
        self, kind: str, start: int, longest: int = _LONGEST_VALUE, operators: bool = True
    ) -> Iterator[Mark]:
        end = min(len(self.words), start + longest)
        while end > start and may_start(self.plain[start]):
            text = self._spelled(start, end)
            found = leading(kind, text, self.setting.now, self.setting.country, operators)
            if found is None:
                break
            while len(self._spelled(start, end - 1)) >= found.end:
                end -= 1
            if found.type == kind and len(self._spelled(start, end)) <= found.end:
                yield Mark("", start, end, _typed(found), found)
            # A shorter value may be the one that the sentence goes on from: "one hundred | and five".
            end -= 1

    def _read_operand(self, kind: str, start: int) -> list[Mark]:
        gap = self.words[start].gap if start < len(self.words) else ""
        # The 2 of "1/2 and 1/4" starts no mixed number.
        is_denominator = self.plain[start - 1] == "/" and not gap
        for mark in self._read_values(kind, start, 1 if is_denominator else _LONGEST_OPERAND, False):
            # Straight after "ten", "twenty thirty" is two more numbers and not 2030.
            in_halves = mark.detail and mark.detail.alternatives
            if not (in_halves and start and gap == " " and self.operands(kind, start - 1)):
                return [mark]
        return []

    def _last_value(self, kind: str, start: int) -> list[Mark]:
        """The last answer's value, for the "that" of "what is that in feet"."""
        value = self.setting.value
        if self.plain[start] not in _LAST_VALUE:
            return []
        if kind == "date" and isinstance(value, datetime):
            value = value.date()
        elif kind == "time" and isinstance(value, datetime):
            value = value.time()
        if not isinstance(value, _CLASSES.get(kind, ())):
            return []
        if isinstance(value, int | float):
            value = Fraction(value)
        return [Mark("", start, start + 1, value, guessed=True)]

    def _read_entries(self, name: str, start: int) -> list[Mark]:
        dictionary = self.setting.dictionaries.get(name)
        if dictionary is None:
            return []
        marks: list[Mark] = []
        for end in range(start + 1, min(len(self.words), start + _LONGEST_ENTRY) + 1):
            text = self._spelled(start, end)
            if value := dictionary.exact(text):
                marks.insert(0, Mark("", start, end, value))
            # A word may go on with no gap, as "R2" does in "R2D2".
            is_whole = end == len(self.words) or self.words[end].gap
            if is_whole and not dictionary.goes_on(text):
                break
        subject = self.setting.subject
        if subject and self.plain[start] in PRONOUNS and (value := dictionary.exact(subject)):
            marks.append(Mark("", start, start + 1, value, guessed=True))
        return marks

    def _spelled(self, start: int, end: int) -> str:
        """The words as they were said, but without their typos."""
        return as_said(self._mended[start:end])


def _typed(found: Value) -> object:
    if found.type == "quantity" and isinstance(found.value, Fraction):
        return Amount(found.value, found.unit or "")
    if found.type in ("year", "month") and isinstance(found.value, Fraction):
        return int(found.value)
    return found.value
