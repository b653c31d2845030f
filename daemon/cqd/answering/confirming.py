"""Asking "Did you say ...?" before an action that may have been misheard."""

from cqd.conversation.speech import Speech
from cqd.skill.asking import REPLY_SECONDS

AGAIN = "Sorry. Please say it again."


class Confirmation:
    """The request that waits for a yes. Any other turn drops it."""

    def __init__(self) -> None:
        self._request: str | None = None
        self._asked_at = 0.0

    def ask(self, request: str, now: float) -> Speech:
        self._request, self._asked_at = request, now
        return Speech(f"Did you say: {request}?", expect_response=True)

    def waiting(self, now: float) -> str | None:
        return self._request if now - self._asked_at < REPLY_SECONDS else None

    def drop(self) -> None:
        self._request = None
