"""What a skill keeps on disk: `self.saved`, which Mycroft calls its settings."""

import contextlib
import json
import logging
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from cqd.errors import InputError, SaveError
from cqd.files import descriptor_of, lock, read_text, set_aside, write_atomic
from cqd.skill.host import Host

log = logging.getLogger(__name__)

_FILE = "settings.json"
# cqd's one key in the file, which the skill never sees.
_OWN_KEY = "__cqd__"
_VERSION = 1
SIZE_LIMIT = 2**20


def own_folder(host: Host) -> Path:
    return host.paths.data / "skill-data" / host.skill_id


def mycroft_folder(host: Host) -> Path:
    return host.paths.config.parent / "mycroft/skills"


class Saved(dict[str, Any]):
    """A dict, with the two methods that OpenVoiceOS adds."""

    def merge(self, other: Mapping[str, Any], new_only: bool = False, **options: object) -> "Saved":
        self.update({key: value for key, value in other.items() if not (new_only and key in self)})
        return self

    def store(self) -> None:
        """Nothing to do: changes are saved as the call ends."""


class SavedFile:
    """Keeps `values` and the skill's file in step.

    Mycroft's own file is only ever read. cqd's records what that last held, so that a later edit to
    either file takes effect, key by key.
    """

    def __init__(self, host: Host) -> None:
        self.values = Saved()
        self.path = own_folder(host) / _FILE
        self._old_places = (host.folder / _FILE, mycroft_folder(host) / host.skill_id / _FILE)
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

    @property
    def unsaved(self) -> bool:
        return json.dumps(self.copy(), sort_keys=True) != json.dumps(self._on_disk, sort_keys=True)

    def save(self) -> None:
        """Write the values if they differ from the file's. A failure is logged, once."""
        if self._protected or not self.unsaved:
            return
        try:
            self._write(self.copy())
        except OSError as error:
            self._complain(f"cannot save it ({error.strerror}); changes last until cqd restarts")

    def commit(self) -> None:
        """Write the values, or raise SaveError."""
        if self._protected:
            raise SaveError("I can't change the file that it belongs in")
        size = len(json.dumps(self.values))
        # Whatever is over the limit already must be able to shrink.
        if size > SIZE_LIMIT and size > len(json.dumps(self._on_disk)):
            raise SaveError("there is too much saved already")
        try:
            self._write(self.copy())
        except OSError as error:
            raise SaveError.of(error) from error

    def replace(self, values: dict[str, Any]) -> None:
        for key in self.values.keys() - values.keys():
            del self.values[key]
        self._apply(dict(self.values), values)

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other processes from saving. Where there can be no folder, there is nothing to guard."""
        with contextlib.ExitStack() as held:
            with contextlib.suppress(OSError):
                self.path.parent.mkdir(parents=True, exist_ok=True)
                lock(held.enter_context(descriptor_of(self.path.parent)), lambda: None)
            yield

    def _write(self, plain: dict[str, Any]) -> None:
        record = plain | {_OWN_KEY: {"version": _VERSION, "imported": self._imported}}
        write_atomic(self.path, json.dumps(record, indent=2) + "\n")
        self._on_disk = plain
        self._touched(self.path)

    def copy(self) -> dict[str, Any]:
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
