"""The [speak] section."""

from dataclasses import dataclass
from typing import Literal

from cqd.settings.fields import between, checked
from cqd.settings.server import server

_WYOMING_PORT = 10200


@dataclass(frozen=True)
class SpeakSettings:
    engine: Literal["auto", "piper", "espeak-ng", "wyoming"] = "auto"
    device: str = ""
    speed: float = checked(1.0, between(0.5, 2))
    wyoming: str = checked("", server(_WYOMING_PORT))
    wyoming_voice: str = ""
    wyoming_timeout: float = checked(2.0, between(0.1, 30))

    def __post_init__(self) -> None:
        if self.engine == "wyoming" and not self.wyoming:
            raise ValueError(f'engine "wyoming" needs a server: add wyoming = "tcp://HOST:{_WYOMING_PORT}"')
