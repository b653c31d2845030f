"""Read a length of time, and move a moment by it."""

import calendar
from datetime import datetime, timedelta
from fractions import Fraction
from typing import NamedTuple

from cqd.values.numbers import read_number, read_pair
from cqd.values.quantities import is_false_unit, read_amount, read_extra_part
from cqd.values.tokens import Number, Phrases, Tokens
from cqd.values.units import all_units, read_unit
from cqd.values.words import MONTHS, TENS

DAY = 86400
_LONGEST = timedelta.max.days * DAY
_MONTHS = {"month": 1, "year": 12, "decade": 120, "century": 1200, "millennium": 12000}
_ONE = Phrases(
    {"another|all|all the|whole|the whole|full|the full|entire|the entire": 1},
)
_FILLERS = ("more", "whole", "full", "entire", "extra", "further", "additional", "calendar")
FIRST_WORDS = _ONE.first_words


class Duration(NamedTuple):
    """A length of time, in which a month counts 30 days and a year 365.

    `months` and `rest` (seconds) are the same length as a calendar counts it.
    """

    end: int
    seconds: Fraction
    months: int
    rest: Fraction
    units: tuple[str, ...]

    @property
    def whole_days(self) -> bool:
        """Tell whether moving by this gives a date rather than a time."""
        return all_units()[self.units[-1]].factor >= DAY and (self.units[-1] != "day" or self.rest % DAY == 0)

    def length(self) -> timedelta:
        """Return the plain length, to the microsecond."""
        return timedelta(microseconds=round(self.seconds * 10**6))

    def move(self, moment: datetime, direction: int) -> datetime:
        """Go forward (1) or back (-1). Raises ValueError or OverflowError off the calendar."""
        year, month = divmod(moment.year * 12 + moment.month - 1 + direction * self.months, 12)
        day = min(moment.day, calendar.monthrange(year, month + 1)[1])
        return moment.replace(year, month + 1, day) + direction * timedelta(0, float(self.rest))


def read_duration(tokens: Tokens, index: int) -> Duration | None:
    """Read "half an hour", "a fortnight" or "2 hours and 5 minutes", largest unit first."""
    total = _term(tokens, index)
    while total and (term := _term(tokens, tokens.skip(total.end, (",",), ("and",)))):
        sizes = [all_units()[name].factor for name in (total.units[-1], term.units[0])]
        # "8 hours a day" is a rate, so only "2 days and a month" may grow.
        if term.units[0] in total.units or (sizes[1] > sizes[0] and tokens[total.end] in ("a", "an")):
            break
        units = sorted(total.units + term.units, key=lambda name: -all_units()[name].factor)
        total = Duration(
            term.end,
            total.seconds + term.seconds,
            total.months + term.months,
            total.rest + term.rest,
            tuple(units),
        )
    return total if total and total.seconds < _LONGEST else None


def _bare_sixtieths(tokens: Tokens, index: int) -> tuple[int, int] | None:
    """Read the end of "one hour thirty", "two minutes ten" or "1h 30m"."""
    if tokens[index].isdecimal() and len(tokens[index]) < 3 and tokens[index + 1] == "m":
        return index + 2, int(tokens[index])
    pair, number = read_pair(tokens, index), read_number(tokens, index)
    if pair and number and number.end == pair[0] and pair[1] < 60 and not read_unit(tokens, pair[0]):
        return pair
    return None


def _tens_of_seconds(tokens: Tokens, index: int) -> Number | None:
    """Read the count of "a thirty second timer", which is otherwise the ordinal 32nd."""
    if tokens[index] not in TENS or tokens[index + 1] != "second":
        return None
    following = tokens[index + 2]
    if not following.isalpha() or following in ("of", "at") or following.capitalize() in MONTHS:
        return None
    return Number(index + 1, Fraction(20 + 10 * TENS.index(tokens[index])))


def _term(tokens: Tokens, index: int) -> Duration | None:
    if one := _ONE.read(tokens, index):
        amount = read_amount(tokens, one.end) if tokens[index] == "another" else None
        amount = amount or Number(one.end, Fraction(1))
        if amount.end == one.end and tokens[amount.end].endswith("s"):  # "all days"
            return None
    elif (
        amount := _tens_of_seconds(tokens, index) or read_amount(tokens, index)
    ) is None or amount.value < 0:
        return None
    start = tokens.skip(amount.end, _FILLERS)
    if tokens[start] in ("night", "nights") and tokens[index] not in ("a", *FIRST_WORDS):
        end, unit = start + 1, all_units()["day"]
    elif (found := read_unit(tokens, start)) and found[1].dimension == "time":
        end, unit = found
    else:
        return None
    if is_false_unit(tokens, start):
        return None
    count = amount.value
    if part := read_extra_part(tokens, end):
        end, count = part.end, count + part.value
    elif unit.name in ("hour", "minute") and (sixtieths := _bare_sixtieths(tokens, end)):
        end, count = sixtieths[0], count + Fraction(sixtieths[1], 60)
    seconds = count * (30 * DAY if unit.name == "month" else unit.factor)
    if unit.name in _MONTHS:
        months, left = divmod(count * _MONTHS[unit.name], 1)
        return Duration(end, seconds, months, left * 30 * DAY, (unit.name,))
    return Duration(end, seconds, 0, seconds, (unit.name,))
