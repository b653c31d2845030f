"""The [faceplate] and [gpio] sections."""

from dataclasses import dataclass

from cqd.settings.fields import between, checked

_PIN = between(0, 27)
# The serial line and the reset line. An LED on 22 would hold the faceplate in reset.
MARK1_PINS = (14, 15, 22)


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
        pins = [pin for pin in (self.button, self.mute_switch, self.led) if pin is not None]
        if len(set(pins)) < len(pins):
            raise ValueError("each part needs a pin of its own")
