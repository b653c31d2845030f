"""Settle which units are meant, and convert between them."""

import tomllib
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any

from cqd.values import Measure, Unit, all_units, convert, unit_named

_US_VOLUMES = ("gallon", "quart", "pint", "cup", "fluid ounce", "tablespoon", "teaspoon")
_IN_A_PECK = {"gallon": 2, "quart": 8, "pint": 16}
_METRIC = ("meter", "gram", "liter", "Celsius", "hectare", "watt")


@dataclass(frozen=True)
class Conversion:
    """`smaller` is the inches of "feet and inches". A `quoted` measure is an earlier answer's, and rough.

    With `by_weight`, ounces are never fluid ones.
    """

    given: Measure
    target: Unit
    ingredient: str = ""
    smaller: Unit | None = None
    quoted: bool = False
    by_weight: bool = False

    @property
    def result(self) -> Fraction:
        if self.given.unit.dimension == self.target.dimension:
            return convert(self.given.value, self.given.unit, self.target)
        base, per_liter = self.given.value * self.given.unit.factor, density(self.ingredient)
        if self.target.dimension == "mass":
            return base * per_liter / self.target.factor
        return base / per_liter / self.target.factor


@cache
def table(name: str) -> dict[str, Any]:
    """One of tables.toml, with a row for each of the names in a key."""
    tables = tomllib.loads(Path(__file__).with_name("tables.toml").read_text(encoding="utf-8"))
    return {key: value for keys, value in tables[name].items() for key in keys.split("|")}


def density(ingredient: str) -> Fraction:
    """The kilograms in a liter, or 0 if that is not known."""
    grams_in_a_cup = table("liquids").get(ingredient) or table("solids").get(ingredient, 0)
    return Fraction(str(grams_in_a_cup)) / 1000 / all_units()["cup"].factor


def counterpart(unit: Unit, metric: bool, imperial: bool, system: str = "other") -> Unit | None:
    """The unit to answer in when none is named, if it is of the system that was asked for."""
    name = table("counterparts").get(unit.name, "")
    if metric:
        name = table("metric_counterparts").get(unit.name, name)
    its_system = "metric" if any(part in name for part in _METRIC) else "imperial"
    return unit_named(name, imperial=imperial) if system in ("other", its_system) else None


def longer_time(given: Measure) -> Unit | None:
    """The unit that a long count of a short time is better said in: hours, for 90 minutes."""
    if given.unit.dimension != "time":
        return None
    # Weeks come last, so that they serve only for a count of days.
    for name in ("year", "day", "hour", "minute", "week"):
        unit = all_units()[name]
        if given.unit.factor < unit.factor <= given.value * given.unit.factor:
            return unit
    return None


def settled(asked: Conversion, imperial: bool) -> Conversion | None:
    """The conversion with its units and ingredient made definite. None if it cannot be done."""
    source = meant(asked.given.unit, asked.target, asked.ingredient, imperial)
    target = asked.target if asked.by_weight else meant(asked.target, source, asked.ingredient, imperial)
    ingredient = asked.ingredient
    if "stick" in (source.name, target.name):
        ingredient = ingredient or "butter"
        if density(ingredient) != density("butter"):  # Only butter and margarine come in sticks.
            return None
    if {source.dimension, target.dimension} == {"mass", "volume"}:
        ingredient = ingredient or "water"
        if not density(ingredient):
            return None
    elif source.dimension != target.dimension or (source == target and not asked.quoted):
        return None
    if asked.smaller and table("smaller").get(target.name) != asked.smaller.name:
        return None
    if ingredient and source.dimension not in ("mass", "volume"):
        return None
    if source.dimension == "temperature" and asked.given.value * source.factor + source.offset < 0:
        return None  # Nothing is colder than absolute zero.
    return replace(asked, given=replace(asked.given, unit=source), target=target, ingredient=ingredient)


def meant(unit: Unit, other: Unit, ingredient: str, imperial: bool) -> Unit:
    """What "ounces", "degrees" or "k" means beside the other unit of a conversion."""
    units, plain_name = all_units(), unit.name.removeprefix("imperial ")
    poured = other.dimension == "volume" and other.name != "stick"
    if unit.name == "ounce" and poured and (not ingredient or ingredient in table("liquids")):
        # A pint or a cup holds ounces of its own system. Beside any other measure they are the user's.
        british = other.name.startswith("imperial") or (imperial and other.name not in _US_VOLUMES)
        return units["imperial fluid ounce" if british else "fluid ounce"]
    if other.name in ("peck", "bushel") and plain_name in _IN_A_PECK:
        factor = units["peck"].factor / _IN_A_PECK[plain_name]
        return replace(unit, name=f"dry {plain_name}", plural=f"dry {plain_name}s", factor=factor)
    if unit.name == "degree" and other.dimension == "temperature":
        return units["degree Fahrenheit" if other.name == "degree Celsius" else "degree Celsius"]
    if unit.name == "kelvin" and other.dimension == "length":
        return units["kilometer"]
    if unit.name == "calorie" and other.name == "kilojoule":
        return units["kilocalorie"]
    if other.dimension == "speed" and unit.name in ("mile", "kilometer"):
        return units[f"{unit.name} per hour"]
    return unit
