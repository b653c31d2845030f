"""One turn at a time.

A turn begins with the wake word, the button, typed text or an announcement. It is over when the
thinking is done, the speech has been said and the faceplate has caught up. Every turn has a number,
and events that carry an old one are dropped.

Alerts ring when no turn is in the way. Each round of the ring is a turn too, but a quiet one: it gives
way at once to the wake word or a question, and is reported as `idle` only when the ringing is over.
"""

import logging
import time
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic

from cqd.conversation.ports import Phase, Ports, Sound
from cqd.conversation.ringing import GAP_SECONDS, Ring, Rings
from cqd.conversation.speech import Speech
from cqd.skill.outcome import SpeechOutcome

log = logging.getLogger(__name__)

QUEUE_LIMIT = 100


@dataclass(eq=False)
class TypedQuestion:
    """Typed text. `on_answer` gets the answer's fields, or None if the turn ended without any."""

    text: str
    on_answer: Callable[[Mapping[str, Any] | None], object] = lambda fields: None
    on_end: Callable[[], object] = lambda: None


@dataclass
class _Turn:
    number: int
    question: TypedQuestion | None = None
    capture: int | None = None
    invited: bool = False
    announcement: bool = False
    ring: bool = False
    thinking: bool = False
    unreported: str | None = None
    spoke: bool = False
    follow_up: bool = False
    speeches: dict[int, Speech] = field(default_factory=dict)


class Conversation(Generic[Sound]):
    """Call it from one thread only."""

    def __init__(self, ports: Ports[Sound], clock: Callable[[], float] = time.monotonic) -> None:
        self.phase = Phase.IDLE
        self._ports = ports
        self._turn = _Turn(0)
        self._tickets = 0
        self._questions: deque[TypedQuestion] = deque()
        self._announcements: deque[Speech] = deque()
        self._rings = Rings(ports, clock)

    @property
    def at_rest(self) -> bool:
        """Whether nothing is under way but, perhaps, listening for a reply that was asked for."""
        return self.phase is Phase.IDLE or (self.phase is Phase.LISTENING and self._turn.invited)

    @property
    def ringing(self) -> bool:
        """Whether an alert has begun to ring and has not been dealt with, though it may be hushed."""
        return self._rings.begun

    def is_listening(self, capture: int) -> bool:
        return self.phase is Phase.LISTENING and capture == self._turn.capture

    def is_current(self, ticket: int) -> bool:
        return ticket in self._turn.speeches

    # From the user

    def woke(self, capture: int | None) -> None:
        """The wake word or the button has opened a capture; None if there was no microphone."""
        self._abort()
        self._begin(Phase.LISTENING).capture = capture
        self._ports.report("wake", {})
        if capture is None:
            self._finish()
        else:
            self._ports.chime()

    def listen(self) -> None:
        if self.phase is not Phase.LISTENING:
            self._abort()
            self.woke(self._ports.open_microphone())

    def captured(self, capture: int, sound: Sound | None) -> None:
        if not self.is_listening(capture):
            return
        if sound is None:
            self._ports.no_reply()
            self._finish()
        else:
            self._think(sound)

    def ask(self, question: TypedQuestion) -> None:
        """Typed questions wait for the turn in hand, unless that is only listening for a reply."""
        if self.phase is Phase.LISTENING and self._turn.invited:
            self._ports.close_microphone()
            self.phase = Phase.IDLE
        if len(self._questions) < QUEUE_LIMIT:
            self._questions.append(question)
            if self.phase is Phase.RINGING and not self._rings.announcing_late:
                self._abort()
            self._next()
        else:
            question.on_answer(None)
            question.on_end()

    def stop(self) -> None:
        """End the turn now, and forget what was waiting to be announced. Alerts ring on."""
        while self._announcements:
            self._announcements.popleft().cut_short()
        if self.phase is Phase.LISTENING:
            self._ports.close_microphone()
        self._turn.follow_up = False
        if self.phase not in (Phase.IDLE, Phase.FINISHING):
            self._silence()
            self._finish()

    def dismiss(self) -> None:
        """The user has said stop: end the ringing, and do not go back to what was interrupted."""
        for speech in [each for each in self._announcements if each.interrupted]:
            self._announcements.remove(speech)
            speech.cut_short()
        self._rings.dismiss()
        self._follow_rings()

    # From the daemon

    def ring(self, due: Sequence[Ring]) -> None:
        """Ring for these alerts, and no others, as soon as no turn is in the way."""
        self._rings.update(due)
        self._follow_rings()

    def paused(self, turn: int) -> None:
        if self.phase is Phase.RINGING and turn == self._turn.number:
            self._end_round()

    def wind_down(self) -> None:
        """There will be no more input, so nobody can stop a ring. Each alert is only announced."""
        self._rings.be_brief()
        if self._rings and self.phase is Phase.LISTENING and self._turn.invited:
            self._ports.no_reply()
            self.stop()
        elif self.phase is Phase.RINGING and not self._turn.speeches:
            self._rings.expire()
            self._follow_rings()

    # From the thinking thread

    def heard(self, turn: int, text: str, last: bool) -> None:
        """A transcript is being tried. It is reported once it is certain that no other will be."""
        if self._is_thinking(turn):
            self._turn.unreported = text
            if last:
                self._report_heard()

    def answered(self, turn: int, fields: Mapping[str, Any]) -> None:
        if self._is_thinking(turn):
            self._report_heard()
            self._ports.report("answer", fields)
            self._answer(fields)

    def speak(self, turn: int | None, speech: Speech) -> None:
        """Say something as part of a turn or, with None, as soon as no turn is in the way."""
        joins = self._turn.announcement and self.phase in (Phase.THINKING, Phase.SPEAKING)
        if turn is None and speech.only_waits and not self._announcements:
            # It needs no turn of its own, which would keep the microphone from opening for a reply.
            self._say(speech)
        elif turn is None and (self._questions or self._rings or not joins):
            if len(self._announcements) < QUEUE_LIMIT:
                self._announcements.append(speech)
                self._next()
            else:
                log.warning("an announcement was dropped, as %d are already waiting", QUEUE_LIMIT)
                speech.finish()
        elif (turn is None and len(self._turn.speeches) < QUEUE_LIMIT) or self._is_thinking(turn):
            self._report_heard()
            self._say(speech)
        else:
            speech.finish()

    def withdraw(self, speech: Speech) -> None:
        """Drop one speech. The voice can only drop them all, so the turn's others are queued afresh."""
        if speech in self._announcements:
            self._announcements.remove(speech)
        elif speech in self._turn.speeches.values():
            self._ports.hush()
            queued, self._turn.speeches = self._turn.speeches, {}
            for each in queued.values():
                self._say(each)
            self._settle()

    def thought(self, turn: int) -> None:
        if self._is_thinking(turn):
            self._turn.thinking = False
            self._settle()

    # From the voice and the faceplate

    def speech_started(self, ticket: int, at: float) -> None:
        if not self.is_current(ticket):
            return
        self._turn.speeches[ticket].began = True
        if not self._turn.spoke and not self._turn.ring:
            self._turn.spoke = True
            self._enter(Phase.SPEAKING)
            self._ports.report("speaking", {"t": at})

    def speech_ended(self, ticket: int, outcome: SpeechOutcome = SpeechOutcome.SAID) -> None:
        if self.is_current(ticket):
            if self._turn.announcement and outcome is not SpeechOutcome.SAID:
                log.warning("an announcement was %s, as the speaker failed", outcome)
            self._turn.speeches.pop(ticket).finish(outcome)
            self._settle()

    def flushed(self, turn: int) -> None:
        if self.phase is Phase.FINISHING and turn == self._turn.number:
            self._close()
            waiting = self._questions or self._announcements
            if (
                self._turn.follow_up
                and not waiting
                and (capture := self._ports.open_microphone()) is not None
            ):
                invitation = self._begin(Phase.LISTENING)
                invitation.capture, invitation.invited = capture, True
            self._next()

    def _is_thinking(self, turn: int | None) -> bool:
        return turn == self._turn.number and self._turn.thinking

    def _enter(self, phase: Phase) -> None:
        self.phase = phase
        self._ports.show(phase)

    def _begin(self, phase: Phase) -> _Turn:
        self._turn = _Turn(self._turn.number + 1)
        self._enter(phase)
        return self._turn

    def _next(self) -> None:
        if self.phase is not Phase.IDLE:
            return
        self._rings.expire()
        # They take turns, so that a skill that never stops talking cannot shut questions or alerts out.
        if self._announcements and not ((self._questions or self._rings) and self._turn.announcement):
            # Straight to SPEAKING: thinking would wipe what the announcing skill has put on the mouth.
            self._begin(Phase.SPEAKING).announcement = True
            while self._announcements:
                self._say(self._announcements.popleft())
            self._settle()
        elif self._questions:
            question = self._begin(Phase.THINKING).question = self._questions.popleft()
            self._ports.report("heard", {"text": question.text})
            self._think(question.text)
        elif self._rings:
            self._begin_round()

    def _begin_round(self) -> None:
        self._begin(Phase.RINGING).ring = True
        texts = self._rings.begin_round()
        self._ports.sound_ring(self._ticket_for(Speech("")))
        for speech in texts:
            self._ports.say(self._ticket_for(speech), speech.text)

    def _end_round(self) -> None:
        self._rings.expire()
        if self._rings:
            self._abort()
            self._next()
        else:
            self._finish()

    def _follow_rings(self) -> None:
        """Alerts have come or gone. A new one cuts a quiet gap short."""
        if self.phase is not Phase.RINGING:
            self._next()
        elif not self._rings:
            self._silence()
            self._finish()
        elif self._rings.waiting and not self._turn.speeches:
            self._end_round()

    def _think(self, question: str | Sound) -> None:
        if self.phase is not Phase.THINKING:
            self._enter(Phase.THINKING)
        self._turn.thinking = True
        self._ports.think(self._turn.number, question)

    def _report_heard(self) -> None:
        text, self._turn.unreported = self._turn.unreported, None
        if text is not None:
            self._ports.report("heard", {"text": text})

    def _answer(self, fields: Mapping[str, Any] | None) -> None:
        if question := self._turn.question:
            question.on_answer(fields)
            question.on_answer = lambda fields: None

    def _say(self, speech: Speech) -> None:
        if speech.finished:
            return
        self._turn.follow_up |= speech.expect_response
        ticket = self._ticket_for(speech)
        if speech.sound:
            self._ports.play(ticket, speech.sound)
        elif speech.text:
            self._ports.say(ticket, speech.text)
        else:
            self._drop_markers()

    def _ticket_for(self, speech: Speech) -> int:
        self._tickets += 1
        self._turn.speeches[self._tickets] = speech
        return self._tickets

    def _drop_markers(self) -> None:
        speeches = self._turn.speeches
        while speeches and not speeches[first := next(iter(speeches))].audible:
            speeches.pop(first).finish(SpeechOutcome.SAID)

    def _settle(self) -> None:
        self._drop_markers()
        if self._turn.ring:
            self._settle_round()
        elif not self._turn.thinking and not self._turn.speeches:
            self._finish()

    def _settle_round(self) -> None:
        if self._turn.speeches:
            return
        self._rings.expire()
        if self._rings.begun and not self._rings.waiting and not self._questions:
            self._ports.pause(self._turn.number, GAP_SECONDS)
        else:
            self._end_round()

    def _finish(self) -> None:
        self._enter(Phase.FINISHING)
        self._ports.flush(self._turn.number)

    def _silence(self) -> None:
        turn = self._turn
        if turn.thinking:
            turn.thinking = False
            self._ports.cancel(turn.number)
        if turn.speeches:
            self._ports.hush()
        while turn.speeches:
            turn.speeches.popitem()[1].cut_short()

    def _abort(self) -> None:
        """End the turn without waiting for the faceplate, because the next begins at once."""
        if self.phase is Phase.RINGING:
            self._silence()
            self.phase = Phase.IDLE
        elif self.phase is not Phase.IDLE:
            self._keep_announcements()
            self._silence()
            self._close()

    def _keep_announcements(self) -> None:
        """The user could not know that one was coming, so it is said again, once, after their turn."""
        turn = self._turn
        # Speaking over an announcement that asks something is a way to reply to it.
        if not turn.announcement or turn.follow_up or not turn.speeches:
            return
        self._ports.hush()
        for ticket, speech in reversed(list(turn.speeches.items())):
            if not speech.interrupted:
                speech.interrupted = True
                self._announcements.appendleft(turn.speeches.pop(ticket))

    def _close(self) -> None:
        self.phase = Phase.IDLE
        self._answer(None)
        self._ports.report("idle", {})
        if self._turn.question:
            self._turn.question.on_end()
