"""What a check is given, and what it reports."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from cqd.paths import Paths
from cqd.settings import Settings

Status = Literal["ok", "warning", "fault", "skipped"]


@dataclass(frozen=True)
class Finding:
    """Every warning and fault has a fix."""

    check: str
    status: Status
    detail: str
    fix: str | None = None


@dataclass(frozen=True)
class Patient:
    """`daemon` is the running daemon's status. With `hands_off`, no device may be opened, for that reason."""

    settings: Settings
    paths: Paths
    is_service: bool = False
    daemon: Mapping[str, Any] | None = None
    hands_off: str | None = None
    port: str | None = None

    def command(self, words: str) -> str:
        """A cqd command that acts on this patient's folders, as the user should type it."""
        return f"`sudo -u cqd cqd {words}`" if self.is_service else f"`cqd {words}`"

    def unopened(self, check: str, part: str, fix: str) -> Finding | None:
        """The finding for a device that must not be opened: the daemon's word on it, if there is any."""
        if self.daemon:
            health = self.daemon["parts"][part]
            return verdict(check, health["ok"], health["detail"], fix)
        return Finding(check, "skipped", self.hands_off) if self.hands_off else None


def verdict(check: str, good: bool, detail: str, fix: str, otherwise: Status = "fault") -> Finding:
    return Finding(check, "ok", detail) if good else Finding(check, otherwise, detail, fix)
