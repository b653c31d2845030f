"""What the user said, as far as it was heard."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True)
class Transcript:
    """One guess at an utterance's words.

    Only a `firm` one is sure enough to act on. An `unclear` one is too doubtful even to answer.
    `rivals` are the other guesses that were nearly as likely.
    """

    text: str
    unclear: bool = False
    firm: bool = True
    rivals: tuple[str, ...] = ()


class Utterance(Protocol):
    """Speech that has been captured, and perhaps not yet decoded."""

    def transcripts(self) -> Iterator[Transcript]:
        """Yield the transcripts worth asking, best first, without the wake word.

        Blocking and lazy: a second opinion is only decoded if the caller asks for more.
        Nothing is yielded when there were no words.
        """
