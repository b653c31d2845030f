"""A Mycroft skill's private folder."""

import logging
import os
from pathlib import Path
from typing import IO, Any

from cqd.skill.host import Host
from cqd.skill.saved import mycroft_folder, own_folder

log = logging.getLogger(__name__)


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


def make_folder(folder: Path) -> None:
    """A read-only disk must not stop a skill that may never write there."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        log.warning("cannot create %s: %s", folder, error.strerror)
