"""What skills say and show, on its way out."""

import logging
import math
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol

from cqd.conversation.speech import Speech
from cqd.parser import Reading
from cqd.skill.outcome import SpeechOutcome
from cqd.skill.spoken import Spoken
from cqd_enclosure import MouthText, Wish

log = logging.getLogger(__name__)

# More than this from one call is a loop gone wrong.
OUTPUT_LIMIT = 1000
BACKLOG_LIMIT = 30
QUIET_SECONDS = 10.0


class Outlet(Protocol):
    """The way to the voice and the faceplate. Its methods come from any thread and return at once."""

    def say(self, turn: int | None, speech: Speech) -> None:
        """Speak as part of a turn or, with None, unasked."""

    def withdraw(self, speech: Speech) -> None:
        """Stop what was given to `say`, if it is playing."""

    def wish(self, wish: Wish) -> None: ...

    def answered(self, turn: int, fields: Callable[[], Mapping[str, Any]]) -> None:
        """Report the turn's result. `fields` gives it as `cqd ask --json` does."""

    def has_display(self) -> bool: ...


class PendingReading(Protocol):
    """The parser's reading of the question in hand. `get` waits for the training, unless it is `ready`."""

    @property
    def ready(self) -> bool: ...

    def get(self) -> Reading: ...

    def without_parser(self) -> Reading: ...


class Silence:
    """The outlet of `cqd ask`: no sound and no faceplate."""

    def say(self, turn: int | None, speech: Speech) -> None:
        speech.finish(SpeechOutcome.SAID)

    def withdraw(self, speech: Speech) -> None:
        pass

    def wish(self, wish: Wish) -> None:
        pass

    def answered(self, turn: int, fields: Callable[[], Mapping[str, Any]]) -> None:
        pass

    def has_display(self) -> bool:
        return False


@dataclass
class Announcements:
    """One skill's unasked speech. If that came faster than it is said, no question would get a turn."""

    skill_id: str
    waiting: list[Speech] = field(default_factory=list)
    muted_until: float = -math.inf

    def admit(self, speech: Speech, now: float) -> bool:
        """False from a full backlog until the skill has been quiet for a while."""
        self.waiting = [earlier for earlier in self.waiting if not earlier.finished]
        if now >= self.muted_until:
            if len(self.waiting) < BACKLOG_LIMIT:
                self.waiting.append(speech)
                return True
            log.warning("skill %s talks faster than it can be heard; muted until it pauses", self.skill_id)
        self.muted_until = now + QUIET_SECONDS
        return False


class Withdrawn(Exception):
    """The user went on after a pause, so what was being answered was only part of the question."""


class Pause:
    """The user has stopped speaking, and may yet go on. Until it is over, a turn may have no effect.

    `foresee` is told an answer that will be said if they do not.
    """

    def __init__(self, foresee: Callable[[str], object]) -> None:
        self.foresee = foresee
        self._over = threading.Event()
        self._whole = False

    @property
    def over(self) -> bool:
        return self._over.is_set()

    def end(self, whole: bool) -> None:
        self._whole = whole
        self._over.set()

    def wait(self) -> None:
        """Return once the question is known to be whole, or raise Withdrawn."""
        self._over.wait()
        if not self._whole:
            raise Withdrawn


@dataclass(eq=False)
class Turn:
    """One question's output. Speech waits in `pending` until `release`, so the answer is reported first.

    A turn with a `pause` was begun early, and must call `await_whole` before it has any effect.
    """

    number: int
    outlet: Outlet
    parse: PendingReading | None = None
    spoken: Spoken | None = None
    pause: Pause | None = None
    cancelled: bool = False
    released: bool = False
    mouth: str | None = None
    said: list[str] = field(default_factory=list)
    pending: list[Speech] = field(default_factory=list)

    def await_whole(self) -> None:
        if self.pause:
            self.pause.wait()

    def put(self, item: Speech | Wish) -> None:
        if not isinstance(item, Speech):
            if isinstance(item, MouthText):
                self.mouth = item.text
            self.outlet.wish(item)
        elif len(self.said) >= OUTPUT_LIMIT:
            item.finish()
        else:
            if item.text:
                self.said.append(item.text)
            self.pending.append(item)
            if self.released:
                self.release()

    def report(self, fields: Callable[[], Mapping[str, Any]]) -> None:
        self.outlet.answered(self.number, fields)
        self.release()

    def release(self) -> None:
        self.released = True
        pending, self.pending = self.pending, []
        for speech in pending:
            self.outlet.say(self.number, speech)
