"""The [listen] section."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class ListenSettings:
    engine: Literal["auto", "vosk", "whisper", "pocketsphinx", "wyoming"] = "auto"
    second_opinion: Literal["auto", "vosk", "whisper", "pocketsphinx", "wyoming", "off"] = "auto"
    device: str = ""
