"""A question with its dates, times, holidays and places picked out, so that every word can be checked."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime
from fractions import Fraction
from functools import cached_property
from itertools import takewhile
from typing import Any
from zoneinfo import ZoneInfo

from cqd.values import Dictionary, detect, evaluate
from cqd.values.holiday_lists import Region
from cqd_skills._shared.gazetteer import ANYWHERE, Near
from cqd_skills._shared.gazetteer.place import words_of
from cqd_skills._shared.time_wording import moments_in

from .words import FILLER, KNOWN, MONTHS, WEEKDAYS
from .zones import Where, place_named, zone_named

_LONGEST_PLACE = 6
_BEFORE_A_PLACE = ("in", "at", "of", "for", "between", "and", "to", "from")
_YEARS = {"this": 0, "current": 0, "next": 1, "last": -1}
_COUNTING = (["until"], ["before"], ["to"], ["since"])
_LONG_UNITS = {"days", "sleeps", "weeks", "months", "years"}
_YEARS_AHEAD = 35  # "until 2050" is a year, but "until 2130" is half past nine
_YES_OR_NO = ("is", "was", "will", "are", "does", "if", "whether")


@dataclass(frozen=True)
class Item:
    """A word, or a slot: WHERE, DATE, TIME, MOMENT, HOLIDAY, MONTH or YEAR, with its value."""

    symbol: str
    text: str
    value: Any = None

    @property
    def is_word(self) -> bool:
        return self.value is None


@dataclass(frozen=True)
class Sketch:
    items: tuple[Item, ...]

    @cached_property
    def shape(self) -> str:
        """The question with a symbol for each slot: "what time is it in WHERE"."""
        return " ".join(item.symbol for item in self.items)

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(item.symbol for item in self.items if item.is_word)

    @cached_property
    def slots(self) -> list[Item]:
        return [item for item in self.items if not item.is_word]

    def has(self, pattern: str) -> bool:
        """Whether whole words of the shape match a regular expression."""
        return bool(re.search(rf"\b(?:{pattern})\b", self.shape))

    def all(self, *symbols: str) -> list[Item]:
        return [item for item in self.slots if item.symbol in symbols]

    def value(self, symbol: str) -> Any:
        return next((item.value for item in self.all(symbol)), None)

    def only(self, **most: int) -> bool:
        """Whether it has no slots but these, and at most so many of each."""
        return all(len(self.all(item.symbol)) <= most.get(item.symbol, 0) for item in self.slots)


@dataclass(frozen=True)
class Sketcher:
    """`tagged` holds the texts that the parser took for places: only there are bare names guessed at."""

    now: datetime
    home: str
    holidays: Dictionary
    tagged: tuple[str, ...] = ()
    region: Region | None = None  # whose holidays a date may count from
    near: Near = ANYWHERE

    def sketch(self, words: list[str]) -> Sketch:
        items = [Item(word, word) for word in words]
        if words and words[0] in _YES_OR_NO:
            # "Is tomorrow Friday" holds two dates, which would otherwise be read as one.
            items = [self._near_day(items, index) for index in range(len(items))]
        for finder in (self._holidays, self._years, self._values, self._months):
            items = _fill(items, finder)
        return Sketch(tuple(self._places(items)))

    def _near_day(self, items: list[Item], index: int) -> Item:
        word = items[index].text
        if word in ("today", "tomorrow", "yesterday") and items[index - 1].text not in (
            "after",
            "before",
            "from",
        ):
            return Item("DATE", word, detect(word, self.now, ["date"])[0].value)
        return items[index]

    def _holidays(self, text: str) -> Iterator[tuple[int, int, str, Any]]:
        end = 0
        for match in sorted(self.holidays.find(text), key=lambda match: (match.start, -match.end)):
            counted_from = re.search(
                r"(?<!many )\b(?:days?|weeks?|\w+day) (?:after|before) $", text[: match.start]
            )
            in_a_name = re.match(" (?:forward|time|island|springs?)", text[match.end :])
            if match.start >= end and not (counted_from or in_a_name):
                end = match.end
                yield match.start, match.end, "HOLIDAY", match.value

    def _years(self, text: str) -> Iterator[tuple[int, int, str, Any]]:
        dates = detect(text, self.now, ["date"]) if " year" in text else []
        for found in re.finditer(r"\b(this|next|last) years?\b", text):
            if not any(value.start <= found.start() < value.end for value in dates):
                yield *found.span(), "YEAR", self.now.year + _YEARS[found[1]]

    def _values(self, text: str) -> Iterator[tuple[int, int, str, Any]]:
        types = ["date", "time", "datetime", "number", "ordinal"]
        for value in moments_in(text, self.now, types, self.home, self.region):
            said, exact = text[value.start : value.end], value.value
            if text[: value.start].endswith("many ") and said.split()[0].removesuffix("s") in WEEKDAYS:
                continue
            if isinstance(exact, Fraction):
                stated = re.search(r"\bit is $", text[: value.start]) and " time " in text
                timed = stated or _counts_to_a_time(text[: value.start].split(), exact, self.now.year)
                if timed and (hour := evaluate("time", said, self.now)):
                    yield value.start, value.end, "TIME", hour.value
                elif value.type == "number" and _is_year(exact):
                    yield value.start, value.end, "YEAR", int(exact)
                elif value.type == "ordinal" and not text[value.end :].startswith(" quarter"):
                    for day in detect(f"on the {exact}th", self.now, ["date"]):
                        yield value.start, value.end, "DATE", day.value
            elif value.type == "time" and (year := self._awaited_year(text[: value.start].split(), said)):
                yield value.start, value.end, "YEAR", year
            elif said.split()[-1] not in ("now", "moment", "present", "currently") or "from" in said:
                symbol = {"date": "DATE", "time": "TIME", "datetime": "MOMENT"}[value.type]
                yield value.start, value.end, symbol, exact

    def _awaited_year(self, before: list[str], said: str) -> int | None:
        """Return the year in "how long until twenty thirty", which reads as a time of day too."""
        number = evaluate("number", said, self.now)
        if number is None or number.end - number.start < len(said) or before[-1:] not in _COUNTING:
            return None
        year = number.value
        if not isinstance(year, Fraction) or not _is_year(year):
            return None
        return None if _counts_to_a_time(before, year, self.now.year) else int(year)

    def _months(self, text: str) -> Iterator[tuple[int, int, str, Any]]:
        for found in re.finditer(rf"\b(?:(this|next|last) month|(tonight)|{'|'.join(MONTHS)})\b", text):
            if found[2]:
                yield *found.span(), "DATE", self.now.date()
            elif found[1]:
                year, month = divmod(self.now.year * 12 + self.now.month - 1 + _YEARS[found[1]], 12)
                yield *found.span(), "MONTH", date(year, month + 1, 1)
            else:
                month = MONTHS.index(found[0]) + 1
                yield *found.span(), "MONTH", date(self.now.year + (month < self.now.month), month, 1)

    def _places(self, items: list[Item]) -> Iterator[Item]:
        index = 0
        while index < len(items):
            item, length = items[index], 1
            before = [each.text for each in items[:index] if each.text != "the"][-1:]
            expected = "".join(before) in _BEFORE_A_PLACE
            if item.is_word and item.text != "the" and (expected or item.text not in FILLER):
                run = [
                    each.text
                    for each in takewhile(lambda each: each.is_word, items[index : index + _LONGEST_PLACE])
                ]
                if found := self._place(run, expected):
                    length, where = found
                    item = Item("WHERE", " ".join(run[:length]), where)
            yield item
            index += length

    def _place(self, run: list[str], expected: bool) -> tuple[int, Where] | None:
        if run[0] == "here":
            return 1, Where("", self.now.tzinfo or ZoneInfo("UTC"))
        owns = any(word.startswith(("time", "date", "sun")) for word in run)  # "Denver's time zone"
        for guess in (False, True):
            for length in range(len(run), 0, -1):
                text = " ".join(run[:length])
                if not guess and (zone := zone_named(text)):
                    return length, zone
                if run[0] in KNOWN or run[length - 1] in KNOWN:
                    # "Long Beach" and "Sioux Falls" are places, but "Portland in" is not in Indiana.
                    wanted = length > 1 and not guess
                    where = self.where(text, wanted=wanted)
                    if where is None and owns and text.endswith("s"):
                        where = self.where(text[:-1], wanted=wanted)
                    if (
                        where
                        and where.place
                        and " ".join(run).startswith(" ".join(words_of(where.place.name)[:2]))
                        and len(words_of(where.place.name)) > 1
                        and run[length - 1] not in FILLER
                    ):
                        return length, where
                    continue
                if guess and not expected and text not in self.tagged:
                    continue
                if where := self.where(text, guess) or self.where(text.removesuffix("s"), False, owns):
                    return length, where
        return None

    def where(self, text: str, guess: bool = False, wanted: bool = True) -> Where | None:
        return place_named(text, self.near, guess) if wanted else None


def _is_year(number: Fraction) -> bool:
    return number.denominator == 1 and 1583 <= number <= 2999


def _counts_to_a_time(before: list[str], number: Fraction, this_year: int) -> bool:
    """Tell whether the number in "how long until 1615" is a time of day, and so not a year."""
    if before[-1:] not in _COUNTING or _LONG_UNITS.intersection(before):
        return False
    by_the_clock = "hours" in before or "minutes" in before
    if before[-1] == "since":
        return by_the_clock and number != this_year
    if number == this_year + 1:
        return False
    return by_the_clock or not this_year < number <= this_year + _YEARS_AHEAD


def _fill(items: list[Item], finder: Callable[[str], Iterator[tuple[int, int, str, Any]]]) -> list[Item]:
    """Replace by slots the runs of whole words that a finder reports, left to right."""
    text = " ".join(item.text if item.is_word else "qq" for item in items)
    filled = list(items)
    for start, end, symbol, value in reversed(list(finder(text))):
        if text[max(start - 1, 0) : start].strip() or text[end : end + 1].strip():
            continue
        first, last = text.count(" ", 0, start), text.count(" ", 0, end)
        filled[first : last + 1] = [replace(items[first], symbol=symbol, text=text[start:end], value=value)]
    return filled
