"""Turn the grammar's slots into the numbers and operators of a calculation."""

import itertools
import re
from dataclasses import replace
from fractions import Fraction

from cqd.skill import Entity
from cqd.values import Amount
from cqd_skills._shared.rounding import fraction_text

from . import money
from .arithmetic import NotArithmetic, Symbol, Term, term_of

# Dates, telephone numbers and sayings that only look like sums.
_NOT_A_SUM = re.compile(
    r"9/11|24/7|10-4|7[-/]11|20/20|50[-/]50|\d\d?[-/]\d\d?[-/]\d{4}|\d{4}-\d\d-\d\d|(1-)?(\d{3}-){1,2}\d{4}"
)
_DECIMAL_POINTS = (".", "point", "dot")
_BASIC_OPERATORS = ("plus", "minus", "times", "divide")
_MEANINGS: dict[str, list[Symbol]] = {"cross": ["times"], "to_the": ["power"], "and": [], "sharers": []}


def symbols_of(slots: list[Entity], country: str, currency: str, is_bill: bool) -> list[Symbol]:
    """Raises NotArithmetic if the slots only look like a calculation."""
    worded = [slot for slot in slots if slot.text]
    is_joined = all(_gap(first, second) == 0 for first, second in itertools.pairwise(worded))
    if is_joined and _NOT_A_SUM.fullmatch("".join(slot.text for slot in worded)):
        raise NotArithmetic
    if _adds_a_sign(worded):
        raise NotArithmetic
    has_percentage = any(slot.type == "percent" for slot in slots)
    symbols: list[Symbol | money.Halves] = []
    for before, slot, after in zip([None, *slots], slots, [*slots[1:], None], strict=False):
        is_rate = after is not None and after.type == "percent"
        if slot.type in _BASIC_OPERATORS and _gap(before, slot) == len(", "):
            symbols.append("pause")
        if slot.type not in ("number", "ordinal", "quantity"):
            symbols += _operators(before, slot, after)
        elif slot.detail is None:
            symbols.append("that")
        elif isinstance(slot.value, Amount):
            symbols.append(money.sum_of_money(slot.value, country, is_bill))
        elif slot.detail.alternatives and not is_rate:  # "three fifty"
            symbols.append(money.Halves(slot.value, Fraction(str(slot.detail.alternatives[0]))))
        elif money.looks_like_price(slot.text, has_percentage) and not is_rate:
            symbols.append(money.price(slot.value))
        else:
            symbols.append(_number(slot))
    return money.with_prices(_with_items_parted(symbols), currency, is_bill)


def _operators(before: Entity | None, slot: Entity, after: Entity | None) -> list[Symbol]:
    """A constant's value names its operator, and a slot's type does. A few depend on their neighbours."""
    if not slot.text:
        if not slot.value[0].isdigit():
            return [slot.value]
        number = Fraction(slot.value)  # the 8 of "eights", or the 1/8 of "eighths"
        return [Term(fraction_text(number), number)]
    if slot.type == "slash":
        return ["over" if _gap(before, slot) == 0 else "divide"]
    if slot.type == "cross" and _gap(before, slot) == 0 and _gap(slot, after) != 0:
        raise NotArithmetic  # the x of "2x - 3"
    if slot.type == "to_the" and " " not in slot.text:
        raise NotArithmetic  # A loose match needs no article, but "ten to six" is no power.
    return _MEANINGS.get(slot.type, [slot.type])


def _adds_a_sign(worded: list[Entity]) -> bool:
    """After "6 times 7", "no, minus 7" replaces the operator, and makes neither number negative."""
    is_earlier = [not slot.end for slot in worded if slot.type in _BASIC_OPERATORS]
    signs = [
        slot
        for before, slot in itertools.pairwise([None, *worded])
        if slot and slot.type == "minus" and (before is None or before.type in _BASIC_OPERATORS)
    ]
    return any(is_earlier) and any(sign.end for sign in signs)


def _with_items_parted(symbols: list[Symbol | money.Halves]) -> list[Symbol | money.Halves]:
    """Speech has no commas, so what sounds like one number in halves may be two."""
    match symbols:
        case [*start, money.Halves() as halves, "parted"]:  # "is six times seven forty two"
            first, second = halves.apart
            return [*start, term_of(first), "next", term_of(second)]
        case [str(name), money.Halves() as halves, "comma", Term(money=False) as last]:
            first, second = halves.apart
            # "Ten twenty and thirty" are of a like size, and "two fifty and seventy" are not.
            if max(first, second, last.value) <= 5 * min(first, second, last.value):
                return [name, term_of(first), "comma", term_of(second), "comma", last]
    return symbols


def _gap(first: Entity | None, second: Entity | None) -> int | None:
    """The characters between two slots. Constants, and words from an earlier question, have no place."""
    return second.start - first.end if first and second and first.end and second.end else None


def _number(slot: Entity) -> Term:
    """A fraction is said back as one, and a decimal as a decimal."""
    term = term_of(slot.value)
    is_decimal = any(point in slot.text.lower() for point in _DECIMAL_POINTS)
    if 1 < slot.value.denominator <= 1000 and not is_decimal:
        return replace(term, text=fraction_text(slot.value))
    return term
