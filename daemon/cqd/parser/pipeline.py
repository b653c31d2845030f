"""The steps from text to reading.

They are those of Tock's NLP evaluation:

- Format: control characters become spaces.
- A validated sentence skips the models. Its values are worked out again, so that dates follow the clock.
- Classify, and select the best intent that is allowed, if it reaches the threshold.
- Tag spans with that intent's tagger, and have the providers evaluate them.
- Detect values and dictionary names in the whole sentence, and merge them with the spans.

Where cqd differs from Tock, beside what `merge` and `providers` list:

- Tabs and line ends leave a space, so that words stay apart and offsets fit the given text.
- Case, accents and punctuation are always ignored. Capitals only help the tagger.
- The threshold is fitted, not fixed at 0.7. With no out-of-scope examples, nothing is rejected.
- Probabilities add up to 1 at most, so that all are low when nothing fits.
- A rejected intent keeps no entities; `as_intent` gives them.
- A sub-entity's offsets count from the sentence's start, not from its parent's.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import islice
from typing import TYPE_CHECKING

from cqd.parser.examples import UNKNOWN, Example, Span
from cqd.parser.merge import Contender, merge
from cqd.parser.providers import Providers
from cqd.parser.reading import Entity, Reading
from cqd.parser.selection import select
from cqd.parser.tokens import MAX_TOKENS, Token, format_text, tokenize, within
from cqd.values import Dictionary, detect

if TYPE_CHECKING:
    from cqd.parser.model import Model, Profile

MAX_SPANS = 100
MAX_NESTING = 6


class Parser:
    """Reads sentences with one trained model. Thread-safe."""

    def __init__(self, model: Model, dictionaries: Mapping[str, Dictionary]) -> None:
        self._model = model
        self._dictionaries = dictionaries
        self._validated: dict[tuple[str, ...], Example] = {}
        self._required: dict[str, frozenset[str]] = {}

    @property
    def intents(self) -> Sequence[str]:
        """The intents that the model was trained on."""
        return self._model.classifier.intents

    @property
    def threshold(self) -> float:
        """The fitted probability under which a sentence is unknown."""
        return self._model.classifier.threshold

    def set_validated(self, examples: Iterable[Example]) -> None:
        """Replace the sentences whose reading is settled. Case and punctuation do not count."""
        self._validated = {_words(tokenize(format_text(e.text))): e for e in examples}

    def set_required_states(self, states: Mapping[str, Iterable[str]]) -> None:
        """Allow each of these intents only when a parse is given one of its states."""
        self._required = {name: frozenset(map(str.lower, some)) for name, some in states.items()}

    def parse(
        self,
        text: str,
        now: datetime,
        *,
        states: Collection[str] = (),
        subset: Mapping[str, float] | Collection[str] | None = None,
        country: str = "US",
    ) -> Reading:
        """Read any text; dates count from `now`, and offsets fit the text as it was given.

        `subset` names the only intents to choose from, or maps them to probability modifiers.
        `country` is the speaker's, which settles what "3/4/2030" or "a pint" means.
        """
        text = format_text(text)
        tokens = tokenize(text)
        if not tokens:
            return Reading(text)
        modifiers = subset if isinstance(subset, Mapping) else dict.fromkeys(subset or (), 0.0)
        current = {state.lower() for state in states}

        def allowed(intent: str) -> bool:
            required = self._required.get(intent)
            return not required or not required.isdisjoint(current)

        sentence = _Sentence(self._model, self._dictionaries, text, tokens, now, country)
        known = self._validated.get(_words(tokens))
        if known and allowed(known.intent) and (not modifiers or known.intent in modifiers):
            return sentence.as_validated(known)
        choice = select(sentence.ranking(), self.threshold, allowed, modifiers)
        reading = sentence.as_intent(choice.intent)
        return replace(reading, probability=choice.probability, other_intents=choice.others)


class _Sentence:
    """One text, and the work that its readings share.

    It takes no lock: two threads that race do the same work and get equal results.
    """

    def __init__(
        self,
        model: Model,
        dictionaries: Mapping[str, Dictionary],
        text: str,
        tokens: list[Token],
        now: datetime,
        country: str,
    ) -> None:
        self._model = model
        self._text = text
        self._tokens = tokens
        self._providers = Providers(text, now, dictionaries, country)
        self._values = tuple(detect(text, now, country=country))
        self._ranking: list[tuple[str, float]] | None = None
        # Entities are cached, not readings: a reading points here, and a cycle would delay freeing both.
        self._found: dict[str, tuple[list[Entity], list[Entity]]] = {}

    def ranking(self) -> list[tuple[str, float]]:
        if self._ranking is None:
            self._ranking = self._model.classifier.rank(_words(self._tokens))
        return self._ranking

    def as_intent(self, intent: str) -> Reading:
        profile = self._model.profiles.get(intent) if intent != UNKNOWN else None
        if intent not in self._found:
            self._found[intent] = self._entities(profile) if profile else ([], [])
        entities, lost = self._found[intent]
        return Reading(
            self._text,
            intent,
            next((p for name, p in self.ranking() if name == intent), 0.0),
            entities=tuple(entities),
            not_retained=tuple(lost),
            values=self._values,
            unexplained=self._unexplained(entities, profile.words if profile else ()),
            _reread=self.as_intent,
        )

    def as_validated(self, example: Example) -> Reading:
        stored = tokenize(format_text(example.text))

        def moved(spans: Sequence[Span]) -> tuple[Entity, ...]:
            entities = []
            for span in spans:
                if tokens := self._tokens[within(stored, span.start, span.end)]:
                    start, end = tokens[0].start, tokens[-1].end
                    if self._text == example.text:
                        start, end = span.start, span.end
                    entity = Entity(start, end, span.label, self._text[start:end])
                    entity = self._providers.evaluate(entity).entity
                    entities.append(replace(entity, probability=1.0, children=moved(span.children)))
            return tuple(entities)

        return Reading(
            self._text,
            example.intent,
            1.0,
            entities=moved(example.entities),
            values=self._values,
            validated=True,
            _reread=self.as_intent,
        )

    def _entities(self, profile: Profile) -> tuple[list[Entity], list[Entity]]:
        tagged = self._tag(profile, "", self._tokens[:MAX_TOKENS], 0)
        detections = self._providers.detect(profile.types)
        detected = [
            candidate
            for candidate in islice(detections, MAX_SPANS)
            if candidate.entity.type not in profile.disputed
            and not self._is_wording(candidate, tagged, profile)
        ]
        for found in detected:
            if any(span.entity.type == found.entity.type and found.exceeds(span) for span in tagged):
                tagged = [self._trimmed(span, found.entity) for span in tagged]
        return merge(tagged, detected, profile.labels, profile.repeatable)

    def _trimmed(self, span: Contender, detection: Entity) -> Contender:
        """Take back the words of a detection from a name: "Cape Town next", before "Friday"."""
        entity = span.entity
        if entity.value is not None or entity.children or entity.type == detection.type:
            return span
        if entity.start < detection.start < entity.end <= detection.end:
            tokens = self._tokens[within(self._tokens, entity.start, detection.start)]
        elif detection.start <= entity.start < detection.end < entity.end:
            tokens = self._tokens[within(self._tokens, detection.end, entity.end)]
        else:
            tokens = []
        if not tokens:
            return span
        start, end = tokens[0].start, tokens[-1].end
        return self._providers.evaluate(replace(entity, start=start, end=end, text=self._text[start:end]))

    def _is_wording(self, found: Contender, tagged: list[Contender], profile: Profile) -> bool:
        """Whether a detection is only the intent's own phrasing: "tell" is also a town."""
        if any(span.overlaps(found) and span.entity.type == found.entity.type for span in tagged):
            return False
        tokens = self._tokens[within(self._tokens, found.entity.start, found.entity.end)]
        return all(token.word in profile.words for token in tokens)

    def _tag(self, profile: Profile, parent: str, tokens: list[Token], depth: int) -> list[Contender]:
        """The evaluated spans inside an entity labelled `parent`, or in the sentence for ""."""
        name = profile.taggers.get(parent)
        tagger = self._model.tagger(name) if name and depth < MAX_NESTING else None
        found = []
        for start, end, label, probability in tagger.tag(tokens)[:MAX_SPANS] if tagger else ():
            inner = tokens[within(tokens, start, end)] if label in profile.taggers else []
            if label == parent and len(inner) == len(tokens):
                continue
            children = tuple(child.entity for child in self._tag(profile, label, inner, depth + 1))
            entity = Entity(start, end, label, self._text[start:end], None, probability, children)
            found.append(self._providers.evaluate(entity))
        return found

    def _unexplained(self, entities: list[Entity], usual: Collection[str]) -> tuple[str, ...]:
        outside = list(self._tokens)
        for entity in reversed(entities):
            del outside[within(outside, entity.start, entity.end)]
        return tuple(token.word for token in outside if token.word not in usual)


def _words(tokens: Sequence[Token]) -> tuple[str, ...]:
    return tuple(token.word for token in tokens)
