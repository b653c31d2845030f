"""Formulas for areas, volumes and lengths, and the choice of one that fits the lengths in a question."""

import itertools
import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from .figures import SIDES, TRIANGLES

# A float marks a result that is not exact.
Result = Fraction | float


class Impossible(Exception):
    """No such shape has these lengths."""


class Formula(NamedTuple):
    """`needs` has, for each argument of `work`, the names that a question may give that length."""

    words: str
    needs: tuple[set[str], ...]
    work: Callable[..., Result]


def _root(square: Fraction) -> Result:
    if square <= 0:
        raise Impossible
    root = Fraction(math.isqrt(square.numerator), math.isqrt(square.denominator))
    return root if root * root == square else math.sqrt(square)


def _diagonal(a: Fraction, b: Fraction) -> Result:
    return _root(a * a + b * b)


def _heron(a: Fraction, b: Fraction, c: Fraction) -> Result:
    half = (a + b + c) / 2
    return _root(half * (half - a) * (half - b) * (half - c))


def _around_triangle(*sides: Fraction) -> Result:
    if 2 * max(sides) >= sum(sides):
        raise Impossible
    return sum(sides)


# "" is a length with no name, as in "6 by 4".
_SIDE = {"side", ""}
_EDGE = {"side", "", "length", "width", "height", "depth", "base"}
_BASE = {"base", "width", "length", ""}
_HEIGHT = {"height", ""}
_RADIUS = {"radius"}
_AXIS = {"height", "length", "depth"}
_PI = math.pi

_TRIANGLE_AREA = [
    Formula("half the base times the height", (_BASE, _HEIGHT), lambda b, h: b * h / 2),
    Formula("", (_SIDE,) * 3, _heron),
]
_TRIANGLE_PERIMETER = [Formula("the sum of its three sides", (_SIDE,) * 3, _around_triangle)]
_HYPOTENUSE = [
    Formula("the square root of the sum of the squares of the other two sides", (_EDGE,) * 2, _diagonal)
]
_TRAPEZOID_AREA = [
    Formula(
        "half the sum of the parallel sides, times the height",
        ({"base"}, {"base"}, {"height"}),
        lambda a, b, h: (a + b) * h / 2,
    )
]
_BOX_VOLUME = [
    Formula("the length times the width times the height", (_EDGE,) * 3, lambda a, b, c: a * b * c)
]
_BOX_SURFACE = [
    Formula(
        "twice the sum of length times width, length times height and width times height",
        (_EDGE,) * 3,
        lambda a, b, c: 2 * (a * b + a * c + b * c),
    )
]
_PYRAMID = "a third of the area of the base times the height"

# By shape and what is sought. The first of a list is the one that is recited.
FORMULAS: dict[tuple[str, str], list[Formula]] = {
    ("square", "area"): [Formula("the side times itself", (_EDGE,), lambda a: a * a)],
    ("square", "perimeter"): [Formula("4 times the side", (_EDGE,), lambda a: 4 * a)],
    ("square", "diagonal"): [
        Formula("the side times the square root of 2", (_EDGE,), lambda a: _diagonal(a, a))
    ],
    ("rectangle", "area"): [Formula("the length times the width", (_EDGE,) * 2, lambda a, b: a * b)],
    ("rectangle", "perimeter"): [
        Formula("twice the length plus twice the width", (_EDGE,) * 2, lambda a, b: 2 * (a + b))
    ],
    ("rectangle", "diagonal"): [
        Formula(
            "the square root of the sum of the length squared and the width squared", (_EDGE,) * 2, _diagonal
        )
    ],
    ("parallelogram", "area"): [
        Formula("the base times the height", (_BASE, {"height"}), lambda b, h: b * h)
    ],
    ("parallelogram", "perimeter"): [
        Formula("twice the sum of two neighboring sides", (_SIDE,) * 2, lambda a, b: 2 * (a + b))
    ],
    ("rhombus", "area"): [
        Formula("half the product of the diagonals", ({"diagonal"},) * 2, lambda p, q: p * q / 2)
    ],
    ("rhombus", "perimeter"): [Formula("4 times the side", (_SIDE,), lambda a: 4 * a)],
    ("kite", "area"): [
        Formula("half the product of the diagonals", ({"diagonal"},) * 2, lambda p, q: p * q / 2)
    ],
    ("trapezoid", "area"): _TRAPEZOID_AREA,
    ("trapezium", "area"): _TRAPEZOID_AREA,
    **{(name, "area"): _TRIANGLE_AREA for name in TRIANGLES},
    **{(name, "perimeter"): _TRIANGLE_PERIMETER for name in TRIANGLES},
    ("equilateral triangle", "area"): [*_TRIANGLE_AREA, Formula("", (_SIDE,), lambda a: _heron(a, a, a))],
    ("equilateral triangle", "perimeter"): [Formula("3 times the side", (_SIDE,), lambda a: 3 * a)],
    ("right triangle", "area"): [*_TRIANGLE_AREA, Formula("", (_SIDE,) * 2, lambda a, b: a * b / 2)],
    ("right triangle", "hypotenuse"): _HYPOTENUSE,
    ("right triangle", "other side"): [
        Formula(
            "the square root of the difference between the squares of the hypotenuse and the known side",
            ({"hypotenuse"}, _EDGE),
            lambda c, a: _root(c * c - a * a),
        )
    ],
    ("circle", "area"): [Formula("pi times the radius squared", (_RADIUS,), lambda r: _PI * r * r)],
    ("circle", "circumference"): [
        Formula("2 times pi times the radius, or pi times the diameter", (_RADIUS,), lambda r: 2 * _PI * r)
    ],
    ("circle", "diameter"): [Formula("twice the radius", (_RADIUS,), lambda r: 2 * r)],
    ("circle", "radius"): [Formula("half the diameter", (_RADIUS,), lambda r: r)],
    ("semicircle", "area"): [
        Formula("half of pi times the radius squared", (_RADIUS,), lambda r: _PI * r * r / 2)
    ],
    ("cube", "volume"): [Formula("the side cubed", (_EDGE,), lambda a: a**3)],
    ("cube", "surface area"): [Formula("6 times the side squared", (_EDGE,), lambda a: 6 * a * a)],
    ("cuboid", "volume"): _BOX_VOLUME,
    ("cuboid", "surface area"): _BOX_SURFACE,
    ("rectangular prism", "volume"): _BOX_VOLUME,
    ("rectangular prism", "surface area"): _BOX_SURFACE,
    ("triangular prism", "volume"): [
        Formula(
            "the area of the triangle times the length",
            ({"base"}, {"height"}, {"length"}),
            lambda b, h, length: b * h * length / 2,
        )
    ],
    ("square pyramid", "volume"): [
        Formula(_PYRAMID, ({"base", "side"}, {"height"}), lambda a, h: a * a * h / 3)
    ],
    ("rectangular pyramid", "volume"): [
        Formula(_PYRAMID, (_BASE, _BASE, {"height"}), lambda a, b, h: a * b * h / 3)
    ],
    ("sphere", "volume"): [
        Formula("four thirds times pi times the radius cubed", (_RADIUS,), lambda r: 4 * _PI * r**3 / 3)
    ],
    ("sphere", "surface area"): [
        Formula("4 times pi times the radius squared", (_RADIUS,), lambda r: 4 * _PI * r * r)
    ],
    ("cylinder", "volume"): [
        Formula(
            "pi times the radius squared times the height", (_RADIUS, _AXIS), lambda r, h: _PI * r * r * h
        )
    ],
    ("cylinder", "surface area"): [
        Formula(
            "2 times pi times the radius, times the sum of the radius and the height",
            (_RADIUS, _AXIS),
            lambda r, h: 2 * _PI * r * (r + h),
        )
    ],
    ("cone", "volume"): [
        Formula(
            "a third of pi times the radius squared times the height",
            (_RADIUS, _AXIS),
            lambda r, h: _PI * r * r * h / 3,
        )
    ],
}


def formulas_for(shape: str, sought: str) -> list[Formula]:
    if (shape, sought) in FORMULAS:
        return FORMULAS[shape, sought]
    if sought != "perimeter" or shape not in SIDES:
        return []
    sides = SIDES[shape]
    # Only a regular polygon is given by one side.
    regular = [Formula("", (_SIDE,), lambda a: sides * a)] if sides > 4 else []
    return [Formula("the sum of its sides", (_SIDE,) * sides, lambda *lengths: sum(lengths)), *regular]


def work_out(shape: str, sought: str, lengths: Sequence[tuple[str, Fraction]]) -> Result | None:
    """Use a formula that needs just these named lengths. Raises Impossible."""
    given = [_as_radius(name, length) for name, length in lengths]
    for formula in formulas_for(shape, sought):
        if len(formula.needs) != len(given):
            continue
        for order in itertools.permutations(given):
            if all(name in names for (name, _), names in zip(order, formula.needs, strict=True)):
                return formula.work(*(length for _, length in order))
    return None


def _as_radius(name: str, length: Fraction) -> tuple[str, Result]:
    if name == "diameter":
        return "radius", length / 2
    if name == "circumference":
        return "radius", length / (2 * _PI)
    return name, length
