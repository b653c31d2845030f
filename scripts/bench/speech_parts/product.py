"""Runs the real `cqd`, with settings of the benchmark's own."""

import json
import subprocess
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from questions import NOW

Line = dict[str, Any]


@dataclass(frozen=True)
class Product:
    """`listen` is the [listen] section. `folder` is for scratch files."""

    folder: Path
    listen: Mapping[str, str]
    archives: Sequence[Path]
    models: Mapping[str, Path]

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
            sys.executable,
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
        done = subprocess.run(self.command("ask", *words), input=text, capture_output=True, encoding="utf-8")
        lines = [json.loads(line) for line in done.stdout.split("\n") if line]
        if done.returncode or len(lines) != count:
            sys.exit(f"cqd ask gave {len(lines)} of {count} replies:\n{done.stderr}")
        return lines
