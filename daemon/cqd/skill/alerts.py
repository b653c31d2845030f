"""Timers, alarms and reminders, as a skill sees them. The daemon keeps them and rings them."""

import contextlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Protocol, TypedDict, Unpack


class AlertError(Exception):
    """An alert could not be set or changed. The message is a sentence for the user."""


@dataclass(frozen=True)
class Alert:
    """An alert at the moment when it was read. `length` is None for one that was set for a time of day."""

    id: int
    skill: str
    text: str
    kind: str
    name: str
    data: Any
    due: datetime
    left: timedelta
    length: timedelta | None
    repeat: str | None
    countdown: bool
    paused: bool
    snoozed: bool
    ringing: bool


class Changes(TypedDict, total=False):
    """What `Alerts.change` takes."""

    text: str
    kind: str
    name: str
    data: Any
    countdown: bool
    after: timedelta
    length: timedelta
    at: datetime
    repeat: str | None


@dataclass(frozen=True)
class Edit:
    """How to take one change back. `before` is the store's own record; None if the alert was new."""

    id: int
    before: Any


class Keeper(Protocol):
    """The daemon's store of every skill's alerts. A change is on disk on return, or raises AlertError."""

    def all(self) -> list[Alert]: ...

    def dismissed(self) -> list[Alert]: ...

    def add(self, skill: str, changes: Changes) -> tuple[Alert, Edit]: ...

    def change(self, number: int, changes: Changes) -> tuple[Alert, Edit]: ...

    def set_paused(self, number: int, paused: bool) -> tuple[Alert, Edit]: ...

    def snooze(self, number: int, delay: timedelta) -> tuple[Alert, Edit]: ...

    def dismiss(self, number: int) -> None: ...

    def cancel(self, numbers: Sequence[int]) -> list[Edit]: ...

    def reverse(self, edits: Sequence[Edit]) -> list[Edit]: ...

    def mark(self) -> dict[str, Any]: ...

    def since(self, mark: Mapping[str, Any]) -> timedelta: ...


class Alerts:
    """One skill's alerts: `self.alerts.add("Your tea is ready.", after=timedelta(minutes=3))`."""

    def __init__(self, keeper: Keeper, skill_id: str) -> None:
        self._keeper = keeper
        self._skill_id = skill_id
        self._edits: list[Edit] | None = None

    def add(
        self,
        text: str,
        *,
        after: timedelta | None = None,
        at: datetime | None = None,
        repeat: str | None = None,
        kind: str = "timer",
        name: str = "",
        data: Any = None,
        countdown: bool = False,
    ) -> Alert:
        """Ring and say `text`, either `after` some elapsed time or `at` a time on the local clock."""
        changes = Changes(text=text, repeat=repeat, kind=kind, name=name, data=data, countdown=countdown)
        if after is not None and at is None:
            changes["after"] = after
        elif at is not None and after is None:
            changes["at"] = at
        else:
            raise ValueError("an alert needs either `after` or `at`")
        return self._noted(*self._keeper.add(self._skill_id, changes))

    def all(self) -> list[Alert]:
        """Soonest first. Those that are ringing come first, and paused ones last."""
        return [alert for alert in self._keeper.all() if alert.skill == self._skill_id]

    def ringing(self) -> list[Alert]:
        return [alert for alert in self.all() if alert.ringing]

    def all_ringing(self) -> list[Alert]:
        """Every skill's, for `dismiss`: people say "stop the alarm" to a timer."""
        return [alert for alert in self._keeper.all() if alert.ringing]

    def just_rang(self) -> list[Alert]:
        """What a bare "snooze" means: those that are ringing or, if all is quiet, were a moment ago."""
        rang = self.all_ringing() or self._keeper.dismissed()
        return [alert for alert in rang if alert.skill == self._skill_id]

    def change(self, alert: Alert, **changes: Unpack[Changes]) -> Alert:
        """A new `after` counts from now, and is also the new `length` unless that is given."""
        return self._noted(*self._keeper.change(alert.id, changes))

    def pause(self, alert: Alert) -> Alert:
        return self._noted(*self._keeper.set_paused(alert.id, True))

    def resume(self, alert: Alert) -> Alert:
        return self._noted(*self._keeper.set_paused(alert.id, False))

    def snooze(self, alert: Alert, delay: timedelta) -> Alert:
        """Ring again after `delay`. A repeating alert keeps its later times."""
        return self._noted(*self._keeper.snooze(alert.id, delay))

    def dismiss(self, alert: Alert) -> None:
        """End its ring or its snooze, as "stop" does. A repeating alert keeps its later times."""
        self._keeper.dismiss(alert.id)

    def cancel(self, *alerts: Alert) -> None:
        """Remove them for good, whether they repeat, ring or neither."""
        edits = self._keeper.cancel([alert.id for alert in alerts])
        if self._edits is not None:
            self._edits.extend(edits)

    def mark(self) -> dict[str, Any]:
        """The present, in a form that can be saved, for `since`."""
        return self._keeper.mark()

    def since(self, mark: Mapping[str, Any]) -> timedelta:
        """The time that has elapsed since `mark`, whatever was done to the wall clock meanwhile."""
        return self._keeper.since(mark)

    @contextlib.contextmanager
    def recording(self) -> Iterator[list[Edit]]:
        """For cqd's undo: gather the changes that are made meanwhile."""
        outer, edits = self._edits, list[Edit]()
        self._edits = edits
        try:
            yield edits
        finally:
            self._edits = outer

    def reverse(self, edits: Sequence[Edit]) -> list[Edit]:
        """For cqd's undo: take `edits` back. Reversing what this returns makes them again."""
        return self._keeper.reverse(edits) if edits else []

    def _noted(self, alert: Alert, edit: Edit) -> Alert:
        if self._edits is not None:
            self._edits.append(edit)
        return alert
