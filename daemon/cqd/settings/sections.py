"""The sections of the settings file, but for [location], which has a file of its own."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from cqd.settings.fields import between, checked, server, web_address

_SPEAK_PORT = 10200
_PIN = between(0, 27)
# The serial line and the reset line. An LED on 22 would hold the faceplate in reset.
MARK1_PINS = (14, 15, 22)
# The manual has shown this label, which no bundled skill has. Whoever copied it meant places.
_ALSO_MASKS = {"city:from": "place"}


@dataclass(frozen=True)
class QuerySettings:
    deadline: float = checked(5.0, between(0.01, 600))


@dataclass(frozen=True)
class SkillSettings:
    disabled: tuple[str, ...] = ()


@dataclass(frozen=True)
class KnowledgeSettings:
    wikipedia: tuple[Path, ...] = ()
    calendars: tuple[Path, ...] = ()
    notes: Path | None = None
    wordnet: Path | None = None
    mirror: str = checked("https://download.kiwix.org/zim", web_address)
    download: Path | None = None

    def archives(self) -> list[Path]:
        """The archives that are named, and then the downloaded one if there is one."""
        downloaded = [self.download] if self.download and os.path.isfile(self.download) else []  # noqa: PTH113 (never raises)
        return list(dict.fromkeys([*self.wikipedia, *downloaded]))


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


@dataclass(frozen=True)
class SpeakSettings:
    engine: Literal["auto", "piper", "espeak-ng", "wyoming"] = "auto"
    device: str = ""
    speed: float = checked(1.0, between(0.5, 2))
    wyoming: str = checked("", server(_SPEAK_PORT))
    wyoming_voice: str = ""
    wyoming_timeout: float = checked(2.0, between(0.1, 30))

    def __post_init__(self) -> None:
        if self.engine == "wyoming" and not self.wyoming:
            raise ValueError(f'engine "wyoming" needs a server: add wyoming = "tcp://HOST:{_SPEAK_PORT}"')


@dataclass(frozen=True)
class ModelSettings:
    vosk: Path | None = None
    whisper: Path | None = None
    piper: Path | None = None


def _check_colour(value: str) -> str:
    from cqd_enclosure.colours import parse_colour

    if parse_colour(value) is None:
        raise ValueError('a colour\'s name, such as "green", or "#rrggbb"')
    return value


@dataclass(frozen=True)
class FaceplateSettings:
    mark1: bool = False
    port: str = ""
    eye_colour: str = checked("#22a7f0", _check_colour)


@dataclass(frozen=True)
class GpioSettings:
    button: int | None = checked(None, _PIN)
    mute_switch: int | None = checked(None, _PIN)
    led: int | None = checked(None, _PIN)

    def __post_init__(self) -> None:
        if len(set(self.in_use)) < len(self.in_use):
            raise ValueError("each part needs a pin of its own")

    @property
    def in_use(self) -> list[int]:
        return [pin for pin in (self.button, self.mute_switch, self.led) if pin is not None]


@dataclass(frozen=True)
class LogSettings:
    enabled: bool = True
    keep_days: int = checked(7, between(1, 3650))
    masked: tuple[str, ...] = ()

    def names_for(self, entry: str) -> set[str]:
        """The entity types, roles and labels that one entry of `masked` stands for."""
        name = entry.casefold()
        return {name, _ALSO_MASKS.get(name, name)}
