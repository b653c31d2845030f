"""Read an amount with its unit: a measure, an age or a sum of money."""

import re
from fractions import Fraction
from typing import NamedTuple

from cqd.values.money import CURRENCY_SIGNS, Money, read_currency, read_money_after, read_signed_money
from cqd.values.numbers import SIGNS, read_fraction, read_number
from cqd.values.pairs import read_halves, read_whole_pair
from cqd.values.tokens import Number, Phrases, Tokens
from cqd.values.units import Measure, Unit, all_units, convert, mended, read_unit

_AGE = Phrases({"old|of age": True})
_COUPLE = Phrases({"a couple of|a couple|couple of|a pair of": 2})
_ARTICLES = ("a", "an")
_BELOW_ZERO = ["below", "zero"]
_FEET, _INCHES = ("'", "′", "’"), ('"', "″", "”")
_AFTER_A_SECOND = ("ago", "later", "and", "or", "from", "to", "in", "is", "before", "after", "please")
# Measures that people give in two units, of which the second may go unsaid: "six foot two".
_SMALLER = {"foot": ("inch",), "pound": ("ounce",), "stone": ("pound",), "meter": ("centimeter",)}
_AFTER_A_UNIT = frozenset(
    {"in", "into", "to", "as", "is", "and", "or", "of", "times", "plus", "minus", "divided", "please"}
)
_ALSO_THINGS = ("bit", "hand", "bar", "gig", "league", "chain", "rod", "turn", "marathon", "stick")
_K = re.compile(r"(?<=\d)k\b", re.IGNORECASE)
FIRST_WORDS = frozenset({*CURRENCY_SIGNS, *_COUPLE.first_words})


class Quantity(NamedTuple):
    """An amount, its unit's name, and the index of the token after them."""

    end: int
    value: Fraction
    unit: str


def read_amount(tokens: Tokens, index: int, *, operators: bool = True) -> Number | None:
    """Read what may stand before a unit: a number, "one eighty", "a couple of" or "three quarters of a"."""
    if couple := _COUPLE.read(tokens, index):
        return Number(couple[0], Fraction(couple[1]))
    if paired := _paired_amount(tokens, index):
        return paired
    number = read_number(tokens, index, operators=operators)
    if number is None:
        return Number(index + 1, Fraction(1)) if tokens[index] in _ARTICLES else None
    if number.ordinal:
        return None
    if number.value.denominator > 1:
        return Number(tokens.skip(number.end, ("of",), _ARTICLES), number.value)
    return number


def _paired_amount(tokens: Tokens, index: int) -> Number | None:
    """Read the 180 of "one eighty degrees", or the 62.50 of "sixty two fifty dollars"."""
    negative = tokens[index] in ("minus", "negative")
    pair = read_halves(tokens, index + negative)
    if pair is None:
        return None
    end, value = read_whole_pair(tokens, pair)
    currency = read_currency(tokens, end)
    unit = currency or read_unit(tokens, end)
    if unit is None or _describes_a_thing(tokens, unit[0]):
        return None
    if currency and end == pair.end and (pair.sounds_like_price or pair.may_be_year):
        value = pair.price
    elif pair.first > 99:
        return None
    return Number(end, -value if negative else value)


def _describes_a_thing(tokens: Tokens, end: int) -> bool:
    """Spot the singular unit of "two ten dollar bills" and "one twenty minute nap"."""
    word, following = tokens[end - 1], tokens[end]
    singular = word in all_units() or word in ("dollar", "euro", "cent")
    return singular and following.isalpha() and following not in _AFTER_A_UNIT


def read_money(tokens: Tokens, index: int, *, operators: bool = True) -> Money | None:
    """Read a sum of money at this token. `operators` is as for `read_number`."""
    if tokens[index] in CURRENCY_SIGNS:
        return read_signed_money(tokens, index, operators=operators)
    if not operators and tokens[index] in SIGNS:
        return None
    amount = read_amount(tokens, index, operators=operators)
    return read_money_after(tokens, amount) if amount else None


def is_false_unit(tokens: Tokens, index: int) -> bool:
    """Spot what only looks like a unit after an amount: "a c", "a second opinion", "the 1990s"."""
    before, word, following = tokens[index - 1], tokens[index], tokens[index + 1]
    if word == "s":
        return not before[-1:].isdigit() or (len(before) == 4 and before.endswith("0"))
    if before not in _ARTICLES:
        return False
    if word == "second":
        return (
            following.isalpha()
            and following not in _AFTER_A_SECOND
            and tokens[index - 2] not in ("of", "half")
        )
    return len(word) < 3 or word in _ALSO_THINGS


def read_extra_part(tokens: Tokens, index: int) -> Number | None:
    """Read the "and a half" after a unit, unless it has a unit of its own."""
    part = read_fraction(tokens, index + 1) if tokens[index] == "and" else None
    if part is None or part.value >= 1:
        return None
    return None if read_unit(tokens, tokens.skip(part.end, ("of",), _ARTICLES)) else part


def read_quantity(tokens: Tokens, index: int, *, imperial: bool | None = None) -> Quantity | None:
    """Read "2 cups", "a mile and a half", "5 foot 10", "ten years old" or "$5" at this token.

    The unit is a key of `all_units()`, or a currency's name in lower case.
    """
    if money := read_money(tokens, index):
        return Quantity(*money)
    return _read_measure(tokens, index, imperial, expected=False)


def measure_named(text: str, *, imperial: bool = False, slips: bool = False) -> Measure | None:
    """Return the measure that the whole text is: "a quarter cup", "2 hours and 5 minutes", "miles".

    "Pounds" are a mass here, and the k of "10k" is a unit. The options are those of `unit_named`.
    """
    tokens = Tokens(_K.sub(" k", text))
    if slips:
        tokens = mended(tokens)
    found = read_unit(tokens, 0, imperial=imperial)
    if found and found[0] == len(tokens):
        unit = found[1]
        singular = " ".join(tokens) == unit.name != unit.plural and unit.dimension != "temperature"
        return Measure(Fraction(1), unit, bare=not singular)
    part = _read_measure(tokens, 0, imperial, expected=True)
    if part is None and tokens[0] in _ARTICLES:  # "a 10k"
        part = _read_measure(tokens, 1, imperial, expected=True)
    if part is None:
        return None
    end, total, unit = part.end, part.value, all_units()[part.unit]
    while end < len(tokens):
        part = _read_measure(tokens, tokens.skip(end, ("and", ",")), imperial, expected=True)
        if part is None or unit.dimension == "temperature":
            return None
        smaller = all_units()[part.unit]
        if smaller.dimension != unit.dimension or smaller.factor >= unit.factor:
            return None
        end, total = part.end, total + convert(part.value, smaller, unit)
    return Measure(total, unit)


def _read_measure(tokens: Tokens, index: int, imperial: bool | None, expected: bool) -> Quantity | None:
    """Where a measure is `expected`, "a marathon" and "a kg" are measures too."""
    amount = read_amount(tokens, index)
    if amount is None:
        return None
    if tokens[amount.end] in _FEET and tokens.joined(amount.end):
        inches = read_number(tokens, amount.end + 1)
        if inches and 0 <= inches.value < 12:
            return Quantity(tokens.skip(inches.end, _INCHES), amount.value + inches.value / 12, "foot")
    found = read_unit(tokens, amount.end, imperial=imperial)
    if found is None or (not expected and is_false_unit(tokens, amount.end)):
        return None
    end, unit = found
    if part := read_extra_part(tokens, end):
        end, value = part.end, amount.value + part.value
    else:
        end, value = _with_smaller(tokens, end, amount.value, unit)
    if unit.dimension == "time" and (age := _AGE.read(tokens, end)):
        end = age[0]
    elif unit.dimension in ("temperature", "angle") and tokens.words[end : end + 2] == _BELOW_ZERO:
        end, value = end + 2, -value
    return Quantity(end, value, unit.name)


def _with_smaller(tokens: Tokens, end: int, value: Fraction, unit: Unit) -> tuple[int, Fraction]:
    """Add the inches of "5 feet 10 inches" or "five foot ten"."""
    if unit.name not in _SMALLER or value <= 0:
        return end, value
    rest = read_number(tokens, tokens.skip(end, ("and", ",")))
    if rest is None or rest.ordinal:
        return end, value
    found = read_unit(tokens, rest.end)
    if found and found[1].name in _SMALLER[unit.name]:
        return found[0], value + convert(rest.value, found[1], unit)
    parts = {"foot": 12, "stone": 14, "pound": 16, "meter": 100}.get(unit.name, 0)
    if unit.name == "meter" and rest.value < 10:  # "one meter eight" may be 1.08 or 1.8
        return end, value
    if (
        not found
        and 0 < rest.value < parts
        and tokens[rest.end] != "times"
        and tokens[end] not in ("and", ",")
    ):
        return rest.end, value + rest.value / parts
    return end, value
