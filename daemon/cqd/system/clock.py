"""The time of day, on a machine that may have no idea what it is."""

import ctypes
import json
import logging
import math
import sys
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta, tzinfo
from enum import Enum
from pathlib import Path

from cqd import boot
from cqd.files import write_atomic

log = logging.getLogger(__name__)

_FORMAT = 1
_TIME_ERROR = 5
# A battery clock may keep local time, which is at most this far from UTC.
_BATTERY_SLACK = 15 * 3600
_CONTAINER_MARKS = (".dockerenv", "run/.containerenv", "run/systemd/container")


class Trust(Enum):
    SYNCHRONISED = "synchronised"
    BATTERY = "kept by a battery clock"
    HOST = "kept by the computer"
    BY_HAND = "set by hand"
    NONE = "neither synchronised nor set since boot"


def system_trust() -> Trust:
    """What stands behind the system's time."""
    if sys.platform != "linux":
        return Trust.BATTERY
    if Path("/run/systemd/timesync/synchronized").exists() or _kernel_is_synchronised():
        return Trust.SYNCHRONISED
    return unsynchronised_trust(Path("/"), time.time())


def unsynchronised_trust(root: Path, now: float) -> Trust:
    """What keeps the time, `now`, of a system with no time server. `root` is where /run and /sys are."""
    if not _is_board(root):
        return Trust.HOST
    try:
        # A Pi 5 has a clock chip even with no battery, which then starts from 1970.
        chip = int((root / "sys/class/rtc/rtc0/since_epoch").read_text())
    except (OSError, ValueError):
        return Trust.NONE
    return Trust.BATTERY if abs(chip - now) < _BATTERY_SLACK else Trust.NONE


def _is_board(root: Path) -> bool:
    """Whether this is a board such as a Pi. A PC has a battery; a container or a VM has its host's time."""
    if any((root / mark).exists() for mark in _CONTAINER_MARKS):
        return False
    # Boards describe themselves in a device tree. So do some virtual machines, which say so there.
    tree = root / "sys/firmware/devicetree/base"
    try:
        kind = (tree / "compatible").read_bytes()
    except OSError:
        return False
    return b"virt" not in kind and not (tree / "hypervisor").exists()


def _kernel_is_synchronised() -> bool:
    # An all-zero struct timex asks for the state and changes nothing.
    state: int = ctypes.CDLL(None).adjtimex(ctypes.create_string_buffer(512))
    return 0 <= state < _TIME_ERROR


class WallClock:
    """The system's time, unless it is `fixed` or the user has set a better one.

    Setting it never touches the system's clock: cqd keeps the difference from the uptime in `file`,
    until the next boot or the first synchronisation.

    It also tells `elapsed` time, which never jumps, and can be compared only within one `boot`.
    Tests `advance` it, after which `listeners` are called, to do what has fallen due.
    """

    def __init__(
        self,
        zone: tzinfo,
        file: Path | None = None,
        fixed: datetime | None = None,
        *,
        probe: Callable[[], Trust] = system_trust,
        system_time: Callable[[], float] = time.time,
        uptime: Callable[[], float] = boot.uptime,
        boot_id: Callable[[], str] = boot.boot_id,
    ) -> None:
        self.zone = zone
        self._file = file
        self._fixed = fixed
        self._probe = probe
        self._system_time = system_time
        self._uptime = uptime
        self._boot = boot_id()
        self._synchronised = fixed is not None
        self._booted_at = self._load()
        # Another --now is another story, so elapsed time does not carry over to it.
        self.boot = f"{self._boot} {fixed.isoformat()}" if fixed else self._boot
        self.skipped = 0.0
        self.listeners: list[Callable[[], object]] = []

    def now(self) -> datetime:
        now = self._unskipped_now()
        if self.skipped:
            # Adding to a local time would be an hour out across a change to summer time.
            return (now.astimezone(UTC) + timedelta(seconds=self.skipped)).astimezone(self.zone)
        return now

    def elapsed(self) -> float:
        """Seconds since the machine booted. They pass even while the time of day is fixed."""
        return self._uptime() + self.skipped

    @property
    def is_fixed(self) -> bool:
        return self._fixed is not None

    def advance(self, seconds: float) -> None:
        """Let this much time pass at once."""
        self.skipped += seconds
        for listener in list(self.listeners):
            listener()

    def _unskipped_now(self) -> datetime:
        if self._fixed:
            fixed = self._fixed
            return fixed.astimezone(self.zone) if fixed.tzinfo else fixed.replace(tzinfo=self.zone)
        if self._booted_at is not None and self.trust() is Trust.BY_HAND:
            return datetime.fromtimestamp(self._booted_at + self._uptime(), self.zone)
        return datetime.fromtimestamp(self._system_time(), self.zone)

    def trust(self) -> Trust:
        # The kernel forgets a synchronisation after some hours with no network; the time is still good.
        found = Trust.SYNCHRONISED if self._synchronised else self._probe()
        self._synchronised = found is Trust.SYNCHRONISED
        return Trust.BY_HAND if self._booted_at is not None and not self._synchronised else found

    def is_set(self) -> bool:
        return self.trust() is not Trust.NONE

    def set(self, moment: datetime) -> bool:
        """Take `moment` as the present. False if the clock is synchronised, and so knows better."""
        if self.trust() is Trust.SYNCHRONISED:
            return False
        moment = moment if moment.tzinfo else moment.replace(tzinfo=self.zone)
        self._booted_at = moment.timestamp() - self.elapsed()
        if self._file:
            record = {"version": _FORMAT, "boot": self._boot, "booted_at": self._booted_at}
            try:
                write_atomic(self._file, json.dumps(record))
            except OSError as error:
                log.warning("the time is set until cqd restarts: %s: %s", self._file, error.strerror)
        return True

    def _load(self) -> float | None:
        try:
            record = json.loads(self._file.read_bytes()) if self._file else {}
            current = record["version"] == _FORMAT and self._boot and record["boot"] == self._boot
            booted_at = float(record["booted_at"])
        except (OSError, ValueError, LookupError, TypeError, RecursionError):
            return None
        return booted_at if current and math.isfinite(booted_at) else None
