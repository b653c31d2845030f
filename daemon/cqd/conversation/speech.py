"""Something to say."""

from collections.abc import Callable
from dataclasses import dataclass

LONGEST = 10_000
DONT_KNOW = "Sorry, I don't know."


@dataclass(eq=False)
class Speech:
    """Whoever takes it calls `finish`, once it has been said or dropped.

    Empty text is not spoken; it marks a place in the queue, and can still ask for a response.
    """

    text: str
    expect_response: bool = False
    finished: bool = False
    on_finish: Callable[[], object] = lambda: None

    def finish(self) -> None:
        self.finished = True
        self.on_finish()


def tidy(text: str) -> str:
    """One line of bounded length."""
    return " ".join(text[:LONGEST].split())
