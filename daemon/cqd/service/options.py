"""How the daemon was asked to run."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path


@dataclass(frozen=True)
class Options:
    config: Path | None = None
    skills: tuple[Path, ...] = ()
    now: datetime | None = None
    simulate: bool = False
    port: str | None = None
    audio: Path | None = None
    audio_out: Path | None = None
