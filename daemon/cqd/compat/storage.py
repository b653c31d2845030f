"""What a skill keeps on disk: its settings and its private folder."""

import contextlib
import json
import logging
import os
from collections.abc import Mapping
from pathlib import Path
from typing import IO, Any

from cqd.errors import InputError
from cqd.files import read_text, set_aside, write_atomic
from cqd.skill.host import Host

log = logging.getLogger(__name__)

_FILE = "settings.json"
# cqd's one key in the file, which the skill never sees.
_OWN_KEY = "__cqd__"
_VERSION = 1


def _own_folder(host: Host) -> Path:
    return host.paths.data / "skill-data" / host.skill_id


def _mycroft_folder(host: Host) -> Path:
    return host.paths.config.parent / "mycroft/skills"


class SkillSettings(dict[str, Any]):
    """A dict, with the two methods that OpenVoiceOS adds."""

    def merge(self, other: Mapping[str, Any], new_only: bool = False, **options: object) -> "SkillSettings":
        self.update({key: value for key, value in other.items() if not (new_only and key in self)})
        return self

    def store(self) -> None:
        """Nothing to do: changes are saved as the call ends."""


class SettingsFile:
    """Keeps `values` and the skill's file in step.

    Mycroft's own file is only ever read. cqd's records what that last held, so that a later edit to
    either file takes effect, key by key.
    """

    def __init__(self, host: Host) -> None:
        self.values = SkillSettings()
        self.path = _own_folder(host) / _FILE
        self._old_places = (host.folder / _FILE, _mycroft_folder(host) / host.skill_id / _FILE)
        self._on_disk: dict[str, Any] = {}
        self._imported: dict[str, Any] = {}
        self._stamps: dict[Path, object] = {}
        self._protected = False
        self._complaint = ""
        self.refresh()

    def refresh(self) -> bool:
        """Take in changes made from outside. True if a value changed."""
        changed = False
        if self._touched(self.path) and (found := self._read_own()) is not None:
            changed = self._apply(self._on_disk, found)
            self._on_disk = found
        if [path for path in self._old_places if self._touched(path)]:
            old = next((path for path in self._old_places if self._stamps[path]), None)
            try:
                if old:
                    found = _read(old)
                    found.pop(_OWN_KEY, None)
                    changed |= self._apply(self._imported, found)
                    self._imported = found
            except InputError as error:
                log.warning("%s; these settings are left out", error)
        return changed

    def save(self) -> None:
        """Write the values if they differ from the file's. A failure is logged, once."""
        plain = self._plain()
        if self._protected or json.dumps(plain, sort_keys=True) == json.dumps(self._on_disk, sort_keys=True):
            return
        record = plain | {_OWN_KEY: {"version": _VERSION, "imported": self._imported}}
        try:
            write_atomic(self.path, json.dumps(record, indent=2) + "\n")
        except OSError as error:
            self._complain(f"cannot save it ({error.strerror}); changes last until cqd restarts")
        else:
            self._on_disk = plain
            self._touched(self.path)

    def _plain(self) -> dict[str, Any]:
        """A copy of the values as they would come back from the file."""
        plain = {}
        for key, value in list(self.values.items()):
            try:
                plain.update(json.loads(json.dumps({key: value})))
            except (TypeError, ValueError, RuntimeError) as error:
                self._complain(f"the setting {key!r} cannot be saved: {error}")
                plain.update({key: self._on_disk[key]} if key in self._on_disk else {})
        return plain

    def _apply(self, before: dict[str, Any], after: dict[str, Any]) -> bool:
        """Make in `values` the changes that lead from `before` to `after`."""
        previous = dict(self.values)
        for key in before.keys() - after.keys():
            self.values.pop(key, None)
        for key, value in after.items():
            if key not in before or before[key] != value:
                self.values[key] = json.loads(json.dumps(value))
        return self.values != previous

    def _touched(self, path: Path) -> bool:
        try:
            status = path.stat()
            stamp = (status.st_ino, status.st_mtime_ns, status.st_size)
        except OSError:
            stamp = None
        before, self._stamps[path] = self._stamps.get(path), stamp
        return stamp != before

    def _read_own(self) -> dict[str, Any] | None:
        self._protected = False
        if not self._stamps[self.path]:
            self._on_disk = {}
            return None
        try:
            found = _read(self.path)
        except InputError as error:
            self._set_aside(error)
            return None
        if isinstance(own := found.pop(_OWN_KEY, None), dict):
            if isinstance(own.get("imported"), dict):
                self._imported = own["imported"]
            if own.get("version") != _VERSION:
                self._protected = True
                self._complain("another version of cqd wrote it, so it is read but not changed")
        return found

    def _set_aside(self, error: InputError) -> None:
        # A file that could not be opened may be sound.
        if not isinstance(error.__context__, OSError):
            with contextlib.suppress(OSError):
                log.warning("%s; the file is now %s", error, set_aside(self.path).name)
                self._on_disk = {}
                return
        self._protected = True
        self._stamps[self.path] = None
        self._complain(f"{error.cause}; it is neither used nor changed")

    def _complain(self, complaint: str) -> None:
        if complaint != self._complaint:
            log.warning("%s: %s", self.path, complaint)
        self._complaint = complaint


def _read(path: Path) -> dict[str, Any]:
    text = read_text(path)
    try:
        found = json.loads(text) if text.strip() else {}
    except json.JSONDecodeError as error:
        raise InputError(f"this is not JSON: {error.msg}", path, error.lineno, error.colno) from None
    except (ValueError, RecursionError):
        raise InputError("this JSON is too deep, or has too long a number", path) from None
    if not isinstance(found, dict):
        raise InputError("settings must be a JSON object, in braces", path)
    return found


class FileSystem:
    """A skill's private folder: the one that Mycroft made for it, if there is one."""

    def __init__(self, host: Host, name: str) -> None:
        old = _mycroft_folder(host) / name
        folder = old if os.access(old, os.W_OK) else _own_folder(host) / "files"
        self.path = str(folder)
        make_folder(folder)

    def open(self, filename: str, mode: str = "r") -> IO[Any]:
        return Path(self.path, filename).open(mode, encoding=None if "b" in mode else "utf-8")

    def exists(self, filename: str) -> bool:
        return Path(self.path, filename).exists()


def make_folder(folder: Path) -> None:
    """A read-only disk must not stop a skill that may never write there."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        log.warning("cannot create %s: %s", folder, error.strerror)
