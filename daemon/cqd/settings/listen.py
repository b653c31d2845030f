"""The [listen] section."""

from dataclasses import dataclass
from typing import Literal
from urllib.parse import urlsplit

from cqd.settings.fields import between, checked


def _server(address: str) -> str:
    try:
        parts = urlsplit(address)
        valid = parts.scheme == "tcp" and parts.hostname and parts.port
    except ValueError:
        valid = False
    if address and not valid:
        raise ValueError('an address such as "tcp://192.168.1.20:10300"')
    return address


@dataclass(frozen=True)
class ListenSettings:
    engine: Literal["auto", "vosk", "whisper", "pocketsphinx", "wyoming"] = "auto"
    second_opinion: Literal["auto", "vosk", "whisper", "pocketsphinx", "wyoming", "off"] = "auto"
    device: str = ""
    wake_word: bool = True
    wake_threshold: float = checked(0.95, between(0.5, 0.99))
    pause: float = checked(0.65, between(0.3, 3))
    longest: float = checked(20.0, between(3, 28))
    wyoming: str = checked("", _server)
    wyoming_timeout: float = checked(3.0, between(0.1, 60))
