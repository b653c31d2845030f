"""Asking "Did you say ...?" before an action that may have been misheard, and reading the reply."""

from cqd.answering.question import Question
from cqd.conversation.speech import Speech
from cqd.conversation.utterance import Transcript
from cqd.grammar.words import as_said
from cqd.parser.reading import leaves
from cqd.skill.answer import Meaning
from cqd.skill.asking import LONGEST_YES_OR_NO

AGAIN = "Sorry. Please say it again."
# From when the question is put, so this has time for saying it too.
_SECONDS = 30.0


class Confirmation:
    """The request that waits for a yes. Any other turn drops it."""

    def __init__(self) -> None:
        self._request: str | None = None
        self._asked_at = 0.0

    def ask(self, request: str, now: float) -> Speech:
        self._request, self._asked_at = request, now
        return Speech(f"Did you say: {request}?", expect_response=True)

    def waiting(self, now: float) -> str | None:
        return self._request if now - self._asked_at < _SECONDS else None

    def drop(self) -> None:
        self._request = None


def confirmed(request: Question, reply: Question, firmly: bool) -> Transcript | None:
    """Return the request as the reply leaves it, if it still stands. Unless firm, it is read back again."""
    if reply.agrees:
        return Transcript(request.text, firm=firmly)
    if any(meaning.intent == "command.repeat" for meaning in reply.as_said):
        return Transcript(request.text, firm=False)
    corrected = next(filter(_changes_values, reply.after(request.likeliest).corrections()), None)
    return Transcript(as_said(corrected.words), firm=firmly) if corrected else None


def denies(request: Question, reply: Question) -> bool:
    """Whether the reply says only that the request was misheard."""
    if reply.requests and (reply.agrees is None or len(reply.text.split()) > LONGEST_YES_OR_NO):
        return False
    return reply.agrees is False or bool(reply.after(request.likeliest).corrections())


def _changes_values(meaning: Meaning) -> bool:
    """True of "no, fifty". A slot that takes any words would also take those of "no, sorry"."""
    new = [entity for entity in leaves(meaning.entities) if entity.end]
    return bool(new) and all(entity.value is not None for entity in new)
