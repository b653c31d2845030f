"""The [log] section: the question log."""

from dataclasses import dataclass

from cqd.settings.fields import between, checked


@dataclass(frozen=True)
class LogSettings:
    enabled: bool = True
    keep_days: int = checked(7, between(1, 3650))
    masked: tuple[str, ...] = ()
