"""Money in a calculation: which numbers are prices, and how a sum of money is written."""

import re
from fractions import Fraction
from typing import NamedTuple

from cqd.values import Amount, countries
from cqd_skills._shared.rounding import Figure, figure

from .arithmetic import NotArithmetic, Symbol, Term, term_of

SIGNS = {"dollar": "$", "us dollar": "$", "euro": "€", "pound sterling": "£"}
_SCALING = ("times", "product", "divide", "split", "percent", "twice", "thrice", "of")
_USUAL_BILL = Fraction(40)
_LARGEST_WITH_CENTS = 10**12
_TWO_DECIMALS = re.compile(r"[1-9][0-9,]*\.[0-9]{2}")


class Halves(NamedTuple):
    """The two readings of a number such as "three fifty": 350 and 3.50."""

    likelier: Fraction
    other: Fraction

    @property
    def apart(self) -> tuple[Fraction, Fraction]:
        """As two numbers: 3 and 50."""
        return Fraction(max(self) // 100), max(self) % 100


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


def restated(term: Term) -> Term:
    """A result, to be worked on further: its value in place of its wording."""
    if term.money:
        text = written(term.value, term.currency).text
        return Term(text, term.value, term.exact, money=True, currency=term.currency)
    return term_of(term.value, term.exact)


def sum_of_money(amount: Amount, country: str, is_bill: bool) -> Term:
    """Raises NotArithmetic for a measure, and for a currency that has no sign here."""
    if amount.unit == "cent":
        return price(amount.value / 100, "€" if country in countries.EURO else "$")
    if amount.unit == "penny":
        return price(amount.value / 100, "$" if country in ("US", "CA") else "£")
    if amount.unit == "pound" and is_bill:
        return price(amount.value, "£")
    if amount.unit not in SIGNS:
        raise NotArithmetic
    return price(amount.value, SIGNS[amount.unit])


def looks_like_price(digits: str, with_percentage: bool) -> bool:
    """Tell 59.99 and 2.50 from 3.14, which is a price only if a percentage is taken of it."""
    if not _TWO_DECIMALS.fullmatch(digits):
        return False
    return with_percentage or digits.endswith(("0", "99", "95"))


def with_prices(symbols: list[Symbol | Halves], currency: str, is_bill: bool) -> list[Symbol]:
    """Settle each number that was said in two halves, and give prices the question's one currency."""
    terms = [symbol for symbol in symbols if isinstance(symbol, Term)]
    halves = [symbol for symbol in symbols if isinstance(symbol, Halves)]
    signs = {term.currency for term in terms if term.currency} | ({SIGNS[currency]} if currency else set())
    if len(signs) > 1:
        raise NotArithmetic
    sign = "".join(signs)
    has_year = any(1900 <= value < 2100 for value in [*(term.value for term in terms), *map(max, halves)])
    among_years = has_year and not sign and not any(name in symbols for name in _SCALING)
    prices = [abs(term.value) for term in terms if term.money and term.value]
    prices += [min(each) for each in halves if _is_price(each, [], among_years)]
    prices += [_USUAL_BILL] if is_bill else []
    settled: list[Symbol] = []
    for index, symbol in enumerate(symbols):
        if isinstance(symbol, Halves):
            symbol = price(min(symbol)) if _is_price(symbol, prices, among_years) else term_of(max(symbol))
        # The 7.50 of "$20 times 7.50" may be a count of hours.
        beside = symbols[max(0, index - 2) : index + 3]
        may_count = any(name in beside for name in ("times", "divide", "over"))
        if isinstance(symbol, Term) and symbol.money and not symbol.currency and not may_count:
            symbol = price(symbol.value, sign)
        settled.append(symbol)
    return settled


def _is_price(halves: Halves, prices: list[Fraction], among_years: bool) -> bool:
    """Choose between 3.50 and 350 for "three fifty", given the sums of money in the same question."""
    may_be_year = 1000 <= max(halves) < 2200
    if halves.likelier < halves.other and not (among_years and may_be_year):
        return True
    if prices:
        # The nearer in size: twenty dollars less 3.50, but five hundred dollars less 350.
        return max(prices) < 10 * min(halves)
    return may_be_year and not among_years
