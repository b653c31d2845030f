"""The file of alerts, which the daemon shares with `cqd ask`."""

import contextlib
import fcntl
import json
import logging
import math
import os
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from cqd.files import descriptor_of, set_aside, write_atomic
from cqd.store.alerts_timing import Mark, Timing, check_rule

log = logging.getLogger(__name__)

FORMAT = 1
# Ten years: nothing that is stored reaches further, so no sum of times overflows.
LONGEST_SECONDS = 3653 * 86400


@dataclass(frozen=True)
class Record:
    """One stored alert. `data` is the skill's own, as JSON, and `length` is in seconds."""

    id: int
    skill: str
    timing: Timing
    text: str = ""
    kind: str = ""
    name: str = ""
    data: str = "null"
    length: float | None = None
    countdown: bool = False
    snoozed: bool = False


class AlertsFile:
    """`records` is as last read or written. A file that cannot be read is never written."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.records: dict[int, Record] = {}
        self.last_id = 0
        self.problem: str | None = None
        self._stamp: object = None

    def refresh(self) -> None:
        """Take in what another process has written. It costs one stat if there is nothing new."""
        stamp = self._read_stamp()
        if stamp == self._stamp and not self.problem:
            return
        self._stamp, earlier = stamp, self.problem
        self.problem = self._read()
        if self.problem and self.problem != earlier:
            log.warning("%s: %s, so it is neither used nor changed", self.path, self.problem)

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other writers out, and bring `records` up to date. Raises OSError."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        # The file itself is replaced by each write, so its folder bears the lock.
        with descriptor_of(self.path.parent, os.O_RDONLY | os.O_DIRECTORY) as folder:
            fcntl.flock(folder, fcntl.LOCK_EX)
            try:
                self.refresh()
                yield
            finally:
                # Closing is not enough if a skill has forked meanwhile.
                fcntl.flock(folder, fcntl.LOCK_UN)

    def write(self, records: dict[int, Record]) -> None:
        """Call it under the lock. Raises OSError, and then changes nothing."""
        if self.problem:
            raise OSError(None, self.problem)
        last_id = max([self.last_id, *records])
        content = {"version": FORMAT, "last_id": last_id, "alerts": list(map(asdict, records.values()))}
        write_atomic(self.path, json.dumps(content, default=datetime.isoformat))
        self.records, self.last_id, self._stamp = records, last_id, self._read_stamp()

    def _read_stamp(self) -> object:
        try:
            status = self.path.stat()
        except OSError:
            return None
        return status.st_ino, status.st_mtime_ns, status.st_size

    def _read(self) -> str | None:
        """Return why the file must be left alone, if it must."""
        try:
            content = json.loads(self.path.read_bytes())
            if content["version"] > FORMAT:
                return "the file of alerts is from a newer version"
            records = [_record(fields) for fields in content["alerts"]]
            self.last_id = max([int(content["last_id"]), *(record.id for record in records)])
            self.records = {record.id: record for record in records}
        except (FileNotFoundError, NotADirectoryError):
            self.records = {}
        except OSError as error:
            return f"the file of alerts cannot be read ({error.strerror})"
        except (ValueError, LookupError, TypeError, OverflowError, RecursionError):
            try:
                log.warning("%s is damaged; it is now %s", self.path, set_aside(self.path).name)
            except OSError:
                return "the file of alerts is damaged"
        return None


def _record(fields: dict[str, Any]) -> Record:
    """Raises ValueError, LookupError or TypeError for what cqd cannot have written."""
    record = Record(**{**fields, "timing": _timing(fields["timing"])})
    words = (record.skill, record.text, record.kind, record.name)
    if type(record.id) is not int or not all(isinstance(each, str) for each in words):
        raise TypeError("a field has the wrong type")
    json.loads(record.data)
    _check_seconds(record.length)
    return record


def _timing(fields: dict[str, Any]) -> Timing:
    local = None if fields["local"] is None else datetime.fromisoformat(fields["local"])
    timing = Timing(**{**fields, "mark": Mark(**fields["mark"]), "local": local})
    _check_seconds(timing.seconds)
    if not math.isfinite(timing.mark.elapsed) or not math.isfinite(timing.mark.wall):
        raise ValueError("the mark is no time")
    if local is None and (timing.seconds is None or timing.repeat):
        raise ValueError("the alert has no time")
    if local and (local.tzinfo or not datetime.min.year < local.year < datetime.max.year):
        raise ValueError("the alert's time is not a local one")
    if local and timing.repeat:
        check_rule(str(timing.repeat), local)
    return timing


def _check_seconds(seconds: float | None) -> None:
    if seconds is not None and not 0 <= seconds <= LONGEST_SECONDS:
        raise ValueError("the length is out of range")
