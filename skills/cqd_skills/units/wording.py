"""Measures in written form."""

from fractions import Fraction

from cqd.values import Measure, Unit, all_units, convert
from cqd_skills._shared.rounding import Figure, figure

from .conversion import Conversion, table

_BINARY_STEPS = ("byte", "kilobyte", "megabyte", "gigabyte", "terabyte", "petabyte")


def named(shown: Figure, unit: Unit, imperial: bool = False) -> Figure:
    """A number with its unit. An `imperial` listener's own pint is another, so the US one is called that."""
    name = unit.name if shown.text in ("1", "-1") or "/" in shown.text else unit.plural
    system = "US " if imperial and f"imperial {unit.name}" in all_units() else ""
    return Figure(f"{shown.text} {system}{name}", shown.exact)


def said_back(given: Measure, imperial: bool = False) -> str:
    """Keep a cook's "2/3 cup" as a fraction, and say "5 feet 10 inches" where 5.833 feet is not exact."""
    if 0 < given.value < 1 and given.value.denominator in (2, 3, 4, 8, 16):
        return named(Figure(str(given.value), True), given.unit, imperial).text
    shown = figure(given.value, digits=4)
    both = None if shown.exact else in_two_units(given.value, given.unit)
    return both.text if both and both.exact else named(shown, given.unit, imperial).text


def in_two_units(value: Fraction, unit: Unit) -> Figure | None:
    if unit.name not in table("smaller") or not 1 <= value < 10**9:
        return None
    smaller = all_units()[table("smaller")[unit.name]]
    total = convert(value, unit, smaller)
    whole, rest = divmod(round(total, 1), unit.factor / smaller.factor)
    text = named(figure(Fraction(whole), digits=3), unit).text
    if rest:
        text += " " + named(figure(rest, digits=3), smaller).text
    return Figure(text, round(total, 1) == total)


def result_of(conversion: Conversion, imperial: bool) -> tuple[Figure, str]:
    """The result in words, and for the mouth."""
    source, target, value = conversion.given.unit, conversion.target, conversion.result
    precise = source.dimension == target.dimension and (source.dimension == "time" or not conversion.quoted)
    # Months, years and centuries are exact among themselves, and a year has its 365 days.
    alike = source.exact == target.exact or (source.name, target.name) == ("year", "day")
    places = 1 if target.dimension == "temperature" else 0
    shown = figure(value, digits=3, places=places, in_full=6 if precise else 0)
    text, exact = (conversion.smaller and in_two_units(value, target)) or named(shown, target, imperial)
    symbol = next((each for each in target.symbols if each.isascii() and len(each + shown.short) <= 7), "")
    return Figure(text, exact and precise and alike), shown.short + symbol


def in_binary(conversion: Conversion) -> str | None:
    """What a number of bytes comes to in steps of 1,024."""
    source, target = conversion.given.unit.name, conversion.target.name
    if source == target or source not in _BINARY_STEPS or target not in _BINARY_STEPS:
        return None
    steps = _BINARY_STEPS.index(source) - _BINARY_STEPS.index(target)
    shown = figure(conversion.given.value * Fraction(1024) ** steps, digits=3, in_full=6)
    return shown.text if shown.exact else f"about {shown.text}"
