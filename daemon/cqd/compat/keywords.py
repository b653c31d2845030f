"""Adapt's intents: keywords in any order, from vocabulary, regular expressions and context."""

import itertools
import re
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

from cqd.compat.sentences import IntentMatch, Tier
from cqd.compat.wording import PlainWording, alternatives, plain_words
from cqd.errors import InputError
from cqd.files import read_text
from cqd.skill.resources import Resources, expanded_lines

CONTEXT_SECONDS = 120
# A skill's regular expression cannot be interrupted, so it never sees a long text.
_REGEX_TEXT_LIMIT = 300
_HIT_LIMIT = 4
_TRY_LIMIT = 1000


class IntentBuilder:
    """Each need is a choice of (keyword, the name that its value gets in the message)."""

    def __init__(self, name: str = "") -> None:
        self.name = name
        self.needs: list[list[tuple[str, str]]] = []
        self.extras: list[tuple[str, str]] = []
        self.excluded: list[str] = []

    def require(self, entity_type: str, attribute_name: str | None = None) -> Self:
        self.needs.append([(entity_type, attribute_name or entity_type)])
        return self

    def one_of(self, *keywords: str | Sequence[str]) -> Self:
        groups = ([each] if isinstance(each, str) else each for each in keywords)
        self.needs.append([(keyword, keyword) for group in groups for keyword in group])
        return self

    def optionally(self, entity_type: str, attribute_name: str | None = None) -> Self:
        self.extras.append((entity_type, attribute_name or entity_type))
        return self

    def exclude(self, entity_type: str) -> Self:
        self.excluded.append(entity_type)
        return self

    def build(self) -> Self:
        return self


@dataclass(frozen=True)
class _Hit:
    """A keyword's value and its part of the text, which is empty if it came from the context."""

    name: str
    value: str
    start: int = 0
    end: int = 0

    def overlaps(self, others: Sequence["_Hit"]) -> bool:
        return any(self.start < other.end and other.start < self.end for other in others)


class Keywords:
    """One skill's keywords. They are added on its thread and matched on the router's."""

    def __init__(self, resources: Resources, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._files = resources.all(".voc", "vocab")
        self._phrases: dict[str, dict[tuple[str, ...], str]] = {}
        self._longest = 1
        self._patterns: list[re.Pattern[str]] = []
        self._context: dict[str, tuple[str, float]] = {}
        for path in dict.fromkeys(resources.all(".rx", "regex").values()):
            for number, line in enumerate(read_text(path).split("\n"), 1):
                try:
                    if line.strip() and not line.lstrip().startswith("#"):
                        self.add_pattern(line.strip())
                except (re.error, OverflowError, RecursionError) as error:
                    raise InputError(f"this is not a regular expression: {error}", path, number) from None

    def prepare(self, intent: IntentBuilder) -> None:
        """Read the vocabulary files that `intent` names."""
        named = [keyword for keyword, _ in itertools.chain(*intent.needs, intent.extras)]
        for keyword in (*named, *intent.excluded):
            if path := self._files.pop(keyword, None):
                for _, phrases in expanded_lines(path, alternatives):
                    for phrase in phrases:
                        self.add_phrase(keyword, phrase, (phrases[0] or phrase).lower())

    def add_phrase(self, keyword: str, phrase: str, value: str) -> None:
        if words := plain_words(phrase):
            self._phrases.setdefault(keyword, {}).setdefault(words, value)
            self._longest = max(self._longest, len(words))

    def add_pattern(self, pattern: str) -> None:
        self._patterns.append(re.compile(pattern, re.IGNORECASE))

    def set_context(self, name: str, word: str) -> None:
        self._context[name] = (word, self._clock() + CONTEXT_SECONDS)

    def remove_context(self, name: str) -> None:
        self._context.pop(name, None)

    def match(self, intent: IntentBuilder, wordings: Sequence[PlainWording]) -> IntentMatch | None:
        # The keywords of a slip were not meant.
        tried = [wording for wording in wordings if wording.corrected] or wordings
        if any(self._hits(keyword, "", form) for keyword in intent.excluded for form in tried):
            return None
        matches = filter(None, (self._match(intent, form) for form in tried))
        # Not by score, which a regular expression would raise by swallowing a "please".
        return max(matches, key=lambda match: len(match.data["__tags__"]), default=None)

    def _match(self, intent: IntentBuilder, wording: PlainWording) -> IntentMatch | None:
        choices = []
        # Vocabulary first: most questions then never reach a regular expression.
        for need in sorted(intent.needs, key=lambda need: not all(each in self._phrases for each, _ in need)):
            choices.append([hit for keyword, name in need for hit in self._hits(keyword, name, wording)])
            if not choices[-1]:
                return None
        for choice in itertools.islice(itertools.product(*choices), _TRY_LIMIT):
            if not any(hit.overlaps(choice[:index]) for index, hit in enumerate(choice)):
                break
        else:
            return None
        hits = list(choice)
        for keyword, name in (*intent.extras, *itertools.chain(*intent.needs)):
            if all(hit.name != name for hit in hits):
                hits += [hit for hit in self._hits(keyword, name, wording) if not hit.overlaps(hits)][:1]
        if not hits:
            return None
        said = [hit for hit in hits if hit.end]
        data: dict[str, Any] = {hit.name: hit.value for hit in hits}
        data["__tags__"] = [{"key": hit.value, "match": wording.text[hit.start : hit.end]} for hit in said]
        covered = sum(any(hit.start <= word.start < hit.end for hit in said) for word in wording.words)
        # Context alone would take every question.
        return IntentMatch(Tier.KEYWORDS if said else Tier.CATCH_ALL, covered + len(hits) / 10, data)

    def _hits(self, keyword: str, name: str, wording: PlainWording) -> list[_Hit]:
        """The longest occurrences first, then the context."""
        found = [*self._in_vocabulary(keyword, name, wording), *self._in_patterns(keyword, name, wording)]
        hits = sorted(found, key=lambda hit: hit.start - hit.end)[:_HIT_LIMIT]
        word, until = self._context.get(keyword, ("", None))
        return [*hits, _Hit(name, word)] if until is not None and self._clock() < until else hits

    def _in_vocabulary(self, keyword: str, name: str, wording: PlainWording) -> Iterator[_Hit]:
        if phrases := self._phrases.get(keyword):
            words = wording.words
            plain = tuple(word.plain for word in words)
            for start in range(len(words)):
                for end in range(start + 1, min(start + self._longest, len(words)) + 1):
                    if (value := phrases.get(plain[start:end])) is not None:
                        yield _Hit(name, value, words[start].start, words[end - 1].end)

    def _in_patterns(self, keyword: str, name: str, wording: PlainWording) -> Iterator[_Hit]:
        offset, text = wording.words[0].start, wording.span(0, len(wording.words))
        for pattern in self._patterns if len(text) <= _REGEX_TEXT_LIMIT else ():
            if keyword in pattern.groupindex:
                for found in pattern.finditer(text):
                    if value := (found[keyword] or "").strip():
                        yield _Hit(name, value, offset + found.start(keyword), offset + found.end(keyword))
