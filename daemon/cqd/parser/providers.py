"""Ask the value providers and dictionaries about spans and whole sentences.

Unlike in Tock, a span that its provider cannot read gets a low probability, and a dictionary's match must be
clearly the best. A name made of the intent's own wording is not detected: "tell" is also a town.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from datetime import datetime

from cqd.parser.merge import Contender
from cqd.parser.reading import Entity
from cqd.values import TYPES, Dictionary, Value, detect, evaluate

DETECTED = 0.8
PARTLY_PARSED = 0.5
UNPARSED = 0.25
MAX_SPAN = 400


def _doubtful(entity: Entity) -> Entity:
    return replace(entity, probability=min(entity.probability, UNPARSED))


class Providers:
    """The providers' view of one sentence at one moment. Dictionaries are fetched on need."""

    def __init__(
        self, text: str, now: datetime, dictionaries: Mapping[str, Dictionary], country: str = "US"
    ) -> None:
        self._country = country
        self._text = text
        self._now = now
        self._dictionaries = dictionaries

    def evaluate(self, entity: Entity) -> Contender:
        """Give a span its value, and the provider's probability in place of the tagger's."""
        if entity.type in TYPES:
            value = self._value(entity.type, entity.start, entity.end)
            if value is None:
                return Contender(_doubtful(entity))
            whole = (value.start, value.end) == (entity.start, entity.end)
            chance = 1.0 if whole else PARTLY_PARSED
            return Contender(replace(entity, value=value.value, probability=chance, detail=value))
        dictionary = self._dictionaries.get(entity.type)
        if dictionary is None:
            return Contender(entity)
        if match := dictionary.best(entity.text):
            return Contender(replace(entity, value=match.value, probability=match.score))
        return Contender(_doubtful(entity), empty=True)

    def detect(self, types: Collection[str]) -> Iterator[Contender]:
        """Every occurrence of these types. Values of other types do not hide them."""
        wanted = {name for name in types if name in TYPES}
        # A date or a time can fill the slot of a datetime.
        sought = wanted | {"date", "time"} if "datetime" in wanted else wanted
        for value in detect(self._text, self._now, sought, country=self._country) if sought else ():
            if value.type not in wanted:
                value = self._value("datetime", value.start, value.end) or replace(value, type="datetime")
            yield self._detection(value.type, value.start, value.end, value.value, value)
        for name in types:
            if name not in TYPES and (dictionary := self._dictionaries.get(name)) is not None:
                for match in dictionary.find(self._text):
                    yield self._detection(name, match.start, match.end, match.value, None)

    def _value(self, name: str, start: int, end: int) -> Value | None:
        if end - start >= MAX_SPAN:
            return None
        value = evaluate(name, self._text[start:end], self._now, country=self._country)
        return value and replace(value, start=start + value.start, end=start + value.end)

    def _detection(self, name: str, start: int, end: int, value: object, detail: Value | None) -> Contender:
        probability = DETECTED if detail else 1.0
        entity = Entity(start, end, name, self._text[start:end], value, probability, (), detail)
        return Contender(entity, detected=True)
