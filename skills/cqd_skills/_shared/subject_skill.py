"""What the skills that answer about a named thing have in common."""

from abc import abstractmethod
from dataclasses import dataclass, field, replace
from typing import Any

from cqd.skill import CommonQuerySkill, CQSMatchLevel

from .subject_questions import Question, read_questions


@dataclass(frozen=True)
class Answer:
    """`subject` is what "he" or "it" will mean next, and `source` answers "how do you know".

    A `modest` answer claims only the subject's words, so that a fuller one at its level wins.
    """

    text: str
    mouth: str
    subject: str
    source: str
    level: CQSMatchLevel = CQSMatchLevel.EXACT
    modest: bool = False
    extra: dict[str, Any] = field(default_factory=dict)

    def bid(self, phrase: str, question: Question) -> tuple[Any, ...]:
        data = {"mouth": self.mouth, "subject": self.subject, "source": self.source}
        data |= {"attribute": question.attribute, "asked": question.subject}
        if self.mouth.replace(" ", "").isalpha() and self.mouth in self.text:
            data["value"] = self.mouth  # The answer is a name.
        return self.subject if self.modest else phrase, self.level, self.text, data | self.extra


class SubjectSkill(CommonQuerySkill):
    """Answers the first reading of a question whose attribute and subject it knows."""

    @abstractmethod
    def answer(self, question: Question) -> Answer | None: ...

    def CQS_match_query_phrase(self, phrase: str, /) -> tuple[Any, ...] | None:
        for question in read_questions(phrase, self.parse, self.previous):
            if answer := self.answer(question):
                return answer.bid(phrase, question)
        return None

    def CQS_action(self, phrase: str, data: Any, /) -> None:
        self.enclosure.mouth_text(data["mouth"])

    def as_of_today(self, answer: Answer) -> Answer:
        """An answer that was counted from today's date, with a warning if that may be wrong."""
        return answer if self.clock_is_set else replace(answer, text=f"{answer.text} {self.say('unset')}")

    def say(self, dialog: str, /, **values: object) -> str:
        """Render a dialog as a sentence: with a capital, and one full stop after "D.C."."""
        text = self.dialog_renderer.render(dialog, values)
        return (text[:1].upper() + text[1:]).replace("..", ".")
