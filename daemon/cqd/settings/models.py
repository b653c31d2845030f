"""The [models] section: model folders of the user's own."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class ModelSettings:
    vosk: Path | None = None
    whisper: Path | None = None
    piper: Path | None = None
