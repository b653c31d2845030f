"""Turn a question into amounts, units, a substance and leftover words."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache

from cqd.values.numbers import read_number
from cqd.values.quantities import read_amount, read_quantity
from cqd.values.tokens import Tokens
from cqd.values.units import Unit, all_units, convert, read_unit
from cqd_skills._shared.small_talk import SMALL_TALK, Vocabulary

from .kitchen import STICK, SUBSTANCES

_FRAME = """how many much convert converting converted conversion change changing turn translate switch
    calculate work equal equals equivalent equivalents equate equates same as in into inside within per
    there make makes making made go goes fit fits fill take takes it that this thats and about from between
    number amount measure measured measurement measurements unit units formula factor rate ratio way hold
    holds contain contains has come comes when expressed terms its = whole single total each every one
    approximately roughly should use correct proper value weigh weighs weight temperature distance length
    speed long far big heavy hot cold warm fast tall high large metric imperial which or bigger larger
    longer heavier faster more greater smaller shorter lighter less than easy easiest simple best
    difference needed get recipe calls asks says compare compares baking cooking"""
FRAME = SMALL_TALK | frozenset(_FRAME.split())
_NOT_UNITS = frozenset({"turn", "in", "hand"})
_PLURAL_SYMBOL = re.compile(r"(?<![a-z])(ml|mm|mg|oz|cc|tsp|tbsp|[kmgt]b|qt|kw)['’]?s\b", re.IGNORECASE)
_STORY = re.compile(
    r"^(?:if )?(?:i|we) (?:just )?(?:ran|walked|drove|swam|biked|cycled|hiked|bought|lost|gained|drank) "
    r"|^if (?:something|someone) (?:is|weighs) |(?<=[a-z]) outside\b",
    re.IGNORECASE,
)
SECOND_UNITS = {
    "foot": "inch", "yard": "foot", "stone": "pound", "pound": "ounce", "meter": "centimeter",
    "year": "month", "week": "day", "day": "hour", "hour": "minute", "minute": "second",
}  # fmt: skip
# "Grams of fat in an ounce" and "spoons of coffee to a cup" ask how much of one thing is in another.
_STRENGTHS = frozenset(
    {"fat", "protein", "carbs", "fiber", "fibre", "sodium", "caffeine", "alcohol", "coffee", "tea", "formula"}
)
_MOST_TOKENS = 60


@dataclass(frozen=True)
class Measure:
    """A unit as it was said, with `amount` if a number stood before it."""

    unit: Unit
    amount: Fraction | None = None
    singular: bool = False
    bare_k: bool = False  # "5k" is a race, a sum of money or a temperature
    smaller: Unit | None = None  # the inches of "feet and inches"


@dataclass(frozen=True)
class Wording:
    """`shape` is the question with Q for an amount of a unit, U for a bare unit and N for a bare number."""

    shape: str
    measures: tuple[Measure, ...]
    substance: str = ""
    number: Fraction | None = None
    imperial: bool = False


def read_wording(text: str, imperial: bool, taught: frozenset[str] = frozenset()) -> Wording | None:
    """None at the first word that has no place in a conversion."""
    tokens = Tokens(_PLURAL_SYMBOL.sub(r"\1", _STORY.sub("", text)))
    if len(tokens) > _MOST_TOKENS:
        return None
    mended = [_vocabulary().mend(word) for word in tokens]
    if mended != tokens.words:
        tokens = Tokens(_rewritten(tokens, mended))
    shape: list[str] = []
    measures: list[Measure] = []
    substances, number, index = set(), None, 0
    while index < len(tokens):
        if found := _measure(tokens, index, imperial):
            index, measure = found
            _append(shape, measures, measure)
            if measure.unit.dimension in ("mass", "volume") and (named := _substance(tokens, index)):
                index = named[0]
                substances.add(named[1])
        elif tokens[index] == "work" and tokens[index + 1] != "out":
            return None
        elif (tokens[index] in FRAME or tokens[index] in taught) and not _is_number(tokens, index):
            shape.append(tokens[index])
            index += 1
        elif number is None and (bare := read_number(tokens, index)) and not bare.ordinal:
            shape.append("N")
            index, number = bare.end, bare.value
        else:
            return None
    if len(substances) > 1 or substances & _STRENGTHS:
        return None
    words = " ".join(word for word in shape if word.isalpha())
    return Wording(words, tuple(measures), "".join(substances), number, imperial)


def _is_number(tokens: Tokens, index: int) -> bool:
    """A number is never passed over, but "which one" holds none."""
    if tokens[index] == "one" and tokens[index - 1] in ("which", "that", "this", "each"):
        return False
    number = read_number(tokens, index)
    return number is not None and not number.ordinal


def _rewritten(tokens: Tokens, words: list[str]) -> str:
    text = tokens.text
    for index in reversed(range(len(words))):
        if words[index] != tokens[index]:
            start, end = tokens.spans[index]
            text = text[:start] + words[index] + text[end:]
    return text


@cache
def _vocabulary() -> Vocabulary:
    names = " ".join(name for unit in all_units().values() for name in unit.spoken_names())
    numbers = "thirds fourths fifths eighths tenths"
    return Vocabulary([*names.split(), *numbers.split(), *FRAME, *" ".join(SUBSTANCES).split()])


def _unit(tokens: Tokens, index: int, imperial: bool) -> tuple[int, Unit] | None:
    if tokens[index] in ("stick", "sticks"):
        return index + 1, STICK
    if tokens[index] in ("degrees", "degree") and tokens[index + 1] == "in":
        scale = read_unit(tokens, index + 2)
        if scale and scale[1].dimension == "temperature" and read_unit(tokens, scale[0] + 1):
            return scale  # "20 degrees in Celsius to Fahrenheit"
    return read_unit(tokens, index, imperial=imperial)


def _measure(tokens: Tokens, index: int, imperial: bool) -> tuple[int, Measure] | None:
    if tokens[index] in _NOT_UNITS:
        return None
    if tokens[index + 1] == "k" and tokens[index].isdigit() and tokens.joined(index + 1):
        amount = read_amount(Tokens(tokens[index]), 0)
        return (index + 2, Measure(all_units()["kelvin"], amount.value, bare_k=True)) if amount else None
    amount = read_amount(tokens, index)
    quantity = read_quantity(tokens, index, imperial=imperial) if amount else None
    found = _unit(tokens, amount.end if amount else index, imperial)
    article = amount is not None and amount.end == index + 1 and tokens[index] in ("a", "an")
    if quantity and (not found or quantity.end > found[0]) and quantity.unit in all_units():
        if found and tokens[found[0] - 2] == "in":
            quantity = quantity._replace(unit=found[1].name)
        return quantity.end, Measure(all_units()[quantity.unit], quantity.value)
    if found is None:
        return None
    end, unit = found
    singular = article or " ".join(tokens.words[index:end]) == unit.name.lower() != unit.plural.lower()
    return end, Measure(unit, amount.value if amount and not article else None, singular)


def _append(shape: list[str], measures: list[Measure], measure: Measure) -> None:
    """Join "2 hours and 5 minutes", and "feet and inches" after an amount, into one measure."""
    linked = shape[-1:] == ["and"]
    kind = "U" if measure.amount is None else "Q"
    if shape[-1 - linked :][:1] == [kind] and not {"between", "which"} & set(shape):
        last = measures[-1]
        if last.unit.dimension == measure.unit.dimension and last.unit.factor > measure.unit.factor:
            joined = None
            if last.amount is not None and measure.amount is not None:
                total = convert(last.amount, last.unit, measure.unit) + measure.amount
                joined = Measure(last.unit, convert(total, measure.unit, last.unit))
            elif linked and SECOND_UNITS.get(last.unit.name) == measure.unit.name and not _asks_how(shape):
                joined = replace(last, smaller=measure.unit)
            if joined and last.unit.dimension != "temperature":
                measures[-1] = joined
                del shape[len(shape) - linked :]
                return
    shape.append(kind)
    measures.append(measure)


def _asks_how(shape: list[str]) -> bool:
    """In "convert feet and inches" there is nothing else to convert."""
    return shape[-3:-2] == ["convert"] and "Q" not in shape


def _substance(tokens: Tokens, index: int) -> tuple[int, str] | None:
    """Read "of brown sugar", or "of" and any one word."""
    start = index + (tokens[index] == "of")
    for end in (start + 3, start + 2, start + 1):
        if end <= len(tokens) and (name := " ".join(tokens.words[start:end])) in SUBSTANCES:
            return end, name
    word = tokens[start]
    if start > index and word.isalpha() and word not in FRAME and not read_unit(tokens, start):
        return start + 1, word
    return None
