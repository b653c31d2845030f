"""The built-in generators: values as people type them and as recognisers write them.

None of them reads the clock, so a seed gives the same samples on any day.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from random import Random

from cqd.values.words import MONTHS, WEEKDAYS, say_fraction, say_number, say_ordinal, say_year

Generate = Callable[[Random], str]
_STYLES = ("words", "digits")
_UNITS = {
    "length": "inch/inches foot/feet yard mile millimeter centimeter meter metre kilometer cm/cm km/km",
    "mass": "ounce pound stone ton milligram gram kilogram kilo kg/kg lb/lbs",
    "volume": "teaspoon tablespoon cup pint quart gallon fluid_ounce milliliter liter litre ml/ml",
    "temperature": "degree_celsius/degrees_celsius degree_fahrenheit/degrees_fahrenheit "
    "celsius/celsius fahrenheit/fahrenheit kelvin/kelvin",
    "speed": "mile_per_hour/miles_per_hour kilometer_per_hour/kilometers_per_hour "
    "meter_per_second/meters_per_second knot mph/mph",
    "area": "acre hectare square_foot/square_feet square_meter square_mile square_kilometer",
    "power": "watt kilowatt megawatt horsepower/horsepower",
    "data": "bit byte kilobyte megabyte gigabyte terabyte",
}


class BadArgumentsError(Exception):
    """A generator was called with values that it cannot use."""


@dataclass(frozen=True)
class Generator:
    """`make` checks a call's arguments once, and returns what generates its text."""

    make: Callable[..., Generate]
    types: tuple[str, ...] = ()
    required: int = 0


def entry_generator(entries: Mapping[str, Iterable[str]]) -> Generate:
    """Pick a value of a dictionary, then one of its names, in lower case like a transcript."""
    names = [[value, *synonyms] for value, synonyms in entries.items()]
    if not names:
        raise BadArgumentsError("the dictionary is empty")
    return lambda random: random.choice(random.choice(names)).lower()


def _plain(words: str) -> str:
    return words.replace("-", " ").lower()


def _in_words(random: Random, style: str | None = None) -> bool:
    return style == "words" or (style is None and random.random() < 0.5)


def _cardinal(number: int, words: bool) -> str:
    return _plain(say_number(number)) if words else str(number)


def _ordinal(number: int, words: bool) -> str:
    if words:
        return _plain(say_ordinal(number))
    return f"{number}{say_ordinal(number)[-2:]}"


def _year(number: int, words: bool) -> str:
    return _plain(say_year(number)) if words else str(number)


def _whole_numbers(
    write: Callable[[int, bool], str], least: int, most: int, *, favour_small: bool = False
) -> Generator:
    def make(low: float | None = None, high: float | None = None, style: str | None = None) -> Generate:
        if style not in (None, *_STYLES):
            raise BadArgumentsError('the style is "words", "digits" or null')
        first = least if low is None else math.ceil(low)
        last = max(most, first) if high is None else math.floor(high)
        if first > last:
            raise BadArgumentsError(f"there is no whole number from {first} to {last}")

        def generate(random: Random) -> str:
            top = last
            if favour_small and high is None:
                top = min(last, first + random.choice((10, 10, 30, 100, 100, 1000, 10_000, most)))
            return write(random.randint(first, top), _in_words(random, style))

        return generate

    return Generator(make, ("number", "number", "string"))


def _decimal(random: Random) -> str:
    whole = random.randint(0, random.choice((9, 99)))
    digits = str(random.randint(1, random.choice((9, 99))))
    if _in_words(random):
        return " ".join([_cardinal(whole, True), "point", *(_cardinal(int(d), True) for d in digits)])
    return f"{whole}.{digits}"


def _fraction(random: Random) -> str:
    denominator = random.choice((2, 2, 3, 3, 4, 4, 5, 8, 10))
    numerator = random.choice([n for n in range(1, denominator) if math.gcd(n, denominator) == 1])
    whole = random.choice((0, 0, random.randint(1, 9)))
    if random.random() < 0.3:
        return f"{whole or ''} {numerator}/{denominator}".strip()
    words = _plain(say_fraction(numerator, denominator))
    if numerator == 1 and denominator != 8 and random.random() < 0.6:
        words = f"a {words.split()[-1]}"
    return f"{_cardinal(whole, True)} and {words}" if whole else words


def _weekday(random: Random) -> str:
    return random.choice(WEEKDAYS).lower()


def _month(random: Random) -> str:
    return random.choice(MONTHS).lower()


def _date(random: Random) -> str:
    words = _in_words(random)
    if random.random() < 0.5:
        weekday, count = _weekday(random), _cardinal(random.randint(2, 20), words)
        unit = random.choice(("days", "weeks"))
        near = ("today", "tomorrow", "tomorrow", "yesterday", weekday, weekday)
        far = ("the day after tomorrow", f"in {count} {unit}", f"{count} {unit} ago")
        return random.choice((*near, *far, f"this {weekday}", f"next {weekday}", f"last {weekday}"))
    month, number = _month(random), random.randint(1, 28)
    day = _ordinal(number, words)
    forms = (f"{month} {day}", f"{month} the {day}", f"the {day} of {month}")
    text = random.choice((*forms, forms[0] if words else f"{month} {number}"))
    return f"{text} {_year(random.randint(1950, 2050), words)}" if random.random() < 0.25 else text


def _time(random: Random) -> str:
    if random.random() < 0.08:
        return random.choice(("noon", "midnight"))
    words, number = _in_words(random), random.randint(1, 12)
    hour, minutes = _cardinal(number, words), random.choice((10, 15, 20, 30, 30, 40, 45, 50))
    clock = f"{hour} {_cardinal(minutes, True)}" if words else f"{hour}:{minutes}"
    half = random.choice(("am", "pm"))
    part = "morning" if number > 9 else "afternoon" if number < 5 else random.choice(("morning", "evening"))
    offset = random.choice(("half past", "quarter past", "quarter to", "ten past"))
    forms = (f"{hour} {half}", f"{hour} {half}", f"{hour} {half}", f"{clock} {half}", f"{clock} {half}")
    others = (f"{hour} o'clock", f"{offset} {hour}", f"{hour} in the {part}")
    return random.choice((*forms, *others, forms[-1] if words else f"{random.randint(0, 23):02}:{minutes}"))


def _duration(random: Random) -> str:
    words = _in_words(random)

    def amount(unit: str, most: int) -> str:
        number = random.randint(1, most)
        return f"{_cardinal(number, words)} {unit}{'' if number == 1 else 's'}"

    roll = random.random()
    if roll < 0.12:
        return random.choice(("an hour", "half an hour", "an hour and a half", "a minute", "a week"))
    if roll < 0.25:
        return f"{amount('hour', 9)} and {amount('minute', 59)}"
    units = (("second", 90), ("minute", 20), ("minute", 90), ("hour", 24), ("day", 30), ("week", 10))
    return amount(*random.choice(units))


def _make_quantity(kind: str | None = None) -> Generate:
    if kind is not None and kind not in _UNITS:
        raise BadArgumentsError(f"the kinds are: {', '.join(_UNITS)}")
    units = (_UNITS[kind] if kind else " ".join(_UNITS.values())).split()

    def generate(random: Random) -> str:
        one, _, many = random.choice(units).replace("_", " ").partition("/")
        number = random.randint(1, random.choice((5, 20, 100, 500)))
        amount = _cardinal(number, _in_words(random))
        if number > 1 and random.random() < 0.15:
            amount = _decimal(random)
        return f"{amount} {one if number == 1 else many or one + 's'}"

    return generate


def _fixed(generate: Generate) -> Generator:
    return Generator(lambda: generate)


_NUMBER = _whole_numbers(_cardinal, 0, 1_000_000, favour_small=True)


def _make_operand(low: float | None = None, high: float | None = None) -> Generate:
    whole = _NUMBER.make(low, high)

    def generate(random: Random) -> str:
        if high is not None or random.random() < 0.87:
            return whole(random)
        # No fraction, as after "and" it would join the number before it: "four and three tenths".
        return _decimal(random)

    return generate


GENERATORS = {
    "number": _NUMBER,
    "operand": Generator(_make_operand, ("number", "number")),
    "ordinal": _whole_numbers(_ordinal, 1, 31),
    "year": _whole_numbers(_year, 1900, 2099),
    "decimal": _fixed(_decimal),
    "fraction": _fixed(_fraction),
    "weekday": _fixed(_weekday),
    "month": _fixed(_month),
    "date": _fixed(_date),
    "time": _fixed(_time),
    "duration": _fixed(_duration),
    "quantity": Generator(_make_quantity, ("string",)),
    # The builder turns the name into the dictionary's entries.
    "entry": Generator(entry_generator, ("string",), required=1),
}
