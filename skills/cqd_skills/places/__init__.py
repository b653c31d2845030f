"""Countries, states and cities: capitals, people, money, languages, positions and distances."""

import re
from collections.abc import Iterable
from dataclasses import replace

from cqd.skill import CQSMatchLevel
from cqd_skills._shared.gazetteer import GAZETTEER, KINDS, Found, Kind, Near, Place
from cqd_skills._shared.subject_questions import PERSONAL, Question, ends
from cqd_skills._shared.subject_ranks import is_world, read_rank
from cqd_skills._shared.subject_skill import Answer, SubjectSkill
from cqd_skills._shared.subject_wording import figure, for_mouth, measure

from .answers import ANSWERS, WITH_UNITS, Asked
from .journeys import both_ends
from .ranks import CONTINENTS, COUNTRY_COUNTS, find_ranked, members
from .states import states

_WHOLE: tuple[Kind, ...] = ("country", "region")
_KINDS: dict[str, tuple[Kind, ...]] = {
    "capital": _WHOLE,
    "area": _WHOLE,
    "largest city": _WHOLE,
    "neighbors": _WHOLE,
    "number of neighbors": _WHOLE,
    "population density": _WHOLE,
    "highest point": ("country",),
    "capital of": ("city",),
    "state": ("city",),
    **dict.fromkeys(("abbreviation", "nickname", "state bird", "state flower", "statehood"), ("region",)),
}
# These are asked of people and things too, and nearly every name is also some small town's.
_OPEN = ("location", "describe", "size", "distance")
_OF_A_PEOPLE = ("capital", "currency", "language", "official language", "population")
_ENGLISH_SPEAKING = ("US", "CA", "GB", "IE", "AU", "NZ")
_SIZEABLE = 100_000
_BETTER_KNOWN_THAN_A_PERSON = 20_000
_HERE = ("", "here", "me", "us", "home", "where i am", "my location")


class Places(SubjectSkill):
    @property
    def _near(self) -> Near:
        return GAZETTEER.near(self.config.location)

    def answer(self, question: Question) -> Answer | None:
        if question.pronoun in PERSONAL:
            return None
        if question.attribute == "distance":
            return self._distance(question)
        if question.attribute in ANSWERS and (answer := self._attribute(question)):
            return answer
        return None if question.unit else self._ranked(question) or self._totals(question)

    def _attribute(self, question: Question) -> Answer | None:
        attribute = question.attribute
        if question.unit and attribute not in WITH_UNITS:
            return None
        found = _find(question.subject, attribute, self._near)
        if found is None:
            return None
        candidates = [found.place, *found.others]
        if attribute == "capital of":
            return next(filter(None, (self._about(place, question) for place in candidates)), None)
        answer = self._about(found.place, question, with_noun=found.ambiguous and found.place.kind != "city")
        twin = next((p for p in found.others if p.kind != "city" and p.name == found.place.name), None)
        if answer and twin and found.place.kind != "city" and (second := self._about(twin, question, True)):
            # Georgia: the name cannot say which is meant, so give both.
            first = self._about(found.place, question, True) or answer
            return replace(first, text=f"{first.text} {second.text}")
        return answer

    def _about(self, place: Place, question: Question, with_noun: bool = False) -> Answer | None:
        attribute = question.attribute
        fact = ANSWERS[attribute](Asked(place, attribute, question.unit, self.config.location.metric))
        if fact is None:
            return None
        dialog, mouth, values = fact
        name = GAZETTEER.full_name(place)
        said = place.spoken if dialog.endswith(".within") else name
        text = self.say(dialog, name=f"the {place.noun} of {name}" if with_noun else said, **values)
        compiled = place.kind == "region" or attribute == "largest city"
        answer = Answer(text, mouth, name, self.say("source.compiled" if compiled else "source"))
        if attribute == "describe":
            return replace(answer, level=CQSMatchLevel.GENERAL, modest=True)
        if place.kind == "city" and attribute in ("population", "size", "location"):
            # An encyclopedia has later figures for a city, and knows what else has its name.
            return replace(answer, level=CQSMatchLevel.CATEGORY, modest=attribute != "location")
        return answer

    def _distance(self, question: Question) -> Answer | None:
        for pair in ends(question.subject):
            far, near = self._ends(pair)
            if far is None or near is None or far.id == near.id:
                continue
            km, metric = far.distance_km(near), self.config.location.metric
            amount = measure(km, "kilometer", question.unit, metric, 3)
            if amount and "." in amount:
                # Positions are kept to about a kilometer, so "21.6" would claim too much.
                amount = measure(km, "kilometer", question.unit, metric, 2)
            if amount is None:
                return None
            dialog = "distance" if far.kind == near.kind == "city" else "distance.centers"
            names = [GAZETTEER.distinct_name(place) if place.id else place.name for place in (far, near)]
            text = self.say(dialog, far=names[0], near=names[1], value=amount)
            source, origin = self.say("source.distance"), pair[pair[0] not in _HERE]
            answer = Answer(
                text, for_mouth(amount), names[pair[0] in _HERE], source, extra={"origin": origin}
            )
            if any(_may_be_a_word(name, self._near) for name in pair):
                # "How far is Jupiter" is about the planet, even from Miami.
                return replace(answer, level=CQSMatchLevel.CATEGORY, modest=True)
            return answer
        return None

    def _ends(self, names: tuple[str, str]) -> list[Place | None]:
        if not any(name in _HERE for name in names):
            return both_ends(names, self._near, _end)
        return [self._here() if name in _HERE else _end(name, self._near) for name in names]

    def _here(self) -> Place | None:
        near = self._near
        if near.position and self.config.location.latitude is not None:
            return Place(0, "city", "here", near.country_code, 0, 0, *near.position, ())
        return near.city

    def _ranked(self, question: Question) -> Answer | None:
        rank = read_rank(question.attribute)
        if rank is None:
            return None
        places, scope = members(rank.kind, question.subject, self.config.location.country_code)
        if not (found := find_ranked(rank, places)):
            return None
        place, field = found
        if field == "population":
            amount = f"{figure(place.population)} people"
        else:
            amount = (
                measure(place.area_km2 or 0, "square kilometer", None, self.config.location.metric, 3) or ""
            )
        text = self.say(
            "rank", rank=rank.words, kind=place.noun, scope=scope, name=place.spoken, value=amount
        )
        source = self.say("source.compiled" if place.kind == "region" else "source")
        return Answer(text, place.name, place.spoken, source)

    def _totals(self, question: Question) -> Answer | None:
        attribute, subject = question.attribute, question.subject
        if attribute == "population" and is_world(subject) and GAZETTEER.countries:
            people = figure(sum(country.population for country in GAZETTEER.countries), 2)
            text = self.say("population", name="the world", value=people)
            return Answer(text, for_mouth(people), "the world", self.say("source"))
        if attribute == "number of countries" and is_world(subject):
            return Answer(self.say("countries"), "195", "the world", self.say("source.compiled"))
        if attribute == "number of countries" and subject in COUNTRY_COUNTS:
            count, scope = COUNTRY_COUNTS[subject], CONTINENTS[subject]
            text = self.say("countries.within", count=count, scope=scope)
            return Answer(text, str(count), scope, self.say("source.compiled"))
        if attribute in ("number of states", "number of us states", "number of provinces"):
            places, scope = members(
                attribute[len("number of ") : -1], subject, self.config.location.country_code
            )
            if places and places[0].country_code in ("US", "CA", "AU"):
                text = self.say("regions", count=len(places), kind=places[0].noun, scope=scope)
                return Answer(text, str(len(places)), scope, self.say("source.compiled"))
        if attribute == "state nicknamed":
            for state in states().values():
                if state.nickname.lower().replace("-", " ") == f"the {question.name}":
                    return self._attribute(Question("nickname", f"state of {state.name.lower()}"))
        return None

    def cqd_topic(self) -> str:
        return "countries and cities"

    def cqd_phrases(self) -> Iterable[str]:
        return GAZETTEER.names()


def _find(name: str, attribute: str, near: Near) -> Found | None:
    name = re.sub(r"^(?:the )?(?:us state|u s state) ", "state ", name)
    if name in CONTINENTS or is_world(name):
        return None
    found = GAZETTEER.find(name, near=near, kinds=_KINDS.get(attribute, KINDS), guess=attribute != "describe")
    if attribute in _OF_A_PEOPLE and not (found and found.exact and found.well_known):
        found = _by_adjective(name) or found
    if found is None or found.qualified or _means_the_place(name, attribute, found, near):
        return found
    return None


def _means_the_place(name: str, attribute: str, found: Found, near: Near) -> bool:
    """Whether a bare name is the place's, rather than a word or a person's name."""
    place = found.place
    # "The Mississippi" is a river, and "the office" no town.
    if name.startswith("the ") and not (place.the or place.kind == "country" or place.name[:4] == "The "):
        return False
    sizeable = found.well_known or place.kind != "city" or place.population >= _SIZEABLE
    if found.doubtful and (attribute in _OPEN or not sizeable):
        return False
    if sizeable or attribute not in _OPEN:
        return True
    if attribute == "describe":
        return False
    if attribute == "distance" and (found.nearby or place.country_code == near.country_code):
        return True
    if found.nearby:
        return not found.personal or place.population >= _BETTER_KNOWN_THAN_A_PERSON
    # Small towns with people's names are mostly in English-speaking countries, and short.
    return len(name) >= (9 if place.country_code in _ENGLISH_SPEAKING else 4)


def _end(name: str, near: Near) -> Place | None:
    found = _find(name, "distance", near)
    return found.place if found else None


def _may_be_a_word(name: str, near: Near) -> bool:
    found = None if name in _HERE else _find(name, "distance", near)
    return (
        found is not None and (found.ordinary or found.personal) and not (found.qualified or found.well_known)
    )


def _by_adjective(name: str) -> Found | None:
    """The one country of "the Swiss" or "Brazilians"."""
    word = re.sub(r"^the | people$", "", name)
    forms = (word, word.removesuffix("s"))
    countries = [
        place for place in GAZETTEER.countries if place.adjective.lower() in forms and place.noun == "country"
    ]
    return Found(countries[0], True, True, False, True) if len(countries) == 1 and word else None


def create_skill() -> Places:
    return Places()
