"""lingua-franca's formatting functions, for English, on cqd's own words."""

import math
import re
from collections.abc import Iterable
from datetime import date, datetime, timedelta
from decimal import Decimal
from fractions import Fraction

from cqd.values.words import (
    MONTHS,
    SCALES,
    WEEKDAYS,
    say_date,
    say_digits,
    say_fraction,
    say_number,
    say_ordinal,
    say_time,
    say_year,
)

_HUNDRED = re.compile(rf"hundred (?!{'|'.join(SCALES)})")


def _plain(words: str) -> str:
    return words.replace("-", " ").lower()


def pronounce_number(
    number: float,
    lang: str | None = None,
    places: int = 2,
    short_scale: bool = True,
    scientific: bool = False,
    ordinals: bool = False,
    **options: object,
) -> str:
    """123.456 is "one hundred and twenty three point four five": decimals are cut, not rounded."""
    if isinstance(number, float) and not math.isfinite(number):
        return say_number(number)
    if number < 0:
        return f"minus {pronounce_number(-number, lang, places, short_scale, scientific, ordinals)}"
    if scientific and number:
        mantissa, exponent = f"{number:e}".split("e")
        if int(exponent):
            power = pronounce_number(int(exponent))
            return f"{pronounce_number(float(mantissa), lang, places)} times ten to the power of {power}"
    whole = int(number)
    words = _HUNDRED.sub("hundred and ", _plain(say_ordinal(whole) if ordinals else say_number(whole)))
    decimals = "" if whole == number else f"{Decimal(repr(float(number))):f}".partition(".")[2][:places]
    return f"{words} point {say_digits(decimals.rstrip('0'))}" if decimals.strip("0") else words


def nice_number(
    number: float, lang: str | None = None, speech: bool = True, denominators: Iterable[int] | None = None
) -> str:
    """2.5 is "2 and a half", or "2 1/2" for a display."""
    whole, rest = divmod(abs(number), 1)
    near = (each for each in denominators or range(1, 21) if abs(rest * each - round(rest * each)) < 0.01)
    if not (denominator := next(near, None)):
        return str(round(number, 3))
    carry, part = divmod(Fraction(round(rest * denominator), denominator), 1)
    sign, whole = "-" if number < 0 else "", int(whole) + carry
    if not part:
        return f"{sign if whole else ''}{whole}"
    if not speech:
        return f"{sign}{whole} {part}"
    name = say_fraction(part.numerator, part.denominator).rpartition(" ")[2]
    article = "an" if name.startswith("e") else "a"
    fraction = f"{part.numerator if part.numerator > 1 else article} {name}"
    if whole:
        return f"{sign}{whole} and {fraction}"
    return f"minus {fraction}" if sign else fraction


def join_list(
    items: Iterable[object], connector: str, sep: str | None = None, lang: str | None = None
) -> str:
    *first, last = [str(item) for item in items] or [""]
    return f"{((sep or ',') + ' ').join(first)} {connector} {last}" if first else last


def join_word_list(items: Iterable[object], connector: str, sep: str = ",", lang: str | None = None) -> str:
    return join_list(items, connector, sep)


class _DateTimeFormat:
    """lingua-franca's tables of names, which count weekdays from 0 and months from 1."""

    def __init__(self) -> None:
        names = {
            "weekday": {str(number): name.lower() for number, name in enumerate(WEEKDAYS)},
            "month": {str(number): name.lower() for number, name in enumerate(MONTHS, 1)},
        }
        self.lang_config = dict.fromkeys(("en", "en-us", "en-US"), names)

    def cache(self, lang: str) -> None:
        """English is always loaded."""


date_time_format = _DateTimeFormat()


def nice_time(
    dt: datetime,
    lang: str | None = None,
    speech: bool = True,
    use_24hour: bool = False,
    use_ampm: bool = False,
) -> str:
    """13:05 is "one oh five"."""
    hour = dt.hour % 12 or 12
    half = "A" if dt.hour < 12 else "P"
    if not speech:
        if use_24hour:
            return f"{dt:%H:%M}"
        return f"{hour}:{dt:%M} {half}M" if use_ampm else f"{hour}:{dt:%M}"
    if use_24hour:
        return ("zero " if dt.hour < 10 else "") + _plain(say_time(dt, twelve_hour=False))
    if (hour, dt.minute) == (12, 0):
        return "noon" if dt.hour else "midnight"
    phrases = {
        0: say_number(hour) + ("" if use_ampm else " o'clock"),
        15: f"quarter past {say_number(hour)}",
        30: f"half past {say_number(hour)}",
        45: f"quarter to {say_number(hour % 12 + 1)}",
    }
    # "Quarter to twelve a.m." would be twelve hours out.
    plain = dt.minute not in phrases or (use_ampm and (hour, dt.minute) == (11, 45))
    words = _plain(say_time(dt)[:-3]) if plain else phrases[dt.minute]
    return f"{words} {half.lower()}.m." if use_ampm else words


def nice_date(
    dt: date, lang: str | None = None, now: date | None = None, include_weekday: bool = True
) -> str:
    """As "thursday, january second, twenty twenty", less what `now` makes plain."""
    days = {-1: "yesterday", 0: "today", 1: "tomorrow"}
    if now and (near := days.get(dt.toordinal() - now.toordinal())):
        return near
    return _plain(say_date(dt, year=not now or now.year != dt.year, weekday=include_weekday))


def nice_date_time(
    dt: datetime,
    lang: str | None = None,
    now: date | None = None,
    use_24hour: bool = False,
    use_ampm: bool = False,
) -> str:
    return f"{nice_date(dt, lang, now)} at {nice_time(dt, lang, True, use_24hour, use_ampm)}"


def nice_year(dt: date, lang: str | None = None, bc: bool = False) -> str:
    return _plain(say_year(dt.year)) + (" b.c." if bc else "")


def nice_month(dt: date, lang: str | None = None, date_format: str = "MDY") -> str:
    return MONTHS[dt.month - 1]


def nice_weekday(dt: date, lang: str | None = None) -> str:
    return WEEKDAYS[dt.weekday()]


def nice_day(dt: date, lang: str | None = None, date_format: str = "MDY", include_month: bool = True) -> str:
    if not include_month:
        return str(dt.day)
    return f"{nice_month(dt)} {dt.day}" if date_format == "MDY" else f"{dt.day} {nice_month(dt)}"


def nice_duration(duration: float | timedelta, lang: str | None = None, speech: bool = True) -> str:
    """163 is "two minutes forty three seconds", or "2:43" for a display."""
    total = duration.total_seconds() if isinstance(duration, timedelta) else duration
    minutes, seconds = divmod(int(abs(total) + 0.5), 60)
    hours, minutes = divmod(minutes, 60)
    days, hours = divmod(hours, 24)
    if not speech:
        clock = f"{hours}:{minutes:02}:{seconds:02}" if days or hours else f"{minutes}:{seconds:02}"
        return f"{days}d {clock}" if days else clock
    parts = {"day": days, "hour": hours, "minute": minutes, "second": seconds}
    said = (f"{pronounce_number(n)} {unit}{'' if n == 1 else 's'}" for unit, n in parts.items() if n)
    return " ".join(said) or "zero seconds"
