"""Read an amount with its unit: a measure, an age or a sum of money."""

from fractions import Fraction
from typing import NamedTuple

from cqd.values.numbers import read_fraction, read_number
from cqd.values.tokens import Number, Phrases, Tokens
from cqd.values.units import Unit, convert, read_unit

CURRENCY_SIGNS = {"$": "dollar", "€": "euro", "£": "pound sterling", "¥": "yen", "₹": "rupee"}
_CURRENCY_NAMES = (
    "dollar euro cent yen yuan rupee franc peso ruble rouble lira lire krona krone kronor kroner "
    "markka guilder peseta escudo drachma dinar dirham riyal rial shekel zloty forint koruna baht "
    "ringgit rupiah naira shilling rand hryvnia bitcoin satoshi deutschmark"
)
_CURRENCIES = Phrases(
    {f"{name}|{name}s": name for name in _CURRENCY_NAMES.split()}
    | CURRENCY_SIGNS
    | {
        "buck|bucks|usd": "dollar",
        "eur": "euro",
        "pound sterling|pounds sterling|british pound|british pounds|quid|gbp": "pound sterling",
        "penny|pennies|pence": "penny",
        "¢": "cent",
        "renminbi|rmb": "yuan",
    }
)
_COUNTRIES = Phrases(
    {"us|u . s .|united states|american": "us"}
    | {name: name for name in ("new zealand", "hong kong", "singapore", "taiwan", "south african")}
    | {name: name for name in ("swiss", "french", "dutch", "czech", "thai", "philippine")}
)
_AGE = Phrases({"old|of age": True})
_COUPLE = Phrases({"a couple of|a couple|couple of|a pair of": 2})
_ARTICLES = ("a", "an")
_BELOW_ZERO = ["below", "zero"]
_FEET, _INCHES = ("'", "′", "’"), ('"', "″", "”")
_AFTER_A_SECOND = ("ago", "later", "and", "or", "from", "to", "in", "is", "before", "after", "please")
# Measures that people give in two units, of which the second may go unsaid: "six foot two".
_SMALLER = {"foot": ("inch",), "pound": ("ounce",), "stone": ("pound",), "meter": ("centimeter",)}
FIRST_WORDS = frozenset({*CURRENCY_SIGNS, *_COUPLE.first_words})


class Quantity(NamedTuple):
    """An amount, its unit's name, and the index of the token after them."""

    end: int
    value: Fraction
    unit: str


def read_amount(tokens: Tokens, index: int) -> Number | None:
    """Read what may stand before a unit: a number, "a", "a couple of" or "three quarters of a"."""
    if couple := _COUPLE.read(tokens, index):
        return Number(couple[0], Fraction(couple[1]))
    number = read_number(tokens, index)
    if number is None:
        return Number(index + 1, Fraction(1)) if tokens[index] in _ARTICLES else None
    if number.ordinal:
        return None
    if number.value.denominator > 1:
        return Number(tokens.skip(number.end, ("of",), _ARTICLES), number.value)
    return number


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
    return len(word) < 3 or word in (
        "bit",
        "hand",
        "bar",
        "gig",
        "league",
        "chain",
        "rod",
        "turn",
        "marathon",
    )


def read_extra_part(tokens: Tokens, index: int) -> Number | None:
    """Read the "and a half" after a unit, unless it has a unit of its own."""
    part = read_fraction(tokens, index + 1) if tokens[index] == "and" else None
    if part is None or part.value >= 1:
        return None
    return None if read_unit(tokens, tokens.skip(part.end, ("of",), _ARTICLES)) else part


def read_quantity(tokens: Tokens, index: int, *, imperial: bool = False) -> Quantity | None:
    """Read "2 cups", "a mile and a half", "5 foot 10", "ten years old" or "$5" at this token.

    The unit is a key of `all_units()`, or a currency's name in lower case.
    """
    if currency := CURRENCY_SIGNS.get(tokens[index]):
        number = read_number(tokens, index + 1)
        return Quantity(number.end, number.value, currency) if number else None
    amount = read_amount(tokens, index)
    if amount is None:
        return None
    if money := _money(tokens, amount):
        return money
    if tokens[amount.end] in _FEET and tokens.joined(amount.end):
        inches = read_number(tokens, amount.end + 1)
        if inches and 0 <= inches.value < 12:
            return Quantity(tokens.skip(inches.end, _INCHES), amount.value + inches.value / 12, "foot")
    found = read_unit(tokens, amount.end, imperial=imperial)
    if found is None or is_false_unit(tokens, amount.end):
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
    parts = {"foot": 12, "stone": 14}.get(unit.name, 0)
    if not found and 0 < rest.value < parts and tokens[end] not in ("and", ","):
        return rest.end, value + rest.value / parts
    return end, value


def _money(tokens: Tokens, amount: Number) -> Quantity | None:
    index, word = amount.end, tokens[amount.end]
    country = ""
    found = _CURRENCIES.read(tokens, index)
    if found is None:
        if named := _COUNTRIES.read(tokens, index):
            index, country = named
        elif len(word) > 4 and word.endswith(("an", "ish", "ese", "i")):
            index, country = index + 1, word
        found = _CURRENCIES.read(tokens, index)
    if found is None:
        return None
    end, name = found[0], f"{country} {found[1]}".strip()
    cents = read_number(tokens, tokens.skip(end, ("and",)))
    if cents and not cents.ordinal and 0 < cents.value < 100 and name not in ("cent", "penny"):
        small = _CURRENCIES.read(tokens, cents.end)
        if small and small[1] in ("cent", "penny"):
            return Quantity(small[0], amount.value + cents.value / 100, name)
        if cents.value < 1:
            return Quantity(cents.end, amount.value + cents.value, name)
        if not small and not read_unit(tokens, cents.end):
            return Quantity(cents.end, amount.value + cents.value / 100, name)
    return Quantity(end, amount.value, name)
