"""The clock that the log's rows age by. The wall clock of a Pi can jump by months."""

from __future__ import annotations

import time
from dataclasses import dataclass

from cqd.boot import boot_id, uptime

DAY = 86_400.0


@dataclass(frozen=True)
class Timestamp:
    """`uptime` compares only within one `boot`, which is empty where the system names none."""

    boot: str
    uptime: float
    wall: float

    @classmethod
    def now(cls) -> Timestamp:
        return cls(boot_id(), uptime(), time.time())

    def since(self, earlier: Timestamp) -> float:
        """Seconds that have passed. Across a restart only the wall clock tells, so that is
        believed for a day, or for as long as this boot has lasted.
        """
        if self.boot and self.boot == earlier.boot and self.uptime >= earlier.uptime:
            return self.uptime - earlier.uptime
        return min(max(self.wall - earlier.wall, 0.0), max(DAY, self.uptime))
