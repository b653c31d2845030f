"""Arithmetic as it is spoken."""

import re
from dataclasses import replace
from fractions import Fraction
from typing import Any

from cqd.skill import CommonQuerySkill, CQSMatchLevel
from cqd_skills._shared.rounding import Figure, figure
from cqd_skills._shared.small_talk import explained_words

from . import money
from .arithmetic import Term
from .questions import Sum, solve
from .symbols import read_symbols, restated, term_of

# Dates, telephone numbers and sayings that only look like sums.
_NOT_A_SUM = re.compile(
    r"[a-z' ]*\b(9/11|24/7|10-4|7[-/]11|20/20|50[-/]50|\d\d?[-/]\d\d?[-/]\d{4}|\d{4}-\d\d-\d\d"
    r"|(1-)?(\d{3}-){1,2}\d{4})\W*",
    re.IGNORECASE,
)
_VERDICTS = {"prime": "yes", "prime.not": "no", "prime.never": "no", "yes": "yes", "no": "no"}
_PLAIN_NUMBER = re.compile(r"-?[0-9][0-9,]{0,30}(\.[0-9]{1,30})?")
_LONGEST_ECHO = 30  # words
_SMALLEST_SPOKEN_PART = 100


class Calculator(CommonQuerySkill):
    def CQS_match_query_phrase(self, phrase: str) -> tuple[Any, ...] | None:
        that = self._last_result()
        if _NOT_A_SUM.fullmatch(phrase):
            return None
        symbols = read_symbols(phrase, that is not None, self.config.location.country_code)
        if symbols is None or not symbols.items:
            return None
        if that and that.currency and symbols.currency not in ("", that.currency):
            that = None  # dollars cannot be added to pounds
        found = solve(symbols.items, that, explained_words(self.parse, "calculator.sum"))
        if found is None:
            return None
        render = self.dialog_renderer.render
        data: dict[str, Any] = {"source": render("source")}
        if found.term.refusal:
            return phrase, CQSMatchLevel.EXACT, render(found.term.refusal), data
        named = any(item.term and item.term.currency for item in symbols.items)
        if symbols.currency and not named:  # "what is 6 times 7 in dollars"
            found = replace(found, term=replace(found.term, money=True, currency=symbols.currency))
        shown = _written(found)
        echo = found.term.text if len(found.term.text.split()) <= _LONGEST_ECHO else "that"
        fields = {"sum": echo, "result": shown.text, **found.fields}
        dialog = found.dialog
        if dialog == "result" and not (shown.exact and found.term.exact):
            dialog = "result.fraction" if _is_fraction_sum(found) else "result.about"
            fields["fraction"] = _fraction(found.term.value) if dialog == "result.fraction" else ""
        elif dialog == "result" and _is_fraction_sum(found):
            fields["result"] = f"{_fraction(found.term.value)}, or {shown.text}"
        elif not shown.exact:
            fields["result"] = f"about {shown.text}"
        answer = render(dialog, fields)
        mouth = _VERDICTS.get(dialog, shown.short)
        data |= {"mouth": mouth, "number": found.term.value, "exact": found.term.exact}
        if found.term.money and found.form != "percent":
            data["currency"] = found.term.currency
        return phrase, CQSMatchLevel.EXACT, answer[0].upper() + answer[1:], data

    def CQS_action(self, phrase: str, data: Any) -> None:
        if "mouth" in data:
            self.enclosure.mouth_text(data["mouth"])

    def cqd_topic(self) -> str:
        return "arithmetic"

    def _last_result(self) -> Term | None:
        """The last answer's number, or another skill's key fact if that was a plain number."""
        previous = self.previous
        if previous is None or not isinstance(previous.data, dict):
            return None
        if isinstance(number := previous.data.get("number"), Fraction):
            term = term_of(number, bool(previous.data.get("exact", True)))
            if isinstance(currency := previous.data.get("currency"), str):
                return restated(replace(term, money=True, currency=currency))
            return term
        mouth = previous.data.get("mouth")
        if isinstance(mouth, str) and _PLAIN_NUMBER.fullmatch(mouth):
            return term_of(Fraction(mouth.replace(",", "")), "about" not in previous.answer)
        return None


def _written(found: Sum) -> Figure:
    value = found.term.value
    if found.form == "fraction" and found.term.exact and max(map(abs, value.as_integer_ratio())) < 10**15:
        return Figure(_fraction(value), True)
    if found.form == "percent" or (found.term.percent and not found.form):
        text, exact = figure(100 * value, digits=3, places=1)
        return Figure(f"{text}%", exact)
    if found.term.money:
        return money.written(value, found.term.currency)
    return figure(value, digits=4, places=2, in_full=12 if found.term.exact else 0)


def _is_fraction_sum(found: Sum) -> bool:
    """Whether fractions went in and a simple one came out."""
    term = found.term
    simple = term.exact and 1 < term.value.denominator <= _SMALLEST_SPOKEN_PART and abs(term.value) < 100
    return simple and not found.form and not term.money and term.text.count("/") > 1


def _fraction(value: Fraction) -> str:
    whole, rest = divmod(abs(value), 1)
    text = f"{whole:,} {rest}" if whole and rest else str(rest or f"{whole:,}")
    return f"-{text}" if value < 0 else text


def create_skill() -> Calculator:
    return Calculator()
