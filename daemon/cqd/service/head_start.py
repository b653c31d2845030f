"""Answering during the user's pause, before it is known whether the question is over.

The conversation knows nothing of this: it is still listening. If the pause lasts, it takes the turn
over, and what has happened meanwhile is told to it as if it had happened then. If the user goes on,
there is nothing to take back but a moment of sound.
"""

import time
from dataclasses import replace

from cqd.conversation.utterance import Utterance
from cqd.hearing.text import may_wake
from cqd.hosting.turn import Pause, Turn
from cqd.service.loop import Loop
from cqd.speaking.player import SpeechEvent, SpeechStarted
from cqd.speaking.speaker import Speaker
from cqd.values.spoken import spoken_form

# A reply of fewer words, such as "Yes", could be over before the user goes on.
_LEAST_WORDS = 3


class HeadStart:
    """One pause's early turn, for the main thread. Its number and `ticket` are negative, as no other is."""

    def __init__(self, utterance: Utterance, turn: Turn, speaker: Speaker, loop: Loop) -> None:
        self.utterance = utterance
        self.turn = turn
        self.pause = turn.pause = Pause(foresee=lambda text: loop.post(self._foresee, text))
        self.ticket = turn.number
        self.claimed_as: int | None = None
        self.began = time.monotonic()
        self.sounded_at: float | None = None
        # The transcript that was last tried, and whether it is the last.
        self.heard: tuple[str, bool] | None = None
        self._speaker = speaker
        self._text: str | None = None
        self._may_reply = False
        self._untold: list[SpeechEvent] = []

    def allow_reply(self) -> None:
        self._may_reply = True
        self._sound_if_safe()

    def claim(self, ticket: int, text: str) -> list[SpeechEvent] | None:
        """The conversation wants `text` said. If that is the early reply, return its events so far."""
        if text != self._text:
            self.hush()
            return None
        self._text, self.claimed_as = None, ticket
        self._speaker.release()
        return [replace(event, ticket=ticket) for event in self._untold]

    def pass_on(self, event: SpeechEvent) -> SpeechEvent | None:
        """Return the early reply's event under the conversation's ticket, or keep it until there is one."""
        if self.claimed_as is not None:
            return replace(event, ticket=self.claimed_as)
        if isinstance(event, SpeechStarted):
            self.sounded_at = event.at
        self._untold.append(event)
        return None

    def hush(self) -> None:
        """Drop the early reply, unless the conversation has claimed it."""
        if self._text is not None:
            self._text = self.sounded_at = None
            self._speaker.stop()

    def _foresee(self, text: str) -> None:
        if not self.turn.cancelled:
            self._text = text
            self._speaker.say(self.ticket, text, held=True)
            self._sound_if_safe()

    def _sound_if_safe(self) -> None:
        if not (self._text and self._may_reply) or may_wake(self._text):
            return
        if len(spoken_form(self._text).split()) >= _LEAST_WORDS:
            self._speaker.release()
