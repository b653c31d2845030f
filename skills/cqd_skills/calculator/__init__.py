"""Arithmetic as it is spoken."""

import math
from dataclasses import replace
from fractions import Fraction
from typing import Literal

from cqd.skill import Answer, Entity, GrammarSkill, answers, slot
from cqd.values import Amount
from cqd_skills._shared.rounding import Figure, figure, fraction_text

from . import money
from .arithmetic import NotArithmetic, Term, term_of, work
from .expression import Expression
from .slots import symbols_of

_LONGEST_ECHO = 30  # words
_LARGEST_TESTED = 10**10


class Calculator(GrammarSkill):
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
        if number > _LARGEST_TESTED:
            term = replace(term, refusal="too.large")
        if term.refusal or number < 2:
            return self._answer("prime.never", term, Figure("no", True))
        for factor in range(2, math.isqrt(number) + 1):
            if number % factor == 0:
                other = f"{number // factor:,}"
                return self._answer("prime.not", term, Figure("no", True), factor=f"{factor:,}", other=other)
        return self._answer("prime", term, Figure("yes", True))

    def cqd_topic(self) -> str:
        return "arithmetic"

    def _terms(self, slots: list[Entity], currency: str = "", extra: str = "") -> list[Term]:
        """What the slots come to, or nothing if they make no calculation."""
        try:
            symbols = symbols_of(slots, self.config.location.country_code, currency, bool(extra))
            that = self._last_result()
            signs = {symbol.currency for symbol in [*symbols, that] if isinstance(symbol, Term)}
            # Dollars cannot be added to pounds.
            return Expression(symbols, that if len(signs - {""}) < 2 else None, extra).terms()
        except NotArithmetic:
            return []

    def _last_result(self) -> Term | None:
        if self.previous is None:
            return None
        answer, value = self.previous.data, self.previous.value
        if isinstance(answer, Answer) and isinstance(answer.data, Term):
            return money.restated(answer.data)  # A value cannot say that it is a price with no currency.
        if isinstance(value, Amount):
            sign = money.SIGNS.get(value.unit)
            return money.price(value.value, sign) if sign else term_of(value.value)
        if isinstance(value, int | float | Fraction):
            return term_of(Fraction(value), exact=not isinstance(value, float))
        return None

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
    if form == "fraction" and term.exact and max(abs(term.value.numerator), term.value.denominator) < 10**15:
        return Figure(fraction_text(term.value), True)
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
