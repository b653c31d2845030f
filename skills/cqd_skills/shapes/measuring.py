"""Areas, perimeters, volumes and the hypotenuse, with their units."""

from fractions import Fraction
from typing import Literal

from cqd.skill import Answer, GrammarSkill, answers, slot
from cqd.values import Amount, Unit, all_units, convert, countries, unit_named
from cqd_skills._shared.figures import listed, with_article
from cqd_skills._shared.rounding import Figure, figure

from .formulas import FORMULAS, Impossible, formulas_for, work_out

_MOST_LENGTHS = 6
# The power of a length that each result is, if it is not the first.
_POWERS = {"area": 2, "surface area": 2, "volume": 3}
_PREFIXES = {1: "", 2: "square ", 3: "cubic "}
# What a loose word means for a shape that has a better one: the "area" of a sphere.
_BETTER_WORDS = {"perimeter": "circumference", "area": "surface area"}
_REGULAR_BOXES = {("square", 2): "rectangle", ("cube", 3): "cuboid"}


class Measuring(GrammarSkill):
    @slot("unit", pronouns=False)
    def unit(self, words: str) -> Unit | None:
        location = self.config.location
        return unit_named(
            words, imperial=location.country_code in countries.IMPERIAL and location.measures != "us"
        )

    @answers("shapes.measure")
    def measure(
        self,
        sought: str,
        size: list[Fraction | Amount],
        part: list[str],
        shape: str = "",
        unit: Unit | None = None,
    ) -> Answer | None:
        """`part` names each `size`: "radius", "height", or "any" if the question does not."""
        names = ["" if name == "any" else name for name in part]
        units = _units_of(size)
        if len(size) > _MOST_LENGTHS or len(names) != len(size) or units is None:
            return None
        values = [each.value if isinstance(each, Amount) else each for each in size]
        common = max(units, key=lambda each: each.factor, default=None)
        lengths = [convert(*pair, common) for pair in zip(values, units, strict=True)] if common else values
        shape = _shape_meant(shape, sought, names)
        sought = _better_word(shape, sought)
        if min(lengths) <= 0 or sought in names:
            return None
        try:
            result = work_out(shape, sought, list(zip(names, lengths, strict=True)))
        except Impossible:
            return Answer(self.render("impossible", shape=shape), source=self.render("source"))
        if result is None:
            return None
        value, its_unit = Fraction(result), _raised(common, _POWERS.get(sought, 1))
        if (common and not its_unit) or (unit and not (its_unit and its_unit.dimension == unit.dimension)):
            return None
        if unit and its_unit:
            value, its_unit = convert(value, its_unit, unit), unit
        is_exact = not isinstance(result, float)
        shown = figure(value, digits=4, places=2, in_full=8 if is_exact else 0)
        said = [
            _with_unit(figure(each, digits=4), units[at] if units else None) for at, each in enumerate(values)
        ]
        written = ("" if is_exact and shown.exact else "about ") + _with_unit(shown, its_unit)
        text = self.render("measure", sought=sought, shape=_described(shape, names, said), result=written)
        plain = value if is_exact else float(value)
        amount = Amount(value, its_unit.name) if its_unit else plain
        return Answer(text, mouth=shown.short, value=amount, source=self.render("source"))

    @answers("shapes.formula")
    def formula(self, asked: Literal["formula"], sought: str, shape: str = "") -> Answer | None:
        shape = _shape_meant(shape, sought, [])
        sought = _better_word(shape, sought)
        if not (formulas := formulas_for(shape, sought)):
            return None
        text = self.render("measure", sought=sought, shape=with_article(shape), result=formulas[0].words)
        return Answer(text, subject=shape, source=self.render("source"))

    @answers("shapes.formula")
    def pythagoras(self, asked: Literal["pythagoras"]) -> Answer:
        return Answer(self.render("pythagoras"), source=self.render("source"))


def _units_of(sizes: list[Fraction | Amount]) -> list[Unit] | None:
    """Each size's unit, or none at all. In "6 by 4 meters" both are meters. None if one is no length."""
    named = [all_units().get(size.unit) for size in sizes if isinstance(size, Amount)]
    lengths = [unit for unit in named if unit and unit.dimension == "length"]
    if len(lengths) < len(named):
        return None
    if not lengths:
        return []
    return [all_units()[size.unit] if isinstance(size, Amount) else lengths[-1] for size in sizes]


def _shape_meant(shape: str, sought: str, names: list[str]) -> str:
    """The shape that goes without saying, as in "the area of 6 by 4"."""
    if sought in ("hypotenuse", "other side") and shape in ("", "triangle"):
        return "right triangle"
    if shape:
        return _REGULAR_BOXES.get((shape, len(names)), shape)  # "a 4 by 4 square"
    if {sought, *names} & {"radius", "diameter", "circumference"}:
        return "circle"
    if "base" in names or not names:
        return ""  # A triangle has a base, and so has a parallelogram.
    return "cuboid" if sought in ("volume", "surface area") else "rectangle"


def _better_word(shape: str, sought: str) -> str:
    better = _BETTER_WORDS.get(sought, sought)
    return better if (shape, better) in FORMULAS else sought


def _raised(unit: Unit | None, power: int) -> Unit | None:
    return all_units().get(_PREFIXES[power] + unit.name) if unit else None


def _with_unit(shown: Figure, unit: Unit | None) -> str:
    if unit is None:
        return shown.text
    return f"{shown.text} {unit.name if shown.text == '1' else unit.plural}"


def _described(shape: str, names: list[str], sizes: list[str]) -> str:
    """Say back "a circle with radius 5", "a rectangle 6 by 4" or "a triangle with sides 3, 4 and 5"."""
    if len(sizes) > 1 and not any(names):
        return f"{with_article(shape)} of {' by '.join(sizes)}"
    if len(sizes) > 1 and len({name or "side" for name in names}) == 1:
        return f"{with_article(shape)} with {max(names)}s {listed(sizes)}"
    if len(sizes) == 1 and shape.endswith("gon"):
        shape = f"regular {shape}"
    parts = [f"{name or 'side'} {size}" for name, size in zip(names, sizes, strict=True)]
    return f"{with_article(shape)} with {listed(parts)}"
