"""Operations on exact numbers, each of which refuses an absurd size before it does the work."""

import math
import operator
import statistics
from collections.abc import Callable
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from cqd_skills._shared.rounding import figure

MOST_DIGITS = 1000
_MOST_BITS = math.ceil(MOST_DIGITS * math.log2(10))
_LARGEST_FACTORIAL = 449
_RIGHT_SINES = {0: Fraction(0), 30: Fraction(1, 2), 90: Fraction(1), 150: Fraction(1, 2)}

# A float marks a result that is not exact.
Result = Fraction | float


class NotArithmetic(Exception):
    """The question makes no calculation."""


class Refusal(Exception):
    """There is no result. The argument names the dialog that says why."""


@dataclass(frozen=True)
class Term:
    """Part of a calculation: its wording, and its value or the dialog that says why it has none.

    `money` marks a price, and `currency` is its sign if one was named.
    """

    text: str
    value: Fraction = Fraction(0)
    exact: bool = True
    refusal: str = ""
    percent: bool = False
    worked: bool = False
    money: bool = False
    currency: str = ""


# A number, or the name that the grammar gives an operator.
Symbol = Term | str


def term_of(value: Fraction, exact: bool = True) -> Term:
    return Term(figure(value, digits=4, places=2, in_full=20).text, value, exact)


def work(text: str, operation: Callable[..., Result], *terms: Term) -> Term:
    """Apply an operation. A refusal is carried along, to be spoken only if the rest makes sense."""
    refusal = next((term.refusal for term in terms if term.refusal), "")
    if not refusal:
        try:
            result = operation(*(term.value for term in terms))
            value = Fraction(result)
            if max(value.numerator.bit_length(), value.denominator.bit_length()) > _MOST_BITS:
                raise OverflowError
            exact = not isinstance(result, float) and all(term.exact for term in terms)
            paid = [] if isinstance(result, float) else _money_kept(operation, terms)
            currency = max((term.currency for term in paid), default="")
            return Term(text, value, exact, worked=True, money=bool(paid), currency=currency)
        except ZeroDivisionError:
            refusal = "by.zero"
        except OverflowError:
            refusal = "too.large"
        except Refusal as error:
            refusal = str(error)
    return Term(text, refusal=refusal, worked=True)


def _money_kept(operation: Callable[..., Result], terms: tuple[Term, ...]) -> list[Term]:
    """Return the terms that make the result a sum of money."""
    paid = [term for term in terms if term.money]
    named = [term for term in paid if term.currency]
    if operation is operator.truediv and terms[1].money:
        # $20 holds $2.50 eight times, but $20 divided by 2.50 is $8.
        return [] if terms[1].currency else named
    if operation is operator.mul and not named and not any(term.percent for term in terms):
        # 2.50 times 1.125 is likelier to be plain arithmetic.
        counted = len(paid) == 1 and any(term.value.denominator == 1 or "/" in term.text for term in terms)
        return paid if counted else []
    return named if operation in (power, root) else paid


def power(base: Fraction, exponent: Fraction) -> Result:
    if base == 0 and exponent < 0:
        raise ZeroDivisionError
    if base < 0 and exponent.denominator % 2 == 0:
        raise Refusal("not.real")
    sign = -1 if base < 0 and exponent.numerator % 2 else 1
    base = abs(base)
    if base in (0, 1):
        return Fraction(1) if exponent == 0 else sign * base
    top, bottom = (_whole_root(part, exponent.denominator) for part in base.as_integer_ratio())
    if top and bottom and math.log2(max(top, bottom)) * abs(exponent.numerator) < _MOST_BITS:
        return sign * Fraction(top, bottom) ** exponent.numerator
    result = math.exp(_log(base) * float(exponent))
    if result < 1e-300:
        raise OverflowError
    return sign * result


def root(degree: Fraction, number: Fraction) -> Result:
    return power(number, 1 / degree)


def factorial(number: Fraction) -> Result:
    if number < 0 or number.denominator > 1:
        raise Refusal("undefined")
    if number > _LARGEST_FACTORIAL:
        raise OverflowError
    return Fraction(math.factorial(int(number)))


def logarithm(number: Fraction, base: Fraction = Fraction(10)) -> Result:
    if number <= 0 or base <= 0 or base == 1:
        raise Refusal("undefined")
    result = _log(number) / _log(base)
    whole = Fraction(round(result))
    return whole if abs(result - whole) < 1e-9 and power(base, whole) == number else result


def sine(degrees: Fraction) -> Result:
    sign, angle = (1 if degrees % 360 < 180 else -1), degrees % 180
    if angle.denominator == 1 and int(angle) in _RIGHT_SINES:
        return sign * _RIGHT_SINES[int(angle)]
    return sign * math.sin(math.radians(angle))


def cosine(degrees: Fraction) -> Result:
    return sine(degrees + 90)


def tangent(degrees: Fraction) -> Result:
    if degrees % 180 == 90:
        raise Refusal("undefined")
    if degrees % 45 == 0:
        return Fraction({0: 0, 45: 1, 135: -1}[int(degrees % 180)])
    return sine(degrees) / cosine(degrees)


def common_factor(*numbers: Fraction) -> Result:
    return Fraction(math.gcd(*_wholes(numbers)))


def common_multiple(*numbers: Fraction) -> Result:
    return Fraction(math.lcm(*_wholes(numbers)))


def common_denominator(*numbers: Fraction) -> Result:
    """Whole numbers are taken to be the denominators themselves."""
    if all(number.denominator == 1 for number in numbers):
        return common_multiple(*numbers)
    return Fraction(math.lcm(*(number.denominator for number in numbers)))


def mode(*numbers: Fraction) -> Result:
    commonest, *as_common = statistics.multimode(numbers)
    if as_common:
        raise Refusal("no.mode")
    return commonest


def rounded(number: Fraction, step: Fraction = Fraction(1)) -> Result:
    """Halves go away from zero, as taught at school."""
    return (1 if number >= 0 else -1) * math.floor(abs(number) / step + Fraction(1, 2)) * step


def to_places(number: Fraction, places: Fraction) -> Result:
    if places.denominator > 1 or places > 15:
        raise NotArithmetic
    return rounded(number, Fraction(1, 10 ** int(places)))


def to_figures(number: Fraction, figures: Fraction) -> Result:
    if figures.denominator > 1 or not 1 <= figures <= 12:
        raise NotArithmetic
    context = Context(prec=int(figures), rounding=ROUND_HALF_UP)
    return Fraction(context.divide(Decimal(number.numerator), Decimal(number.denominator)))


def _wholes(numbers: tuple[Fraction, ...]) -> list[int]:
    if any(number.denominator > 1 for number in numbers):
        raise Refusal("undefined")
    return [int(number) for number in numbers]


def _log(number: Fraction) -> float:
    if abs(number - 1) < Fraction(1, 2):
        return math.log1p(number - 1)
    return math.log(number.numerator) - math.log(number.denominator)


def _whole_root(number: int, degree: int) -> int | None:
    """The root, if it is a whole number."""
    if degree == 1 or number == 1:
        return number
    if degree > number.bit_length():
        return None
    guess: int = 2 ** math.ceil(number.bit_length() / degree)  # Newton's method, from above
    while (better := ((degree - 1) * guess + number // guess ** (degree - 1)) // degree) < guess:
        guess = better
    return guess if guess**degree == number else None
