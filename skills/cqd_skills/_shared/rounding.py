"""Exact numbers in written form."""

from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from typing import NamedTuple

_LONGEST_WHOLE = 33  # digits; beyond them a voice has no names for the groups
_LONGEST_ROUNDED = 15


class Figure(NamedTuple):
    """A number as it is written, and whether that is its exact value."""

    text: str
    exact: bool

    @property
    def short(self) -> str:
        """For the mouth."""
        return self.text.replace(",", "").replace(" × 10^", "e")


def figure(value: Fraction, *, digits: int, places: int = 0, in_full: int = 12) -> Figure:
    """Write a whole number, or one of at most `in_full` digits, exactly.

    Round any other to `digits` significant figures or `places` decimals, whichever keeps more.
    An `in_full` of 0 rounds whole numbers too, for values whose last digits mean nothing.
    """
    if in_full and value.denominator == 1 and abs(value) < 10**_LONGEST_WHOLE:
        return Figure(f"{value.numerator:,}", True)
    number = _rounded(value, in_full or digits)
    size = number.adjusted()
    plain = -7 < size < _LONGEST_ROUNDED
    if Fraction(number) != value:
        number = _rounded(value, max(digits, size + 1 + places) if plain else digits)
    exact = Fraction(number) == value
    if plain:
        return Figure(f"{number:,f}", exact)
    return Figure(f"{number.scaleb(-number.adjusted()):f} × 10^{number.adjusted()}", exact)


def _rounded(value: Fraction, digits: int) -> Decimal:
    context = Context(prec=digits, rounding=ROUND_HALF_UP)
    return context.divide(Decimal(value.numerator), Decimal(value.denominator)).normalize(context)


def fraction_text(value: Fraction) -> str:
    """Write "3/4", "-1 1/2" or "2"."""
    whole, rest = divmod(abs(value), 1)
    text = f"{whole:,} {rest}" if whole and rest else str(rest or f"{whole:,}")
    return f"-{text}" if value < 0 else text
