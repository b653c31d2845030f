"""Read a time of day, and the part of the day that settles its hour."""

import re
from datetime import time
from typing import NamedTuple

from cqd.values.numbers import ZEROS, read_number, read_pair, read_small
from cqd.values.tokens import Phrases, Tokens
from cqd.values.units import read_unit

# A part of the day is the twelve hours that begin at this hour.
AM, PM, MORNING, LUNCH, NIGHT = 0, 12, 1, 10, 17
_PARTS = {
    "morning|breakfast|breakfast time|dawn": MORNING,
    "lunch|lunchtime|lunch time|noon|midday": LUNCH,
    "afternoon|evening|dinner|dinnertime|dinner time|suppertime": PM,
    "night|nighttime|night time|midnight": NIGHT,
}
PARTS = Phrases(_PARTS)
_NAMED = Phrases({"noon|noonish|midday|mid day|high noon": 12, "midnight|mid night": 0})
_OCLOCK = Phrases({"oclock|o clock|o ' clock|ish|oclock ish|sharp": True})
_DIRECTIONS = {"past": 1, "after": 1, "to": -1, "till": -1, "til": -1, "before": -1, "of": -1}
_DOTTED = re.compile(r"([0-9]{1,2})\.([0-9]{2})|([0-9]{1,2})([0-9]{2})")
_BEFORE_A_YEAR = ("in", "year", "of")
FIRST_WORDS = frozenset({*PARTS.first_words, *_NAMED.first_words, *ZEROS})


class Clock(NamedTuple):
    """A time as it was said.

    `offset` holds the minutes of "ten to" or "half past". `settled` means that the hour is on the
    24-hour clock, and `sure` that the words are a time even with nothing round them.
    """

    end: int
    hour: int
    minute: int = 0
    second: int = 0
    offset: int = 0
    settled: bool = False
    sure: bool = False

    def readings(self, part: int | None = None) -> tuple[time, ...]:
        """Return the times meant, given the part of the day if known: as said, then 12 hours on."""
        if self.settled or not 1 <= self.hour <= 12:
            hours = [self.hour]
        elif part is None:
            hours = [self.hour, self.hour + 12]
        elif part == MORNING:
            hours = [self.hour % 12]
        else:
            hours = [part + (self.hour - part) % 12]
        minutes = ((hour * 60 + self.minute + self.offset) % 1440 for hour in hours)
        return tuple(time(*divmod(minute, 60), self.second) for minute in minutes)


def read_clock(tokens: Tokens, index: int, *, expected: bool = False) -> Clock | None:
    """Read anything that may be a time of day, a bare "seven" too.

    Where a time is `expected`, so are "730", "1615" and "sixteen hundred".
    """
    clock = _relative(tokens, index) or _plain(tokens, index)
    if expected and not (clock and clock.sure):
        clock = _run_together(tokens, index) or clock
    # Without a marker, a longer number or a unit shows that this is an amount.
    return None if clock and not clock.sure and _is_amount(tokens, index, clock.end) else clock


def _run_together(tokens: Tokens, index: int) -> Clock | None:
    """Read an hour and its minutes that are said as one number."""
    number = read_number(tokens, index, operators=False)
    if number is None or number.ordinal or tokens[index - 1] in _BEFORE_A_YEAR:
        return None
    word = tokens[index]
    in_digits = word.isdecimal() and len(word) in (3, 4) and number.end == index + 1
    in_hundreds = word != "a" and "hundred" in tokens.words[index + 1 : number.end]
    if not (in_digits or in_hundreds) or number.value.denominator > 1:
        return None
    hour, minute = divmod(int(number.value), 100)
    if minute > 59 or (hour, minute) > (24, 0):
        return None
    if tokens[number.end] in ("am", "pm") and 1 <= hour <= 12:
        half = PM if tokens[number.end] == "pm" else AM
        return Clock(number.end + 1, hour % 12 + half, minute, settled=True, sure=True)
    # "1615 hours" is a time, but "100 hours" is a length of time.
    military = tokens[number.end] in ("hours", "hrs") and (hour >= 10 or word[0] == "0")
    end = number.end + 1 if military else number.end
    return Clock(end, hour, minute, settled=military or word[0] == "0", sure=military)


def _is_amount(tokens: Tokens, start: int, end: int) -> bool:
    if tokens[end] in ("point", "time", "times") or (tokens[end] != "in" and read_unit(tokens, end)):
        return True
    number = read_number(tokens, start)
    return number is not None and number.end > end


def _relative(tokens: Tokens, index: int) -> Clock | None:
    """Read "ten past nine", "a quarter to eight" or "half seven"."""
    start = tokens.skip(index, ("a",))
    if tokens[start] in ("half", "quarter"):
        minutes = 30 if tokens[start] == "half" else 15
        end, sure = start + 1, True
    elif (small := read_small(tokens, index)) and not small.ordinal and 0 < small.value < 60:
        end, minutes = tokens.skip(small.end, ("minutes", "minute", "mins", "min")), small.value
        sure = end > small.end
    else:
        return None
    word = tokens[end]
    if word not in _DIRECTIONS:
        clock = _plain(tokens, end) if tokens[index] == "half" else None
        return clock._replace(offset=30) if clock and not clock.minute else None
    clock = _plain(tokens, end + 1)
    if clock is None or clock.minute or (word == "of" and not (clock.sure and sure)):
        return None
    if not sure and word != "past":
        rising = tokens[index].isdigit() and minutes < clock.hour
        if minutes % 5 or minutes > 25 or rising or tokens[index - 1] == "from":
            return None  # a range: "5 to 7 pm"
    # "Twenty to eight" falls, so it is no range.
    falling = word == "to" and minutes > clock.hour and tokens[index].isalpha()
    sure = clock.sure or ((sure or falling or word == "past") and not _is_amount(tokens, end + 1, clock.end))
    return clock._replace(offset=minutes * _DIRECTIONS[word], sure=sure)


def _plain(tokens: Tokens, index: int) -> Clock | None:
    if named := _NAMED.read(tokens, tokens.skip(index, ("12", "twelve"), ("oclock",))):
        return Clock(named[0], named[1], settled=True, sure=True)
    clock = _digits(tokens, index) or _spoken(tokens, index)
    if clock is None or clock.hour > 24 or clock.minute > 59 or clock.second > 59:
        return None
    if oclock := _OCLOCK.read(tokens, clock.end):
        clock = clock._replace(end=oclock[0], sure=True)
    marker = tokens[clock.end]
    if marker in ("am", "pm") or (marker in ("a", "p") and tokens.joined(clock.end) and clock.hour <= 12):
        half = PM if marker.startswith("p") else AM
        hour = clock.hour % 12 + half if clock.hour <= 12 else clock.hour
        return clock._replace(end=clock.end + 1, hour=hour, settled=True, sure=True)
    return clock


def _digits(tokens: Tokens, index: int) -> Clock | None:
    word = tokens[index]
    if found := _DOTTED.fullmatch(word):
        # "8.30" and "830" are times only with a marker, or with a dot after "at".
        marked = tokens[index + 1] in ("am", "pm", "a", "p", "oclock", "in")
        framed = (tokens[index - 1], tokens[index + 1]) == ("at", "hours")
        military = len(word) == 4 and (word[0] == "0" or framed) and not found[1]
        if not (marked or military or found[1]):
            return None
        hour, minute = (int(group) for group in found.groups() if group)
        end = tokens.skip(index + 1, ("hours",) if military else ())
        return Clock(end, hour, minute, settled=military, sure=end > index + 1)
    fields: list[int] = []
    end = index + 1
    while len(fields) < 2 and tokens[end] == ":" and (pair := read_pair(tokens, end + 1)):
        end = pair[0]
        fields.append(pair[1])
    if not fields or len(word) > 2 or not (word.isascii() and word.isdigit()):
        return None
    minute, second = (*fields, 0)[:2]
    return Clock(end, int(word), minute, second, settled=word[0] == "0", sure=True)


def _spoken(tokens: Tokens, index: int) -> Clock | None:
    zero = tokens[index] in ZEROS and tokens[index + 1] != "oclock"
    hour = read_small(tokens, index + 1 if zero else index)
    if hour is None or hour.ordinal:
        return None
    end = hour.end
    if tokens[end] == "hundred" and (zero or (tokens[end + 1] == "hours" and hour.value > 12)):
        sure = zero or tokens[index - 1] == "at"
        return Clock(tokens.skip(end + 1, ("hours",)), hour.value, settled=True, sure=sure)
    minutes = read_pair(tokens, end)
    if minutes is None:
        return None if zero else Clock(end, hour.value)
    number = read_number(tokens, end)
    if number and number.end > minutes[0]:  # "three twenty-fifths"
        return Clock(end, hour.value)
    if tokens[minutes[0]] == "hours" and (zero or hour.value > 12):  # "sixteen thirty hours"
        return Clock(minutes[0] + 1, hour.value, minutes[1], settled=True, sure=True)
    sure = hour.value <= 12 and tokens[index].isalpha() and not read_unit(tokens, minutes[0])
    return Clock(minutes[0], hour.value, minutes[1], settled=zero, sure=sure)
