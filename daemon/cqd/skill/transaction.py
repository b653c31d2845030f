"""Making an action's changes all or nothing."""

import contextlib
import json
from collections.abc import Iterator, Sequence

from cqd.skill.changes import Change, State, reverted
from cqd.skill.saved import SavedFile


class Transaction:
    """Other processes are kept out of the skill's file from `begin` until `close`, but for a `pause`.

    `changes` are those that were committed, apart from what `revert` did.
    """

    def __init__(self, saved: SavedFile) -> None:
        self.changes: list[Change] = []
        self._saved = saved
        self._lock = contextlib.ExitStack()
        self._committed: list[Change] = []
        self._on_disk = self._start = self._state()

    def begin(self) -> None:
        self._lock.enter_context(self._saved.locked())
        self._saved.refresh()
        self._on_disk = self._start = self._state()

    def revert(self, changes: Sequence[Change]) -> None:
        """Take back an earlier action's changes. Call it before making any."""
        for change in reversed(changes):
            self._saved.replace(reverted(self._saved.copy(), change.before.saved, change.after.saved))
        self._start = self._state()

    def commit(self) -> None:
        """Raises SaveError."""
        # A value that is not JSON would be confirmed, and then lost: let it raise here.
        json.dumps(self._saved.values)
        state = self._state()
        if state != self._start:
            self.changes.append(Change(self._start, state))
        if state.saved != self._on_disk.saved:
            self._saved.commit()
        if state != self._on_disk:
            self._committed.append(Change(self._on_disk, state))
        self._on_disk = self._start = state

    @contextlib.contextmanager
    def pause(self) -> Iterator[None]:
        """The user may take a while to reply, and another process must not wait for that."""
        self.commit()
        self.close()
        try:
            yield
        finally:
            self.begin()

    def roll_back(self) -> bool:
        """Leave things as they were at the beginning. False if they already were."""
        changes = [*self._committed, Change(self._on_disk, self._state())]
        if all(change.before == change.after for change in changes):
            return False
        self.revert(changes)
        self._saved.save()
        return True

    def close(self) -> None:
        self._lock.close()

    def _state(self) -> State:
        return State(self._saved.copy())
