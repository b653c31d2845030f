"""Numbers beside one another: which is bigger, their order, equivalent fractions and ratios."""

import math
import re
from dataclasses import replace
from fractions import Fraction
from typing import Literal

from cqd.skill import Answer, Entity, answers, slot
from cqd_skills._shared.figures import listed
from cqd_skills._shared.rounding import figure

from . import money
from .arithmetic import Term, term_of
from .working import Working


class Comparing(Working):
    @answers("calculator.compare")
    def which(self, asked: Literal["which"], way: str, symbol: list[Entity]) -> Answer | None:
        """`way` is "bigger" or "smaller"."""
        if not (terms := self._in_order(symbol, way)):
            return None
        if terms[0].value == terms[1].value:
            return self._say("same", "same", terms[0].value, first=terms[0].text, second=terms[1].text)
        best, others = terms[0], listed([term.text for term in terms[1:]])
        return self._say("compared", best.text, best.value, first=best.text, way=way, second=others)

    @answers("calculator.compare")
    def whether(self, asked: Literal["whether"], way: str, symbol: list[Entity]) -> Answer | None:
        """`way` may also be "same"."""
        terms = self._comparable(symbol)
        if len(terms) != 2:
            return None
        first, second = terms
        if first.value == second.value:
            truth, relation = "same", "the same as"
        else:
            truth = "bigger" if first.value > second.value else "smaller"
            relation = f"{truth} than"
        verdict = "yes" if truth == way else "no"
        return self._say(verdict, verdict, sum=first.text, result=f"{relation} {second.text}")

    @answers("calculator.compare")
    def order(self, asked: Literal["order"], symbol: list[Entity], way: str = "smaller") -> Answer | None:
        if not (terms := self._in_order(symbol, way)):
            return None
        return self._say(f"order.{way}", list=listed([term.text for term in terms]))

    @answers("calculator.compare")
    def equivalents(self, asked: Literal["equivalent"], number: Fraction) -> Answer | None:
        if number <= 0 or not 1 < number.denominator <= 100:
            return None
        top, bottom = number.as_integer_ratio()
        others = listed([f"{top * times}/{bottom * times}" for times in (2, 3, 4)])
        return self._say("same", "", number, first=str(number), second=others)

    @slot("ratio", pronouns=False)
    def ratio(self, words: str) -> list[Fraction] | None:
        """A ratio as it is typed: "2:3"."""
        is_ratio = re.fullmatch(r"[0-9]{1,9}(\s*:\s*[0-9]{1,9})+", words)
        return [Fraction(part) for part in words.split(":")] if is_ratio else None

    @answers("calculator.ratio")
    def in_ratio(
        self,
        asked: Literal["simplest", "shared"],
        part: list[Fraction] | None = None,
        ratio: Entity | None = None,
        symbol: list[Entity] | None = None,
    ) -> Answer | None:
        parts: list[Fraction] = ratio.value if ratio else part or []
        if len(parts) < 2 or min(parts) <= 0:
            return None
        given = " to ".join(term_of(each).text for each in parts)
        if asked == "simplest":
            common = Fraction(
                math.gcd(*(p.numerator for p in parts)), math.lcm(*(p.denominator for p in parts))
            )
            simplest = [term_of(each / common).text for each in parts]
            return self._say("ratio", ":".join(simplest), ratio=given, simplest=" to ".join(simplest))
        if not symbol or not (terms := self._terms(symbol)):
            return None
        whole = terms[0]
        shares = [_share(whole, each / sum(parts)) for each in parts]
        return self._say("ratio.shared", whole=whole.text, ratio=given, shares=listed(shares))

    def _comparable(self, slots: list[Entity]) -> list[Term]:
        terms = self._terms(slots)
        if len(terms) < 2 or any(term.refusal for term in terms):
            return []
        # "Two fourths" is said back as it came, or it could not be told from "one half".
        said = [each.text.lower() for each in slots if each.text]
        if len(said) != len(terms):
            return terms
        return [
            replace(term, text=words) if "/" in term.text else term
            for term, words in zip(terms, said, strict=True)
        ]

    def _in_order(self, slots: list[Entity], way: str) -> list[Term]:
        return sorted(self._comparable(slots), key=lambda term: term.value, reverse=way == "bigger")


def _share(whole: Term, fraction: Fraction) -> str:
    value = whole.value * fraction
    shown = money.written(value, whole.currency) if whole.money else figure(value, digits=4, places=2)
    return shown.text if shown.exact else f"about {shown.text}"
