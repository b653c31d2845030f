"""One turn at a time.

A turn begins with the wake word, the button, typed text or an announcement. It is over when the
thinking is done, the speech has been said and the faceplate has caught up. Every turn has a number,
and events that carry an old one are dropped.
"""

from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, Generic, Protocol, TypeVar

from cqd.conversation.speech import Speech

QUEUE_LIMIT = 100

Sound = TypeVar("Sound", contravariant=True)


class Phase(Enum):
    IDLE = "idle"
    LISTENING = "listening"
    THINKING = "thinking"
    SPEAKING = "speaking"
    FINISHING = "finishing"


@dataclass(eq=False)
class TypedQuestion:
    """Typed text. `on_answer` gets the answer's fields, or None if the turn ended without any."""

    text: str
    on_answer: Callable[[Mapping[str, Any] | None], object] = lambda fields: None
    on_end: Callable[[], object] = lambda: None


class Ports(Protocol[Sound]):
    """What the conversation makes happen. Each call returns at once."""

    def report(self, event: str, fields: Mapping[str, Any]) -> None: ...

    def show(self, phase: Phase) -> None: ...

    def open_microphone(self) -> int | None:
        """Begin a capture and return its number; None if there is no microphone to listen with."""

    def close_microphone(self) -> None: ...

    def chime(self) -> None: ...

    def think(self, turn: int, question: str | Sound) -> None:
        """Leads to `heard`, `answered` and `speak`, as they apply, and always to `thought`."""

    def cancel(self, turn: int) -> None: ...

    def say(self, ticket: int, text: str) -> None:
        """Leads to `speech_started` and always to `speech_ended`."""

    def hush(self) -> None: ...

    def flush(self, turn: int) -> None:
        """Leads to `flushed`."""

    def no_reply(self) -> None:
        """The user was given the floor and said nothing."""


@dataclass
class _Turn:
    number: int
    question: TypedQuestion | None = None
    capture: int | None = None
    invited: bool = False
    announcement: bool = False
    thinking: bool = False
    unreported: str | None = None
    spoke: bool = False
    follow_up: bool = False
    speeches: dict[int, Speech] = field(default_factory=dict)


class Conversation(Generic[Sound]):
    """Call it from one thread only."""

    def __init__(self, ports: Ports[Sound]) -> None:
        self.phase = Phase.IDLE
        self._ports = ports
        self._turn = _Turn(0)
        self._tickets = 0
        self._questions: deque[TypedQuestion] = deque()
        self._announcements: deque[Speech] = deque()

    @property
    def at_rest(self) -> bool:
        """Whether nothing is under way but, perhaps, listening for a reply that was asked for."""
        return self.phase is Phase.IDLE or (self.phase is Phase.LISTENING and self._turn.invited)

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
        if self.phase is not Phase.LISTENING or capture != self._turn.capture:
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
            self._next()
        else:
            question.on_answer(None)
            question.on_end()

    def stop(self) -> None:
        """End the turn now, and forget what was waiting to be announced."""
        while self._announcements:
            self._announcements.popleft().finish()
        if self.phase is Phase.LISTENING:
            self._ports.close_microphone()
        self._turn.follow_up = False
        if self.phase not in (Phase.IDLE, Phase.FINISHING):
            self._silence()
            self._finish()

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
        if turn is None and (self._questions or not joins):
            if len(self._announcements) < QUEUE_LIMIT:
                self._announcements.append(speech)
                self._next()
            else:
                speech.finish()
        elif (turn is None and len(self._turn.speeches) < QUEUE_LIMIT) or self._is_thinking(turn):
            self._report_heard()
            self._say(speech)
        else:
            speech.finish()

    def thought(self, turn: int) -> None:
        if self._is_thinking(turn):
            self._turn.thinking = False
            self._settle()

    # From the voice and the faceplate

    def speech_started(self, ticket: int, at: float) -> None:
        if self.is_current(ticket) and not self._turn.spoke:
            self._turn.spoke = True
            self._enter(Phase.SPEAKING)
            self._ports.report("speaking", {"t": at})

    def speech_ended(self, ticket: int) -> None:
        if self.is_current(ticket):
            self._turn.speeches.pop(ticket).finish()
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
        # They take turns, so that a skill that never stops talking cannot shut questions out.
        if self._announcements and not (self._questions and self._turn.announcement):
            # Straight to SPEAKING: thinking would wipe what the announcing skill has put on the mouth.
            self._begin(Phase.SPEAKING).announcement = True
            while self._announcements:
                self._say(self._announcements.popleft())
            self._settle()
        elif self._questions:
            question = self._begin(Phase.THINKING).question = self._questions.popleft()
            self._ports.report("heard", {"text": question.text})
            self._think(question.text)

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
        self._turn.follow_up |= speech.expect_response
        self._tickets += 1
        self._turn.speeches[self._tickets] = speech
        if speech.text:
            self._ports.say(self._tickets, speech.text)
        else:
            self._drop_markers()

    def _drop_markers(self) -> None:
        speeches = self._turn.speeches
        while speeches and not speeches[first := next(iter(speeches))].text:
            speeches.pop(first).finish()

    def _settle(self) -> None:
        self._drop_markers()
        if not self._turn.thinking and not self._turn.speeches:
            self._finish()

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
            turn.speeches.popitem()[1].finish()

    def _abort(self) -> None:
        """End the turn without waiting for the faceplate, because the next begins at once."""
        if self.phase is not Phase.IDLE:
            self._silence()
            self._close()

    def _close(self) -> None:
        self.phase = Phase.IDLE
        self._answer(None)
        self._ports.report("idle", {})
        if self._turn.question:
            self._turn.question.on_end()
