"""A versioned SQLite file that survives kills, damage and being shared with a login user."""

import contextlib
import fcntl
import logging
import os
import sqlite3
import stat
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from cqd.errors import InputError
from cqd.files import descriptor_of, set_aside

log = logging.getLogger(__name__)

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], T]

# SQLITE_ERROR, from statements known to be good, means that the tables are not ours.
_DAMAGE = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR}
_REFUSED = {sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM}
_ACCESS = "check that the disk is writable and that you are in the folder's group"


class DamagedError(Exception):
    """The file, or a row in it, is not what cqd wrote."""


class Database:
    """Each call is one transaction on a connection of its own, so any thread may call.

    Every failure is an InputError that names the file. There is no write-ahead log, because that
    makes readers write.
    """

    def __init__(self, path: Path, version: int, schema: Sequence[str]) -> None:
        self.path, self._version, self._schema = path, version, schema

    def read(self, work: Work[T], empty: T) -> T:
        """What `work` finds, or `empty` when nothing is stored. Creates no file."""

        def attempt() -> T:
            if self._inode() is None:
                return empty
            with self._connect() as connection:
                connection.execute("BEGIN")
                return work(connection) if self._stored_version(connection) else empty

        return self._guarded(attempt, "read")

    def write(self, work: Work[T]) -> T:
        """Run `work` as a whole or not at all. Its changes are on disk on return."""

        def attempt() -> T:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._create(self.path)
            with self._connect() as connection:
                self._stored_version(connection)  # A newer file is refused before anything touches it.
                # The journal is emptied, never removed, so that it keeps its group and mode.
                connection.execute("PRAGMA journal_mode = TRUNCATE")
                connection.execute("PRAGMA synchronous = FULL")
                connection.execute("PRAGMA secure_delete = ON")
                self._create(self.path.with_name(f"{self.path.name}-journal"))
                connection.execute("BEGIN IMMEDIATE")
                if not self._stored_version(connection):
                    for statement in self._schema:
                        connection.execute(statement)
                    connection.execute(f"PRAGMA user_version = {self._version:d}")
                result = work(connection)
                connection.execute("COMMIT")
                return result

        return self._guarded(attempt, "write")

    def compact(self) -> None:
        """Rewrite the file, so that no old copy of a changed row is left in its spare space."""

        def attempt() -> None:
            with self._connect() as connection:
                connection.execute("PRAGMA journal_mode = TRUNCATE")
                connection.execute("VACUUM")

        self._guarded(attempt, "write")

    def _guarded(self, attempt: Callable[[], T], verb: str) -> T:
        try:
            inode = self._inode()
            try:
                return attempt()
            except (sqlite3.DatabaseError, DamagedError, UnicodeDecodeError) as error:
                if isinstance(error, sqlite3.Error) and _code(error) not in _DAMAGE:
                    raise
                self._set_aside(inode, error)
            return attempt()
        except OSError as error:
            hint = f"; {_ACCESS}" if isinstance(error, PermissionError) else ""
            raise InputError(f"cannot {verb} it: {error.strerror}{hint}", self.path) from None
        except (sqlite3.Error, DamagedError, UnicodeDecodeError) as error:
            hint = f"; {_ACCESS}" if _code(error) in _REFUSED else ""
            raise InputError(f"cannot {verb} it: {error}{hint}", self.path) from None

    def _connect(self) -> contextlib.closing[sqlite3.Connection]:
        address = f"{self.path.absolute().as_uri()}?mode=rw"
        connection = sqlite3.connect(address, isolation_level=None, uri=True)
        connection.text_factory = lambda data: data.decode(errors="replace")
        return contextlib.closing(connection)

    def _stored_version(self, connection: sqlite3.Connection) -> int:
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > self._version:
            raise InputError(
                f"a newer cqd wrote it (format {version}; this one knows {self._version}), "
                "so it is left alone: upgrade cqd, or move the file away",
                self.path,
            )
        return version

    def _inode(self) -> int | None:
        try:
            return self.path.stat().st_ino
        except FileNotFoundError:
            return None

    def _create(self, path: Path) -> None:
        """Make an empty file that the folder's owner can use, and its group if the folder is theirs."""
        if path.exists():
            return
        folder = path.parent.stat()
        shared = folder.st_mode & stat.S_IWGRP or not folder.st_mode & stat.S_IRWXO
        # Moved into place when it is ready, so that a kill cannot leave it with the wrong owner.
        descriptor, draft = tempfile.mkstemp(prefix=f".{path.name}.", dir=path.parent)
        try:
            with contextlib.suppress(OSError):  # FAT has no owners or modes.
                os.fchmod(descriptor, 0o600 | (folder.st_mode & 0o060 if shared else 0))
                os.fchown(descriptor, folder.st_uid if os.geteuid() == 0 else -1, folder.st_gid)
        finally:
            os.close(descriptor)
        with self._folder_lock() as locked:
            if path.exists():
                Path(draft).unlink()
            else:
                Path(draft).rename(path)
                os.fsync(locked)

    def _set_aside(self, inode: int | None, cause: Exception) -> None:
        with self._folder_lock():
            # Another process may have got here first, and started a good file.
            if inode is None or self._inode() != inode:
                return
            aside = set_aside(self.path)
            with contextlib.suppress(FileNotFoundError):
                Path(f"{self.path}-journal").rename(f"{aside}-journal")
        log.warning("%s was damaged (%s); it is kept as %s", self.path, cause, aside.name)

    @contextlib.contextmanager
    def _folder_lock(self) -> Iterator[int]:
        with descriptor_of(self.path.parent) as folder:
            fcntl.flock(folder, fcntl.LOCK_EX)
            yield folder


def storable(text: str) -> str:
    """SQLite refuses the lone surrogates that undecodable arguments turn into."""
    return text.encode(errors="replace").decode()


def _code(error: Exception) -> int:
    code: int = getattr(error, "sqlite_errorcode", 0)
    return code & 0xFF
