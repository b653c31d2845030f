"""Arithmetic as it is spoken."""

import itertools
from dataclasses import replace
from fractions import Fraction
from typing import Literal

from cqd.skill import Answer, Entity, answers, slot
from cqd.values import Amount
from cqd_skills._shared.rounding import Figure, figure, fraction_text

from . import money
from .algebra import Algebra
from .arithmetic import Term, work
from .cash import Cash
from .comparing import Comparing
from .notation import Notation
from .whole_numbers import LARGEST_FACTORED, WholeNumbers, prime_factors

_LONGEST_ECHO = 30  # words


class Calculator(WholeNumbers, Notation, Comparing, Algebra, Cash):
    @slot("thing", pronouns=False)
    def thing(self, words: str) -> str | None:
        return words.lower() if words.isalpha() else None

    @answers("calculator.sum")
    def result(
        self, symbol: list[Entity], form: str = "", currency: str = "", extra: list[str] | None = None
    ) -> Answer | None:
        terms = self._terms(symbol, currency, extra[0] if extra else "")
        if len(terms) != 1 or not (terms[0].worked or form):
            return None
        (term,) = terms
        if currency and not any(each.type == "quantity" for each in symbol):  # "6 times 7 in dollars"
            term = replace(term, money=True, currency=money.SIGNS[currency])
        shown = _written(term, form)
        is_exact = shown.exact and term.exact
        if shown.text == term.text and symbol[0].text:  # "simplify twelve sixteenths"
            term = replace(term, text=symbol[0].text)
        if form or not _is_fraction_sum(term):
            return self._answer("result" if is_exact else "result.about", term, shown, result=shown.text)
        dialog = "result.fraction.exact" if is_exact else "result.fraction"
        return self._answer(dialog, term, shown, fraction=fraction_text(term.value), result=shown.text)

    @answers("calculator.sum")
    def story(self, symbol: list[Entity], owned: str, thing: list[str] | None = None) -> Answer | None:
        return self.result(symbol) if set(thing or ()) <= {owned} else None

    @answers("calculator.sum")
    def whole(self, symbol: list[Entity], find: Literal["whole"], first: str) -> Answer | None:
        if not (terms := self._terms(symbol)):
            return None
        part, rate = terms if first == "part" else reversed(terms)
        whole = work("", lambda a, b: 100 * a / b, part, rate)
        return self._answer("whole", whole, _written(whole), part=part.text, rate=rate.text)

    @answers("calculator.sum")
    def check(self, symbol: list[Entity], test: Literal["equal", "divisible"]) -> Answer | None:
        terms = self._terms(symbol)
        if not terms or not terms[0].worked:
            return None
        if ("cross", "minus") in itertools.pairwise(each.type for each in symbol):
            return None  # "Two x minus six equals ten" is an equation.
        value = terms[0].value
        holds = abs(value - terms[1].value) < 1e-12 if test == "equal" else value.denominator == 1
        verdict = "yes" if holds else "no"
        return replace(self._answer(verdict, terms[0], _written(terms[0])), mouth=verdict)

    @answers("calculator.sum")
    def prime(self, symbol: list[Entity], test: Literal["prime"]) -> Answer | None:
        terms = self._terms(symbol)
        if not terms or terms[0].value.denominator > 1:
            return None
        term, number = terms[0], int(terms[0].value)
        if number > LARGEST_FACTORED:
            term = replace(term, refusal="too.large")
        if term.refusal or number < 2:
            return self._answer("prime.never", term, Figure("no", True))
        if (factor := prime_factors(number)[0]) < number:
            other = f"{number // factor:,}"
            return self._answer("prime.not", term, Figure("no", True), factor=f"{factor:,}", other=other)
        return self._answer("prime", term, Figure("yes", True))

    def cqd_topic(self) -> str:
        return "arithmetic"

    def _answer(self, dialog: str, term: Term, shown: Figure, **fields: str) -> Answer:
        source = self.render("source")
        if term.refusal:
            return Answer(self.render(term.refusal), source=source)
        echo = term.text if len(term.text.split()) <= _LONGEST_ECHO else "that"
        fields.setdefault("result", shown.text if shown.exact else f"about {shown.text}")
        if shown.text.endswith("%"):  # A share of two prices is no money.
            term = replace(term, money=False, currency="")
        text = self.render(dialog, sum=echo, **fields)
        return Answer(text, mouth=shown.short, value=_value(term), source=source, data=term)


def _value(term: Term) -> Amount | Fraction | float | None:
    for unit, sign in money.SIGNS.items():
        if sign == term.currency:
            return Amount(term.value, unit)
    if term.exact:
        return term.value
    return float(term.value) if abs(term.value) < 1e300 else None


def _written(term: Term, form: str = "") -> Figure:
    is_short = term.exact and max(abs(term.value.numerator), term.value.denominator) < 10**15
    if form == "fraction" and is_short:
        return Figure(fraction_text(term.value), True)
    if form == "improper" and is_short:
        return Figure(str(term.value), True)
    if form == "percent" or (term.percent and not form):
        text, exact = figure(100 * term.value, digits=3, places=1)
        return Figure(f"{text}%", exact)
    if term.money:
        return money.written(term.value, term.currency)
    return figure(term.value, digits=4, places=2, in_full=12 if term.exact else 0)


def _is_fraction_sum(term: Term) -> bool:
    """Whether fractions went in and a simple one came out."""
    is_simple = term.exact and 1 < term.value.denominator <= 100 and abs(term.value) < 100
    return is_simple and not term.money and term.text.count("/") + term.text.count("half") > 1


def create_skill() -> Calculator:
    return Calculator()
