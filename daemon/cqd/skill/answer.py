"""What a grammar skill is asked, and what it gives back."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from cqd.grammar.sentence import Mark, leaves
from cqd.grammar.words import ARTICLES, Words, as_said
from cqd.parser import Entity
from cqd.skill.levels import CQSMatchLevel, CQSVisualMatchLevel


@dataclass(frozen=True)
class Answer:
    """What to say, and what the next question may refer to.

        Answer("The Eiffel Tower is 330 m tall.", mouth="330 m", subject="the Eiffel Tower",
               value=Amount(Fraction(330), "meter"), source="That is from my table of buildings.")

    `mouth` is shown on the faceplate. `subject` is the name that "he", "it" or "there" will stand for,
    and `value` what "that" will: a number, an Amount, a date, a time, a datetime or a timedelta.
    `source` answers "how do you know". A `modest` answer loses to any other of its `level`.
    `data` is the skill's own, for CQS_action and the next question. `undone` is said if its action is undone.
    A `refusal` says why there is no answer, and is used only if nothing else takes the question.
    One that is a `hint` is said once in a run.
    """

    text: str
    mouth: str | None = None
    subject: str | None = None
    value: object = None
    source: str | None = None
    level: CQSMatchLevel | CQSVisualMatchLevel = CQSMatchLevel.EXACT
    modest: bool = False
    data: Any = None
    refusal: bool = False
    undone: str | None = None
    hint: bool = False
    # What the request meant, and the last reply if the action asked back.
    meaning: Meaning | None = field(default=None, repr=False, compare=False)
    reply: Meaning | None = field(default=None, repr=False, compare=False)
    # Set by `GrammarSkill.after_asking`: what gives the real answer, once this one has won.
    deferred: Callable[[], Answer | None] | None = field(default=None, repr=False, compare=False)


@dataclass(frozen=True)
class Understood:
    """A reply, and the `value` that one of the `methods` which waited for it made of it."""

    meaning: Meaning
    methods: tuple[Callable[..., object], ...]
    value: object


@dataclass(frozen=True)
class Action:
    """An action that is proposed for a meaning. Only the winner's is run.

    One that is run over again has `replies` already, and does not ask for those. One that `only_asks`
    changes nothing, so its request need not be heard firmly.
    """

    meaning: Meaning
    run: Callable[[], Answer | None]
    undoable: bool = True
    replies: tuple[Understood, ...] = ()
    only_asks: bool = False


@dataclass(frozen=True)
class Exchange:
    """An answered question. `data` is the winner's Answer, or else the fourth item of its match."""

    question: str
    answer: str
    skill: str
    data: Any = None

    @property
    def subject(self) -> str | None:
        """Who or what the answer was about: what "he" or "there" means in the next question."""
        subject = self._field("subject")
        return subject if isinstance(subject, str) else None

    @property
    def source(self) -> str | None:
        """The sentence that answers "how do you know"."""
        source = self._field("source")
        return source if isinstance(source, str) else None

    @property
    def value(self) -> object:
        """What the answer came to: what "that" means in the next question."""
        return self._field("value")

    def _field(self, name: str) -> object:
        if isinstance(self.data, Answer):
            return getattr(self.data, name)
        return self.data.get(name) if isinstance(self.data, dict) else None


@dataclass(frozen=True, eq=False)
class Meaning:
    """One thing that a question may mean: an intent, and the `marks` among its `words` that fill slots.

    `previous` is the answer that its pronouns refer to. A `paraphrase` is the parser's guess, which no
    grammar matched; it may be answered, but never acted on. A follow-up `follows` the meaning that it
    was made from, and may say that it `corrects` it.
    """

    intent: str
    words: Words
    marks: tuple[Mark, ...]
    previous: Exchange | None = None
    paraphrase: bool = False
    follows: Meaning | None = field(default=None, repr=False)
    corrects: bool = False

    @property
    def guessed(self) -> set[int]:
        """The positions of the words in free slots, which only a resolver can vouch for."""
        return {at for mark in leaves(self.marks) if mark.guessed for at in range(mark.start, mark.end)}

    @property
    def has_wording(self) -> bool:
        """False if a free slot holds every word, as it would those of any noise."""
        guessed = self.guessed
        return any(at not in guessed and word.plain not in ARTICLES for at, word in enumerate(self.words))

    @cached_property
    def entities(self) -> tuple[Entity, ...]:
        return self._entities(self.marks)

    def _entities(self, marks: tuple[Mark, ...]) -> tuple[Entity, ...]:
        entities = []
        for mark in marks:
            if not mark.label:
                continue
            words = self.words[mark.start : mark.end]
            # A follow-up's slots may hold words of an earlier question, which have no place in this one.
            placed = [word for word in words if word.start >= 0]
            start = min((word.start for word in placed), default=0)
            end = max((word.start + len(word.said) for word in placed), default=0)
            children = self._entities(mark.children)
            entities.append(
                Entity(start, end, mark.label, as_said(words), mark.value, 1.0, children, mark.detail)
            )
        return tuple(entities)
