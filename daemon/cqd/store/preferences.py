"""What the user changes by voice, wheel or `cqd ctl`, kept across restarts."""

import contextlib
import json
import logging
import threading
from pathlib import Path
from typing import Any

from cqd.files import set_aside, write_atomic
from cqd_enclosure.protocol import FULL_LEVEL

log = logging.getLogger(__name__)

FORMAT = 1
MAX_VOLUME = 10
_DEFAULT_VOLUME = 8
# The steps of "speak slower" and "speak faster", as shares of the usual speed.
PACES = (0.6, 0.7, 0.85, 1.0, 1.15, 1.3, 1.5)


def volume_level(number: float, percent: bool = False) -> int | None:
    """A level from 0 to 10. People also give percentages unmarked, so 11 to 100 count as those."""
    if not 0 <= number <= 100:
        return None
    return int((number / 10 if percent or number > MAX_VOLUME else number) + 0.5)


class Preferences:
    """Thread-safe. A change is on disk when `set` returns, or else `problem` says why not.

    With no `path`, nothing is stored.
    """

    def __init__(self, path: Path | None) -> None:
        self.problem: str | None = None
        self.stored = path is not None
        self._path = path
        self._lock = threading.Lock()
        self._values: dict[str, Any] = self._read(path) if path else {}

    @property
    def volume(self) -> int:
        level = self._values.get("volume")
        return level if type(level) is int and 0 <= level <= MAX_VOLUME else _DEFAULT_VOLUME

    @property
    def muted(self) -> bool:
        return self._values.get("muted") is True

    @property
    def pace(self) -> float:
        pace = self._values.get("pace")
        return pace if type(pace) is float and pace in PACES else 1.0

    @property
    def eye_level(self) -> int:
        level = self._values.get("eye_level")
        return level if type(level) is int and 1 <= level <= FULL_LEVEL else FULL_LEVEL

    @property
    def eyes_dark(self) -> bool:
        return self._values.get("eyes_dark") is True

    def eye_colour(self, setting: str) -> str:
        """The colour last asked for by voice, unless the setting has been changed since."""
        chosen = self._values.get("eye_colour")
        return chosen if isinstance(chosen, str) and self._values.get("eye_setting") == setting else setting

    def set(self, **changes: object) -> None:
        with self._lock:
            values = {**self._values, **changes, "version": FORMAT}
            if values == self._values and not self.problem:
                return
            self._values = values
            try:
                if self._path:
                    write_atomic(self._path, json.dumps(values))
                    self.problem = None
            except OSError as error:
                self.problem = f"{self._path}: {error.strerror}"
                log.warning("this change lasts until cqd restarts: %s", self.problem)

    def _read(self, path: Path) -> dict[str, Any]:
        try:
            values: dict[str, Any] = json.loads(path.read_bytes())
            newer = values["version"] > FORMAT
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except OSError as error:
            log.warning("cannot read %s: %s", path, error.strerror)
            self._path, self.problem = None, f"{path}: {error.strerror}"
            return {}
        except (ValueError, LookupError, TypeError, RecursionError):
            log.warning("%s is damaged; it is set aside, and the defaults apply", path)
            with contextlib.suppress(OSError):
                set_aside(path)
            return {}
        if newer:
            log.warning("%s is from a newer cqd; it is left alone, and the defaults apply", path)
            self._path, self.problem = None, f"{path} is from a newer cqd"
            return {}
        return values
