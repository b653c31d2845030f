"""Read a day: by name, by weekday, by its place in the calendar, or as a holiday."""

import calendar
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from cqd.values import countries, words
from cqd.values.holiday_table import nth_weekday
from cqd.values.holidays import HOLIDAYS, rule_for, usual_region
from cqd.values.numbers import SmallNumber, read_number, read_pair, read_small, read_year
from cqd.values.tokens import Phrases, Tokens
from cqd.values.units import read_unit

MONTHS = {
    spelling.lower(): number for number, name in enumerate(words.MONTHS, 1) for spelling in (name, name[:3])
} | {"sept": 9}
WEEKDAYS = {
    spelling.lower(): number for number, name in enumerate(words.WEEKDAYS) for spelling in (name, name[:3])
} | {"tues": 1, "weds": 2, "thur": 3, "thurs": 3}
_ALSO_WORDS = ("sun", "sat", "wed", "mon")
_NAMED = Phrases(
    {
        "today|todays|this day|the same day|same day|the current day|current date": 0,
        "tomorrow|tomorrows|tmr|tmrw|tomorow|tommorow|tommorrow": 1,
        "the next day|next day|the following day|following day|the day after": 1,
        "yesterday|yesterdays|the day before|the previous day|previous day|the last day": -1,
        "the past day|the prior day": -1,
        "overmorrow": 2,
    }
)
# "Next Friday" is that of next week; "coming Friday" is the first one after today.
_STEPS = {"this": 0, "current": 0, "same": 0, "next": 1, "following": 1}
_STEPS |= {"last": -1, "previous": -1, "prior": -1, "coming": 1, "upcoming": 1, "past": -1}
_NEAREST = ("coming", "upcoming", "past")
_THE = ("the",)
_AFTER_A_DAY = ("at", "around", "and", "or", "to", "for", "please", "is", "on", "from", "in", "a", "fall")
_BEFORE_A_DATE = ("on", "until", "till", "since", *WEEKDAYS)
_AFTER_AN_HOUR = ("am", "pm", "oclock", "past")
FIRST_WORDS = frozenset(
    {*MONTHS, *WEEKDAYS, *_STEPS, *_NAMED.first_words, *HOLIDAYS.first_words, "final", "week"}
)


def names_a_day(word: str) -> bool:
    """Tell whether a word can only be part of a date, as "Friday" can and "may" cannot."""
    if word in _ALSO_WORDS or word == "may":
        return False
    return word in WEEKDAYS or word in MONTHS or word in ("today", "tomorrow", "yesterday")


class Day(NamedTuple):
    """The dates that some tokens may mean, likeliest first, and the index of the token after."""

    end: int
    dates: tuple[date, ...]


def nearest_weekday(day: date, weekday: int, step: int) -> date:
    """Return the first such weekday after (1) or before (-1) a day."""
    distance = step * (weekday - day.weekday()) % 7 or 7
    return day + timedelta(step * distance)


class DayReader:
    """Reads days in one text. An open date such as "Friday" is the next one, or the last if `past`."""

    def __init__(self, tokens: Tokens, today: date, past: bool) -> None:
        self._tokens = tokens
        self._today = today
        self._past = past

    def read(self, index: int) -> Day | None:
        """Return the longest reading that starts at this token."""
        best = None
        word = self._tokens[index]
        if word in FIRST_WORDS:
            rules = [self._named, self._calendar, self._weekday, self._holiday, self._nth_weekday]
        elif read_small(self._tokens, index) or "." in word:
            rules = [self._calendar, self._nth_weekday]
        else:
            return None
        for rule in rules:
            try:
                day = rule(index)
            except (ValueError, OverflowError):  # no such date
                continue
            if day and day.dates and (best is None or day.end > best.end):
                best = day
        return best

    def read_month_end(self, index: int) -> Day | None:
        """Return the last day of "the month", "next month" or "June"."""
        return self._in_month(index, lambda y, m: date(y, m, calendar.monthrange(y, m)[1]))

    def _round_today(self, make: Callable[[int], date], steps: Iterable[int]) -> tuple[date, ...]:
        """Return the nearest date on each side of today, of those that can be made."""
        dates = []
        for step in steps:
            with suppress(ValueError, OverflowError):
                dates.append(make(step))
        later = [day for day in dates if day >= self._today][:1]
        earlier = [day for day in dates if day < self._today][-1:]
        return (*earlier, *later) if self._past else (*later, *earlier)

    def _yearly(self, make: Callable[[int], date], end: int) -> Day:
        """Finish a day of the year with the year that follows it, if one does."""
        if year := self._year(end):
            return Day(year[0], (make(year[1]),))
        this = self._today.year
        near = self._round_today(make, range(this - 1, this + 2))
        # A holiday's date can be slow to find, so look further only for a day such as 29 February.
        return Day(end, near if len(near) == 2 else self._round_today(make, range(this - 4, this + 5)))

    def _year(self, index: int) -> tuple[int, int] | None:
        tokens = self._tokens
        start = tokens.skip(index, (",", "of", "in", "-", "/"))
        if step := self._step(start, "year"):
            return step[0], self._today.year + step[1]
        if tokens[start] == "'" and len(tokens[start + 1]) == 2 and tokens[start + 1].isdecimal():
            return start + 2, self._century(int(tokens[start + 1]))
        short = read_pair(tokens, start) if tokens[index] == "of" else None  # "May 5th of 87"
        year = read_year(tokens, tokens.skip(start, _THE, ("year",)))
        if short and not year:
            return short[0], self._century(short[1])
        if year is None or tokens[year[0]] in ("am", "pm", "hours"):
            return None
        # "May 5 ten thirty" ends in a time.
        return year if year[1] >= 1300 or tokens[year[0] - 1].isdigit() else None

    def _century(self, year: int) -> int:
        latest = self._today.year + 20
        return latest - (latest - year) % 100

    def _step(self, index: int, period: str) -> tuple[int, int] | None:
        """Read "next week" or "the month after next" as (end, how many periods on)."""
        tokens = self._tokens
        index = tokens.skip(index, _THE)
        if tokens[index] == "this" and tokens[index + 1] in _NEAREST:
            index += 1
        if tokens[index] in _STEPS and tokens[index + 1] == period:
            return index + 2, _STEPS[tokens[index]]
        if tokens[index] == period and (twice := self._twice(index + 1)):
            return index + 3, twice
        return None

    def _twice(self, index: int) -> int:
        pair = (self._tokens[index], self._tokens[index + 1])
        return {("after", "next"): 2, ("before", "last"): -2}.get(pair, 0)

    def _month_at(self, step: int) -> tuple[int, int]:
        year, month = divmod(self._today.year * 12 + self._today.month - 1 + step, 12)
        return year, month + 1

    def _in_month(self, index: int, make: Callable[[int, int], date]) -> Day | None:
        """Read "of July", "July 2026" or "of next month", and place a day in that month."""
        tokens = self._tokens
        index = tokens.skip(index, ("of", "in", "-", "/"))
        step = self._step(index, "month")
        if tokens[index] == "the" and tokens[index + 1] == "month" and not step:
            return Day(index + 2, self._round_today(lambda n: make(*self._month_at(n)), range(-4, 5)))
        if step:
            return Day(step[0], (make(*self._month_at(step[1])),))
        named = tokens.skip(index, _STEPS)
        if (month := MONTHS.get(tokens[named])) is None:
            return None
        day = self._yearly(lambda year: make(year, month), named + 1)
        return self._towards(day, tokens[index], lambda year: make(year, month))

    def _towards(self, day: Day, word: str, make: Callable[[int], date]) -> Day:
        """Apply "next", "last" or "this" to a day that comes once a year."""
        if word not in _STEPS or len(day.dates) < 2:
            return day
        if _STEPS[word] == 0:
            return Day(day.end, (make(self._today.year),))
        if _STEPS[word] > 0 and self._today in day.dates:
            return Day(day.end, (make(self._today.year + 1),))
        return Day(day.end, (max(day.dates) if _STEPS[word] > 0 else min(day.dates),))

    def _named(self, index: int) -> Day | None:
        found = _NAMED.read(self._tokens, index)
        if found is None or (self._tokens[found.end] == "of" and found.end > index + 1):
            return None
        return Day(found.end, (self._today + timedelta(found.meaning),))

    def _holiday(self, index: int) -> Day | None:
        tokens = self._tokens
        start = tokens.skip(index, _STEPS)
        found = HOLIDAYS.read(tokens, start)
        if found is None:
            return None
        rule = rule_for(found.meaning, tokens.region or usual_region(tokens.country))
        day = self._yearly(rule, tokens.skip(found.end, ("day",)))
        return self._towards(day, tokens[index], rule)

    def _weekday(self, index: int) -> Day | None:
        tokens, today = self._tokens, self._today
        week = self._step(index, "week")
        start = tokens.skip(week[0], (",", "on")) if week else tokens.skip(index, ("this", "the"), _STEPS)
        if (weekday := WEEKDAYS.get(tokens[start])) is None:
            return None
        end = start + 1
        modifier = tokens[start - 1] if start > index and tokens[start - 1] in _STEPS else ""
        if tokens[start] in _ALSO_WORDS and tokens[start - 1] not in ("on", *_STEPS):
            return None
        this = today + timedelta(weekday - today.weekday())
        if not week and (week := self._step(tokens.skip(end, ("of", "in", ",")), "week")):
            end = week[0]
        if week:
            return Day(end, (this + timedelta(weeks=week[1]),))
        if twice := self._twice(end):
            return Day(end + 2, (this + timedelta(weeks=twice),))
        if modifier in _NEAREST:
            return Day(end, (nearest_weekday(today, weekday, _STEPS[modifier]),))
        if modifier and (_STEPS[modifier] or this >= today or self._past):
            return Day(end, (this + timedelta(weeks=_STEPS[modifier]),))
        return Day(end, self._round_today(lambda step: this + timedelta(weeks=step), (-1, 0, 1)))

    def _nth_weekday(self, index: int) -> Day | None:
        """Read "the second Tuesday of next month" or "the last day of May"."""
        tokens = self._tokens
        index = tokens.skip(index, _THE)
        nth = SmallNumber(index + 1, -1, ordinal=True) if tokens[index] in ("last", "final") else None
        nth = nth or read_small(tokens, index)
        if nth is None or not nth.ordinal:
            return None
        end, count, _ = nth
        if tokens[end] == "day" and count == -1:
            return self.read_month_end(end + 1)
        if (weekday := WEEKDAYS.get(tokens[end])) is None or count > 5:
            return None
        day = self._in_month(end + 1, lambda year, month: nth_weekday(year, month, weekday, count))
        if day or count == -1 or tokens[end] in _ALSO_WORDS:
            return day
        return Day(end + 1, (nth_weekday(*self._month_at(0), weekday, count),))

    def _calendar(self, index: int) -> Day | None:
        """Read a day of the month, with any weekday, month and year."""
        tokens = self._tokens
        start = tokens.skip(index, ("this", "next"))
        weekday = WEEKDAYS.get(tokens[start])
        start = index if weekday is None else tokens.skip(start + 1, (",", "."))
        day = self._numeric(start) or self._month_first(start) or self._day_first(start, weekday)
        day = day or self._year_first(start)
        if day and weekday is not None:
            fitting = tuple(one for one in day.dates if one.weekday() == weekday)
            return Day(day.end, fitting or day.dates)
        return day

    def _year_first(self, index: int) -> Day | None:
        tokens = self._tokens
        if len(tokens[index]) != 4 or not (year := read_year(tokens, index)):
            return None
        start = tokens.skip(year[0], (",", "/"))
        month, number = MONTHS.get(tokens[start]), self._day_number(tokens.skip(start + 1, ("/",), _THE))
        return Day(number.end, (date(year[1], month, number.value),)) if month and number else None

    def _day_number(self, index: int) -> SmallNumber | None:
        small = read_small(self._tokens, index)
        if small is None or not 1 <= small.value <= 31 or self._tokens[small.end] == ":":
            return None
        return small

    def _month_first(self, index: int) -> Day | None:
        tokens = self._tokens
        step = self._step(index, "month")
        month = MONTHS.get(tokens[index], 0)
        if not step and not month:
            return None
        start = tokens.skip(step[0] if step else index + 1, (".", "/", ","), ("on",), _THE)
        if (number := self._day_number(start)) is None:
            return None
        if step:
            return (
                Day(number.end, (date(*self._month_at(step[1]), number.value),)) if number.ordinal else None
            )
        if not self._year(number.end) and (year := read_year(tokens, start)) and year[1] >= 1900:
            return None  # "May twenty twenty" names a month
        return self._yearly(lambda year: date(year, month, number.value), number.end)

    def _day_first(self, index: int, weekday: int | None) -> Day | None:
        tokens = self._tokens
        start = tokens.skip(index, _THE)
        if (number := self._day_number(start)) is None:
            return None
        end, count, ordinal = number
        after = tokens.skip(end, ("day",) if ordinal else ())
        named = ordinal or tokens[tokens.skip(after, ("of", "-", "/"))] in MONTHS
        if named and (day := self._in_month(after, lambda year, month: date(year, month, count))):
            return day
        following = tokens[end]
        if weekday is None:
            # "The 21st" is a day, but not in "the 21st century", nor is "the first" by itself.
            alone = not following.isalnum() or following in _AFTER_A_DAY
            led = tokens[index - 1] == "on" or (start > index and (count > 9 or tokens[start].isdigit()))
            power = tokens[index - 1] == "to" and read_small(tokens, index - 2)  # two to the 10th
            if power or not (ordinal and alone and (led or following == "at")):
                return None
            steps = range(-2, 3)
            return Day(end, self._round_today(lambda n: date(*self._month_at(n), count), steps))
        amount = read_number(tokens, start)
        if not ordinal and (
            following in _AFTER_AN_HOUR
            or (count <= 12 and start == index)
            or read_unit(tokens, end)
            or (amount and amount.end > end)
        ):
            return None
        return Day(end, self._falling_on(weekday, count))

    def _falling_on(self, weekday: int, number: int) -> tuple[date, ...]:
        """Place "Friday the 13th": in this month if it fits, or else in the nearest that does."""

        def make(step: int) -> date:
            day = date(*self._month_at(step), number)
            if day.weekday() != weekday:
                raise ValueError(day)
            return day

        with suppress(ValueError):
            return (make(0),)
        return self._round_today(make, range(-20, 21))

    def _numeric(self, index: int) -> Day | None:
        """Read 2026-03-14, 3/14/2026 or "on 3/14". The country decides where both orders fit."""
        tokens = self._tokens
        first, mark, second, again, third = (tokens[index + step] for step in range(5))
        end = index + 5
        if "." in first and mark == "." and tokens.joined(index + 2):
            # In 14.3.2026 the tokens are "14.3", "." and "2026".
            third, again, end = second, ".", index + 3
            first, _, second = first.partition(".")
        elif mark not in ("/", "-") or not tokens.joined(index + 1):
            return None
        if not all(part.isdecimal() and len(part) <= 4 for part in (first, second)):
            return None
        one, two = int(first), int(second)
        month_first = tokens.country in countries.MONTH_FIRST and mark != "."
        orders = [(one, two), (two, one)] if month_first else [(two, one), (one, two)]
        orders = [(month, day) for month, day in orders if month <= 12]
        if again != mark or not third.isdecimal() or len(third) > 4:
            if mark != "/" or tokens[index - 1] not in _BEFORE_A_DATE or not orders:
                return None
            month, day = orders[0]
            return self._yearly(lambda year: date(year, month, day), index + 3)
        if len(first) == 4:
            return Day(end, (date(one, two, int(third)),))
        if len(third) not in (2, 4):
            return None
        year = int(third) if len(third) == 4 else self._century(int(third))
        return Day(end, tuple(dict.fromkeys(date(year, *order) for order in orders)))
