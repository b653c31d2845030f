"""Something to say."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from cqd.skill.outcome import SpeechOutcome

LONGEST = 10_000
DONT_KNOW = "Sorry, I don't know."


@dataclass(eq=False)
class Speech:
    """Words, or a `sound` file. Whoever takes it calls `finish`, with what became of it.

    With neither it only marks a place in the queue, and can still ask for a response.
    """

    text: str
    expect_response: bool = False
    sound: Path | None = None
    outcome: SpeechOutcome | None = None
    on_finish: Callable[[], object] = lambda: None
    began: bool = False
    # An announcement that the user spoke over, and that gets one more try.
    interrupted: bool = False

    @property
    def audible(self) -> bool:
        return bool(self.text or self.sound)

    @property
    def only_waits(self) -> bool:
        return not (self.audible or self.expect_response)

    @property
    def finished(self) -> bool:
        return self.outcome is not None

    @property
    def outcome_if_stopped(self) -> SpeechOutcome:
        return SpeechOutcome.CUT if self.began else SpeechOutcome.DROPPED

    def finish(self, outcome: SpeechOutcome = SpeechOutcome.DROPPED) -> None:
        self.outcome = outcome
        self.on_finish()

    def cut_short(self) -> None:
        self.finish(self.outcome_if_stopped)


def tidy(text: str) -> str:
    """One line of bounded length."""
    return " ".join(text[:LONGEST].split())
