"""What the recogniser is told to expect."""

import contextlib
import hashlib
import json
import re
from collections.abc import Iterator

from cqd.app.assistant import Assistant
from cqd.errors import InputError
from cqd.parser import UNKNOWN
from cqd.query.commands import EXAMPLES
from cqd.skill.resources import Resources, read_vocabulary

# The share of all weight that goes to commands, validated sentences and .intent examples together.
_OTHER_SHARE = 0.1
_EXPANSIONS_PER_LINE = 50


class SkillHints:
    """The Hints of cqd.audio, from the skills that are loaded now."""

    def __init__(self, assistant: Assistant) -> None:
        self._assistant = assistant

    def key(self) -> str:
        parts = [self._assistant.plan.language.key, self._other_sentences(), self._other_names()]
        return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]

    def sentences(self) -> list[tuple[str, float]]:
        sampled = self._assistant.plan.language.sentences()
        others = self._other_sentences()
        weight = _OTHER_SHARE * (sum(weight for _, weight in sampled) or 1.0) / len(others)
        return sampled + [(sentence, weight) for sentence in others]

    def names(self) -> list[str]:
        return self._assistant.plan.language.names() + self._other_names()

    def score(self, text: str) -> float:
        assistant = self._assistant
        if assistant.built_ins.knows(text):
            return 1.0
        reading = assistant.plan.parser.parse(text, assistant.clock.now())
        return 0.0 if reading.intent == UNKNOWN else reading.probability * 0.5 ** len(reading.unexplained)

    def _other_sentences(self) -> list[str]:
        validated = [example.text for example in self._assistant.validated.all()]
        return [*EXAMPLES, *validated, *(re.sub(r"\{.*?\}+", "", line) for line in self._lines(".intent"))]

    def _other_names(self) -> list[str]:
        return [*self._assistant.skills.phrases(), *self._lines(".voc"), *self._lines(".entity")]

    def _lines(self, suffix: str) -> Iterator[str]:
        for source in self._assistant.plan.sources:
            for path in dict.fromkeys(Resources(source.folder).all(suffix, "vocab").values()):
                # The skill that owns a broken file reports it.
                with contextlib.suppress(InputError):
                    for expansions in read_vocabulary(path):
                        yield from expansions[:_EXPANSIONS_PER_LINE]
