"""Mycroft's `display_manager`, which skills ask before they draw over one another."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from cqd_enclosure import Enclosure

# A skill that has drawn nothing for this long has left the mouth.
_HELD_SECONDS = 10.0


@dataclass
class _Holder:
    name: str = ""
    since: float = -math.inf


# There is one mouth, whichever skill asks.
_HOLDER = _Holder()


class DisplayManager:
    def __init__(self, skill_name: Callable[[], str]) -> None:
        self._skill_name = skill_name

    def set_active(self, skill_name: str | None = None) -> None:
        _HOLDER.name, _HOLDER.since = skill_name or self._skill_name(), time.monotonic()

    def get_active(self) -> str:
        return _HOLDER.name if time.monotonic() - _HOLDER.since < _HELD_SECONDS else ""

    def remove_active(self) -> None:
        _HOLDER.name = ""


class SharedEnclosure:
    """A skill's enclosure, which notes that the skill has the mouth whenever it draws there."""

    def __init__(self, enclosure: Enclosure, skill_name: Callable[[], str]) -> None:
        self._enclosure = enclosure
        self.display_manager = DisplayManager(skill_name)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("mouth_") or name == "weather_display":
            self.display_manager.set_active()
        return getattr(self._enclosure, name)
