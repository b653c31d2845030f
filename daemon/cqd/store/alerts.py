"""Every skill's timers, alarms and reminders. An alert stays on disk until its ring has ended."""

import contextlib
import errno
import json
import logging
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from cqd.conversation.ringing import RING_SECONDS
from cqd.skill.alerts import Alert, AlertError, Changes, Edit
from cqd.store.alerts_file import LONGEST_SECONDS, AlertsFile, Record
from cqd.store.alerts_timing import Clock, Mark, Timekeeper, Timing

log = logging.getLogger(__name__)

FILE = "alerts.json"
MOST_ALERTS = 100
LONGEST_TEXT = 500
LONGEST_DATA = 2000
# An alert whose ring has ended can still be snoozed for this long.
SNOOZABLE_SECONDS = 120.0

Records = dict[int, Record]


class AlertStore:
    """The skills' `Keeper`, and the daemon's source of what to ring. Thread-safe.

    `on_change` is called after each change, on the thread that made it.
    """

    def __init__(self, folder: Path, clock: Clock) -> None:
        self.on_change: Callable[[], object] = lambda: None
        self._file = AlertsFile(folder / FILE)
        self._clock = clock
        self._time = Timekeeper(clock)
        self._lock = threading.RLock()
        self._ringing: set[int] = set()
        self._ended: dict[int, tuple[Record, Mark]] = {}

    # For skills

    def all(self) -> list[Alert]:
        """Soonest first. One that was missed shows only its next time, if it repeats."""
        alerts = []
        for record in self._records():
            if not self._is_missed(record):
                alerts.append(self._alert(record))
            elif following := self._after_ring(record):
                alerts.append(self._alert(following))
        return sorted(alerts, key=lambda alert: (alert.paused, alert.left, alert.id))

    def dismissed(self) -> list[Alert]:
        """Those whose ring ended a short while ago, as they were then."""
        with self._lock:
            return [replace(self._alert(record), ringing=False) for record in self._recent().values()]

    def add(self, skill: str, changes: Changes) -> tuple[Alert, Edit]:
        with self._editing() as records:
            if len(records) >= MOST_ALERTS:
                raise AlertError(f"I can't keep more than {MOST_ALERTS} timers, alarms and reminders.")
            blank = Record(self._file.last_id + 1, skill, self._time.after(timedelta()))
            record = records[blank.id] = self._changed(blank, changes)
        return self._alert(record), Edit(record.id, None)

    def change(self, number: int, changes: Changes) -> tuple[Alert, Edit]:
        return self._update(number, lambda record: self._changed(record, changes))

    def set_paused(self, number: int, paused: bool) -> tuple[Alert, Edit]:
        retime = self._time.paused if paused else self._time.resumed
        return self._update(number, lambda record: replace(record, timing=retime(record.timing)))

    def snooze(self, number: int, delay: timedelta) -> tuple[Alert, Edit]:
        _check_span(delay)

        def snoozed(record: Record) -> Record:
            return replace(record, timing=self._time.snoozed(record.timing, delay), snoozed=True)

        return self._update(number, snoozed)

    def dismiss(self, number: int) -> None:
        def end_ring(records: Records) -> None:
            record = records.get(number)
            if record and (record.snoozed or self._is_due(record)):
                self._end_ring(records, record)

        self._insist(end_ring)

    def cancel(self, numbers: Sequence[int]) -> list[Edit]:
        with self._editing() as records:
            edits = [Edit(number, records.pop(number)) for number in set(numbers) & set(records)]
            for number in numbers:
                self._ended.pop(number, None)
        return edits

    def reverse(self, edits: Sequence[Edit]) -> list[Edit]:
        opposites = []
        with self._editing() as records:
            for edit in reversed(edits):
                opposites.append(Edit(edit.id, records.pop(edit.id, None)))
                if edit.before:
                    records[edit.id] = edit.before
        return opposites

    def mark(self) -> dict[str, Any]:
        return asdict(self._time.mark())

    def since(self, mark: Mapping[str, Any]) -> timedelta:
        return timedelta(seconds=self._time.since(Mark(**mark)))

    # For the daemon

    @property
    def problem(self) -> str | None:
        return self._file.problem

    def due(self) -> list[Alert]:
        """All that should be ringing, missed ones too, oldest first. Their `left` is zero or less."""
        if any(self._time.rewound(record.timing) != record.timing for record in self._records()):
            self._insist(self._rewind)
        due = [self._alert(record, overdue=True) for record in self._records() if self._is_due(record)]
        return sorted(due, key=lambda alert: alert.left)

    def seconds_to_next(self) -> float | None:
        """Until the soonest alert is due, of those that are not ringing yet."""
        running = [
            each for each in self._records() if not each.timing.paused and each.id not in self._ringing
        ]
        return min((max(self._time.left(record.timing), 0) for record in running), default=None)

    def mark_ringing(self, numbers: Iterable[int]) -> None:
        """Say which alerts the daemon has taken up, so that they count as ringing however late they are."""
        self._ringing = set(numbers)

    def finish(self, *numbers: int) -> None:
        """Their rings have ended. One that was snoozed or moved meanwhile is left alone."""

        def end_rings(records: Records) -> None:
            for number in numbers:
                if number in records and self._is_due(records[number]):
                    self._end_ring(records, records[number])

        self._insist(end_rings)

    def ring_silently(self) -> list[str]:
        """For a test with no devices: end the ring of all that is due, and return what would be said."""
        due = self.due()
        if due:
            self.finish(*(alert.id for alert in due))
        return [alert.text for alert in due]

    # Reading

    def _records(self) -> list[Record]:
        with self._lock:
            self._file.refresh()
            return list(self._file.records.values())

    def _recent(self) -> Records:
        for number, (_, ended) in list(self._ended.items()):
            if self._time.since(ended) > SNOOZABLE_SECONDS:
                del self._ended[number]
        return {number: record for number, (record, _) in self._ended.items()}

    def _is_due(self, record: Record) -> bool:
        return not record.timing.paused and self._time.left(record.timing) <= 0

    def _is_missed(self, record: Record) -> bool:
        overdue = not record.timing.paused and self._time.left(record.timing) < -RING_SECONDS
        return overdue and record.id not in self._ringing

    def _alert(self, record: Record, overdue: bool = False) -> Alert:
        timing, left = record.timing, self._time.left(record.timing)
        return Alert(
            id=record.id,
            skill=record.skill,
            text=record.text,
            kind=record.kind,
            name=record.name,
            data=json.loads(record.data),
            due=self._time.due(timing),
            left=timedelta(seconds=left if overdue else max(left, 0)),
            length=None if record.length is None else timedelta(seconds=record.length),
            repeat=timing.repeat,
            countdown=record.countdown,
            paused=timing.paused,
            snoozed=record.snoozed,
            ringing=left <= 0 and not timing.paused,
        )

    # Changing

    @contextlib.contextmanager
    def _editing(self) -> Iterator[Records]:
        """Yield the records to change, and write them if they have changed."""
        try:
            with self._lock, self._file.locked():
                records = dict(self._file.records)
                yield records
                if records == self._file.records:
                    return
                self._file.write(records)
        except OSError as error:
            full = error.errno in (errno.ENOSPC, errno.EDQUOT)
            cause = "the disk is full" if full else str(error.strerror).lower()
            raise AlertError(f"I couldn't save that: {cause}.") from error
        self.on_change()

    def _insist(self, edit: Callable[[Records], None]) -> None:
        """Make a change even if it cannot be written: a full disk must not make an alarm unstoppable."""
        try:
            with self._editing() as records:
                edit(records)
        except AlertError as error:
            log.warning("an alert may ring again after a restart: %s: %s", self._file.path, error.__cause__)
            with self._lock:
                edit(self._file.records)
            self.on_change()

    def _update(self, number: int, update: Callable[[Record], Record]) -> tuple[Alert, Edit]:
        with self._editing() as records:
            before = records.get(number)
            record = before or self._recent().get(number)
            if record is None:
                raise AlertError("That one has already finished.")
            if before and self._is_missed(before):
                record = self._after_ring(before) or before
            record = records[number] = update(record)
        with self._lock:
            self._ended.pop(number, None)
        return self._alert(record), Edit(number, before)

    def _after_ring(self, record: Record) -> Record | None:
        timing = self._time.following(record.timing)
        return replace(record, timing=timing, snoozed=False) if timing else None

    def _end_ring(self, records: Records, record: Record) -> None:
        self._recent()
        self._ended[record.id] = (record, self._time.mark())
        if following := self._after_ring(record):
            records[record.id] = following
        else:
            del records[record.id]

    def _rewind(self, records: Records) -> None:
        for record in list(records.values()):
            records[record.id] = replace(record, timing=self._time.rewound(record.timing))

    def _changed(self, record: Record, changes: Changes) -> Record:
        if unknown := changes.keys() - Changes.__annotations__.keys():
            raise TypeError(f"an alert has no {min(unknown)!r}")
        record = replace(
            record,
            text=_words(changes.get("text", record.text)),
            kind=_words(changes.get("kind", record.kind)),
            name=_words(changes.get("name", record.name)),
            data=json.dumps(changes["data"]) if "data" in changes else record.data,
            countdown=bool(changes.get("countdown", record.countdown)),
        )
        if len(record.data) > LONGEST_DATA:
            raise AlertError("That is too long for me to keep.")
        if timing := self._new_timing(record.timing, changes):
            timing = replace(timing, paused=record.timing.paused)
            record = replace(record, timing=timing, length=timing.seconds, snoozed=False)
        if "length" in changes:
            _check_span(changes["length"])
            record = replace(record, length=changes["length"].total_seconds())
        return record

    def _new_timing(self, old: Timing, changes: Changes) -> Timing | None:
        repeat = changes.get("repeat", old.repeat)
        if "after" in changes:
            _check_span(changes["after"])
            timing = self._time.after(changes["after"], repeat)
        elif "at" in changes:
            self._check_moment(changes["at"])
            timing = self._time.at(changes["at"], repeat)
        elif repeat != old.repeat:
            timing = self._time.at(old.local or self._time.due(old), repeat)
        else:
            return None
        if timing.local and not self._clock.is_set():
            raise AlertError(
                "My clock isn't set, so that would ring at the wrong time. Tell me the time first."
            )
        return timing

    def _check_moment(self, moment: datetime) -> None:
        ahead = moment.replace(tzinfo=None) - self._clock.now().replace(tzinfo=None)
        _check_span(abs(ahead))


def _words(text: str) -> str:
    words = " ".join(str(text).split())
    if len(words) > LONGEST_TEXT:
        raise AlertError("That is too long for me to keep.")
    return words


def _check_span(span: timedelta) -> None:
    if span < timedelta():
        raise AlertError("That time has already passed.")
    if span.total_seconds() > LONGEST_SECONDS:
        raise AlertError("I can't set anything more than ten years away.")
