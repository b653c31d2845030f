"""The devices and the thinking thread, as the conversation and the skills see them."""

import contextlib
import functools
import itertools
import logging
import time
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from cqd.answering.assistant import Assistant
from cqd.conversation.machine import Conversation, TypedQuestion
from cqd.conversation.ports import Phase
from cqd.conversation.speech import Speech
from cqd.conversation.utterance import Utterance
from cqd.hearing.events import Captured, Overheard, Paused, Resumed, Woke
from cqd.hearing.listener import Listener
from cqd.hosting.turn import Turn, Withdrawn
from cqd.service.face import Face
from cqd.service.head_start import HeadStart
from cqd.service.loop import Loop
from cqd.service.thinker import Thinker
from cqd.skill.outcome import SpeechOutcome
from cqd.speaking.player import SpeechEnded, SpeechEvent, SpeechStarted, Visemes
from cqd.speaking.speaker import Speaker
from cqd_enclosure import Mood, Wish

log = logging.getLogger(__name__)

_MOODS = {
    Phase.LISTENING: Mood.LISTENING,
    Phase.THINKING: Mood.THINKING,
    Phase.SPEAKING: Mood.SPEAKING,
    Phase.RINGING: Mood.RINGING,
}
# An alarm must be heard even if the volume was turned down the night before.
_RING_VOLUME = 6
_RECENT = 100

Observer = Callable[[Mapping[str, Any]], None]


class Parts:
    """The conversation's Ports, on the main thread, and the skills' Outlet, on any.

    The daemon sets `face`, `assistant`, `speaker` and `listener` as it opens them. In a `simulation`
    speech is also shown, so it counts as said even with no speaker.
    """

    face: Face
    assistant: Assistant
    speaker: Speaker
    listener: Listener

    def __init__(
        self, loop: Loop, observer: Observer, resting_mood: Callable[[], Mood], simulation: bool
    ) -> None:
        self.conversation: Conversation[Utterance] = Conversation(self)
        self.thinker = Thinker()
        self.outlet = _Outlet(loop, self)
        self.answer_ms: deque[float] = deque(maxlen=_RECENT)
        self.reply_ms: deque[float] = deque(maxlen=_RECENT)
        self._loop = loop
        self._observer = observer
        self._resting_mood = resting_mood
        self._simulation = simulation
        self._mood: Mood | None = None
        self._turn: Turn | None = None
        self._head_start: HeadStart | None = None
        self._early_numbers = itertools.count(-1, -1)
        self._texts: dict[int, str] = {}
        self._asked_at: float | None = None

    def on_device_event(self, event: object) -> None:
        """Pass on what the listener or the speaker has posted."""
        conversation, early = self.conversation, self._head_start
        if early and isinstance(event, SpeechEvent) and event.ticket == early.ticket:
            event = early.pass_on(event)
        match event:
            case Woke(capture):
                conversation.woke(capture)
            case Paused(capture, utterance, may_reply) if conversation.is_listening(capture):
                if not early or early.utterance is not utterance:
                    early = self._think_early(utterance)
                if may_reply:
                    early.allow_reply()
            case Resumed(capture) if conversation.is_listening(capture):
                self._drop_head_start()
            case Overheard(order) if conversation.phase is Phase.RINGING:
                conversation.ask(TypedQuestion(order))
            case Captured(capture, utterance):
                conversation.captured(capture, utterance)
            case SpeechStarted(ticket, at) if conversation.is_current(ticket):
                self.listener.set_speaking(self._texts.get(ticket))
                conversation.speech_started(ticket, at)
            case Visemes(ticket, shapes) if self.face.plate and conversation.is_current(ticket):
                self.face.plate.visemes(shapes)
            case SpeechEnded(ticket, outcome):
                shown = self._texts.pop(ticket, None) and self._simulation
                if not self._texts:
                    self.listener.set_speaking(None)
                conversation.speech_ended(ticket, SpeechOutcome.SAID if shown else outcome)

    def report(self, event: str, fields: Mapping[str, Any]) -> None:
        line = {"event": event, "t": time.monotonic(), **fields}
        if event in ("heard", "answer") and self._head_start and self._head_start.sounded_at:
            # They were known before the early reply began, and were only kept back.
            line["t"] = min(line["t"], self._head_start.sounded_at)
        if event == "answer":
            self.answer_ms.append(line["ms"])
        elif event == "speaking" and self._asked_at is not None:
            self.reply_ms.append((line["t"] - self._asked_at) * 1000)
        elif event == "idle":
            self._asked_at = None
        self._observer(line)

    def show(self, phase: Phase) -> None:
        if phase not in (Phase.THINKING, Phase.SPEAKING):
            self._drop_head_start()
        self.speaker.set_floor(_RING_VOLUME if phase is Phase.RINGING else 0)
        self.listener.set_ringing(phase is Phase.RINGING)
        mood = _MOODS.get(phase) or self._resting_mood()
        if mood is not self._mood or phase in _MOODS:
            self._mood = mood
            self.face.set_mood(mood)

    def replace_face(self, open_face: Callable[[], Face]) -> None:
        """The old face lets go of its port and pins first."""
        self.face.close()
        self.face = open_face()
        if self._mood:
            self.face.set_mood(self._mood)

    def open_microphone(self) -> int | None:
        usable = self.listener.available and self._resting_mood() is not Mood.MUTED
        return self.listener.listen() if usable else None

    def close_microphone(self) -> None:
        self.listener.cancel()
        self._drop_head_start()

    def chime(self) -> None:
        self.speaker.chime()

    def think(self, turn: int, question: str | Utterance) -> None:
        early = self._head_start
        if early and not early.pause.over and early.utterance is question:
            self._asked_at, self._turn = early.began, early.turn
            early.turn.number = turn
            if early.heard:
                self.conversation.heard(turn, *early.heard)
            early.pause.end(whole=True)
            return
        self._drop_head_start()
        self._asked_at = time.monotonic()
        self._turn = self.assistant.new_turn(turn)
        self.thinker.submit(functools.partial(self._think, self._turn, question))

    def _think_early(self, utterance: Utterance) -> HeadStart:
        """Until the conversation takes the turn over, its number is one that the conversation ignores."""
        self._drop_head_start()
        turn = self.assistant.new_turn(next(self._early_numbers))
        early = self._head_start = HeadStart(utterance, turn, self.speaker, self._loop)
        self.thinker.submit(functools.partial(self._think, turn, utterance))
        return early

    def _drop_head_start(self) -> None:
        early, self._head_start = self._head_start, None
        if early is None:
            return
        early.hush()
        # From now on, the end of its reply comes under a ticket that nobody knows.
        self._texts.pop(early.claimed_as or early.ticket, None)
        if not early.pause.over:
            self.assistant.cancel(early.turn)
            early.pause.end(whole=False)

    def _think(self, turn: Turn, question: str | Utterance) -> None:
        try:
            if turn.cancelled:
                return
            if isinstance(question, str):
                self.assistant.ask(question, turn)
            elif not self.assistant.hear(
                question, turn, lambda text, last: self._loop.post(self._heard, turn, text, last)
            ):
                turn.await_whole()
                self.no_reply()
        except Withdrawn:
            log.debug("the user went on, so an early answer was dropped")
        finally:
            # Even after a failure, an early turn ends only once it has the conversation's number.
            with contextlib.suppress(Withdrawn):
                turn.await_whole()
            self._loop.post(self.conversation.thought, turn.number)

    def _heard(self, turn: Turn, text: str, last: bool) -> None:
        if self._head_start and self._head_start.turn is turn:
            self._head_start.heard = text, last
        self.conversation.heard(turn.number, text, last)

    def cancel(self, turn: int) -> None:
        if self._turn and self._turn.number == turn:
            self.assistant.cancel(self._turn)

    def say(self, ticket: int, text: str) -> None:
        self._texts[ticket] = text
        self._observer({"event": "say", "t": time.monotonic(), "text": text})
        so_far = self._head_start.claim(ticket, text) if self._head_start else None
        if so_far is None:
            self.speaker.say(ticket, text)
        for event in so_far or ():
            self.on_device_event(event)

    def play(self, ticket: int, file: Path) -> None:
        self._texts[ticket] = ""
        self.speaker.play(ticket, file)

    def sound_ring(self, ticket: int) -> None:
        self._texts[ticket] = ""
        self.speaker.ring(ticket)

    def pause(self, turn: int, seconds: float) -> None:
        self._loop.later(seconds, lambda: self.conversation.paused(turn))

    def rang(self, alerts: Sequence[int]) -> None:
        self.assistant.alerts.finish(*alerts)

    def hush(self) -> None:
        self.speaker.stop()

    def flush(self, turn: int) -> None:
        self.face.when_flushed(lambda: self._loop.post(self.conversation.flushed, turn))

    def no_reply(self) -> None:
        self.assistant.skills.no_reply()


class _Outlet:
    def __init__(self, loop: Loop, parts: Parts) -> None:
        self._loop = loop
        self._parts = parts

    def say(self, turn: int | None, speech: Speech) -> None:
        if self._loop.crowded:
            speech.finish()
        else:
            self._loop.post(self._parts.conversation.speak, turn, speech)

    def withdraw(self, speech: Speech) -> None:
        self._loop.post(self._parts.conversation.withdraw, speech)

    def wish(self, wish: Wish) -> None:
        if plate := self._parts.face.plate:
            plate.wish(wish)

    def answered(self, turn: int, fields: Callable[[], Mapping[str, Any]]) -> None:
        self._loop.post(self._parts.conversation.answered, turn, fields())

    def has_display(self) -> bool:
        plate = self._parts.face.plate
        return plate is not None and plate.problem is None
