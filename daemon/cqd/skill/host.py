"""The one way in which a skill reaches the daemon."""

import random
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Protocol

from cqd.grammar.matcher import Wanted
from cqd.parser import Reading
from cqd.paths import Paths
from cqd.settings import Settings
from cqd.skill.alerts import Alerts
from cqd.skill.answer import Exchange, Meaning
from cqd.skill.history import History
from cqd.skill.outcome import SpeechOutcome
from cqd.skill.reply import Reply
from cqd.skill.spoken import Spoken
from cqd.text import Normaliser
from cqd_enclosure import Enclosure

COMMON_QUERY_PRIORITY = 5
# The skill that a built-in command counts as.
BUILT_IN = "cqd"


@dataclass(frozen=True)
class Asked:
    """A question that is about to be routed."""

    question: str


@dataclass(frozen=True)
class Announced:
    """What a skill has said unasked."""

    text: str
    skill: str


@dataclass(frozen=True)
class Sound:
    """A sound file that has been queued. `outcome` gives None until it is over."""

    outcome: Callable[[], SpeechOutcome | None]
    wait: Callable[[], SpeechOutcome | None]
    stop: Callable[[], None]


class Controls(Protocol):
    """The volume, from 0 to 10, and the microphone, as the user's own commands set them."""

    volume: int
    muted: bool


@dataclass(frozen=True, eq=False)
class Route:
    """A skill's place in the chain of fallbacks. Lower priorities are tried first.

    `handle` runs on the skill's thread and returns true when it has dealt with the question.
    `score`, if given, runs on the router's thread and must be quick: None passes the route over,
    and within one priority the highest score goes first. `name` is for explanations.
    A `tentative` route is offered questions that it may not want, so what it shows waits for it to accept.
    """

    priority: float
    handle: Callable[[str], object]
    score: Callable[[str], float | None] | None = None
    name: str = "fallback"
    tentative: bool = True


class Host(Protocol):
    """What the daemon offers one skill. Every method may be called from any thread."""

    skill_id: str
    folder: Path
    settings: Settings
    paths: Paths
    enclosure: Enclosure
    alerts: Alerts
    controls: Controls
    random: random.Random
    normaliser: Normaliser
    history: History

    def now(self) -> datetime: ...

    def clock_is_set(self) -> bool: ...

    def monotonic(self) -> float:
        """Seconds that only ever go forward, and by as much as a test advances the clock."""

    def on_advance(self, listener: Callable[[], object]) -> None:
        """Call `listener` whenever a test has advanced the clock."""

    def reading(self) -> Reading:
        """The parse of the question in hand."""

    def meanings(self) -> Sequence[Meaning]:
        """What the question in hand may mean, of the intents that this skill has methods for."""

    def spoken(self) -> Spoken | None:
        """How the question in hand was heard, unless it was typed."""

    def previous(self) -> Exchange | None:
        """The last answered question, while it is recent enough for a follow-up."""

    def speak(self, text: str, expect_response: bool = False, wait: bool = False) -> SpeechOutcome | None: ...

    def play(self, file: Path) -> Sound: ...

    def await_reply(self, timeout: float, wanted: Wanted | None = None) -> Reply | None:
        """Block for the user's next words; None after silence or a stop. Only on the skill's thread.

        Given the `wanted` intents, if any, the words are also read for what they mean.
        """

    def pass_on(self) -> None:
        """Have the reply in hand routed as a new question. The rest of this call is not heard."""

    def abandoned(self) -> bool:
        """Whether the call in hand was stopped or ran late, so that nobody hears it any more."""

    def add_route(self, route: Route) -> None: ...

    def remove_route(self, route: Route) -> None: ...

    def submit(self, work: Callable[[], object], what: str) -> None:
        """Run `work` on the skill's thread, once no question is being answered. Errors are logged."""

    def report(self, error: BaseException, what: str) -> str:
        """Log a failure of the skill's code, with its file and line, and return that message."""

    def take_stop(self) -> bool:
        """True once for each stop that the skill has not yet been told of. Only on the skill's thread."""

    def announce(self, notice: object) -> None:
        """Pass `notice` to every skill's listeners, on this thread."""

    def listen(self, listener: Callable[[object], None]) -> None:
        """Hear each Asked, Exchange and Announced, and what skills pass on. `listener` must be quick."""

    def on_close(self, release: Callable[[], None]) -> None:
        """Call `release`, on any thread, when the skill is unloaded or has failed to load."""


# Set on a skill's thread before it is imported, so that the whole API works inside __init__.
current_host: ContextVar[Host] = ContextVar("current_host")
