"""A measure in a cook's words, and in the cups and spoons that a kitchen has."""

from fractions import Fraction

from cqd.values import Measure, all_units, convert
from cqd.values.words import say_number, say_ordinal
from cqd_skills._shared.figures import with_article
from cqd_skills._shared.rounding import Figure, figure, fraction_text

from .wording import in_two_units, named

# Recipes give these in fractions, and metric measures in decimals.
_IN_FRACTIONS = (
    "cup",
    "tablespoon",
    "teaspoon",
    "stick",
    "pound",
    "ounce",
    "pint",
    "quart",
    "gallon",
    "inch",
)
_DENOMINATORS = (1, 2, 3, 4, 6, 8, 16)
_SPOONED = ("cup", "tablespoon", "teaspoon")
_TEASPOONS_IN_A_CUP = 48
_TEASPOONS_IN_A_TABLESPOON = 3
# What less than one of these is measured in.
_SMALLER = {
    "pound": "ounce", "stick": "tablespoon", "pint": "fluid ounce", "imperial pint": "imperial fluid ounce",
    "quart": "cup", "gallon": "cup", "kilogram": "gram", "liter": "milliliter",
}  # fmt: skip
_THOUSANDS = {"gram": "kilogram", "milliliter": "liter"}


def fraction_words(part: Fraction) -> str:
    """Write "half", "a third" or "three eighths"."""
    if part == Fraction(1, 2):
        return "half"
    name = "quarter" if part.denominator == 4 else say_ordinal(part.denominator)
    return with_article(name) if part.numerator == 1 else f"{say_number(part.numerator)} {name}s"


def part_of(part: Fraction, noun: str) -> str:
    """Write "half a cup" or "three eighths of a cup"."""
    return f"{fraction_words(part)} {'' if part == Fraction(1, 2) else 'of '}{with_article(noun)}"


def as_cooks_say(measure: Measure) -> Figure:
    value, unit = measure.value, measure.unit
    if unit.name.split()[-1] not in _IN_FRACTIONS or value.denominator not in _DENOMINATORS:
        return named(figure(value, digits=3, in_full=6), unit)
    if 0 < value < 1:
        return Figure(part_of(value, unit.name), True)
    return Figure(f"{fraction_text(value)} {unit.name if value == 1 else unit.plural}", True)


def in_owned_measures(measure: Measure) -> Figure | None:
    """The same amount as it is best measured out, if there is anything to say."""
    value, unit, units = measure.value, measure.unit, all_units()
    if unit.name in _SPOONED:
        return _in_cups_and_spoons(convert(value, unit, units["teaspoon"]))
    if unit.name in _SMALLER and value < 1:
        smaller = units[_SMALLER[unit.name]]
        return as_cooks_say(Measure(convert(value, unit, smaller), smaller))
    if unit.name in ("pound", "foot"):
        return in_two_units(value, unit)
    if unit.name in _THOUSANDS and value >= 1000:
        return as_cooks_say(Measure(value / 1000, units[_THOUSANDS[unit.name]]))
    return None


def _in_cups_and_spoons(exactly: Fraction) -> Figure | None:
    """The smallest spoon in a set is an eighth of a teaspoon."""
    if exactly < Fraction(1, 8):
        return None
    teaspoons = Fraction(round(exactly * 8), 8)
    cups = _cups_in(teaspoons)
    tablespoons, rest = divmod(teaspoons - cups * _TEASPOONS_IN_A_CUP, _TEASPOONS_IN_A_TABLESPOON)
    amounts = {"cup": cups, "tablespoon": Fraction(tablespoons), "teaspoon": rest}
    parts = [
        as_cooks_say(Measure(amount, all_units()[name])).text for name, amount in amounts.items() if amount
    ]
    return Figure(" plus ".join(parts), teaspoons == exactly)


def _cups_in(teaspoons: Fraction) -> Fraction:
    """How much of this to measure with cups, of which a set has quarters and thirds."""
    cups = teaspoons / _TEASPOONS_IN_A_CUP
    if cups.denominator <= 4:
        return cups
    if cups < 1 and teaspoons % _TEASPOONS_IN_A_TABLESPOON == 0:
        return Fraction(0)  # "6 tablespoons" is simpler than "a quarter of a cup plus 2 tablespoons".
    return Fraction(int(cups * 4), 4)
