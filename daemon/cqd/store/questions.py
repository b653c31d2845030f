"""The question log: written in batches by a thread of its own, and kept for some days."""

import json
import logging
import sqlite3
import threading
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import asdict
from pathlib import Path

from cqd.errors import InputError
from cqd.health import Health
from cqd.settings.sections import LogSettings
from cqd.store import scrubbing
from cqd.store.age import DAY, Timestamp
from cqd.store.database import DamagedError, Database
from cqd.store.entry import Entry, Record
from cqd.store.masking import Masker

log = logging.getLogger(__name__)

LOG_FILE = "questions.sqlite"
MAX_ROWS = 50_000
MAX_WAITING = 2000

# `elapsed` is the log's own clock: the seconds that have really passed since its first row.
_SCHEMA = [
    "CREATE TABLE questions (id INTEGER PRIMARY KEY, elapsed REAL NOT NULL, answered INTEGER NOT NULL,"
    " record TEXT NOT NULL)",
    "CREATE TABLE clock (id INTEGER PRIMARY KEY, elapsed REAL, boot TEXT, uptime REAL, wall REAL)",
    scrubbing.MARK,
]


class QuestionLog:
    """Creates no file and no thread until there is a question, and writes nothing while idle.

    A batch is written `delay` seconds after its first entry. A disk that refuses it loses that batch.
    """

    def __init__(
        self,
        path: Path,
        keep_days: float = 7,
        masked: Iterable[str] = (),
        *,
        delay: float = 1.0,
        clock: Callable[[], Timestamp] = Timestamp.now,
    ) -> None:
        self._database = Database(path, 1, _SCHEMA)
        self._keep, self._delay, self._clock = keep_days * DAY, delay, clock
        self._masker = Masker(masked)
        self._waiting: deque[Entry] = deque(maxlen=MAX_WAITING)
        self._wake = threading.Condition()
        # Held from the taking of a batch until it is written.
        self._writing = threading.Lock()
        self._writer: threading.Thread | None = None
        self._closing = False
        self._problem: str | None = None

    def record(self, entry: Entry) -> None:
        """Queue an entry, and return at once. After `close` it is dropped."""
        with self._wake:
            if self._closing:
                return
            self._waiting.append(entry)
            if self._writer is None:
                self._writer = threading.Thread(target=self._run, name="question-log", daemon=True)
                self._writer.start()
            self._wake.notify()

    def close(self, timeout: float | None = 5.0) -> None:
        """Write what is waiting, for at most `timeout` seconds."""
        with self._wake:
            self._closing = True
            self._wake.notify()
        if self._writer:
            self._writer.join(timeout)

    def health(self) -> Health:
        """How the last write went."""
        return Health(self._problem is None, self._problem or str(self._database.path))

    def read(self, *, unanswered: bool = False, last: int | None = None) -> list[Record]:
        """The records that have not expired, oldest first, or InputError."""

        def select(db: sqlite3.Connection) -> list[Record]:
            rows = db.execute(
                "SELECT record FROM questions WHERE elapsed >= ? AND answered <= ? ORDER BY id DESC LIMIT ?",
                (_elapsed(db, self._clock()) - self._keep, not unanswered, -1 if last is None else last),
            ).fetchall()
            try:
                return [Record(**json.loads(row)) for (row,) in reversed(rows)]
            except (ValueError, TypeError) as error:
                raise DamagedError(f"a question cannot be read: {error}") from None

        return self._database.read(select, [])

    def clear(self) -> int:
        """Erase every record, also in damaged copies, and return how many there were."""
        _remove(self._database.path, ".damaged-*")
        if not self._database.read(lambda db: db.execute("SELECT 1 FROM questions").fetchone(), None):
            return 0
        return self._database.write(lambda db: db.execute("DELETE FROM questions").rowcount)

    def erase_last(self) -> None:
        """Erase the newest entry, written or not. Raises InputError."""
        with self._writing:
            self._masker.forget()
            with self._wake:
                if self._waiting:
                    self._waiting.pop()
                    return
            if self._database.read(lambda db: db.execute("SELECT 1 FROM questions").fetchone(), None):
                last = "DELETE FROM questions WHERE id = (SELECT max(id) FROM questions)"
                self._database.write(lambda db: db.execute(last))

    def scrub(self) -> None:
        """Take out, once, what the first release stored and should not have. Raises InputError."""
        if self._database.read(scrubbing.is_needed, False):
            self._database.write(scrubbing.scrub)
            self._database.compact()
            self._database.write(lambda db: db.execute(scrubbing.MARK))

    def erase_expired(self) -> None:
        """Erase now what would otherwise stay on disk until the next question. Raises InputError."""

        def oldest_kept(db: sqlite3.Connection) -> tuple[float]:
            return (_elapsed(db, self._clock()) - self._keep,)

        expired = "FROM questions WHERE elapsed < ?"
        if self._database.read(
            lambda db: db.execute(f"SELECT 1 {expired}", oldest_kept(db)).fetchone(), None
        ):
            self._database.write(lambda db: db.execute(f"DELETE {expired}", oldest_kept(db)))

    def _run(self) -> None:
        while self._await_batch():
            try:
                with self._writing:
                    self._write(self._take_batch())
                self._problem = None
            except InputError as error:
                if self._problem != str(error):
                    log.warning("Questions are not being logged: %s", error)
                self._problem = str(error)
            except Exception as error:
                # The error's message is left out, as it may quote a question.
                self._problem = f"writing the log failed with {type(error).__name__}"
                log.error("Questions were not logged: %s", self._problem)
                log.debug("The question log's fault", exc_info=True)

    def _await_batch(self) -> bool:
        """False only once the log is closed and all is written."""
        with self._wake:
            self._wake.wait_for(lambda: self._waiting or self._closing)
            self._wake.wait_for(lambda: self._closing or len(self._waiting) >= MAX_WAITING // 8, self._delay)
            return bool(self._waiting) or not self._closing

    def _take_batch(self) -> list[Entry]:
        with self._wake:
            batch = list(self._waiting)
            self._waiting.clear()
            return batch

    def _write(self, batch: list[Entry]) -> None:
        if not batch:
            return
        records = [self._masker.record(entry) for entry in batch]
        rows = [(each.answer is not None, json.dumps(asdict(each))) for each in records]

        def insert(db: sqlite3.Connection) -> None:
            now = self._clock()
            elapsed = _elapsed(db, now)
            db.execute("REPLACE INTO clock VALUES (1, ?, ?, ?, ?)", (elapsed, now.boot, now.uptime, now.wall))
            db.executemany("INSERT INTO questions VALUES (NULL, ?, ?, ?)", [(elapsed, *row) for row in rows])
            # Rows age in order of id, so this looks no further than the first one that stays.
            db.execute(
                "DELETE FROM questions WHERE id < max((SELECT max(id) - ? + 1 FROM questions),"
                " (SELECT id FROM questions WHERE elapsed >= ? ORDER BY id LIMIT 1))",
                (MAX_ROWS, elapsed - self._keep),
            )

        self._database.write(insert)


def open_log(folder: Path, settings: LogSettings) -> QuestionLog | None:
    """The log in `folder`. If the settings turn it off, it is erased and there is none."""
    path = folder / LOG_FILE
    masked = [name for entry in settings.masked for name in settings.names_for(entry)]
    questions = QuestionLog(path, settings.keep_days, masked) if settings.enabled else None
    try:
        if questions:
            questions.scrub()
            questions.erase_expired()
        else:
            _remove(path, "*")
    except InputError as error:
        log.warning("The question log may still hold what should be erased: %s", error)
    return questions


def _remove(path: Path, endings: str) -> None:
    """Remove the files whose names are that of `path` followed by the glob `endings`."""
    try:
        for file in path.parent.glob(path.name + endings):
            file.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot erase it: {error.strerror}", path) from None


def _elapsed(db: sqlite3.Connection, now: Timestamp) -> float:
    row = db.execute("SELECT elapsed, boot, uptime, wall FROM clock").fetchone()
    try:
        return float(row[0]) + now.since(Timestamp(row[1], float(row[2]), float(row[3]))) if row else 0.0
    except (ValueError, TypeError):
        raise DamagedError("its clock cannot be read") from None
