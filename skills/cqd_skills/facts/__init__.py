"""Elements, planets, constants and the best-known structures and natural features, from tables."""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from cqd.skill import CQSMatchLevel
from cqd.values.dictionary import fold
from cqd.values.units import Unit
from cqd.values.words import say_ordinal
from cqd_skills._shared.subject_names import spellings
from cqd_skills._shared.subject_questions import PERSONAL, Question, ends
from cqd_skills._shared.subject_ranks import is_world, read_rank
from cqd_skills._shared.subject_skill import Answer, SubjectSkill
from cqd_skills._shared.subject_wording import figure, for_mouth, listed, measure

from .ranks import find_ranked, kind_of, scope_name
from .table import Tables, Thing

# The columns that can answer an attribute, where that is not just the column of its name.
_COLUMNS = {
    "size": ("area", "diameter", "height", "length"),
    "width": ("diameter",),
    "elevation": ("height",),
    "mass": ("mass", "atomic mass"),
    "freezing point": ("melting point",),
    "symbol": ("symbol", "formula"),
    "number of protons": ("atomic number",),
    "number of electrons": ("atomic number",),
    "number of moons": ("moons",),
    "number of floors": ("floors",),
    "number of stories": ("floors",),
    "biggest moon": ("largest moon",),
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
_COUNTED = {"planets": "planet", "continents": "continent", "oceans": "ocean", "elements": "element"}
_WHOLES = re.compile(r"(?:the |our )?(?:solar system|periodic table(?: of (?:the )?elements)?|sun)")


class Facts(SubjectSkill):
    def initialize(self) -> None:
        self._tables = Tables()

    def answer(self, question: Question) -> Answer | None:
        if question.pronoun in PERSONAL:
            return None
        match question.attribute:
            case "describe" | "value":
                return self._described(question)
            case "element":
                return self._element(question.name)
            case "planet":
                return self._nth_planet(question)
            case "river":
                return self._river_through(question.name)
            case "distance":
                return self._distance(question)
        return self._ranked(question) or self._all_of_a_kind(question) or self._attribute(question)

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
            return self._say(
                thing, "moons", value.split()[-1], value={"0": "no"}.get(value, value), s="s" * (value != "1")
            )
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
        name = re.sub(r"^(?:numerical |exact )?value of (?:the )?", "", question.name)
        for thing in self._tables.named(name, guess=" " in name):
            if thing.kind == "constant":
                return self._constant(thing, question.unit)
            if (
                question.attribute == "describe"
                and not question.unit
                and (text := self._summary(thing, question))
            ):
                mouth, source = thing.cells.get("symbol", _short(thing.name)), self._source(thing)
                # A dictionary's first sense of a planet's name is often the god or the metal.
                modest = thing.kind not in _SKY or bool(self.config.knowledge.wikipedia)
                return Answer(text, mouth, thing.spoken, source, CQSMatchLevel.GENERAL, modest)
        return None

    def _summary(self, thing: Thing, question: Question) -> str | None:
        cells, kind = thing.cells, f"{'an' if thing.kind[0] in 'aeiou' else 'a'} {thing.kind}"
        if thing.kind == "element":
            return self.say("element", name=thing.name, symbol=cells["symbol"], number=cells["atomic number"])
        if thing.kind == "planet":
            place = say_ordinal(self._tables.of_kind("planet").index(thing) + 1)
            return self.say(
                "planet", name=thing.name, place=place, size=self._amount(thing, "diameter", None)
            )
        if "orbits" in cells:
            return self.say("satellite", name=thing.name, kind=kind, parent=cells["orbits"])
        if "location" in cells and thing in self._things(question):
            return self.say("feature", name=thing.name, be=_be(thing), kind=kind, where=_where(thing))
        return None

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

    def _nth_planet(self, question: Question) -> Answer | None:
        for place, thing in enumerate(self._tables.of_kind("planet"), 1):
            if say_ordinal(place) in spellings(question.name) and (text := self._summary(thing, question)):
                return Answer(text, _short(thing.name), thing.name, self._source(thing))
        return None

    def _river_through(self, name: str) -> Answer | None:
        for thing in self._tables.of_kind("river"):
            for city in thing.cells.get("cities", "").split("; "):
                if city and fold(city).removeprefix("the ") == name:
                    return self._say(thing, "river", _short(thing.name), city=city)
        return None

    def _distance(self, question: Question) -> Answer | None:
        for pair in ends(question.subject):
            names = [re.sub(r"^(?:here|us|me|)$", "earth", end.removeprefix("the ")) for end in pair]
            bodies = [thing for name in names for thing in self._tables.named(name)[:1] if thing.kind in _SKY]
            if len(bodies) != 2:
                continue
            for near, far in (bodies, bodies[::-1]):
                if far.cells.get("orbits") == near.name and (
                    amount := self._amount(far, "distance", question.unit)
                ):
                    answer = self._say(far, "distance", for_mouth(amount), value=amount, parent=near.name)
                    return replace(answer, extra={"origin": pair[1]})
            # Two planets have no one distance, so give the one that is fixed.
            other = next((body for body in bodies if body.name != "the Earth"), bodies[0])
            if other.cells.get("orbits") == "the Sun" and "earth" in names and names[0] != names[1]:
                amount = self._amount(other, "distance", question.unit)
                return (
                    self._say(other, "distance.varies", for_mouth(amount), value=amount) if amount else None
                )
        return None

    def _ranked(self, question: Question) -> Answer | None:
        rank = read_rank(question.attribute)
        found = rank and find_ranked(self._tables, rank, question.subject)
        if not rank or not found:
            return None
        thing, column = found
        if thing.units[column]:
            amount = self._amount(thing, column, question.unit)
        else:
            amount = figure(thing.number(column), 2 if column == "population" else 4)
        scope = scope_name(question.subject).title()
        if thing.kind in _SKY or thing.kind == "element":
            scope = (
                " from the Sun" if rank.adjective == "farthest" else " to the Sun" * (column == "distance")
            )
        elif is_world(question.subject):
            scope = " in the world"
        else:
            scope = (
                f" in {'the ' * (question.subject.startswith('the ') or scope.startswith('United'))}{scope}"
            )
        label = f"{'an' if column[0] in 'aeiou' else 'a'} {column}"
        values = {"rank": rank.words, "kind": kind_of(rank), "scope": scope, "label": label, "value": amount}
        dialog = "rank.desert" if thing.name == "the Antarctic Desert" else "rank"
        return self._say(thing, dialog, _short(thing.name), **values) if amount else None

    def _all_of_a_kind(self, question: Question) -> Answer | None:
        plural = question.attribute.removeprefix("number of ")
        kind = _COUNTED.get(plural)
        if kind is None or not (is_world(question.subject) or _WHOLES.fullmatch(question.subject)):
            return None
        things = self._tables.of_kind(kind)
        names = [re.sub(r"^the | Ocean$| and Oceania$", "", thing.name) for thing in things]
        dialog = "count" if len(names) > 10 else "count.listed"
        text = self.say(dialog, count=len(names), things=plural, names=listed(names))
        return Answer(text, str(len(names)), "", self._source(things[0])) if things else None

    def _say(self, thing: Thing, dialog: str, mouth: str, /, **values: object) -> Answer:
        was = "were" if _be(thing) == "are" else "was"
        text = self.say(dialog, name=thing.spoken, be=_be(thing), was=was, **values)
        return Answer(text, mouth, thing.spoken, self._source(thing))

    def _source(self, thing: Thing) -> str:
        return self.say("source", source=thing.source)

    def cqd_topic(self) -> str:
        return "science and landmarks"

    def cqd_phrases(self) -> Iterable[str]:
        return [thing.spoken for thing in self._tables.things]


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
