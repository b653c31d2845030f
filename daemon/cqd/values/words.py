"""English words for numbers, dates and times."""

import datetime as dt
from decimal import Decimal
from fractions import Fraction

SMALL = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen",
    "nineteen",
)  # fmt: skip
TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
SCALES = (
    "thousand", "million", "billion", "trillion", "quadrillion", "quintillion", "sextillion",
    "septillion", "octillion", "nonillion", "decillion",
)  # fmt: skip
MONTHS = (
    "January", "February", "March", "April", "May", "June", "July", "August", "September",
    "October", "November", "December",
)  # fmt: skip
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

_IRREGULAR = {
    "one": "first", "two": "second", "three": "third", "five": "fifth", "eight": "eighth",
    "nine": "ninth", "twelve": "twelfth",
}  # fmt: skip


def say_digits(digits: str) -> str:
    """Read a string of digits one by one."""
    return " ".join(SMALL[int(digit)] for digit in digits)


def say_number(number: int | float | Fraction | Decimal) -> str:
    """Return "forty-two", "minus three point five" or "two and three quarters".

    A whole number beyond the decillions is read digit by digit.
    """
    if isinstance(number, float):
        number = Decimal(repr(number))
    if isinstance(number, Decimal) and number.is_nan():
        return "not a number"
    if number < 0:
        positive = number.copy_abs() if isinstance(number, Decimal) else -number
        return f"minus {say_number(positive)}"
    if isinstance(number, Decimal):
        if number.is_infinite():
            return "infinity"
        decimals = f"{number:f}".partition(".")[2].rstrip("0")
        return _whole(int(number)) + (f" point {say_digits(decimals)}" if decimals else "")
    whole, rest = divmod(number.numerator, number.denominator)
    if not rest:
        return _whole(whole)
    if not whole:
        return say_fraction(rest, number.denominator)
    part = "a half" if number.denominator == 2 else say_fraction(rest, number.denominator)
    return f"{_whole(whole)} and {part}"


def say_fraction(numerator: int, denominator: int) -> str:
    """Return "three quarters", unreduced; an awkward one is "five over one hundred thirteen"."""
    if not (2 <= denominator < 100 or denominator in (100, 1000, 10**6)):
        return f"{say_number(numerator)} over {say_number(denominator)}"
    if denominator == 2:
        name = "half" if numerator == 1 else "halves"
    else:
        name = "quarter" if denominator == 4 else say_ordinal(denominator).removeprefix("one ")
        name += "" if numerator == 1 else "s"
    return f"{say_number(numerator)} {name}"


def say_ordinal(number: int) -> str:
    """Return "first", "twenty-second" or "one hundredth"."""
    words = say_number(number)
    cut = max(words.rfind(" "), words.rfind("-")) + 1
    head, last = words[:cut], words[cut:]
    if last in _IRREGULAR:
        return head + _IRREGULAR[last]
    return head + (f"{last[:-1]}ieth" if last.endswith("y") else f"{last}th")


def say_year(year: int) -> str:
    """Return "nineteen thirty-nine", "nineteen oh five" or "two thousand six"."""
    century, rest = divmod(year, 100)
    if not 1000 <= year <= 9999 or year % 1000 < 10:
        return say_number(year)
    return f"{_whole(century)} {_minutes(rest) if rest else 'hundred'}"


def say_time(time: dt.time | dt.datetime, *, twelve_hour: bool = True) -> str:
    """Return "three oh nine PM", or "fifteen oh nine". Seconds are left out."""
    if not twelve_hour:
        return f"{_whole(time.hour)} {_minutes(time.minute) if time.minute else 'hundred'}"
    minutes = f" {_minutes(time.minute)}" if time.minute else ""
    return f"{_whole(time.hour % 12 or 12)}{minutes} {'AM' if time.hour < 12 else 'PM'}"


def say_date(date: dt.date, *, year: bool = True, weekday: bool = False) -> str:
    """Return "March fourteenth, twenty twenty-six"."""
    parts = [WEEKDAYS[date.weekday()]] if weekday else []
    parts.append(f"{MONTHS[date.month - 1]} {say_ordinal(date.day)}")
    if year:
        parts.append(say_year(date.year))
    return ", ".join(parts)


def _minutes(number: int) -> str:
    return f"oh {SMALL[number]}" if number < 10 else _whole(number)


def _whole(number: int) -> str:
    if number < 20:
        return SMALL[number]
    if number < 100:
        tens, ones = divmod(number, 10)
        return TENS[tens - 2] + (f"-{SMALL[ones]}" if ones else "")
    if number >= 1000 ** (len(SCALES) + 1):
        return say_digits(f"{Decimal(number):f}")  # str() refuses very long integers
    power = (len(str(number)) - 1) // 3
    size, name = (1000**power, SCALES[power - 1]) if power else (100, "hundred")
    count, rest = divmod(number, size)
    return f"{_whole(count)} {name}" + (f" {_whole(rest)}" if rest else "")
