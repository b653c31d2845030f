"""One call into a skill, as a state machine.

A call that nobody disturbs goes from QUEUED through RUNNING to DONE. The rules:

- The skill's thread starts, pauses, asks, wakes and returns. The daemon replies and abandons.
- The deadline does not run while the skill waits for its speech to end, or for the user.
- A thread cannot be killed. So a call that is abandoned while it runs goes on, but is not heard.
  One that is abandoned in the mailbox is never started.
- Abandoning is final, and is allowed in every state. It changes nothing once the call has returned.
- Every event happens under the lock that the skills share, `Stage.changed`.
"""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import Any

from cqd.conversation.speech import Speech
from cqd.grammar.matcher import Wanted
from cqd.hosting.turn import Turn
from cqd.skill.answer import Action, Meaning
from cqd.skill.reply import Reply
from cqd_enclosure import Wish


class State(Enum):
    QUEUED = auto()  # in the mailbox
    RUNNING = auto()
    PAUSED = auto()  # waiting for its speech to end
    ASKING = auto()  # waiting for the user's next words
    REPLIED = auto()  # has those words, and has yet to wake
    DONE = auto()  # has returned or raised

    # The states of an abandoned call.
    DROPPED = auto()  # will never start
    INTERRUPTED = auto()  # was waiting, and has yet to wake
    UNHEARD = auto()  # still running
    DISCARDED = auto()  # over, with a result that nobody wants


class CallEvent(Enum):
    REFUSE = auto()
    START = auto()
    PAUSE = auto()
    ASK = auto()
    REPLY = auto()
    WAKE = auto()
    RETURN = auto()
    ABANDON = auto()


TRANSITIONS = {
    State.QUEUED: {
        CallEvent.START: State.RUNNING,
        CallEvent.REFUSE: State.DISCARDED,
        CallEvent.ABANDON: State.DROPPED,
    },
    State.RUNNING: {
        CallEvent.PAUSE: State.PAUSED,
        CallEvent.ASK: State.ASKING,
        CallEvent.RETURN: State.DONE,
        CallEvent.ABANDON: State.UNHEARD,
    },
    State.PAUSED: {CallEvent.WAKE: State.RUNNING, CallEvent.ABANDON: State.INTERRUPTED},
    State.ASKING: {
        CallEvent.REPLY: State.REPLIED,
        CallEvent.WAKE: State.RUNNING,
        CallEvent.ABANDON: State.INTERRUPTED,
    },
    State.REPLIED: {CallEvent.WAKE: State.RUNNING, CallEvent.ABANDON: State.INTERRUPTED},
    State.DONE: {CallEvent.ABANDON: State.DONE},
    State.DROPPED: {CallEvent.ABANDON: State.DROPPED},
    State.INTERRUPTED: {CallEvent.WAKE: State.UNHEARD, CallEvent.ABANDON: State.INTERRUPTED},
    State.UNHEARD: {CallEvent.RETURN: State.DISCARDED, CallEvent.ABANDON: State.UNHEARD},
    State.DISCARDED: {CallEvent.ABANDON: State.DISCARDED},
}

_WAITING = {State.PAUSED, State.ASKING, State.REPLIED, State.INTERRUPTED}
_FINISHED = {State.DONE, State.DISCARDED}
_ABANDONED = {State.DROPPED, State.INTERRUPTED, State.UNHEARD, State.DISCARDED}


class Kind(Enum):
    LOADING = auto()
    MATCH = auto()  # asks for a bid
    OFFER = auto()  # a fallback, which gets any question and declines most
    HANDLER = auto()  # an intent or an action, which is sure of its question
    OTHER = auto()


class Call:
    """Read its attributes freely, but change them only through its methods.

    What the skill says and shows goes to `held` while that is a list, then to `turn` or, with no
    turn, straight out. A call that is given no `deadline` gets one when it starts.
    """

    def __init__(
        self,
        work: Callable[[], Any],
        what: str,
        kind: Kind = Kind.OTHER,
        *,
        turn: Turn | None = None,
        deadline: float | None = None,
        meanings: Sequence[Meaning] = (),
        action: Action | None = None,
    ) -> None:
        self.work = work
        self.what = what
        self.kind = kind
        self.turn = turn
        self.deadline = deadline
        self.meanings = meanings
        self.action = action
        self.state = State.QUEUED
        self.started_at: float | None = None
        self.finished_at: float | None = None
        self.result: Any = None
        self.error: str | None = None
        self.wanted: Wanted | None = None
        self.reply: Reply | None = None
        self.passed_on = False
        self.held: list[Speech | Wish] | None = None if kind in (Kind.LOADING, Kind.OTHER) else []
        self.last_speech: Speech | None = None
        self.speeches = 0
        self.logged_late = False
        self.read_parse = False
        self.lacked_parser = False

    # What the state means

    @property
    def waiting(self) -> bool:
        return self.state in _WAITING

    @property
    def finished(self) -> bool:
        return self.state in _FINISHED

    @property
    def abandoned(self) -> bool:
        return self.state in _ABANDONED

    @property
    def unwanted(self) -> bool:
        return self.abandoned or bool(self.turn and self.turn.cancelled)

    @property
    def tentative(self) -> bool:
        """Whether the skill gets such a call for any question, and will mostly decline."""
        return self.kind in (Kind.MATCH, Kind.OFFER)

    @property
    def may_wait(self) -> bool:
        """Nothing is played before a match has won or loading is over, so a wait there would never end."""
        return self.kind not in (Kind.MATCH, Kind.LOADING)

    def overdue(self, now: float) -> bool:
        if self.finished or self.waiting or self.deadline is None:
            return False
        return now >= self.deadline

    def ms(self, now: float) -> float:
        if self.started_at is None:
            return 0.0
        end = now if self.finished_at is None else self.finished_at
        return (end - self.started_at) * 1000

    # The events

    def refuse(self, now: float) -> None:
        self._move(CallEvent.REFUSE)
        self.finished_at, self.error = now, "is not taking calls"

    def start(self, now: float, patience: float) -> None:
        self._move(CallEvent.START)
        self.started_at = now
        if self.deadline is None:
            self.deadline = now + patience

    def pause(self) -> None:
        self._move(CallEvent.PAUSE)

    def ask(self, wanted: Wanted | None = None) -> None:
        self._move(CallEvent.ASK)
        self.wanted, self.reply = wanted, None

    def give_reply(self, reply: Reply | None) -> None:
        """None means that the user said nothing."""
        self._move(CallEvent.REPLY)
        self.reply = reply

    def wake(self, deadline: float) -> None:
        self._move(CallEvent.WAKE)
        self.deadline = deadline

    def finish(self, now: float, result: Any, error: str | None) -> None:
        # Other threads take the state as the sign that the result is there.
        self.finished_at, self.result, self.error = now, result, error
        self._move(CallEvent.RETURN)

    def abandon(self) -> None:
        self._move(CallEvent.ABANDON)

    def pass_on(self) -> None:
        """The reply was a request of its own."""
        self.passed_on = True
        self.abandon()

    def _move(self, event: CallEvent) -> None:
        if event not in TRANSITIONS[self.state]:
            raise RuntimeError(f"{self.what} is {self.state.name}, and cannot {event.name}")
        self.state = TRANSITIONS[self.state][event]

    # What happens without a change of state

    def move_deadline(self, deadline: float) -> None:
        self.deadline = deadline

    def move_to(self, turn: Turn | None) -> None:
        self.turn = turn

    def release_held(self) -> list[Speech | Wish]:
        """Stop holding output back, and return what was held."""
        held, self.held = self.held or [], None
        return held

    def note_speech(self, speech: Speech) -> None:
        self.last_speech = speech
        if speech.audible:
            self.speeches += 1

    def take_reply(self) -> Reply | None:
        # A skill that stops to listen is not one that talks without end.
        self.speeches = 0
        return self.reply

    def note_logged_late(self) -> None:
        self.logged_late = True

    def note_parse_read(self, lacked_parser: bool) -> None:
        self.read_parse = True
        self.lacked_parser |= lacked_parser
