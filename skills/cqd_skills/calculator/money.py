"""Money in a calculation: which numbers are prices, and how a sum of money is written."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from cqd.values import countries
from cqd.values.pairs import Pair
from cqd_skills._shared.rounding import Figure, figure

from .arithmetic import Term

SIGNS = {"dollar": "$", "us dollar": "$", "euro": "€", "pound sterling": "£"}
USUAL_BILL = Fraction(40)
_LARGEST_WITH_CENTS = 10**12
_TWO_DECIMALS = re.compile(r"[1-9][0-9,]*\.[0-9]{2}")


def written(value: Fraction, sign: str) -> Figure:
    """Write "$9", "$21.50" or "-$0.75". What is under a cent keeps its figures."""
    size = abs(value)
    if size.denominator == 1 or not Fraction(1, 100) <= size < _LARGEST_WITH_CENTS:
        text, exact = figure(size, digits=4)
    else:
        cents = int(100 * size + Fraction(1, 2))
        text, exact = f"{cents // 100:,}.{cents % 100:02}", cents == 100 * size
    return Figure(f"{'-' if value < 0 else ''}{sign}{text}", exact)


def price(value: Fraction, sign: str = "") -> Term:
    """A sum of money. With no sign it still has two decimals."""
    shown = written(value, sign)
    text = shown.text if shown.exact else f"{sign}{figure(value, digits=4, in_full=20).text}"
    return Term(text, value, money=True, currency=sign)


def sum_of_money(value: Fraction, currency: str, country: str, in_euros: bool) -> Term | None:
    """Turn a quantity into a term, or return None for a currency that has no sign here."""
    if currency == "cent":
        return price(value / 100, "€" if in_euros or country in countries.EURO else "$")
    if currency == "penny":
        return price(value / 100, "$" if country in ("US", "CA") else "£")
    return price(value, SIGNS[currency]) if currency in SIGNS else None


def looks_like_price(digits: str, with_percentage: bool) -> bool:
    """Tell 59.99 and 2.50 from 3.14, which is a price only if a percentage is taken of it."""
    if not _TWO_DECIMALS.fullmatch(digits):
        return False
    return with_percentage or digits.endswith(("0", "99", "95"))


def settle_pair(pair: Pair, prices: Sequence[Fraction], among_years: bool) -> Term:
    """Choose between 3.50 and 350 for "three fifty", given the sums of money in the same question."""
    known = [abs(value) for value in prices if value]
    if pair.sounds_like_price and not (among_years and pair.may_be_year):
        is_price = True
    elif known:
        # The nearer in size: twenty dollars less 3.50, but five hundred dollars less 350.
        is_price = max(known) < 10 * pair.price
    else:
        is_price = pair.may_be_year and not among_years
    return price(pair.price) if is_price else Term(f"{int(pair.whole):,}", pair.whole)


def in_currency(term: Term, sign: str) -> Term:
    """Give a price that was said with no currency the question's."""
    return replace(price(term.value, sign), exact=term.exact) if term.money and not term.currency else term
