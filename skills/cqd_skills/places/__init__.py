"""Countries, states and cities: capitals, people, money, languages, positions and distances."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

from cqd.skill import Answer, CQSMatchLevel, Entity, answers
from cqd.values import Unit
from cqd_skills._shared.comparison import Measure
from cqd_skills._shared.figures import figure, for_mouth, measure, value_of
from cqd_skills._shared.gazetteer import GAZETTEER, Near, Place
from cqd_skills._shared.ranks import WORLD, Rank, is_world
from cqd_skills._shared.topics import Question, TopicSkill

from .attributes import ANSWERS, WITH_UNITS, Asked
from .naming import both_ends, find_end, find_place, may_be_a_word
from .ranks import CONTINENTS, COUNTRY_COUNTS, find_ranked, members
from .states import states


class Places(TopicSkill):
    @answers("subject.distance")
    def distance(self, subject: str, from_: str = "", unit: Unit | None = None) -> Answer | None:
        home = self._near
        far, near = both_ends((subject, from_), home) if from_ else (find_end(subject, home), self._here())
        if far is None or near is None or far.id == near.id:
            return None
        km, metric = far.distance_km(near), self.config.location.metric
        amount = measure(km, "kilometer", unit, metric, 3)
        if amount and "." in amount:
            # Positions are kept to about a kilometer, so "21.6" would claim too much.
            amount = measure(km, "kilometer", unit, metric, 2)
        if amount is None:
            return None
        dialog = "distance" if far.kind == near.kind == "city" else "distance.centers"
        names = [GAZETTEER.distinct_name(place) if place.id else place.name for place in (far, near)]
        text = self.render(dialog, far=names[0], near=names[1], value=amount)
        answer = Answer(text, for_mouth(amount), names[0], value_of(amount), self.render("source.distance"))
        if may_be_a_word(subject, home) or may_be_a_word(from_, home):
            # "How far is Jupiter" is about the planet, even from Miami.
            return replace(answer, level=CQSMatchLevel.CATEGORY, modest=True)
        return answer

    @answers("places.relation")
    def relation(
        self, attribute: Entity, subject: Entity, unit: Unit | None = None, guess: str = ""
    ) -> Answer | None:
        """A question with a `guess`, "is Sydney the capital of Australia", is answered with the fact."""
        if guess and not GAZETTEER.find(guess, near=self._near):
            return None
        return self.attribute_of(attribute, subject, unit)

    @answers("subject.rank")
    def rank(
        self, order: str, kind: str, subject: str = WORLD, ordinal: Fraction | None = None, by: str = ""
    ) -> Answer | None:
        rank = Rank.of(ordinal, order, kind, by)
        if rank.kind == "city" and rank.place == 1 and order in ("largest", "most populous") and by != "area":
            return self.look_up(Question("largest city", subject))
        places, scope = members(kind, subject, self.config.location.country_code)
        if not (found := find_ranked(rank, places)):
            return None
        place, field = found
        if field == "population":
            amount: str | None = f"{figure(place.population)} people"
        else:
            amount = measure(place.area_km2 or 0, "square kilometer", None, self.config.location.metric, 3)
        text = self.render(
            "rank", rank=rank.words, kind=place.noun, scope=scope, name=place.spoken, value=amount
        )
        source = self.render("source.compiled" if place.kind == "region" else "source")
        return Answer(text, place.name, place.spoken, place.name, source)

    @answers("places.count")
    def count(self, kind: str, subject: str = WORLD) -> Answer | None:
        if kind == "country" and is_world(subject):
            count, scope, text = 195, WORLD, self.render("countries")
        elif kind == "country" and subject in COUNTRY_COUNTS:
            count, scope = COUNTRY_COUNTS[subject], CONTINENTS[subject]
            text = self.render("countries.within", count=count, scope=scope)
        else:
            places, scope = members(kind, subject, self.config.location.country_code)
            if kind == "country" or not places:
                return None
            count = len(places)
            text = self.render("regions", count=count, kind=places[0].noun, scope=scope)
        return Answer(text, str(count), scope, count, self.render("source.compiled"))

    def look_up(self, question: Question) -> Answer | None:
        attribute = question.attribute
        if question.personal or (question.unit and attribute not in WITH_UNITS):
            return None
        if attribute == "population" and is_world(question.subject):
            return self._world_population()
        if attribute == "state nicknamed":
            return self._nicknamed(question.name)
        found = find_place(question.subject, attribute, self._near) if attribute in ANSWERS else None
        if found is None:
            return None
        if attribute == "capital of":
            about = (self._about(place, question) for place in (found.place, *found.others))
            return next(filter(None, about), None)
        answer = self._about(found.place, question, with_noun=found.ambiguous and found.place.kind != "city")
        twin = next((p for p in found.others if p.kind != "city" and p.name == found.place.name), None)
        if answer and twin and found.place.kind != "city" and (second := self._about(twin, question, True)):
            # Georgia: the name cannot say which is meant, so give both.
            first = self._about(found.place, question, True) or answer
            return replace(first, text=f"{first.text} {second.text}")
        return answer

    def measure(self, subject: str, attribute: str) -> Measure | None:
        found = find_place(subject, "size", self._near) if attribute in ("area", "population") else None
        if found is None:
            return None
        place = found.place
        size = place.area_km2 if attribute == "area" else place.population
        if not size:
            return None
        said = f"{figure(size)} people"
        if attribute == "area":
            said = measure(size, "square kilometer", None, self.config.location.metric, 3) or ""
        # Georgia: say which one was taken.
        has_twin = any(other.kind != "city" and other.name == place.name for other in found.others)
        name = f"the {place.noun} of {place.name}" if has_twin and place.kind != "city" else place.spoken
        source = self.render("source.compiled" if place.kind == "region" else "source")
        level = CQSMatchLevel.CATEGORY if place.kind == "city" else CQSMatchLevel.EXACT
        return Measure(name, said, size, size, source, level=level)

    def _about(self, place: Place, question: Question, with_noun: bool = False) -> Answer | None:
        attribute = question.attribute
        fact = ANSWERS[attribute](Asked(place, attribute, question.unit, self.config.location.metric))
        if fact is None:
            return None
        dialog, mouth, values = fact
        name = GAZETTEER.full_name(place)
        said = place.spoken if dialog.endswith(".within") else name
        text = self.render(dialog, name=f"the {place.noun} of {name}" if with_noun else said, **values)
        compiled = place.kind == "region" or attribute == "largest city"
        source = self.render("source.compiled" if compiled else "source")
        answer = Answer(text, mouth, name, value_of(values.get("count") or values.get("value", "")), source)
        if attribute == "describe":
            return replace(answer, level=CQSMatchLevel.GENERAL, modest=True)
        if place.kind == "city" and attribute in ("population", "size", "location"):
            # An encyclopedia has later figures for a city, and knows what else has its name.
            return replace(answer, level=CQSMatchLevel.CATEGORY, modest=attribute != "location")
        return answer

    def _world_population(self) -> Answer | None:
        if not GAZETTEER.countries:
            return None
        people = figure(sum(country.population for country in GAZETTEER.countries), 2)
        text = self.render("population", name=WORLD, value=people)
        return Answer(text, for_mouth(people), WORLD, value_of(people), self.render("source"))

    def _nicknamed(self, nickname: str) -> Answer | None:
        for state in states().values():
            if state.nickname.lower().replace("-", " ") == f"the {nickname}":
                return self.look_up(Question("nickname", f"state of {state.name.lower()}"))
        return None

    @property
    def _near(self) -> Near:
        return GAZETTEER.near(self.config.location)

    def _here(self) -> Place | None:
        near = self._near
        if near.position and self.config.location.latitude is not None:
            return Place(0, "city", "here", near.country_code, 0, 0, *near.position, ())
        return near.city

    def cqd_topic(self) -> str:
        return "countries and cities"

    def cqd_phrases(self) -> Iterable[str]:
        return GAZETTEER.names()


def create_skill() -> Places:
    return Places()
