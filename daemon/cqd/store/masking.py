"""Turn an entry into a record that holds nothing of a private answer or the masked entity types."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace

from cqd.parser import Entity, Reading
from cqd.store.database import storable
from cqd.store.entry import Entry, Record
from cqd.values import TYPES, detect

MASK = "***"
MAX_TEXT = 2000

Range = tuple[int, int]


class Masker:
    """`masked` names entity types, roles or whole labels."""

    def __init__(self, masked: Iterable[str]) -> None:
        self._masked = {name.strip().casefold() for name in masked}
        self._withheld: deque[str] = deque(maxlen=16)

    def record(self, entry: Entry) -> Record:
        reading = entry.reading
        question = entry.question[:MAX_TEXT]
        secrets = list(self._secrets(reading)) if reading and self._masked else []
        # A follow-up may carry a secret over from the question before, without having its words.
        texts = {reading.text[start:end] for start, end in secrets if start < end} if reading else set()
        hidden = [*_find(texts, question), *self._values(question, entry)]
        if entry.private:
            hidden += _quotations(entry.answer or "", question)
        if entry.confided:
            hidden = [(0, len(question))]
        entities = [
            {"label": storable(each.label), "text": self._entity_text(each, secrets, texts)}
            for each in (_family(reading.entities) if reading and not entry.private else ())
        ]
        # An answer can restate a secret in any words, so it goes whole; so does its repetition.
        whole = entry.private or bool(hidden or secrets)
        if whole and entry.answer:
            self._withheld.append(entry.answer)
        return Record(
            time=entry.at.isoformat(timespec="seconds"),
            question=_blank(question, hidden),
            answer=self._reply(entry.answer, entry, whole=whole or entry.answer in self._withheld),
            skill=entry.skill and storable(entry.skill),
            level=entry.level,
            ms=round(entry.ms, 1),
            intent=storable(reading.intent) if reading else None,
            probability=round(reading.probability, 4) if reading else None,
            entities=entities,
            error=self._reply(entry.error, entry, whole=whole),
        )

    def forget(self) -> None:
        """Hold no earlier answer in memory."""
        self._withheld.clear()

    def _secrets(self, reading: Reading) -> Iterator[Range]:
        # A skill may have answered from a runner-up, and a rejected intent still shows its entities.
        for each in (reading, *map(reading.as_intent, reading.other_intents)):
            for entity in _family((*each.entities, *each.not_retained)):
                if self._masked & _names(entity):
                    yield entity.start, entity.end
        yield from ((value.start, value.end) for value in reading.values if value.type in self._masked)

    def _values(self, text: str, entry: Entry) -> list[Range]:
        if self._masked.isdisjoint(TYPES):
            return []
        found = [(value.start, value.end) for value in detect(text, entry.at) if value.type in self._masked]
        if "number" in self._masked:  # Also inside a larger value or a code, such as "b12".
            found += [match.span() for match in re.finditer(r"\d+", text)]
        return found

    def _entity_text(self, entity: Entity, secrets: list[Range], texts: set[str]) -> str:
        touched = any(start < entity.end and entity.start < end for start, end in secrets)
        repeats = any(_pattern(text).search(entity.text) for text in texts)
        digits = "number" in self._masked and re.search(r"\d", entity.text)
        named = not self._masked.isdisjoint(_names(entity))
        return MASK if named or touched or repeats or digits else storable(entity.text[:MAX_TEXT])

    def _reply(self, text: str | None, entry: Entry, *, whole: bool) -> str | None:
        if text is None:
            return None
        text = text[:MAX_TEXT]
        return MASK if whole else _blank(text, self._values(text, entry))


def without_answer(record: Record) -> Record:
    """A stored record as it would be had its entry been private."""
    question = _blank(record.question, _quotations(record.answer or "", record.question))
    return replace(record, question=question, answer=MASK, entities=[])


def restates(secret: str, question: str, answer: str) -> bool:
    """Whether the answer to a follow-up, such as "and in celsius", has the secret or a number from it."""
    hidden, said = _words(secret), _words(answer)
    if hidden and hidden <= said:
        return True
    numbers = {word for word in hidden if word.isdigit()} - _words(question)
    return not numbers.isdisjoint(said)


def _words(text: str) -> set[str]:
    # "4,821" is the same number as "4821".
    return set(re.findall(r"\d+|[^\W\d]+", text.casefold().replace(",", "")))


def _quotations(answer: str, question: str) -> list[Range]:
    """Where a question gives away its answer, or a code in it: "is the gate code 4821"."""
    codes = [word for word in re.findall(r"\w+", answer) if re.search(r"\d", word)]
    found: list[Range] = []
    # An answer may start by saying where it is from: "You told me: ...".
    for secret in filter(None, [answer.strip(". "), answer.partition(": ")[2].strip(". "), *codes]):
        whole_words = rf"(?<!\w){re.escape(secret)}(?!\w)"
        found += [match.span() for match in re.finditer(whole_words, question, re.IGNORECASE)]
    return found


def _names(entity: Entity) -> set[str]:
    return {name.casefold() for name in (entity.label, entity.type, entity.role)}


def _family(entities: Iterable[Entity]) -> list[Entity]:
    family = list(entities)
    for entity in family:
        family.extend(entity.children)
    return family


def _pattern(secret: str) -> re.Pattern[str]:
    return re.compile(r"\s*".join(map(re.escape, secret.split())), re.IGNORECASE)


def _find(secrets: Iterable[str], text: str) -> Iterator[Range]:
    """Every place where the secrets stand. One that cannot be placed hides the whole text."""
    for secret in secrets:
        yield from [match.span() for match in _pattern(secret).finditer(text)] or [(0, len(text))]


def _blank(text: str, ranges: Iterable[Range]) -> str:
    pieces: list[str] = []
    done = 0
    for start, end in sorted(ranges):
        if start > done or not pieces:
            pieces.append(text[done:start] + MASK)
        done = max(done, end)
    return storable("".join(pieces) + text[done:])
