"""Read spoken arithmetic by precedence climbing, working it out on the way."""

import math
import operator
import statistics
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from . import arithmetic
from .arithmetic import Result, Term, work
from .symbols import NUMBER, ORDINAL, Symbol, restated, term_of

Operation = Callable[..., Result]

_SUM, _PRODUCT, _PART, _RATIO, _POWER = range(1, 6)
_DEEPEST = 30
# Name: precedence, wording, operation. "Over" binds tightly, so that fractions can be divided.
_BINARY: dict[str, tuple[int, str, Operation]] = {
    "plus": (_SUM, "plus", operator.add),
    "add": (_SUM, "plus", operator.add),
    "minus": (_SUM, "minus", operator.sub),
    "subtract": (_SUM, "minus", operator.sub),
    "more_than": (_SUM, "more than", operator.add),
    "less_than": (_SUM, "less than", lambda a, b: b - a),
    "times": (_PRODUCT, "times", operator.mul),
    "multiply": (_PRODUCT, "times", operator.mul),
    "div": (_PRODUCT, "divided by", operator.truediv),
    "divide": (_PRODUCT, "divided by", operator.truediv),
    "mod": (_PRODUCT, "modulo", operator.mod),
    "of": (_PART, "of", operator.mul),
    "off": (_PART, "off", lambda part, whole: whole * (1 - part)),
    "over": (_RATIO, "over", operator.truediv),
    "power": (_POWER, "to the power of", arithmetic.power),
}
_SUFFIXES: dict[str, tuple[str, Operation]] = {
    "squared": ("{} squared", lambda x: x * x),
    "square": ("{} squared", lambda x: x * x),
    "cubed": ("{} cubed", lambda x: x * x * x),
    "factorial": ("{} factorial", arithmetic.factorial),
    "doubled": ("{} doubled", lambda x: 2 * x),
    "tripled": ("{} tripled", lambda x: 3 * x),
    "halved": ("{} halved", lambda x: x / 2),
}
_FUNCTIONS: dict[str, tuple[str, Operation]] = {
    "sqrt": ("the square root of {}", lambda x: arithmetic.root(Fraction(2), x)),
    "cbrt": ("the cube root of {}", lambda x: arithmetic.root(Fraction(3), x)),
    "square": _SUFFIXES["squared"],
    "cube": _SUFFIXES["cubed"],
    "factorial": _SUFFIXES["factorial"],
    "double": ("twice {}", lambda x: 2 * x),
    "triple": ("3 times {}", lambda x: 3 * x),
    "halve": ("half of {}", lambda x: x / 2),
    "abs": ("the absolute value of {}", abs),
    "reciprocal": ("the reciprocal of {}", lambda x: 1 / x),
    "ln": ("the natural logarithm of {}", arithmetic.natural_logarithm),
}
_ANGLES = {"sine": arithmetic.sine, "cosine": arithmetic.cosine, "tangent": arithmetic.tangent}
_LISTS: dict[str, tuple[str, Operation]] = {
    "add": ("sum", lambda *numbers: sum(numbers)),
    "multiply": ("product", lambda *numbers: math.prod(numbers)),
    "average": ("average", lambda *numbers: statistics.mean(numbers)),
    "median": ("median", lambda *numbers: statistics.median(numbers)),
    "gcd": ("greatest common factor", arithmetic.common_factor),
    "lcm": ("least common multiple", arithmetic.common_multiple),
}
# Verbs with two objects, and the operator that each linking word stands for.
_VERBS = {
    "subtract": {"from": "from", "and": "minus", "by": "minus"},
    "minus": {"from": "from"},
    "divide": dict.fromkeys(("by", "and", "with", "between", "among", "in", "into"), "div"),
    "times": {"by": "times"},
    "increase": {"by": "plus"},
    "decrease": {"by": "minus"},
    "reduce": {"by": "minus"},
}
OPERATORS = frozenset({*_BINARY, *_SUFFIXES} - {"of", "off", "square"})


class NotArithmetic(Exception):
    """The symbols make no calculation."""


class Expression:
    """A reader at a position in the symbols. `that` is the last result, if there is one."""

    def __init__(self, symbols: list[Symbol], index: int, that: Term | None) -> None:
        self.symbols = symbols
        self.index = index
        self._that = that
        self._depth = 0

    def read(self, lowest: int = _SUM) -> Term:
        """Read as far as the calculation goes. Raises NotArithmetic."""
        self._depth += 1
        if self._depth > _DEEPEST:
            raise NotArithmetic
        left = self._suffixed(self._operand())
        while (name := self._operator(left)) and (level := _BINARY[name][0]) >= lowest:
            self.index += 1
            if name == "off":
                self._take("of")
            left = _combine(name, left, self.read(level if name in ("power", "of") else level + 1))
            if name == "power":
                self._take("power")
        self._depth -= 1
        return left

    def _peek(self, ahead: int = 0) -> str:
        index = self.index + ahead
        return self.symbols[index].name if index < len(self.symbols) else ""

    def _take(self, *names: str) -> str:
        name = self._peek()
        if name not in names:
            return ""
        self.index += 1
        return name

    def _number(self) -> Term:
        term = self.symbols[self.index].term
        assert term is not None
        self.index += 1
        return term

    def _operator(self, left: Term) -> str:
        name = self._peek()
        if name in ("of", "off"):
            return name if left.percent or left.value.denominator > 1 else ""
        # "... add up to" and "... total" end a question.
        return name if name in _BINARY and self._peek(1) not in ("", "to", "?") else ""

    def _suffixed(self, term: Term) -> Term:
        while True:
            if self._take("percent"):
                term = work(f"{term.text}%", lambda x: x / 100, term)
                term = replace(term, percent=True, worked=False)
            elif name := self._take(*_SUFFIXES):
                wording, operation = _SUFFIXES[name]
                term = work(wording.format(term.text), operation, term)
            elif self._peek() == "to" and (exponent := self._exponent()):
                term = _combine("power", term, exponent)
            else:
                return term

    def _exponent(self) -> Term | None:
        """Read "to the fifth", "to the minus third power" or "to the 5"."""
        start = self.index
        self.index += 1
        article, negative = self._take("the"), self._take("minus", "negative")
        if (kind := self._peek()) in (NUMBER, ORDINAL):
            exponent = self._number()
            if self._take("power") or article or kind == ORDINAL:
                return _negated(exponent) if negative else exponent
        self.index = start
        return None

    def _operand(self) -> Term:
        self._take("the", "a")
        name = self._peek()
        if name == NUMBER:
            number = self._number()
            if number.text == "1/2" and self._peek() in (NUMBER, "that"):  # "half 90"
                return _combine("of", number, self.read(_POWER))
            if self._peek() == "(" or (self._peek() == NUMBER and self._is_constant()):
                return _combine("times", number, self.read(_POWER))
            return number
        if name == ORDINAL:
            return self._after_ordinal(self._number())
        self.index += 1
        if name == "that" and self._that:
            return self._that
        if name == "(":
            inner = self.read()
            if not self._take(")"):
                raise NotArithmetic
            # Brackets cannot be heard, so the answer gives their value.
            return replace(inner, text=restated(inner).text)
        if name == "negative":
            return _negated(self._operand_within())
        if name == "minus" and self._peek(1) != "from":
            return _negated(self.read(_POWER))
        return self._call(name)

    def _operand_within(self) -> Term:
        return self._number() if self._peek() == NUMBER else self.read(_POWER)

    def _is_constant(self) -> bool:
        term = self.symbols[self.index].term
        return term is not None and term.text == "pi"

    def _after_ordinal(self, rank: Term) -> Term:
        if self._take("sqrt"):
            number = self._argument()
            text = f"{number.text} to the power of 1/{rank.text}"
            return work(text, arithmetic.root, rank, number)
        if self._take("power"):
            return _combine("power", self._argument(), rank)
        if self._peek() == "of" and 2 < rank.value <= 10:
            return Term(f"1/{rank.text}", 1 / rank.value)
        raise NotArithmetic

    def _argument(self) -> Term:
        self._take("of", "for")
        return self.read(_RATIO)

    def _call(self, name: str) -> Term:
        if name in _FUNCTIONS:
            wording, operation = _FUNCTIONS[name]
            argument = self._argument()
            return work(wording.format(argument.text), operation, argument)
        if name in _ANGLES:
            return self._trigonometry(name)
        if name == "log":
            return self._logarithm()
        if name in _LISTS:
            return self._list(name)
        if name in _VERBS:
            return self._verb(name)
        if name == "raise":
            return self.read()
        if name == "difference" and self._take("between", "of"):
            first, second = self._pair("and")
            text = f"the difference between {first.text} and {second.text}"
            return work(text, lambda a, b: abs(a - b), first, second)
        raise NotArithmetic

    def _pair(self, link: str) -> tuple[Term, Term]:
        first = self.read()
        if not self._take(link):
            raise NotArithmetic
        return first, self.read()

    def _trigonometry(self, name: str) -> Term:
        angle = self._argument()
        unit = self._take("degrees", "radians") or ("radians" if "pi" in angle.text else "degrees")
        text = f"the {name} of {angle.text} {unit}"
        if unit == "radians":
            exact = "pi" in angle.text
            angle = work("", lambda x: round(x * 180 / Fraction(math.pi), 12), angle)
            angle = replace(angle, exact=exact or angle.exact)
        return work(text, _ANGLES[name], angle)

    def _logarithm(self) -> Term:
        base = self._operand_within() if self._take("base") else None
        number = self._argument()
        if base is None and "base" in (self._peek(), self._peek(1), self._peek(2)):
            self._take("to", "in", "with")
            self._take("the")
            base = self._operand_within() if self._take("base") else None
        base = base or term_of(Fraction(10))
        return work(f"the base {base.text} logarithm of {number.text}", arithmetic.logarithm, number, base)

    def _list(self, name: str) -> Term:
        self._take("of", "for", "between")
        links = {"add": ("to", "with"), "multiply": ("by", "with")}.get(name, ())
        terms = [self.read()]
        while True:
            start = self.index
            self._take(",")
            self._take("and", *links)
            if self._peek() not in (NUMBER, "that", "negative", "minus", "sqrt", "(", "the"):
                self.index = start
                break
            terms.append(self.read(_PRODUCT if name == "multiply" else _SUM))
        if len(terms) == 1:
            return self._lone(terms[0])
        if name == "add" and len(terms) == 2 and terms[0].percent:
            terms.reverse()
        if len(terms) == 2 and links:
            return _combine(name, *terms)
        noun, operation = _LISTS[name]
        listed = ", ".join(term.text for term in terms[:-1])
        return work(f"the {noun} of {listed} and {terms[-1].text}", operation, *terms)

    def _lone(self, term: Term) -> Term:
        """The verb of "add 2 plus 2" only announces a calculation."""
        if not term.worked:
            raise NotArithmetic
        return term

    def _verb(self, name: str) -> Term:
        self._take("of")
        first = self.read()
        link = self._take(*_VERBS[name])
        if not link:
            return self._lone(first)
        second = self.read(_PART if name in ("divide", "times") else _SUM)
        if link == "from":
            return _combine("minus", second, first)
        if link in ("in", "into"):
            return split(first, second)
        return _combine(_VERBS[name][link], first, second)


def split(first: Term, second: Term) -> Term:
    """People say both "20 divided into 4" and "4 divided into 20" for 5, and "10 in half" for 5 too."""
    if second.text == "1/2":
        return _combine("of", second, first)
    if first.currency and not second.currency:
        return _combine("div", first, second)
    return _combine("div", *sorted((first, second), key=lambda term: -abs(term.value)))


def _negated(term: Term) -> Term:
    text = f"the negative of {term.text}" if " " in term.text else f"-{term.text}"
    return replace(term, text=text, value=-term.value)


def _combine(name: str, left: Term, right: Term) -> Term:
    level, wording, operation = _BINARY[name]
    text = f"{'half' if (name, left.text) == ('of', '1/2') else left.text} {wording} {right.text}"
    if level == _SUM and right.percent and not left.percent:
        right = work("", operator.mul, left, right)  # "80 plus 10%" is 88
    elif name in ("more_than", "less_than") and left.percent and not right.percent:
        left = work("", operator.mul, left, right)
    result = work(text, operation, left, right)
    if name == "over" and left.text.isdigit() and right.text.isdigit():
        result = replace(result, text=f"{left.text}/{right.text}")
    return replace(result, percent=level == _SUM and left.percent and right.percent)
