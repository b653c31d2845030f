"""The cache of each skill's tree and sentences, so that a warm start parses no grammar."""

from __future__ import annotations

import contextlib
import json
import logging
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cqd.files import write_atomic
from cqd.grammar.tree import Tree
from cqd.parser.examples import Example

log = logging.getLogger(__name__)

FORMAT = 1
_KEEP_FILES = 40
# Long enough to spare the next starts the wait, and short, since a busy machine can look like a hang.
_REMEMBER_HANG = 3600.0


@dataclass(frozen=True)
class WeightedExamples:
    """A skill's training examples, each with how likely the grammar makes it."""

    examples: list[Example]
    weights: list[float]

    @classmethod
    def from_rows(cls, rows: list[dict[str, Any]]) -> WeightedExamples:
        return cls([Example.from_json(row) for row in rows], [float(row["weight"]) for row in rows])


class Shelf:
    """Files named by content hash. One that is damaged or cannot be written is simply not there."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def has(self, key: str) -> bool:
        try:
            return self._path(key, "json").is_file()
        except OSError:
            return False

    def load(self, key: str) -> WeightedExamples | None:
        try:
            return WeightedExamples.from_rows(json.loads(self._path(key, "json").read_bytes()))
        except (OSError, ValueError, KeyError, TypeError):
            return None

    def save(self, key: str, rows: list[dict[str, Any]]) -> None:
        self._write(self._path(key, "json"), json.dumps(rows, separators=(",", ":")))

    def load_tree(self, key: str) -> Tree | None:
        try:
            return Tree.from_json(json.loads(self._path(key, "tree").read_bytes()))
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            return None

    def save_tree(self, key: str, tree: Tree) -> None:
        self._write(self._path(key, "tree"), json.dumps(tree.to_json(), separators=(",", ":")))

    def hang(self, key: str) -> str | None:
        """The cause, if these very files hung a short while ago."""
        path = self._path(key, "hang")
        with contextlib.suppress(OSError, ValueError):
            if abs(time.time() - path.stat().st_mtime) < _REMEMBER_HANG:
                return path.read_text("utf-8")
        return None

    def save_hang(self, key: str, cause: str) -> None:
        self._write(self._path(key, "hang"), cause)

    def prune(self, in_use: set[str]) -> None:
        """Remove the oldest files that are not in use."""
        with contextlib.suppress(OSError):
            others = [path for path in self._folder.iterdir() if path.name.split(".")[0] not in in_use]
            for path in sorted(others, key=lambda path: -path.stat().st_mtime)[_KEEP_FILES:]:
                path.unlink()

    def _path(self, key: str, kind: str) -> Path:
        return self._folder / f"{key}.{FORMAT}.{kind}"

    def _write(self, path: Path, text: str) -> None:
        try:
            write_atomic(path, text)
        except OSError as error:
            log.debug("Cannot cache %s: %s", path, error.strerror)
