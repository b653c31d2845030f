"""What became of one question."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from cqd.answering.bids import Bid
from cqd.parser import Reading
from cqd.values.spoken import spoken_form


class Outcome(StrEnum):
    ANSWERED = "answered"
    DECLINED = "declined"
    ERROR = "error"
    TIMEOUT = "timeout"
    UNFINISHED = "unfinished"
    SKIPPED = "skipped"


@dataclass(frozen=True)
class Candidate:
    """One skill's part in answering."""

    skill: str
    outcome: Outcome
    ms: float
    bid: Bid | None = None
    error: str | None = None

    def to_json(self) -> dict[str, Any]:
        return {
            "skill": self.skill,
            "outcome": self.outcome.value,
            "level": self.bid.level.name if self.bid else None,
            "ms": round(self.ms, 2),
        }


@dataclass(frozen=True)
class Result:
    """`answer` is None when cqd does not know, and "" when something was done with nothing to say.

    `said` is each text that went to the voice, an apology included, and `country` is the listener's.
    A `refusal` is what the skill `refused_by` said in place of an answer.
    """

    question: str
    answer: str | None = None
    skill: str | None = None
    level: str | None = None
    mouth: str | None = None
    ms: float = 0.0
    candidates: tuple[Candidate, ...] = ()
    reading: Reading | None = None
    why: str = ""
    said: tuple[str, ...] = ()
    country: str = "US"
    intent: str | None = None
    refusal: str | None = None
    refused_by: str | None = None

    @property
    def spoken(self) -> str:
        """The words that the voice is given."""
        return " ".join(spoken_form(text, country=self.country) for text in self.said)

    def to_json(self) -> dict[str, Any]:
        return {
            "question": self.question,
            "answer": self.answer,
            "spoken": self.spoken,
            "skill": self.skill,
            "intent": self.intent,
            "level": self.level,
            "mouth": self.mouth,
            "ms": round(self.ms, 2),
            "candidates": [candidate.to_json() for candidate in self.candidates],
        }
