"""Sentences whose right reading a person has recorded."""

import json
import logging
import re
import sqlite3
import time
import unicodedata
from pathlib import Path

from cqd.errors import InputError
from cqd.parser import Example
from cqd.store.database import DamagedError, Database

log = logging.getLogger(__name__)

VALIDATED_FILE = "validated.sqlite"
_SCHEMA = ["CREATE TABLE sentences (key TEXT PRIMARY KEY, example TEXT NOT NULL)"]
# File times are this coarse on some disks, so a second write may not show in them.
_TICK = 2.0


class Validated:
    """One reading for each sentence; case, spacing and closing punctuation do not count."""

    def __init__(self, path: Path) -> None:
        self._database = Database(path, 1, _SCHEMA)
        self._known: list[Example] = []
        self._stamp: tuple[int, ...] | None = None
        self._settled = True
        self.problem: str | None = None

    def add(self, *examples: Example) -> None:
        """Record readings, in place of any earlier ones. All are on disk on return, or InputError."""
        rows = [(_key(example.text), json.dumps(example.to_json())) for example in examples]
        self._database.write(lambda db: db.executemany("REPLACE INTO sentences VALUES (?, ?)", rows))

    def remove(self, text: str) -> bool:
        """Forget a sentence, and tell whether it was there."""
        if all(_key(example.text) != _key(text) for example in self.read()):
            return False
        self._database.write(lambda db: db.execute("DELETE FROM sentences WHERE key = ?", (_key(text),)))
        return True

    def read(self) -> list[Example]:
        """Every reading, oldest first, or InputError."""
        return self._database.read(_examples, [])

    def all(self) -> list[Example]:
        """As `read`, but a fault is logged once, kept in `problem`, and leaves the last good list."""
        self._stamp = self._file_stamp()
        self._settled = self._stamp is None or abs(time.time() - self._stamp[0] / 1e9) > _TICK
        try:
            self._known, self.problem = self.read(), None
        except InputError as error:
            if self.problem != str(error):
                log.warning("Validated sentences: %s", error)
            self.problem = str(error)
        return list(self._known)

    def changed(self) -> bool:
        """Whether `all` may now return something else than it last did. Usually one stat call."""
        if self._file_stamp() != self._stamp:
            return True
        if self._settled:
            return False
        known = self._known
        if self.all() == known:
            return False
        self._known, self._settled = known, False  # The change stands until the caller calls `all`.
        return True

    def _file_stamp(self) -> tuple[int, ...] | None:
        try:
            status = self._database.path.stat()
        except OSError:
            return None
        return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


def _key(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text).casefold().replace("\u2019", "'")
    return ascii(" ".join(re.sub(r"[,;!?]|\.(?!\d)", " ", plain).split()))


def _examples(db: sqlite3.Connection) -> list[Example]:
    rows = db.execute("SELECT example FROM sentences ORDER BY rowid").fetchall()
    try:
        return [Example.from_json(json.loads(row)) for (row,) in rows]
    except (ValueError, TypeError) as error:
        raise DamagedError(f"a sentence cannot be read: {error}") from None
