"""Read a number that is said in two halves: "one eighty", "twelve ninety nine".

It is a price if it ends in 99 or starts above 21, but "eighteen ninety nine" and "nineteen ninety nine" are
years. Before a unit of measure it is the whole number.
"""

from fractions import Fraction
from typing import NamedTuple

from cqd.values.numbers import read_number, read_pair
from cqd.values.tokens import Tokens


class Pair(NamedTuple):
    """Two halves, of which the second has two digits, and the index of the token after them."""

    end: int
    first: int
    second: int

    @property
    def whole(self) -> Fraction:
        """The halves as one number: 1299."""
        return Fraction(100 * self.first + self.second)

    @property
    def price(self) -> Fraction:
        """The halves as a price: 12.99."""
        return self.whole / 100

    @property
    def may_be_year(self) -> bool:
        """Tell whether years are said like this."""
        return 10 <= self.first <= 21

    @property
    def sounds_like_price(self) -> bool:
        """Tell whether a price is the likelier meaning when nothing else gives a hint."""
        if self.second == 99:
            return self.first not in (18, 19)
        return self.first > 21


def read_halves(tokens: Tokens, index: int) -> Pair | None:
    """Read two halves in words. Digits would have been written as one number."""
    first = read_number(tokens, index, operators=False) if tokens[index].isalpha() else None
    if first is None or first.ordinal or first.value.denominator > 1 or not 0 < first.value < 1000:
        return None
    second = read_pair(tokens, first.end) if tokens[first.end].isalpha() else None
    if second is None or _ends_a_number(tokens, index - 1):
        return None
    # In "five ten fifteen" and "one twenty thousand" the second number is one of its own.
    longer = read_number(tokens, first.end, operators=False)
    if longer and longer.end > second[0] and tokens[second[0]] not in ("point", "and"):
        return None
    if _ends_a_number(tokens, second[0]):
        return None
    return Pair(second[0], int(first.value), second[1])


def read_whole_pair(tokens: Tokens, pair: Pair) -> tuple[int, Fraction]:
    """Return the end and value of a pair as one number, with the "point five" or "and a half" after it."""
    for start in (pair.end - 2, pair.end - 1):
        number = read_number(tokens, start, operators=False)
        if number and number.end > pair.end and int(number.value) == pair.second:
            return number.end, 100 * pair.first + number.value
    return pair.end, pair.whole


def _ends_a_number(tokens: Tokens, index: int) -> bool:
    number = read_number(tokens, index, operators=False)
    return number is not None and number.end == index + 1 and not number.ordinal
