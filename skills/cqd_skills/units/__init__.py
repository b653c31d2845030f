"""Conversions between units of measure."""

from dataclasses import replace
from datetime import timedelta
from fractions import Fraction
from typing import Literal

from cqd.skill import Answer, CQSMatchLevel, answers, slot
from cqd.values import Amount, Measure, Unit, all_units, convert, measure_named, unit_named

from .conversion import Conversion, counterpart, density, longer_time, meant, settled, table
from .kitchen import Kitchen
from .oven import Oven
from .wording import in_binary, result_of, said_back

# "How much is a pound" and "how much is 20k" may be about money.
_PRICED = ("pound", "gallon", "barrel", "kelvin")


class Units(Kitchen, Oven):
    @slot("measure", pronouns=False)
    def measure(self, words: str) -> Measure | None:
        return measure_named(words, imperial=self._imperial, slips=True)

    @slot("spelled", pronouns=False)
    def spelled(self, words: str) -> Measure | None:
        """With no second unit to bear it out, no slip is forgiven: "a table" is no tablespoon."""
        return measure_named(words, imperial=self._imperial)

    @slot("unit", pronouns=False)
    def unit(self, words: str) -> Unit | None:
        return unit_named(words, imperial=self._imperial, slips=True)

    @slot("plural", pronouns=False)
    def plural(self, words: str) -> Unit | None:
        """This takes the "days" of "days in a week", and not the "day" of "the day in a week"."""
        unit = self.unit(words)
        return None if unit and words.lower() == unit.name != unit.plural else unit

    @slot("ingredient", pronouns=False)
    def ingredient(self, words: str) -> str | None:
        return words.lower() if density(words.lower()) else None

    @slot("stuff", pronouns=False)
    def stuff(self, words: str) -> str | None:
        """Whatever is measured out: an ingredient, or a short name such as "paint" or "chicken breast"."""
        parts = words.lower().split()
        # A word after a known ingredient may change the question, as in "flour doubled".
        if len(parts) > 2 or density(parts[0]):
            return self.ingredient(words)
        is_name = all(part.isalpha() and not self.unit(part) for part in parts)
        return words.lower() if is_name else self.ingredient(words)

    @answers("units.convert")
    def conversion(
        self,
        measure: Measure,
        unit: Unit,
        smaller: Unit | None = None,
        instead: Unit | None = None,
        ingredient: list[str] | None = None,
        asked: Literal["", "count", "tersely", "difference"] = "",
    ) -> Answer | None:
        if asked == "tersely" and measure.bare:
            return None  # "Feet in meters" counts no feet: it converts them.
        if asked == "difference" and measure.value != 1:
            return None  # That is a subtraction.
        # After "how many cups in a quart", "and in liters" is about the quart, and not about one liter.
        last = self._last()
        if asked == "count" and measure.bare and last and last.target.name.endswith(unit.name):
            return None
        if measure.bare and (formula := table("formulas").get(f"{measure.unit.name} to {unit.name}")):
            return Answer(self.render(formula), source=self.render("source"))
        name, *others = set(ingredient or [""])
        if others:
            return None  # "Grams of sugar in a cup of milk" is about nutrition.
        return self._answer(Conversion(measure, instead or unit, name, smaller))

    @answers("units.convert")
    def claim(self, measure: Measure, claimed: Measure, ingredient: str = "") -> Answer | None:
        """Answer "are there 16 ounces in a pound" with how many there are."""
        return None if claimed.bare else self._answer(Conversion(measure, claimed.unit, ingredient))

    @answers("units.convert")
    def degrees(self, number: Fraction, unit: Unit | None = None, scale: Unit | None = None) -> Answer | None:
        """A temperature with no unit of its own: "what's 350 in Celsius"."""
        if unit is None and scale and scale.name != "kelvin":  # "What is 401k" is about no temperature.
            unit = counterpart(scale, self.config.location.metric, self._imperial)
        if unit is None or unit.dimension != "temperature":
            return None
        return self._answer(Conversion(Measure(number, scale or all_units()["degree"]), unit))

    @answers("units.convert")
    def in_system(self, system: str, measure: Measure | None = None, earlier: str = "") -> Answer | None:
        """No unit is named, only "metric" or "imperial"."""
        given = self._earlier() if earlier else measure
        target = given and counterpart(given.unit, self.config.location.metric, self._imperial, system)
        return self._answer(Conversion(given, target, quoted=bool(earlier))) if given and target else None

    @answers("units.convert")
    def last_answer(self, earlier: str, unit: Unit, smaller: Unit | None = None) -> Answer | None:
        # After a conversion, start again from its own measure, which has its ingredient and is exact.
        if last := self._last():
            return self._answer(replace(last, target=unit, smaller=smaller))
        given = self._earlier()
        return self._answer(Conversion(given, unit, smaller=smaller, quoted=True)) if given else None

    @answers("units.convert")
    def other_way(self, asked: Literal["other way"]) -> Answer | None:
        if not (last := self._last()):
            return None
        return self._answer(
            Conversion(Measure(last.given.value, last.target), last.given.unit, last.ingredient)
        )

    @answers("units.convert")
    def size(self, measure: Measure, size: list[str], ingredient: str = "") -> Answer | None:
        """No unit is named: "how long is a furlong". `size` has the dimensions that "long" may mean."""
        units, metric, unit = all_units(), self.config.location.metric, measure.unit
        if "length" in size:
            unit = meant(unit, units["meter"], "", self._imperial)
        target = smaller = None
        if ingredient and size == ["mass"] and unit.dimension == "volume":
            small, large = ("gram", "kilogram") if metric else ("ounce", "pound")
            target = units[large if measure.value * unit.factor >= 1 else small]
        elif "time" in size and (longer := longer_time(measure)):
            target, smaller = longer, units[table("smaller")[longer.name]]
        elif unit.dimension in size or ("any" in size and unit.name not in _PRICED):
            target = None if ingredient or measure.bare else counterpart(unit, metric, self._imperial)
        if target is None:
            return None
        given = replace(measure, unit=unit)
        answer = self._answer(Conversion(given, target, ingredient, smaller, by_weight=bool(ingredient)))
        # Another skill may know the size of a thing that has this name.
        return answer and replace(answer, level=CQSMatchLevel.CATEGORY)

    @answers("units.convert")
    def comparison(self, first: Measure, second: Measure, asked: Literal["comparison"]) -> Answer | None:
        # Ounces beside a cup are fluid ones, but "30 degrees or 20 Celsius" names no scale for the 30.
        if "degree" not in (first.unit.name, second.unit.name):
            first = replace(first, unit=meant(first.unit, second.unit, "", self._imperial))
            second = replace(second, unit=meant(second.unit, first.unit, "", self._imperial))
        if first.unit.dimension != second.unit.dimension:
            return None
        lead = convert(first.value, first.unit, second.unit) - second.value
        more, less = map(said_back, (first, second) if lead >= 0 else (second, first))
        text = self.render("more" if lead else "equal", given=more, result=less)
        return Answer(text, mouth=more if lead else "same", source=self.render("source"))

    def cqd_topic(self) -> str:
        return "units of measure"

    def cqd_examples(self) -> list[str]:
        return ["how many cups are in a pint"]

    def _last(self) -> Conversion | None:
        answer = self.previous.data if self.previous else None
        return answer.data if isinstance(answer, Answer) and isinstance(answer.data, Conversion) else None

    def _earlier(self) -> Measure | None:
        """What the last answer came to, whichever skill gave it."""
        value = self.previous.value if self.previous else None
        if isinstance(value, timedelta):
            value = Amount(Fraction(str(value.total_seconds())), "second")
        if isinstance(value, Amount) and value.unit in all_units():
            return Measure(Fraction(value.value), all_units()[value.unit])
        return None

    def _answer(self, asked: Conversion) -> Answer | None:
        # Beside kelvins, plain "degrees" may be of either scale: keep to that of the last conversion.
        last = self._last()
        unclear = asked.given.unit.name == "degree" and asked.target.name == "kelvin"
        if unclear and last and last.given.unit.name == "degree Fahrenheit":
            asked = replace(asked, given=replace(asked.given, unit=last.given.unit))
        if not (conversion := settled(asked, self._imperial)):
            return None
        source, target = conversion.given.unit, conversion.target
        given = said_back(conversion.given, self._imperial)
        if conversion.ingredient:
            given += f" of {conversion.ingredient}"
        elif conversion.quoted and (source.name == "second" or source == target):
            given = "that"
        result, mouth = result_of(conversion, self._imperial)
        text = self.render("equal" if result.exact else "about", given=given, result=result.text)
        if binary := in_binary(conversion):
            text += " " + self.render("binary", result=binary)
        cited = self.render("source" if source.dimension == target.dimension else "source.kitchen")
        value = Amount(conversion.result, target.name)
        return Answer(text, mouth, conversion.ingredient or None, value, cited, data=conversion)


def create_skill() -> Units:
    return Units()
