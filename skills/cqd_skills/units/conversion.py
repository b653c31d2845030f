"""Decide what is to be converted into what, and do it."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction

from cqd.values.units import Unit, all_units, convert

from .kitchen import LIQUIDS, STICK, SUBSTANCES
from .measures import Measure, Wording

_COUNTED = re.compile(r"\b(many|much|number of|amount of)( of)?( the)? U\b")
_COMPARING = re.compile(r"\b(which|or|than|bigger|larger|longer|heavier|faster|more|greater|smaller|less)\b")
_SIZING = re.compile(
    r"\bhow (much|long|far|big|heavy|hot|cold|warm|fast|large)\b|\b(convert|metric|imperial)\b"
)
_DIMENSIONS = {
    "weigh": "mass", "weighs": "mass", "heavy": "mass", "far": "length", "tall": "length", "fast": "speed",
    "hot": "temperature", "cold": "temperature", "warm": "temperature",
}  # fmt: skip
# What to answer in when the question names no unit. Each pair works both ways.
_PAIRS = """mile:kilometer foot:meter inch:centimeter pound:kilogram ounce:gram gallon:liter acre:hectare
    degree_Fahrenheit:degree_Celsius mile_per_hour:kilometer_per_hour square_foot:square_meter
    square_mile:square_kilometer fluid_ounce:milliliter horsepower:kilowatt"""
_ONE_WAY = """yard:meter millimeter:inch stone:pound ton:pound metric_ton:pound cup:milliliter pint:milliliter
    quart:liter tablespoon:milliliter teaspoon:milliliter imperial_pint:milliliter imperial_gallon:liter
    imperial_quart:liter imperial_fluid_ounce:milliliter imperial_ton:pound
    kelvin:degree_Celsius knot:mile_per_hour nautical_mile:mile marathon:mile furlong:yard fathom:foot
    league:mile light_year:mile parsec:light_year astronomical_unit:mile fortnight:day decade:year
    century:year millennium:year year:day leap_year:day week:day day:hour hour:minute"""
_BETWEEN_TIMES = frozenset(
    {"are", "is", "there", "in", "into", "to", "as", "per", "a", "of", "how", "many", "what", "be", "would"}
    | {"do", "does", "it", "take", "make", "makes", "up", "go", "equal", "equals", "equivalent", "and"}
    | {"converted", "have", "has", "whole", "single", "each", "every", "total", "fit", "will", "exactly"}
)
_US_VOLUMES = ("gallon", "quart", "pint", "cup", "fluid ounce", "tablespoon", "teaspoon")
_IN_A_PECK = {"gallon": 2, "quart": 8, "pint": 16}
_WHAT_IS = (["is", "Q"], ["whats", "Q"])
_METRIC = ("meter", "gram", "liter", "Celsius", "hectare", "watt")


@dataclass(frozen=True)
class Request:
    """`by_hand` is set when the question asks how to convert, and gives no amount."""

    amount: Fraction
    source: Unit
    target: Unit
    smaller: Unit | None = None
    substance: str = ""
    by_hand: bool = False
    exact: bool = True
    by_weight: bool = False


def understand(wording: Wording, metric: bool) -> Request | None:
    """Read a question that stands alone."""
    shape, measures = wording.shape, wording.measures
    if wording.number is not None or _COMPARING.search(shape):
        return None
    if len(measures) == 1:
        return _with_usual_target(wording, metric)
    if len(measures) != 2 or not (order := _source_and_target(shape, *measures)):
        return None
    source, target = order
    if source.smaller:
        if source.amount is not None:
            return None
        source = replace(source, smaller=None)
    amount = Fraction(1) if source.amount is None else source.amount
    by_hand = source.amount is None and not source.singular
    return Request(amount, source.unit, target.unit, target.smaller, wording.substance, by_hand)


def _source_and_target(shape: str, first: Measure, second: Measure) -> tuple[Measure, Measure] | None:
    found = re.search(r"[QU]( .*)? [QU]", shape)
    assert found is not None
    between, counted = (found[1] or "").split(), _COUNTED.search(shape)
    asks_first = counted is not None and counted.end() == found.start() + 1
    if first.unit.dimension == "time":
        # "What day is it in two weeks" and "how many days in this month" are about the calendar.
        if not _BETWEEN_TIMES.issuperset(between) or ("it" in between and "take" not in between):
            return None
        if first.amount is None and second.amount is not None and not asks_first:
            return None
    if "difference" in shape and (first.amount, second.amount) != (None, None):
        return None
    if first.amount is not None and second.amount is not None:
        return (first, second) if second.amount == 1 and "many Q" not in shape and "to" in between else None
    if first.amount is not None:
        return None if "many Q" in shape else (first, second)
    if second.amount is not None or asks_first or "from" in between:
        return second, first
    if not between:
        return None
    inside = {"in", "per", "make", "makes"} & set(between) and second.singular and not first.singular
    return (second, first) if inside else (first, second)


def _with_usual_target(wording: Wording, metric: bool) -> Request | None:
    (measure,) = wording.measures
    words, unit = wording.shape.split(), measure.unit
    amount = Fraction(1) if measure.amount is None else measure.amount
    if measure.bare_k:
        if not {"far", "long"} & set(words):
            return None
        unit = all_units()["kilometer"]
    if (
        wording.substance in SUBSTANCES
        and unit.dimension == "volume"
        and {"weigh", "weight", "heavy"} & set(words)
    ):
        large = amount * unit.factor >= 1
        name = ("gram", "kilogram")[large] if metric else ("ounce", "pound")[large]
        return Request(amount, unit, all_units()[name], substance=wording.substance, by_weight=True)
    sized = _SIZING.search(wording.shape) or (unit.dimension == "temperature" and words[-2:] in _WHAT_IS)
    if not sized or wording.substance or (measure.amount is None and not measure.singular):
        return None
    if {"it", "that", "this", "take", "takes", "per", "make", "the", "i"} & set(
        words[-4:]
    ) or "in U" in wording.shape:
        return None
    if any(_DIMENSIONS.get(word, unit.dimension) != unit.dimension for word in words):
        return None
    # "How much is a pound" and "how much is a gallon" may be about money.
    if "much" in words and measure.amount is None and unit.name in ("pound", "gallon", "barrel"):
        return None
    target = usual_target(unit, wording)
    if target and metric and unit.name in ("marathon", "light year", "astronomical unit", "league"):
        target = all_units()["kilometer"]
    return Request(amount, unit, target) if target else None


def usual_target(unit: Unit, wording: Wording) -> Unit | None:
    """The unit's counterpart in the other system, unless the question asks for the same system."""
    pairs = [pair.replace("_", " ").partition(":")[::2] for pair in f"{_PAIRS} {_ONE_WAY}".split()]
    both_ways = pairs[: len(_PAIRS.split())]
    name = ({b: a for a, b in both_ways} | dict(pairs)).get(unit.name)
    if name is None:
        return None
    if wording.imperial and f"imperial {name}" in all_units():
        name = f"imperial {name}"
    shape = wording.shape
    is_metric = any(part in name for part in _METRIC)
    wanted = "metric" in shape if "metric" in shape or "imperial" in shape else is_metric
    return all_units()[name] if wanted == is_metric else None


def settle(request: Request, imperial: bool) -> Request | None:
    """Choose what "ounces", "degrees" and "k" mean from the other unit. None if they cannot be converted."""
    source = _in_view_of(request.source, request.target, request.substance, imperial)
    target = request.target
    if not request.by_weight:
        target = _in_view_of(target, source, request.substance, imperial)
    request = replace(request, source=source, target=target)
    if source == target or (
        source.dimension == "temperature" and request.amount * source.factor < -source.offset
    ):
        return None
    if STICK in (source, target):
        if request.substance not in ("", "butter", "margarine"):
            return None
        request = replace(request, substance=request.substance or "butter")
    if source.dimension == target.dimension:
        return request
    if {source.dimension, target.dimension} == {"mass", "volume"} and not request.smaller:
        substance = request.substance or "water"
        return replace(request, substance=substance, exact=False) if substance in SUBSTANCES else None
    return None


def _in_view_of(unit: Unit, other: Unit, substance: str, imperial: bool) -> Unit:
    units = all_units()
    if unit.name == "ounce" and other.dimension == "volume" and other != STICK:
        if not substance or substance in LIQUIDS:
            # A pint or a cup holds ounces of its own system. Beside any other measure they are the user's.
            british = other.name.startswith("imperial") or (imperial and other.name not in _US_VOLUMES)
            return units["imperial fluid ounce" if british else "fluid ounce"]
    elif other.name in ("peck", "bushel") and (name := unit.name.removeprefix("imperial ")) in _IN_A_PECK:
        factor = units["peck"].factor / _IN_A_PECK[name]
        return replace(units[name], name=f"dry {name}", plural=f"dry {name}s", factor=factor)
    elif unit.name == "degree" and other.dimension == "temperature":
        return units["degree Fahrenheit" if other.name == "degree Celsius" else "degree Celsius"]
    elif unit.name == "kelvin" and other.name in ("mile", "meter", "yard", "foot"):
        return units["kilometer"]
    elif unit.name == "calorie" and other.name == "kilojoule":
        return units["kilocalorie"]
    elif other.dimension == "speed" and unit.name in ("mile", "kilometer"):
        return units[f"{unit.name} per hour"]
    return unit


def converted(request: Request) -> Fraction:
    """The result of a settled request."""
    source, target = request.source, request.target
    if source.dimension == target.dimension:
        return convert(request.amount, source, target)
    density = SUBSTANCES[request.substance]
    base = request.amount * source.factor
    return (base * density if target.dimension == "mass" else base / density) / target.factor
