"""The [speak] section."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class SpeakSettings:
    engine: Literal["auto", "piper", "espeak-ng", "wyoming"] = "auto"
    device: str = ""
