"""The [speak] section."""

from dataclasses import dataclass
from typing import Literal
from urllib.parse import urlsplit

from cqd.settings.fields import between, checked

_WYOMING_PORT = 10200


def _server(address: str) -> str:
    """Complete a bare host name to tcp://HOST:PORT."""
    if not address:
        return address
    try:
        parts = urlsplit(address if "://" in address else f"tcp://{address}")
        is_plain = parts.scheme == "tcp" and not parts.path.strip("/") and " " not in address
        if is_plain and parts.hostname and parts.port != 0:
            host = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname
            return f"tcp://{host}:{parts.port or _WYOMING_PORT}"
    except ValueError:
        pass
    raise ValueError(f'an address such as "tcp://192.168.1.20:{_WYOMING_PORT}"')


@dataclass(frozen=True)
class SpeakSettings:
    engine: Literal["auto", "piper", "espeak-ng", "wyoming"] = "auto"
    device: str = ""
    speed: float = checked(1.0, between(0.5, 2))
    wyoming: str = checked("", _server)
    wyoming_voice: str = ""
    wyoming_timeout: float = checked(2.0, between(0.1, 30))

    def __post_init__(self) -> None:
        if self.engine == "wyoming" and not self.wyoming:
            raise ValueError(f'engine "wyoming" needs a server: add wyoming = "tcp://HOST:{_WYOMING_PORT}"')
