"""Work out a list of numbers and operators by precedence climbing. The names are expression.grammar's."""

import math
import operator
import statistics
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from . import arithmetic
from .arithmetic import NotArithmetic, Result, Symbol, Term, term_of, work
from .money import restated

Operation = Callable[..., Result]

_SUM, _PRODUCT, _PART, _RATIO, _POWER = range(1, 6)
_DEEPEST = 30
# Name: how tightly it binds on its left and on its right, how it is said back, and what it does.
# "Over" binds tightly, so that fractions can be divided.
_BINARY: dict[str, tuple[int, int, str, Operation]] = {
    "plus": (_SUM, _PRODUCT, "{} plus {}", operator.add),
    "minus": (_SUM, _PRODUCT, "{} minus {}", operator.sub),
    "more_than": (_SUM, _PRODUCT, "{} more than {}", operator.add),
    "less_than": (_SUM, _PRODUCT, "{} less than {}", lambda a, b: b - a),
    "times": (_PRODUCT, _PART, "{} times {}", operator.mul),
    "divide": (_PRODUCT, _PART, "{} divided by {}", operator.truediv),
    "split": (_PRODUCT, _PART, "{} divided by {}", operator.truediv),
    "modulo": (_PRODUCT, _PART, "{} modulo {}", operator.mod),
    "of": (_PART, _PART, "{} of {}", operator.mul),
    "off": (_PART, _RATIO, "{} off {}", lambda part, whole: whole * (1 - part)),
    "on": (_PART, _PART, "the {} {extra} on {}", operator.mul),
    "over": (_RATIO, _POWER, "{} over {}", operator.truediv),
    "power": (_POWER, _POWER, "{} to the power of {}", arithmetic.power),
    "beside": (_POWER, _POWER, "{} times {}", operator.mul),
    "root": (_POWER, _RATIO, "{1} to the power of 1/{0}", arithmetic.root),
    "power_of": (_POWER, _RATIO, "{1} to the power of {0}", lambda a, b: arithmetic.power(b, a)),
    "difference": (_PRODUCT, _SUM, "the difference between {} and {}", lambda a, b: abs(a - b)),
    "remainder": (_PRODUCT, _SUM, "the remainder of {} divided by {}", operator.mod),
    "share": (_PRODUCT, _SUM, "{} out of {}", operator.truediv),
    "change": (_PRODUCT, _SUM, "the {change} from {} to {}", lambda old, new: abs((new - old) / old)),
    "nearest": (_PRODUCT, _POWER, "{}, rounded,", arithmetic.rounded),
    "nearest_part": (_PRODUCT, _POWER, "{}, rounded,", lambda x, parts: arithmetic.rounded(x, 1 / parts)),
    "places": (_PRODUCT, _POWER, "{}, rounded,", arithmetic.to_places),
    "figures": (_PRODUCT, _POWER, "{}, rounded,", arithmetic.to_figures),
}
# These may stand before their number or after it.
_UNARY: dict[str, tuple[str, Operation]] = {
    "percent": ("{}%", lambda x: x / 100),
    "part": ("1/{}", lambda x: 1 / x),
    "squared": ("{} squared", lambda x: x * x),
    "times_itself": ("{0} times {0}", lambda x: x * x),
    "cubed": ("{} cubed", lambda x: x * x * x),
    "factorial": ("{} factorial", arithmetic.factorial),
    "doubled": ("{} doubled", lambda x: 2 * x),
    "tripled": ("{} tripled", lambda x: 3 * x),
    "halved": ("{} halved", lambda x: x / 2),
    "twice": ("twice {}", lambda x: 2 * x),
    "thrice": ("3 times {}", lambda x: 3 * x),
    "half": ("half of {}", lambda x: x / 2),
    "square_root": ("the square root of {}", lambda x: arithmetic.root(Fraction(2), x)),
    "cube_root": ("the cube root of {}", lambda x: arithmetic.root(Fraction(3), x)),
    "absolute": ("the absolute value of {}", abs),
    "reciprocal": ("the reciprocal of {}", lambda x: 1 / x),
    "natural_log": ("the natural logarithm of {}", lambda x: arithmetic.logarithm(x, Fraction(math.e))),
    "rounded": ("{}, rounded,", arithmetic.rounded),
    "rounded_up": ("{}, rounded up,", math.ceil),
    "rounded_down": ("{}, rounded down,", math.floor),
}
_ROUNDINGS = ("rounded", "rounded_up", "rounded_down", "nearest", "nearest_part", "places", "figures")
_CONSTANTS = {"pi": math.pi, "e": math.e}
_ANGLES = {"sine": arithmetic.sine, "cosine": arithmetic.cosine, "tangent": arithmetic.tangent}
_LISTS: dict[str, tuple[str, Operation]] = {
    "sum": ("sum", lambda *numbers: sum(numbers)),
    "product": ("product", lambda *numbers: math.prod(numbers)),
    "average": ("average", lambda *numbers: statistics.mean(numbers)),
    "median": ("median", lambda *numbers: statistics.median(numbers)),
    "mode": ("mode", arithmetic.mode),
    "range": ("range", lambda *numbers: max(numbers) - min(numbers)),
    "common_denominator": ("lowest common denominator", arithmetic.common_denominator),
    "common_factor": ("greatest common factor", arithmetic.common_factor),
    "common_multiple": ("least common multiple", arithmetic.common_multiple),
}


class Expression:
    """`that` is the last result, if there is one. `extra` says whether a percentage is a tip or a tax."""

    def __init__(self, symbols: list[Symbol], that: Term | None, extra: str = "") -> None:
        self._symbols = list(symbols)
        self._that = that
        self._extra = extra
        self._depth = 0
        self._has_letter = any(isinstance(each, Term) and each.text.isalpha() for each in symbols)

    def terms(self) -> list[Term]:
        """The result, or one for each side of "next". Raises NotArithmetic."""
        terms = [self._in_steps()]
        while self._take("next"):
            terms.append(self._in_steps())
        if self._symbols:
            raise NotArithmetic
        return terms

    def _take(self, *names: str) -> str:
        """Pass the next symbol if it is one of these, and return it."""
        return str(self._symbols.pop(0)) if self._symbols and self._symbols[0] in names else ""

    def _in_steps(self) -> Term:
        term = self._read(_SUM)
        while link := self._take("all", "swap", "then", "pause"):
            if link == "all":
                term = self._go_on(term, _SUM)
            elif link == "swap":
                name = self._take(*_BINARY)
                term = self._combine(name, self._read(_SUM), term)
            else:
                self._that = term if term.refusal else restated(term)
                term = self._read(_SUM) if link == "then" else self._go_on(self._that, _SUM)
        return term

    def _read(self, lowest: int) -> Term:
        """Read as far as the operators bind at least this tightly."""
        self._depth += 1
        if self._depth > _DEEPEST or not self._symbols:
            raise NotArithmetic
        term = self._go_on(self._operand(), lowest)
        self._depth -= 1
        return term

    def _go_on(self, left: Term, lowest: int) -> Term:
        while name := self._take(*_UNARY):
            left = _apply(name, left)
        binding = [name for name, (level, *_) in _BINARY.items() if level >= lowest]
        while name := self._take(*binding):
            left = self._combine(name, left, self._read(_BINARY[name][1]))
        return left

    def _operand(self) -> Term:
        symbol = self._symbols.pop(0)
        if isinstance(symbol, Term):
            return symbol
        if symbol == "that" and self._that:
            return self._that
        if symbol in _CONSTANTS:
            return Term(symbol, Fraction(_CONSTANTS[symbol]), exact=False, worked=True)
        if symbol == "open":
            inner = self._read(_SUM)
            if not self._take("close"):
                raise NotArithmetic
            if self._has_letter:
                return replace(inner, text=f"the quantity {inner.text},")
            # Brackets cannot be heard, so the answer gives their value.
            return replace(inner, text=restated(inner).text)
        if symbol in ("negative", "minus"):
            term = self._operand() if symbol == "negative" else self._read(_POWER)
            text = f"the negative of {term.text}" if " " in term.text else f"-{term.text}"
            return replace(term, text=text, value=-term.value)
        if symbol in _UNARY:
            return _apply(symbol, self._read(_RATIO))
        if symbol in _ANGLES:
            return self._trigonometry(symbol)
        if symbol in _LISTS:
            return self._list(symbol)
        if symbol == "log":
            return self._logarithm()
        raise NotArithmetic

    def _trigonometry(self, name: str) -> Term:
        angle = self._read(_RATIO)
        has_pi = "pi" in angle.text
        unit = self._take("degrees", "radians") or ("radians" if has_pi else "degrees")
        text = f"the {name} of {angle.text} {unit}"
        if unit == "radians":
            angle = work("", lambda x: round(x * 180 / Fraction(math.pi), 12), angle)
            angle = replace(angle, exact=has_pi or angle.exact)
        return work(text, _ANGLES[name], angle)

    def _logarithm(self) -> Term:
        base = self._operand() if self._take("base") else term_of(Fraction(10))
        number = self._read(_RATIO)
        base = self._operand() if self._take("base") else base
        return work(f"the base {base.text} logarithm of {number.text}", arithmetic.logarithm, number, base)

    def _list(self, name: str) -> Term:
        terms = [self._read(_SUM)]
        while self._take("comma", "pause"):
            terms.append(self._read(_PRODUCT if name == "product" else _SUM))
        if len(terms) == 1:
            if not terms[0].worked or name not in ("sum", "product"):
                raise NotArithmetic
            return terms[0]
        if len(terms) == 2 and name in ("sum", "product"):
            if name == "sum" and terms[0].percent:
                terms.reverse()  # "add 10% to 80"
            return self._combine("plus" if name == "sum" else "times", *terms)
        noun, operation = _LISTS[name]
        listed = ", ".join(term.text for term in terms[:-1])
        return work(f"the {noun} of {listed} and {terms[-1].text}", operation, *terms)

    def _combine(self, name: str, left: Term, right: Term) -> Term:
        level, _, wording, operation = _BINARY[name]
        if name in ("of", "off") and not left.percent and left.value.denominator == 1:
            raise NotArithmetic  # "3 of 5"
        # People say both "20 divided into 4" and "4 divided into 20" for 5, and "10 in half" for 5 too.
        if name == "split" and right.text == "1/2":
            return self._combine("of", right, left)
        if name == "split" and abs(left.value) < abs(right.value) and (right.currency or not left.currency):
            left, right = right, left
        if name == "on":
            right = replace(right, money=True)
        first = "half" if (name, left.text) == ("of", "1/2") else left.text
        change = "increase" if right.value >= left.value else "decrease"
        text = wording.format(first, right.text, extra=self._extra, change=change)
        if name == "over" and left.text.isdigit() and right.text.isdigit():
            text = f"{left.text}/{right.text}"
        if level == _SUM and right.percent and not left.percent:
            right = work("", operator.mul, left, right)  # "80 plus 10%" is 88
        elif name in ("more_than", "less_than") and left.percent and not right.percent:
            left = work("", operator.mul, left, right)
        result = work(text, operation, left, right)
        is_percent = level == _SUM and left.percent and right.percent
        return replace(result, percent=is_percent, exact=result.exact or name in _ROUNDINGS)


def _apply(name: str, term: Term) -> Term:
    wording, operation = _UNARY[name]
    if name == "part" and not 2 < term.value <= 10:
        raise NotArithmetic  # "the first of 3"
    if name == "percent" and term.percent:
        raise NotArithmetic
    result = work(wording.format(term.text), operation, term)
    if name == "percent":
        return replace(result, percent=True, worked=False)
    return replace(result, exact=result.exact or name in _ROUNDINGS)
