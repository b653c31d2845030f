"""What the calculator's kinds of question have in common."""

from fractions import Fraction

from cqd.skill import Answer, Entity, GrammarSkill
from cqd.values import Amount

from . import money
from .arithmetic import NotArithmetic, Term, term_of
from .expression import Expression
from .slots import symbols_of


class Working(GrammarSkill):
    def _say(
        self, dialog: str, mouth: object = "", value: Amount | Fraction | int | None = None, **fields: object
    ) -> Answer:
        """Fill in a dialog. A whole number gets its commas, or the voice would read 1984 as a year."""
        written = {name: f"{each:,}" if isinstance(each, int) else each for name, each in fields.items()}
        text = self.render(dialog, **written)
        value = Fraction(value) if isinstance(value, int) else value
        return Answer(text, mouth=str(mouth), value=value, source=self.render("source"))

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


def are_whole(*numbers: Fraction | None) -> bool:
    """Whether each number that was given is one of 0, 1, 2 and so on."""
    return all(number.denominator == 1 and number >= 0 for number in numbers if number is not None)
