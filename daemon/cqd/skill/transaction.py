"""Making an action's changes all or nothing."""

import contextlib
import json
from collections.abc import Iterator, Sequence
from typing import Any

from cqd.skill.alerts import Alerts, Edit
from cqd.skill.changes import Change, Effects, reverted
from cqd.skill.saved import SavedFile


class Transaction:
    """A context in which other processes are kept out of the skill's file, but for a `pause`.

    `saved` reaches the disk at `commit`. Alerts are there at once, so only `roll_back` concerns them.
    """

    def __init__(self, saved: SavedFile, alerts: Alerts) -> None:
        self._saved = saved
        self._alerts = alerts
        self._lock = contextlib.ExitStack()
        self._recording = contextlib.ExitStack()
        # `_written` includes what `take_back` did, and `_changes` only what the action did itself.
        self._changes: list[Change] = []
        self._written: list[Change] = []
        self._edits: list[Edit] = []
        self._taken_back: list[Edit] = []
        self._on_disk: dict[str, Any] = {}
        self._start = self._on_disk

    def __enter__(self) -> "Transaction":
        self._edits = self._recording.enter_context(self._alerts.recording())
        self._begin()
        return self

    def __exit__(self, *error: object) -> None:
        self._lock.close()
        self._recording.close()

    @property
    def effects(self) -> Effects:
        return Effects(tuple(self._changes), tuple(self._edits))

    def take_back(self, effects: Effects) -> None:
        """Undo an earlier action. Call it before making any change."""
        self._taken_back = self._alerts.reverse(effects.edits)
        self._revert(effects.changes)
        self._start = self._saved.copy()

    def commit(self) -> None:
        """Raises SaveError."""
        # A value that is not JSON would be confirmed, and then lost: let it raise here.
        json.dumps(self._saved.values)
        values = self._saved.copy()
        if values != self._on_disk:
            self._saved.commit()
            self._written.append(Change(self._on_disk, values))
        if values != self._start:
            self._changes.append(Change(self._start, values))
        self._on_disk = self._start = values

    @contextlib.contextmanager
    def pause(self) -> Iterator[None]:
        """The user may take a while to reply, and another process must not wait for that."""
        self.commit()
        self._lock.close()
        try:
            yield
        finally:
            self._begin()

    def roll_back(self) -> bool:
        """Leave things as they were at the beginning. False if `saved` already was."""
        changed = bool(self._written) or self._saved.copy() != self._on_disk
        self._saved.replace(self._on_disk)
        if changed:
            self._revert(self._written)
            self._saved.save()
        self._alerts.reverse([*self._taken_back, *self._edits])
        return changed

    def _begin(self) -> None:
        self._lock.enter_context(self._saved.locked())
        self._saved.refresh()
        self._on_disk = self._start = self._saved.copy()

    def _revert(self, changes: Sequence[Change]) -> None:
        for change in reversed(changes):
            self._saved.replace(reverted(self._saved.copy(), change.before, change.after))
