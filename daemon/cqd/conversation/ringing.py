"""The alerts that are ringing, and what each round of the ring says.

A round is the ring's sound, the alerts' texts if it is time for them, and a quiet gap in which the
user can be heard.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Protocol

from cqd.conversation.speech import Speech
from cqd.skill.outcome import SpeechOutcome

# An alert that nobody deals with rings for this long.
RING_SECONDS = 300.0
GAP_SECONDS = 4.0
_ROUNDS_A_NAMING = 4
_TRIES_AT_EXIT = 2


class Ending(StrEnum):
    """Why a ring ended, as `alert_end` reports it."""

    STOPPED = "stopped"
    CHANGED = "changed"  # It was snoozed, moved or cancelled.
    ANNOUNCED = "announced"
    TIMEOUT = "timeout"


@dataclass(eq=False)
class Ring:
    """An alert that is due. A `late` one is only announced. `details` are for its events."""

    id: int
    text: str
    late: bool = False
    details: Mapping[str, Any] = field(default_factory=dict)
    began_at: float | None = None
    outcome: SpeechOutcome | None = None  # of the last try to say `text`

    @property
    def fields(self) -> dict[str, Any]:
        return {"text": self.text, "id": self.id, "late": self.late, **self.details}

    def speech(self) -> Speech:
        def note() -> None:
            if self.outcome is not SpeechOutcome.SAID:
                self.outcome = speech.outcome

        speech = Speech(self.text, on_finish=note)
        return speech


class RingPorts(Protocol):
    def report(self, event: str, fields: Mapping[str, Any]) -> None: ...

    def rang(self, alerts: Sequence[int]) -> None:
        """The rings of these alerts are over."""


class Rings:
    """A ring waits until its first round, and from then on has `begun`, hushed or not."""

    def __init__(self, ports: RingPorts, clock: Callable[[], float]) -> None:
        self._ports = ports
        self._clock = clock
        self._rings: dict[int, Ring] = {}
        self._rounds = 0
        self._brief = False

    def __bool__(self) -> bool:
        return bool(self._rings)

    @property
    def begun(self) -> bool:
        return any(ring.began_at is not None for ring in self._rings.values())

    @property
    def waiting(self) -> bool:
        return any(ring.began_at is None for ring in self._rings.values())

    @property
    def announcing_late(self) -> bool:
        return any(ring.late and ring.outcome is None for ring in self._rings.values())

    def update(self, due: Sequence[Ring]) -> None:
        """Make `due` the rings. One that is known already goes on as it was."""
        numbers = {ring.id for ring in due}
        self._remove([ring for ring in self._rings.values() if ring.id not in numbers], Ending.CHANGED)
        for ring in due:
            self._rings.setdefault(ring.id, ring)

    def be_brief(self) -> None:
        """From now on every alert is only announced."""
        if not self._brief:
            self._brief, self._rounds = True, 0

    def begin_round(self) -> list[Speech]:
        """Return what to say after the sound. When one alert joins others, all are named."""
        rings = list(self._rings.values())
        for ring in rings:
            if ring.began_at is None:
                ring.began_at, self._rounds = self._clock(), 0
                self._ports.report("alert", ring.fields)
        if self._rounds % _ROUNDS_A_NAMING:
            rings = [ring for ring in rings if ring.outcome is not SpeechOutcome.SAID]
        self._rounds += 1
        return [ring.speech() for ring in rings]

    def expire(self) -> None:
        """End those that were only to be announced and have been, and those that have rung long enough."""
        self._end([ring for ring in self._begun() if self._is_announced(ring)], Ending.ANNOUNCED)
        limit = self._clock() - RING_SECONDS
        old = [ring for ring in self._rings.values() if ring.began_at is not None and ring.began_at <= limit]
        self._end(old, Ending.TIMEOUT)

    def dismiss(self) -> None:
        """One that is still waiting is kept: the user meant to stop the reply that it waits for."""
        self._end(self._begun(), Ending.STOPPED)

    def _begun(self) -> list[Ring]:
        return [ring for ring in self._rings.values() if ring.began_at is not None]

    def _is_announced(self, ring: Ring) -> bool:
        if ring.outcome is SpeechOutcome.SAID:
            return ring.late or self._brief
        # A speaker that does not work gets a few tries, and then holds up the exit no longer.
        return self._brief and self._rounds > _TRIES_AT_EXIT

    def _end(self, rings: list[Ring], why: Ending) -> None:
        if rings:
            self._ports.rang([ring.id for ring in rings])
            self._remove(rings, why)

    def _remove(self, rings: list[Ring], why: Ending) -> None:
        for ring in rings:
            del self._rings[ring.id]
            if ring.began_at is not None:
                self._ports.report("alert_end", {**ring.fields, "reason": why.value})
