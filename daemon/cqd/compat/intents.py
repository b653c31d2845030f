"""Putting a skill's intents, conversation and fallbacks on the host's chain."""

import functools
import inspect
import re
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from cqd.compat.bus import Handler
from cqd.compat.decorators import call_with
from cqd.compat.keywords import IntentBuilder, Keywords
from cqd.compat.message import Message, current_message, heard
from cqd.compat.resources import SkillResources
from cqd.compat.sentences import IntentMatch, Sentences, Tier
from cqd.compat.wording import PlainWording, alternatives, loose_wordings, plain_words, wordings
from cqd.skill.host import Host, Route
from cqd.skill.resources import expanded_lines
from cqd.text.typos import Vocabulary

ACTIVE_SECONDS = 300


@dataclass(eq=False)
class _Intent:
    name: str
    handler: Handler
    matcher: IntentBuilder | Sentences
    blacklist: Sequence[str]
    enabled: bool = True


class Intents:
    def __init__(
        self,
        host: Host,
        resources: SkillResources,
        skill_name: Callable[[], str],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._host = host
        self._resources = resources
        self._skill_name = skill_name
        self._clock = clock
        self._intents: list[_Intent] = []
        self._entities: dict[str, frozenset[tuple[str, ...]]] = {}
        self._fallbacks: list[tuple[Handler, Route]] = []
        self._active_at: float | None = None
        self._words: frozenset[str] = frozenset()
        # Each of the skill's intents asks for the same ones.
        self._loose_wordings = functools.lru_cache(1)(self._rephrase)
        self._vocabulary = functools.lru_cache(1)(lambda words: Vocabulary(words | host.normaliser.words()))

    @functools.cached_property
    def keywords(self) -> Keywords:
        return Keywords(self._resources.files, self._clock)

    def add(self, parser: object, handler: Handler, blacklist: Sequence[str] | None = None) -> None:
        """`parser` is the name of an .intent file, or a builder."""
        matcher: IntentBuilder | Sentences
        if isinstance(parser, IntentBuilder):
            self.keywords.prepare(parser)
            name = parser.name or getattr(handler, "__name__", "intent")
            matcher, tiers = parser, [Tier.KEYWORDS]
        elif isinstance(parser, str):
            name = parser.removesuffix(".intent") + ".intent"
            sentences = Sentences(self._resources.require(name, "vocab"))
            for slot in sentences.slots - self._entities.keys():
                if self._resources.find(f"{slot}.entity", "vocab"):
                    self.add_entity(slot)
            self._words |= sentences.words
            matcher, tiers = sentences, [Tier.SENTENCE, Tier.LOOSE]
        else:
            raise TypeError(f"an intent is the name of an .intent file or an IntentBuilder, not {parser!r}")
        intent = _Intent(name, handler, matcher, blacklist or ())
        self._intents.append(intent)
        for tier in (*tiers, Tier.CATCH_ALL):
            handle = functools.partial(self._handle, intent, tier)
            score = functools.partial(self._score, intent, tier)
            self._host.add_route(Route(tier.value, handle, score, f"intent {name}", tentative=False))

    def add_entity(self, name: str) -> None:
        name = name.removesuffix(".entity")
        lines = expanded_lines(self._resources.require(f"{name}.entity", "vocab"), alternatives)
        self._entities[name] = frozenset(plain_words(value) for _, values in lines for value in values)

    def enable(self, name: str, enabled: bool) -> bool:
        """False if there is no such intent."""
        named = [intent for intent in self._intents if intent.name in (name, f"{name}.intent")]
        for intent in named:
            intent.enabled = enabled
        return bool(named)

    def activate(self, active: bool = True) -> None:
        self._active_at = self._clock() if active else None

    def add_converse(self, method: Callable[[], Handler | None], wanted: Callable[[Message], object]) -> None:
        """`method` gives the skill's converse(), if it has one."""

        def score(question: str) -> float | None:
            since = self._active_at
            active = since is not None and self._clock() - since < ACTIVE_SECONDS
            return since if active and method() else None

        def handle(question: str) -> bool:
            message = _in_hand(heard(question))
            if not ((converse := method()) and wanted(message)):
                return False
            names = list(inspect.signature(converse).parameters)
            old_form = names == ["utterances"] or (len(names) > 1 and names[0] != "message")
            taken = call_with(converse, *(([question], "en-us") if old_form else (message,)))
            if taken and self._active_at is not None:
                self.activate()
            return bool(taken)

        self._host.add_route(Route(Tier.CONVERSE.value, handle, score, "converse()"))

    def add_fallback(
        self, handler: Handler, priority: float, offer: Callable[[Handler, Message], bool]
    ) -> None:
        """`offer` calls the handler, and tells whether it took the message."""

        def handle(question: str) -> bool:
            if taken := offer(handler, _in_hand(heard(question))):
                self.activate()
            return taken

        # Below zero are the intents.
        route = Route(max(priority, 0), handle)
        self._fallbacks.append((handler, route))
        self._host.add_route(route)

    def remove_fallback(self, handler: Handler) -> bool:
        routes = [route for known, route in self._fallbacks if known == handler]
        self._fallbacks = [pair for pair in self._fallbacks if pair[1] not in routes]
        for route in routes:
            self._host.remove_route(route)
        return bool(routes)

    def _rephrase(self, question: str, words: frozenset[str]) -> list[PlainWording]:
        return loose_wordings(question, self._host.normaliser, self._vocabulary(words))

    def _match(self, intent: _Intent, tier: Tier, question: str) -> IntentMatch | None:
        if not intent.enabled:
            return None
        if isinstance(intent.matcher, IntentBuilder):
            return self.keywords.match(intent.matcher, wordings(question, self._host.normaliser))
        if tier is Tier.LOOSE:
            return intent.matcher.match(self._loose_wordings(question, self._words), self._entities, True)
        return intent.matcher.match(wordings(question, self._host.normaliser), self._entities)

    def _score(self, intent: _Intent, tier: Tier, question: str) -> float | None:
        match = self._match(intent, tier, question)
        if match is None or match.tier is not tier:
            return None
        barred = any(self._resources.voc_match(question, name) for name in intent.blacklist)
        return None if barred else match.score

    def _handle(self, intent: _Intent, tier: Tier, question: str) -> bool:
        # An event may have changed the context since the router asked.
        if not (match := self._match(intent, tier, question)):
            return False
        name = f"{self._host.skill_id}:{intent.name}"
        message = heard(question, name, intent_type=name)
        message.data.update(match.data)
        self.activate()
        try:
            call_with(intent.handler, _in_hand(message))
        except Exception as error:
            self._host.report(error, f"intent {intent.name}")
            self._host.speak(f"Sorry, something went wrong in the {_spoken(self._skill_name())} skill.")
        return True


def _in_hand(message: Message) -> Message:
    current_message.set(message)
    return message


def _spoken(name: object) -> str:
    words = re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[^\W_A-Z]+", str(name))
    return " ".join(word for word in words if word.lower() != "skill") or str(name)
