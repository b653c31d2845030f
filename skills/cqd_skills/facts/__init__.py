"""Elements, planets, constants and the best-known structures and natural features, from tables."""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Literal

from cqd.skill import Answer, CQSMatchLevel, Entity, answers, slot
from cqd.values import Unit, all_units, fold
from cqd.values.words import say_ordinal
from cqd_skills._shared.comparison import Measure, days_of
from cqd_skills._shared.figures import figure, for_mouth, listed, measure, value_of, with_article
from cqd_skills._shared.names import spellings
from cqd_skills._shared.ranks import WORLD, Rank, is_world
from cqd_skills._shared.topics import Question, TopicSkill

from .ranks import find_ranked, scope_name
from .table import Tables, Thing

# The columns that can answer an attribute, where that is not just the column of its name.
_COLUMNS = {
    "size": ("area", "diameter", "height", "length"),
    "width": ("diameter",),
    "elevation": ("height",),
    "mass": ("mass", "atomic mass"),
    "freezing point": ("melting point",),
    "symbol": ("symbol", "formula"),
    "orbit time": ("year length",),
    "built": ("completed",),
    "age": ("age", "completed"),
    "country": ("location",),
    "state": ("location",),
    "city": ("location",),
    "radius": ("diameter",),
    "circumference": ("diameter",),
}
_OF_DIAMETER = {"radius": 0.5, "circumference": math.pi}
_HIDDEN = {"first", "orbits", "unit", "words", "value", "distance", "cities"}
_SENTENCES = {"location", "continent", "completed", "architect", "moons", "floors", "age", "mouth"}
_DIGITS = {
    "diameter": 4,
    "year length": 4,
    "day length": 4,
    "mass": 3,
    "area": 3,
    "temperature": 3,
    "distance": 3,
}
_SKY = ("planet", "dwarf planet", "moon", "star")
_WHOLES = re.compile(r"(?:the |our )?(?:solar system|periodic table(?: of (?:the )?elements)?|sun)")


class Facts(TopicSkill):
    def initialize(self) -> None:
        self._tables = Tables()

    @answers("subject.distance")
    def distance(self, subject: str, from_: str = "earth", unit: Unit | None = None) -> Answer | None:
        named = [self._tables.named(name.removeprefix("the ")) for name in (subject, from_)]
        bodies = [things[0] for things in named if things and things[0].kind in _SKY]
        if len(bodies) != 2:
            return None
        for near, far in (bodies, bodies[::-1]):
            if far.cells.get("orbits") == near.name and (amount := self._amount(far, "distance", unit)):
                answer = self._say(far, "distance", for_mouth(amount), value=amount, parent=near.name)
                # After "how far is the Sun", "it" is the Sun, though the sentence is about the Earth's orbit.
                return replace(answer, subject=bodies[0].spoken)
        # Two planets have no one distance, so give the one that is fixed.
        others = [body for body in bodies if body.name != "the Earth"]
        if len(others) != 1 or others[0].cells.get("orbits") != "the Sun":
            return None
        amount = self._amount(others[0], "distance", unit)
        return self._say(others[0], "distance.varies", for_mouth(amount), value=amount) if amount else None

    @answers("subject.measure")
    def measurement(self, attribute: Entity, subject: Entity, unit: Unit | None = None) -> Answer | None:
        return self.attribute_of(attribute, subject, unit)

    @slot("symbol", pronouns=False)
    def symbol(self, words: str) -> str | None:
        """Only as chemists write it: "Pm" is promethium, but "PM" and "pm" are the afternoon."""
        return words.lower() if len(words) == 2 and words.istitle() else None

    @answers("subject.measure")
    def stands_for(self, symbol: str) -> Answer | None:
        return self._element(symbol)

    @answers("subject.rank")
    def rank(
        self,
        order: str,
        kind: str,
        subject: str = WORLD,
        ordinal: Fraction | None = None,
        by: str = "",
        unit: Unit | None = None,
    ) -> Answer | None:
        rank = Rank.of(ordinal, order, kind, by)
        if not (found := find_ranked(self._tables, rank, subject)):
            return None
        thing, column = found
        if thing.units[column]:
            amount = self._amount(thing, column, unit)
        else:
            amount = figure(thing.number(column), 2 if column == "population" else 4)
        scope = _scope(rank, column, subject)
        values = {
            "rank": rank.words,
            "kind": kind,
            "scope": scope,
            "label": with_article(column),
            "value": amount,
        }
        dialog = "rank.desert" if thing.name == "the Antarctic Desert" else "rank"
        return self._say(thing, dialog, _short(thing.name), **values) if amount else None

    @answers("subject.rank")
    def nth_planet(self, ordinal: Fraction, kind: Literal["planet"], counted: str) -> Answer | None:
        planets = self._tables.of_kind(kind)
        if not 0 < ordinal <= len(planets):
            return None
        planet = planets[int(ordinal) - 1]
        return Answer(
            self._planet(planet), _short(planet.name), planet.name, planet.name, self._source(planet)
        )

    @answers("facts.count")
    def count(self, kind: str, subject: str = WORLD) -> Answer | None:
        things = self._tables.of_kind(kind)
        if not things or not (is_world(subject) or _WHOLES.fullmatch(subject)):
            return None
        names = [re.sub(r"^the | Ocean$| and Oceania$", "", thing.name) for thing in things]
        dialog = "count" if len(names) > 10 else "count.listed"
        text = self.render(dialog, count=len(names), things=f"{kind}s", names=listed(names))
        return Answer(text, str(len(names)), value=len(names), source=self._source(things[0]))

    def look_up(self, question: Question) -> Answer | None:
        if question.personal:
            return None
        match question.attribute:
            case "describe" | "value":
                return self._described(question)
            case "element":
                return self._element(question.name)
            case "river":
                return self._river_through(question.name)
        return self._attribute(question)

    def measure(self, subject: str, attribute: str) -> Measure | None:
        column = "completed" if attribute == "built" else attribute
        for thing in self._things(Question(attribute, subject)):
            cell, source = thing.cells.get(column, ""), self._source(thing)
            if column == "completed" and cell.isdigit():
                return Measure(
                    thing.spoken, f"in {cell}", *days_of(int(cell)), source, "completed", _be(thing)
                )
            if column == "population" and cell:
                people = thing.number(column)
                return Measure(thing.spoken, f"{figure(people, 2)} people", people, people, source)
            if cell and thing.units[column] and (said := self._amount(thing, column, None)):
                # A river's length is in kilometers, and a bridge's in meters.
                size = thing.number(column) * float(all_units()[thing.units[column]].factor)
                said += " across" if column == "diameter" else ""
                return Measure(thing.spoken, said, size, size, source, be=_be(thing))
        return None

    def _attribute(self, question: Question) -> Answer | None:
        if question.attribute in ("speed", "age", "travel time"):
            for thing in self._tables.named(f"{question.attribute} of {question.name}", guess=False):
                return self._constant(thing, question.unit)
        columns = _COLUMNS.get(question.attribute, (question.attribute,))
        if columns[0] in _HIDDEN or not any(column in self._tables.columns for column in columns):
            return None
        for thing in self._things(question):
            column = next((column for column in columns if column in thing.cells), None)
            if column and (answer := self._cell(thing, column, question)):
                return answer
        return None

    def _things(self, question: Question) -> Iterator[Thing]:
        name, _, place = question.name.partition(" in ")
        for thing in self._tables.named(name):
            # "The Eiffel Tower in Las Vegas" is another tower.
            if place and not _lies_in(thing, place):
                continue
            # Without its article, a river's name is usually that of a state or a country.
            river = question.pronoun or re.search(r"^the |\briver\b", question.subject)
            if thing.kind != "river" or river or question.attribute == "length":
                yield thing

    def _cell(self, thing: Thing, column: str, question: Question) -> Answer | None:
        attribute, value = question.attribute, thing.cells[column]
        if thing.units[column]:
            label = attribute if attribute in (*_OF_DIAMETER, "freezing point") else column
            if column == "temperature":
                label = "surface temperature" if thing.kind == "star" else "average temperature"
            amount = self._amount(thing, column, question.unit, _OF_DIAMETER.get(attribute, 1))
            dialog = (
                column.replace(" ", ".") if column in ("day length", "year length", "height") else "measure"
            )
            about = "" if thing.kind == "compound" and value in ("0", "100") else "about "
            values = {"label": label, "about": about, "parent": thing.cells.get("orbits")}
            return self._say(thing, dialog, for_mouth(amount), value=amount, **values) if amount else None
        if question.unit or (attribute in ("state", "city") and "," not in value):
            return None
        if column == "population":
            value = figure(thing.number(column), 2)
            return self._say(thing, "measure", for_mouth(value), label=column, about="about ", value=value)
        if column == "completed" and attribute == "age" and value.isdigit():
            years = f"{self.now().year - int(value):,}"
            return self.as_of_today(self._say(thing, "completed.ago", years, value=value, years=years))
        if column == "location":
            return self._say(thing, "location", _short(value), value=_where(thing))
        if column == "moons":
            count, plural = "no" if value == "0" else value, "" if value == "1" else "s"
            return self._say(thing, "moons", value.split()[-1], value=count, s=plural)
        return self._say(
            thing, column if column in _SENTENCES else "cell", _short(value), label=column, value=value
        )

    def _amount(self, thing: Thing, column: str, wanted: Unit | None, factor: float = 1) -> str | None:
        amount, unit, digits = thing.number(column) * factor, thing.units[column], _DIGITS.get(column, 0)
        if unit == "meter" and column == "length" and amount >= 10_000:
            amount, unit = amount / 1000, "kilometer"
        elif unit == "hour" and amount > 72:
            amount, unit = amount / 24, "day"
        elif unit == "day" and amount > 1000:
            amount, unit, digits = amount / 365.25, "year", 3
        elif column == "density" and amount < 0.1:
            amount, unit = amount * 1000, "gram per liter"
        # A planet's mass is not quoted in pounds, whatever the user's measures.
        return measure(amount, unit, wanted, self.config.location.metric or column == "mass", digits)

    def _described(self, question: Question) -> Answer | None:
        for thing in self._tables.named(question.name, guess=" " in question.name):
            if thing.kind == "constant":
                return self._constant(thing, question.unit)
            if (
                question.attribute == "describe"
                and not question.unit
                and (text := self._summary(thing, question))
            ):
                mouth, source = thing.cells.get("symbol", _short(thing.name)), self._source(thing)
                # A dictionary's first sense of a planet's name is often the god or the metal.
                modest = thing.kind not in _SKY or bool(self.config.knowledge.archives())
                return Answer(text, mouth, thing.spoken, thing.spoken, source, CQSMatchLevel.GENERAL, modest)
        return None

    def _summary(self, thing: Thing, question: Question) -> str | None:
        cells, kind = thing.cells, with_article(thing.kind)
        if thing.kind == "element":
            return self.render(
                "element", name=thing.name, symbol=cells["symbol"], number=cells["atomic number"]
            )
        if thing.kind == "planet":
            return self._planet(thing)
        if "orbits" in cells:
            return self.render("satellite", name=thing.name, kind=kind, parent=cells["orbits"])
        if "location" in cells and thing in self._things(question):
            return self.render("feature", name=thing.name, be=_be(thing), kind=kind, where=_where(thing))
        return None

    def _planet(self, planet: Thing) -> str:
        place = say_ordinal(self._tables.of_kind("planet").index(planet) + 1)
        return self.render(
            "planet", name=planet.name, place=place, size=self._amount(planet, "diameter", None)
        )

    def _constant(self, thing: Thing, wanted: Unit | None) -> Answer | None:
        if words := thing.cells.get("words"):
            mouth = for_mouth(words.removeprefix("about ")).split()[0]
            mouth = f"{float(mouth):.6g}" if re.fullmatch(r"\d\.\d+", mouth) else mouth.rstrip(",")
            return None if wanted else self._say(thing, "constant", mouth, value=words)
        number, unit = thing.number("value"), thing.cells["unit"]
        digits = 6 if number > 10**5 else 4 if number > 1000 else 5 if number < 0 else 3
        amount = measure(number, unit, wanted, self.config.location.metric, digits)
        return self._say(thing, "constant", for_mouth(amount), value=f"about {amount}") if amount else None

    def _element(self, name: str) -> Answer | None:
        """The element with this symbol, whose letters may be apart, or this number."""
        keys = {spelling.replace(" ", "") for spelling in spellings(name)}
        for place, thing in enumerate(self._tables.of_kind("element"), 1):
            symbol, number = thing.cells["symbol"], thing.cells["atomic number"]
            if keys & {symbol.lower(), number, say_ordinal(place).replace("-", "").replace(" ", "")}:
                return self._say(thing, "element", thing.name, symbol=symbol, number=number)
        return None

    def _river_through(self, name: str) -> Answer | None:
        for thing in self._tables.of_kind("river"):
            for city in thing.cells.get("cities", "").split("; "):
                if city and fold(city).removeprefix("the ") == name:
                    return self._say(thing, "river", _short(thing.name), city=city)
        return None

    def _say(self, thing: Thing, dialog: str, mouth: str, /, **values: object) -> Answer:
        was = "were" if _be(thing) == "are" else "was"
        text = self.render(dialog, name=thing.spoken, be=_be(thing), was=was, **values)
        # Where the mouth shows the thing's name, the name is what was asked for.
        is_name = mouth == _short(thing.name)
        value = thing.name if is_name else value_of(str(values.get("years") or values.get("value")))
        return Answer(text, mouth, thing.spoken, value, self._source(thing))

    def _source(self, thing: Thing) -> str:
        return self.render("source", source=thing.source)

    def cqd_topic(self) -> str:
        return "science and landmarks"

    def cqd_phrases(self) -> Iterable[str]:
        return [thing.spoken for thing in self._tables.things]


def _scope(rank: Rank, column: str, within: str) -> str:
    """The words after "the longest river" that say among which."""
    if column == "distance":
        return " from the Sun" if rank.adjective == "farthest" else " to the Sun"
    if rank.kind in (*_SKY, "element"):
        return ""
    if is_world(within) or rank.kind == "trench":
        return " in the world"
    name = scope_name(within).title()
    return f" in the {name}" if within.startswith("the ") or name.startswith("United") else f" in {name}"


def _lies_in(thing: Thing, place: str) -> bool:
    known = fold(thing.cells.get("location", "").replace("United States", "United States USA US")).split()
    first, *rest = place.removeprefix("the ").split() or [""]
    # A state may be abbreviated after its city.
    return first in known and all(word in known or (len(word) == 2 and word.isalpha()) for word in rest)


def _where(thing: Thing) -> str:
    location = thing.cells["location"]
    return location if location.startswith(("between", "around")) else f"in {location}"


def _be(thing: Thing) -> str:
    plural = thing.kind in ("mountain range", "archipelago") or re.search(r"Towers|Pyramids", thing.name)
    return "are" if plural else "is"


def _short(text: str) -> str:
    return re.sub(r"^(?:the|about|between|around) (?:the )?", "", text.split(",")[0])


def create_skill() -> Facts:
    return Facts()
