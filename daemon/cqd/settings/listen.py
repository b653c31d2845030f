"""The [listen] section."""

from dataclasses import dataclass
from typing import Literal

from cqd.settings.fields import between, checked
from cqd.settings.server import server


@dataclass(frozen=True)
class ListenSettings:
    engine: Literal["auto", "vosk", "whisper", "pocketsphinx", "wyoming"] = "auto"
    second_opinion: Literal["auto", "vosk", "whisper", "pocketsphinx", "wyoming", "off"] = "auto"
    device: str = ""
    wake_word: bool = True
    wake_threshold: float = checked(0.993, between(0.5, 0.995))
    pause: float = checked(0.65, between(0.3, 3))
    longest: float = checked(20.0, between(3, 28))
    wyoming: str = checked("", server(10300))
    wyoming_timeout: float = checked(3.0, between(0.1, 60))
