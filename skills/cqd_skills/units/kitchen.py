"""Half, double and sums of measures, as a cook needs them."""

from dataclasses import replace
from fractions import Fraction
from typing import Literal

from cqd.skill import Answer, GrammarSkill, answers
from cqd.values import Amount, Measure, Unit, all_units, convert, countries
from cqd_skills._shared.rounding import figure, fraction_text

from .conversion import Conversion, meant, settled
from .spoons import as_cooks_say, fraction_words, in_owned_measures, part_of

# A "part" is said with "of", and a "half" without.
Scaling = Literal["part", "half", "times", "divided"]

_DIMENSIONS = ("volume", "mass", "length", "area")


class Kitchen(GrammarSkill):
    @property
    def _imperial(self) -> bool:
        location = self.config.location
        return location.country_code in countries.IMPERIAL and location.measures != "us"

    @answers("units.kitchen")
    def scaled(
        self,
        asked: Scaling,
        factor: Fraction | str,
        measure: Measure,
        ingredient: str = "",
        unit: Unit | None = None,
    ) -> Answer | None:
        number = Fraction(factor)
        if number <= 0 or (asked == "part" and number.denominator == 1):
            return None
        if asked in ("part", "half") and measure.value == 1:
            if unit or asked == "half" or measure.unit.dimension not in ("volume", "mass"):
                return None  # "A quarter of a mile" and "half a cup" are one measure, to be converted.
            if measure.unit.name == "cup" and (number * 16).denominator == 1:
                unit = all_units()["tablespoon"]  # "Half of a cup is half a cup" would say nothing.
        total = measure.value / number if asked == "divided" else measure.value * number
        asking = _scaling(asked, number, _of(as_cooks_say(measure).text, ingredient))
        return self._came_to(asking, [measure], replace(measure, value=total), ingredient, unit)

    @answers("units.kitchen")
    def eggs(self, asked: Scaling, factor: Fraction | str, eggs: Fraction) -> Answer | None:
        number = Fraction(factor)
        if number <= 0 or eggs <= 0:
            return None
        total = eggs / number if asked == "divided" else eggs * number
        text = self.render("equal", given=_scaling(asked, number, _eggs(eggs)), result=_eggs(total))
        return Answer(text, mouth=fraction_text(total), value=total, source=self.render("source"))

    @answers("units.kitchen")
    def for_servings(
        self, measure: Measure, serves: Fraction, wanted: Fraction, ingredient: str = ""
    ) -> Answer | None:
        if serves <= 0 or wanted <= 0:
            return None
        given = _of(as_cooks_say(measure).text, ingredient)
        asking = f"for {fraction_text(wanted)} instead of {fraction_text(serves)}, {given}"
        return self._came_to(
            asking, [measure], replace(measure, value=measure.value * wanted / serves), ingredient
        )

    @answers("units.kitchen")
    def added(
        self,
        measure: list[Measure],
        sign: list[str],
        ingredient: list[str] | None = None,
        unit: Unit | None = None,
    ) -> Answer | None:
        """`sign` has "plus" or "minus" for each measure after the first."""
        names = set(ingredient or ())
        name = names.pop() if len(names) == 1 else ""
        poured = next((each.unit for each in measure if each.unit.dimension == "volume"), measure[0].unit)
        first, *others = (
            replace(each, unit=meant(each.unit, poured, name, self._imperial)) for each in measure
        )
        if len(others) != len(sign) or any(each.unit.dimension != first.unit.dimension for each in others):
            return None
        total, asking = first.value, as_cooks_say(first).text
        for word, other in zip(sign, others, strict=True):
            total += convert(other.value, other.unit, first.unit) * (1 if word == "plus" else -1)
            asking += f" {word} {as_cooks_say(other).text}"
        return self._came_to(asking, measure, replace(first, value=total), name, unit)

    @answers("units.kitchen")
    def scoops(
        self,
        asked: Literal["scoops"],
        scoop: Measure,
        measure: Measure,
        ingredient: str = "",
        part: str = "1",
    ) -> Answer | None:
        """`part` is the 1/3 of "third cups", which is not read as a number."""
        scoop = replace(scoop, value=scoop.value * Fraction(part))
        if scoop.value <= 0 or scoop.value == 1 or measure.bare or measure.unit.dimension not in _DIMENSIONS:
            return None
        scoop = replace(scoop, unit=meant(scoop.unit, measure.unit, ingredient, self._imperial))
        measure = replace(measure, unit=meant(measure.unit, scoop.unit, ingredient, self._imperial))
        if scoop.unit.dimension != measure.unit.dimension:
            return None
        count = convert(measure.value, measure.unit, scoop.unit) / scoop.value
        shown = figure(count, digits=3)
        is_simple = count.denominator <= 4
        written = fraction_text(count) if is_simple else f"about {shown.text}"
        text = self.render(
            "scoops", scoop=as_cooks_say(scoop).text, whole=as_cooks_say(measure).text, count=written
        )
        return Answer(text, mouth=shown.short, value=count, source=self.render("source"))

    def _came_to(
        self, asking: str, given: list[Measure], total: Measure, ingredient: str, unit: Unit | None = None
    ) -> Answer | None:
        if total.value < 0 or total.unit.dimension not in _DIMENSIONS or any(each.bare for each in given):
            return None
        may_be_money = self.config.location.country_code in countries.STERLING and not (ingredient or unit)
        if may_be_money and all(each.unit.name == "pound" for each in given):
            return None
        cited, is_exact = "source", True
        if unit and unit != total.unit:
            if not (conversion := settled(Conversion(total, unit, ingredient), self._imperial)):
                return None
            if conversion.given.unit.dimension != conversion.target.dimension:
                if not ingredient:
                    return None
                cited, is_exact = "source.kitchen", False
            total = Measure(conversion.result, conversion.target)
        plain = as_cooks_say(total)
        owned = None if unit else in_owned_measures(total)
        # "Seven twelfths of a cup" helps nobody.
        if owned and not plain.exact:
            plain, owned = owned, None
        result = plain.text
        if owned and owned.text != plain.text:
            result += f", which is {'' if owned.exact else 'about '}{owned.text}"
        text = self.render("equal" if plain.exact and is_exact else "about", given=asking, result=result)
        mouth = figure(total.value, digits=3).short
        value = Amount(total.value, total.unit.name)
        return Answer(text, mouth, ingredient or None, value, self.render(cited))


def _of(measure: str, ingredient: str) -> str:
    return f"{measure} of {ingredient}" if ingredient else measure


def _eggs(count: Fraction) -> str:
    if count < 1:
        return part_of(count, "egg")
    return "1 egg" if count == 1 else f"{fraction_text(count)} eggs"


def _scaling(asked: str, number: Fraction, given: str) -> str:
    """Say the question back: "half of 3 cups", "twice 3 cups", "3 cups divided by 4"."""
    is_simple = number.denominator <= 16
    written = fraction_text(number) if is_simple else figure(number, digits=4).text
    if asked == "divided":
        return f"{given} divided by {written}"
    if number < 1 and is_simple:
        return f"{fraction_words(number)} of {given}"
    return f"twice {given}" if number == 2 else f"{written} times {given}"
