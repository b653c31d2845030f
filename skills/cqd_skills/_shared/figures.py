"""Ages, dates, lists and measurements as an answer writes them."""

from collections.abc import Sequence
from datetime import date, datetime
from decimal import Decimal
from fractions import Fraction

from cqd.values import Amount, Unit, all_units, convert, detect
from cqd.values.words import MONTHS

_SCALES = ((10**12, "trillion"), (10**9, "billion"), (10**6, "million"))
_ANY_DAY = datetime(2000, 1, 1)  # no dates are read
_CUSTOMARY = {
    "meter": "foot",
    "kilometer": "mile",
    "square kilometer": "square mile",
    "kilogram": "pound",
    "degree Celsius": "degree Fahrenheit",
    "kilometer per second": "mile per second",
    "meter per second squared": "foot per second squared",
    "kilometer per hour": "mile per hour",
}


def years_between(start: date, end: date) -> int:
    """Whole years, as an age is counted."""
    return end.year - start.year - ((end.month, end.day) < (start.month, start.day))


def written_date(day: date, country: str) -> str:
    month = MONTHS[day.month - 1]
    return f"{month} {day.day}, {day.year}" if country == "US" else f"{day.day} {month} {day.year}"


def with_article(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def listed(items: Sequence[str]) -> str:
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else "".join(items)


def figure(number: float, digits: int = 3) -> str:
    """A number to so many significant figures, in millions or powers of ten where those are shorter."""
    rounded = Decimal(f"{number:.{digits}g}")
    if rounded and not Decimal("0.00001") <= abs(rounded) < 10**15:
        power = rounded.adjusted()
        return f"{rounded.scaleb(-power).normalize():f} times 10 to the power of {power}"
    for size, name in _SCALES:
        if abs(rounded) >= size:
            return f"{(rounded / size).normalize():,f} {name}"
    return f"{rounded.normalize():,f}"


def measure(amount: float, unit: str, wanted: Unit | None, metric: bool, digits: int = 0) -> str | None:
    """A metric amount in the unit asked for, or else the user's. None if that unit does not fit.

    With no `digits`, amounts from 100 to a million are whole numbers.
    """
    source = all_units()[unit]
    target = wanted or all_units()[unit if metric else _CUSTOMARY.get(unit, unit)]
    if target.dimension != source.dimension:
        return None
    value = float(convert(Fraction(amount), source, target))
    digits = digits or (len(str(int(abs(value)))) if 100 <= abs(value) < 10**6 else 3)
    text = figure(round(value, 9) if abs(value) < 1 and source.offset else value, digits)
    return f"{text} {target.name if text == '1' else target.plural}"


def value_of(fact: str) -> Amount | Fraction | str:
    """What "that" means after a fact is said: an amount for "1,083 feet", a number, or else the name."""
    fact = fact.removeprefix("about ")
    if fact.lstrip("-")[:1].isdigit():
        for found in detect(fact, _ANY_DAY, ("quantity", "number")):
            if found.end - found.start == len(fact) and isinstance(found.value, Fraction):
                return Amount(found.value, found.unit) if found.unit else found.value
    return fact


def for_mouth(text: str) -> str:
    """A measurement with its scale and unit shortened: "1,083 feet" is "1083 ft"."""
    if len(parts := text.split(" times 10 to the power of ")) == 2:
        return f"{parts[0]}e{parts[1].split()[0]}"
    for word, letter in ((" million", "M"), (" billion", "B"), (" trillion", "T")):
        text = text.replace(word, letter)
    number, _, name = text.partition(" ")
    symbols = next((unit.symbols for unit in all_units().values() if name in (unit.name, unit.plural)), ())
    symbol = next((symbol for symbol in symbols if symbol.isascii()), name)
    return f"{number.replace(',', '')} {symbol}".strip()
