"""What places, facts and wikipedia share: each looks up an attribute of a named subject."""

import re
from abc import abstractmethod
from dataclasses import dataclass, replace

from cqd.skill import Answer, Entity, GrammarSkill, answers, slot
from cqd.values import Unit, unit_named

from .comparison import Measure, compare
from .names import plain


@dataclass(frozen=True)
class Question:
    """`subject` is in plain words, and `unit` is the one asked for, as in "in feet".

    `pronoun` is the word that stood for the subject, and `words` the attribute as it was asked.
    The subject is `personal` after "he" or "she", or in "the singer Prince".
    """

    attribute: str
    subject: str
    unit: Unit | None = None
    pronoun: str = ""
    words: str = ""
    personal: bool = False

    @classmethod
    def of(cls, attribute: str, subject: Entity, unit: Unit | None = None, words: str = "") -> "Question":
        said = plain(subject.text)
        # A slot's value differs from its words only when it is the last answer's subject.
        pronoun = "" if said in (subject.value, f"{subject.value}s") else said or "it"
        personal = subject.role == "person" or pronoun in ("he", "him", "she", "her")
        return cls(attribute, str(subject.value), unit, pronoun, words, personal)

    @property
    def name(self) -> str:
        """The subject without its article."""
        return re.sub(r"^(?:the|an?) ", "", self.subject)


class TopicSkill(GrammarSkill):
    """Takes the shared intents of subjects.grammar to `look_up`."""

    @abstractmethod
    def look_up(self, question: Question) -> Answer | None: ...

    @abstractmethod
    def measure(self, subject: str, attribute: str) -> Measure | None:
        """The subject's figure, for a comparison."""

    @slot("subject")
    def subject(self, words: str) -> str | None:
        """The name is looked up later, as the attribute settles it: Mercury's moons, or Mercury's symbol."""
        return plain(words) or None

    @slot("subject:owner", pronouns=False)
    def owner(self, words: str) -> str | None:
        """A possessive that has lost its apostrophe: "perus capital"."""
        return plain(words)[:-1] if len(words) > 3 and words.lower().endswith("s") else None

    @slot("unit", pronouns=False)
    def unit(self, words: str) -> Unit | None:
        return unit_named(words)

    @answers("subject.attribute")
    def attribute_of(self, attribute: Entity, subject: Entity, unit: Unit | None = None) -> Answer | None:
        return self.look_up(Question.of(str(attribute.value), subject, unit, plain(attribute.text)))

    @answers("subject.describe")
    def describe(self, subject: Entity, unit: Unit | None = None) -> Answer | None:
        return self.look_up(Question.of("describe", subject, unit))

    @answers("subject.age")
    def age(self, subject: Entity) -> Answer | None:
        return self.look_up(Question.of("age", subject))

    @answers("subject.location")
    def location(self, subject: Entity) -> Answer | None:
        return self.look_up(Question.of("location", subject))

    @answers("subject.compare")
    def comparison(self, subject: str, other: str, comparative: str, yes_or_no: str = "") -> Answer | None:
        return compare(comparative, (subject, other), self.measure, bool(yes_or_no))

    def as_of_today(self, answer: Answer) -> Answer:
        """An answer that was counted from today's date, with a warning if that may be wrong."""
        return answer if self.clock_is_set else replace(answer, text=f"{answer.text} {self.render('unset')}")
