"""Hands the alerts that are due to the conversation, and the next timer to the faceplate."""

import sched
import time
from datetime import datetime, timedelta

from cqd.conversation.ringing import Ring
from cqd.service.alert_list import when
from cqd.service.loop import Loop
from cqd.service.parts import Parts
from cqd.skill import Alert
from cqd_enclosure import Countdown

# While cqd runs, an alert is overdue only after a sleep or a step of the clock. A small one is no miss.
_LATE = timedelta(seconds=60)
_LATE_AT_START = timedelta(seconds=1)


class Ringer:
    """Belongs to the main thread."""

    def __init__(self, loop: Loop, parts: Parts) -> None:
        self._loop = loop
        self._parts = parts
        self._next: sched.Event | None = None

    def start(self) -> None:
        assistant = self._parts.assistant
        assistant.alerts.on_change = lambda: self._loop.post(self.look)
        assistant.clock.listeners.append(assistant.alerts.on_change)
        self.look(_LATE_AT_START)

    def look(self, late: timedelta = _LATE) -> None:
        """Follow the store and the clock, and look again when the next alert is due."""
        store, now = self._parts.assistant.alerts, self._parts.assistant.clock.now()
        due = store.due()
        store.mark_ringing(alert.id for alert in due)
        self._parts.conversation.ring([_ring(alert, now, late=alert.left < -late) for alert in due])
        self._parts.face.set_countdown(_countdown(store.all()))
        self._loop.cancel(self._next)
        wait = store.seconds_to_next()
        self._next = None if wait is None else self._loop.later(wait, self.look)


def _ring(alert: Alert, now: datetime, late: bool) -> Ring:
    text = f"Sorry, this is late. It was due {when(alert.due, now)}. {alert.text}" if late else alert.text
    return Ring(alert.id, text, late, {"skill": alert.skill, "kind": alert.kind, "name": alert.name})


def _countdown(alerts: list[Alert]) -> Countdown | None:
    for alert in alerts:
        if alert.countdown and not alert.paused and not alert.ringing:
            length = max(alert.length or alert.left, alert.left)
            return Countdown(time.monotonic() + alert.left.total_seconds(), length.total_seconds())
    return None
