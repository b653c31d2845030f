"""Read a sum of money: "$2.50", "a dollar fifty", "three pounds twenty", "75p"."""

from fractions import Fraction
from typing import NamedTuple

from cqd.values import countries
from cqd.values.numbers import ZEROS, read_number, read_pair
from cqd.values.pairs import read_halves
from cqd.values.tokens import Number, Phrase, Phrases, Tokens
from cqd.values.units import read_unit

STERLING = "pound sterling"
CURRENCY_SIGNS = {"$": "dollar", "€": "euro", "£": STERLING, "¥": "yen", "₹": "rupee"}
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
        "pound sterling|pounds sterling|british pound|british pounds|quid|gbp": STERLING,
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
_HUNDREDTHS = ("cent", "penny")
_POUNDS = ("pound", "pounds")
_WEIGHING = frozenset({"weigh", "weighs", "weighed", "weighing", "weight", "heavy", "heavier", "lighter"})
_PAYING = frozenset({"pence", "quid", "£", "tip", "discount", "vat"})
_NEAR = 12  # tokens on each side of "pounds" that may show which kind they are
# The number before one of these is no count of cents: "ninety dollars twelve ways".
_COUNTED = ("way", "ways", "people", "persons", "friends", "of")


class Money(NamedTuple):
    """An amount, its currency's name in lower case, and the index of the token after them."""

    end: int
    value: Fraction
    currency: str


def read_signed_money(tokens: Tokens, index: int, *, operators: bool = True) -> Money | None:
    """Read an amount that starts with its currency's sign."""
    currency = CURRENCY_SIGNS.get(tokens[index])
    number = read_number(tokens, index + 1, operators=operators) if currency else None
    if currency is None or number is None:
        return None
    again = read_currency(tokens, number.end)
    if again and again[1] == currency and tokens[number.end].isalpha():  # "$20 dollars"
        return Money(again[0], number.value, currency)
    if currency == STERLING and tokens[number.end] == "p" and number.value.denominator > 1:  # "£3.50p"
        return Money(number.end + 1, number.value, currency)
    money = Money(number.end, number.value, currency)
    return _with_named_cents(tokens, money) or money


def read_money_after(tokens: Tokens, amount: Number) -> Money | None:
    """Read the currency after an amount, and any cents after that."""
    found = read_currency(tokens, amount.end)
    if found is None or (tokens[amount.end] == "p" and not _may_be_pence(tokens, amount)):
        return None
    money = Money(found[0], amount.value, found[1])
    if money.currency in _HUNDREDTHS or amount.value.denominator > 1:
        return money
    return _with_named_cents(tokens, money) or _with_bare_cents(tokens, money) or money


def read_currency(tokens: Tokens, index: int) -> tuple[int, str] | None:
    """Read "euros" or "Canadian dollars" as (end, name)."""
    word = tokens[index]
    if found := _CURRENCIES.read(tokens, index):
        return found
    if word in _POUNDS:
        return (index + 1, STERLING) if _is_sterling(tokens, index) else None
    if word == "p":
        return index + 1, "penny"
    named = _COUNTRIES.read(tokens, index)
    if named is None and len(word) > 4 and word.endswith(("an", "ish", "ese", "i")):
        named = Phrase(index + 1, word)
    found = _CURRENCIES.read(tokens, named[0]) if named else None
    return (found[0], f"{named[1]} {found[1]}") if named and found else None


def _may_be_pence(tokens: Tokens, amount: Number) -> bool:
    """Tell "75p" from "1080p", and from the American "at 5p"."""
    return tokens.country in countries.STERLING and amount.value < 200 and tokens[amount.end - 1] != "a"


def _is_sterling(tokens: Tokens, index: int) -> bool:
    """Tell whether the "pounds" at this token are money."""
    first = max(0, index - _NEAR)
    near = tokens.words[first : index + _NEAR]
    if not _WEIGHING.isdisjoint(near) or tokens[index + 1] == "of":
        return False
    for other, word in enumerate(near, first):
        unit = read_unit(tokens, other) if len(word) > 1 and word not in _POUNDS else None
        if unit and unit[1].dimension == "mass":
            return False
    longer = read_unit(tokens, index)
    if longer and longer[0] > index + 1:  # pounds per square inch
        return False
    if tokens.country in countries.STERLING or not _PAYING.isdisjoint(near):
        return True
    # "Three pounds fifty" has too many for ounces.
    rest = read_pair(tokens, index + 1)
    return rest is not None and rest[1] >= 16 and not read_unit(tokens, rest[0])


def _with_named_cents(tokens: Tokens, money: Money) -> Money | None:
    """Add "and ten cents" or "and a half"."""
    cents = read_number(tokens, tokens.skip(money.end, ("and",)), operators=False)
    if cents is None or cents.ordinal or not 0 < cents.value < 100:
        return None
    named = read_currency(tokens, cents.end)
    if named and named[1] in _HUNDREDTHS:
        return Money(named[0], money.value + cents.value / 100, money.currency)
    in_words = tokens[cents.end - 1].isalpha() and tokens[money.end] == "and"
    if in_words and cents.value < 1 and not named and tokens[cents.end] not in ("of", "a"):
        return Money(cents.end, money.value + cents.value, money.currency)
    return None


def _with_bare_cents(tokens: Tokens, money: Money) -> Money | None:
    """Add the "fifty" of "a dollar fifty"."""
    start = tokens.skip(money.end, ZEROS)
    cents = read_number(tokens, start, operators=False)
    if cents is None or cents.ordinal or cents.value.denominator > 1 or not 0 < cents.value < 100:
        return None
    following = tokens[cents.end]
    if following in _COUNTED or read_unit(tokens, cents.end) or read_halves(tokens, start):
        return None
    if read_currency(tokens, cents.end) or (following == "times" and not read_number(tokens, cents.end + 1)):
        return None
    return Money(cents.end, money.value + cents.value / 100, money.currency)
