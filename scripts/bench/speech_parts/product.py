"""Runs the real `cqd`, with settings of the benchmark's own."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from questions import NOW

Line = dict[str, Any]


@dataclass(frozen=True)
class Product:
    """`listen` is the [listen] section. `folder` is for scratch files.

    `python` is that of the installation to run, and `cache` takes the place of the user's.
    """

    folder: Path
    listen: Mapping[str, str]
    archives: Sequence[Path]
    models: Mapping[str, Path]
    python: str = sys.executable
    cache: Path | None = None

    def environment(self) -> dict[str, str]:
        """Each run starts with no timers and no lists, and never touches the user's."""
        home = tempfile.mkdtemp(dir=self.folder)
        own = dict.fromkeys(("XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_RUNTIME_DIR"), home)
        return os.environ | own | ({"XDG_CACHE_HOME": str(self.cache)} if self.cache else {})

    def command(self, *words: str | Path) -> list[str]:
        sections: dict[str, Mapping[str, object]] = {
            "location": {"timezone": "America/Chicago", "city": "Chicago", "country": "US"},
            "knowledge": {"notes": "notes.txt", "wikipedia": [path.resolve() for path in self.archives]},
            "log": {"enabled": False},
            "listen": self.listen,
            "speak": {"engine": "piper" if "piper" in self.models else "auto"},
            "models": self.models,
        }
        lines = []
        for name, section in sections.items():
            lines += [
                f"[{name}]",
                *(f"{k} = {json.dumps(v, default=str, ensure_ascii=False)}" for k, v in section.items()),
            ]
        config = self.folder / "cqd.toml"
        config.write_text("\n".join(lines), encoding="utf-8")
        (self.folder / "notes.txt").touch()
        return [
            self.python,
            "-m",
            "cqd",
            *map(str, words),
            "--json",
            "--config",
            str(config),
            "--now",
            NOW,
        ]

    def typed(self, questions: Sequence[str]) -> list[Line]:
        return self._ask(len(questions), "".join(" ".join(each.split()) + "\n" for each in questions))

    def spoken(self, clips: Sequence[Path]) -> list[Line]:
        return self._ask(len(clips), "", "--audio", *clips)

    def _ask(self, count: int, text: str, *words: str | Path) -> list[Line]:
        command = self.command("ask", "--explain", *words)
        done = subprocess.run(
            command, input=text, capture_output=True, encoding="utf-8", env=self.environment()
        )
        lines = [json.loads(line) for line in done.stdout.split("\n") if line]
        if done.returncode or len(lines) != count:
            sys.exit(f"cqd ask gave {len(lines)} of {count} replies:\n{done.stderr}")
        return lines
