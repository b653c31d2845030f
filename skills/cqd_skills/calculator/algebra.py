"""Linear equations in one letter, and an expression for a given value of its letter."""

from fractions import Fraction
from typing import Literal

from cqd.skill import Answer, Entity, answers
from cqd_skills._shared.rounding import figure, fraction_text

from .arithmetic import NotArithmetic, Term
from .expression import Expression
from .slots import symbols_of
from .working import Working

# An equation is taken to be linear if it is straight through these, which no homework is built around.
_TRIALS = (Fraction(-101, 7), Fraction(13, 11), Fraction(997, 17))


class Algebra(Working):
    @answers("calculator.equation")
    def solve(
        self, asked: Literal["solve"], symbol: list[Entity], sought: list[str] | None = None
    ) -> Answer | None:
        letter = _only_letter(symbol, sought or [])
        trials = [self._sides(symbol, letter, trial) for trial in _TRIALS]
        if not all(trials):
            return None
        gaps = [left.value - right.value for left, right in trials]
        slope, next_slope = ((gaps[i + 1] - gaps[i]) / (_TRIALS[i + 1] - _TRIALS[i]) for i in (0, 1))
        if slope != next_slope:
            return None
        left, right = (side.text.rstrip(",") for side in trials[0])
        if slope == 0:
            return self._say(
                "equation.never" if gaps[0] else "equation.always", left=left, right=right, letter=letter
            )
        root = _TRIALS[0] - gaps[0] / slope
        return self._say(
            "equation",
            f"{letter}={_written(root)}",
            root,
            left=left,
            right=right,
            letter=letter,
            result=_written(root),
        )

    @answers("calculator.equation")
    def substitute(
        self, asked: Literal["substitute"], symbol: list[Entity], sought: list[str], given: Fraction
    ) -> Answer | None:
        letter = _only_letter(symbol, sought)
        if not (sides := self._sides(symbol, letter, given)):
            return None
        (term,) = sides
        result = _written(term.value)
        return self._say(
            "equation",
            result,
            term.value,
            left=letter,
            right=_written(given),
            letter=term.text,
            result=result,
        )

    def _sides(self, slots: list[Entity], letter: str, value: Fraction) -> list[Term]:
        """Each side, worked out with this value for the letter. Nothing if that cannot be done exactly."""
        if not letter:
            return []
        try:
            symbols = symbols_of(slots, self.config.location.country_code, "", is_bill=False)
            filled = [Term(letter, value) if each == "letter" else each for each in symbols]
            sides = Expression(filled, None).terms()
        except NotArithmetic:
            return []
        return sides if all(side.exact and not side.refusal for side in sides) else []


def _only_letter(slots: list[Entity], sought: list[str]) -> str:
    """The one letter of the question, or "" if it has none or several."""
    letters = {each.text.lower() for each in slots if each.type == "letter"}
    return letters.pop() if len(letters) == 1 and letters.issuperset(sought) else ""


def _written(value: Fraction) -> str:
    shown = figure(value, digits=4, places=2)
    if shown.exact:
        return shown.text
    return fraction_text(value) if value.denominator <= 100 else f"about {shown.text}"
