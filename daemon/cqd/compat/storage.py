"""A Mycroft skill's private folder, and its configuration files."""

import json
import logging
import os
from pathlib import Path
from typing import IO, Any

from cqd.compat.environment import any_host
from cqd.files import read_text, write_atomic
from cqd.skill.host import Host
from cqd.skill.saved import mycroft_folder, own_folder

log = logging.getLogger(__name__)

USER_CONFIG = "mycroft.conf"


class FileSystem:
    """A skill's private folder: the one that Mycroft made for it, if there is one."""

    def __init__(self, host: Host, name: str) -> None:
        old = mycroft_folder(host) / name
        folder = old if os.access(old, os.W_OK) else own_folder(host) / "files"
        self.path = str(folder)
        make_folder(folder)

    def open(self, filename: str, mode: str = "r") -> IO[Any]:
        return Path(self.path, filename).open(mode, encoding=None if "b" in mode else "utf-8")

    def exists(self, filename: str) -> bool:
        return Path(self.path, filename).exists()


class LocalConf(dict[str, Any]):
    """A JSON file. USER_CONFIG is the skill's own copy, so that no skill changes the user's settings."""

    def __init__(self, path: str | None) -> None:
        self.path = str(own_folder(any_host()) / (path or USER_CONFIG))
        if Path(self.path).is_file():
            self.update(json.loads(read_text(Path(self.path))))

    def merge(self, conf: dict[str, Any]) -> None:
        _merge(self, conf)

    def store(self, path: str | None = None) -> None:
        write_atomic(Path(path or self.path), json.dumps(self, indent=2))


def _merge(base: dict[str, Any], changes: dict[str, Any]) -> None:
    for key, value in changes.items():
        if isinstance(value, dict) and isinstance(base.get(key), dict):
            _merge(base[key], value)
        else:
            base[key] = value


def make_folder(folder: Path) -> None:
    """A read-only disk must not stop a skill that may never write there."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        log.warning("cannot create %s: %s", folder, error.strerror)
