"""Facts about firmware 1.4.2 that the driver and the emulator share."""

from enum import Enum

Colour = tuple[int, int, int]

BAUD = 9600
BYTE_TIME = 10 / BAUD
SAFE_LINE = 39  # bytes before the LF; longer lines can corrupt the board's heap
INPUT_BUFFER = 63
LINE_TIMEOUT = 1.0  # silence after which the board takes what it has as a whole line
MENU_TIMEOUT = 5.0

ECHO = "Command: "
VERSION = "Mycroft Mark 1 v1.4.2"
BANNER = f"{VERSION} - Connected"
LEVEL_CHANGED = "update"

RING = 12
PIXELS = 2 * RING
DARK: Colour = (0, 0, 0)
BOOT_COLOUR: Colour = (0x70, 0x65, 0x6A)
FULL_LEVEL = 30


def _both_rings(*positions: int) -> frozenset[int]:
    return frozenset(ring + position for ring in (0, RING) for position in positions)


# The pixels that stay lit after `eyes.narrow=b` and `eyes.look=X`.
NARROWED = _both_rings(2, 3, 8, 9)
LOOKING = {
    "u": _both_rings(0, 11),
    "d": _both_rings(4, 5, 6, 7),
    "l": _both_rings(1, 2, 3),
    "r": _both_rings(8, 9, 10),
    "c": frozenset({8, 9, 10, 14, 15, 16}),
}


class Event(Enum):
    """What a person did at the faceplate. Each value is the whole line that reports it."""

    BUTTON = "mycroft.stop"
    VOLUME_UP = "volume.up"
    VOLUME_DOWN = "volume.down"
    REBOOT = "unit.reboot"
    SHUTDOWN = "unit.shutdown"
    WIFI = "unit.setwifi"
    SSH_ON = "unit.enable-ssh"
    SSH_OFF = "unit.disable-ssh"
    FACTORY_RESET = "unit.factory-reset"
    DEMO = "mycroft.mark1.demo"
    TEST_BEGIN = "system.test.begin"
    MIC_TEST = "mic.test"
    TEST_END = "system.test.end"


# Seconds from the LF until the board reads again, by the line's beginning.
_BUSY = (
    (("eyes.blink", "eyes.narrow", "eyes.look", "eyes.spin"), 0.045),
    (("eyes.level=",), 0.044),
    (("eyes.color=", "eyes.on", "eyes.off", "eyes.reset", "eyes.fill="), 0.043),
    (("weather.display=",), 0.017),
    (("mouth.icon",), 0.010),
    (("mouth.text=",), 0.009),
    (("mouth.talk", "mouth.faketalk", "mouth.listen", "mouth.think", "mouth.viseme="), 0.008),
    (("mouth.reset",), 0.005),
    (("eyes.set",), 0.003),
    (("eyes.volume=", "eyes.widen", "eyes.unlook"), 0.002),
)
INSTANT = 0.0005


def busy_time(line: str) -> float:
    """Seconds for which a command keeps the board from reading."""
    return next((seconds for names, seconds in _BUSY if line.startswith(names)), INSTANT)


def pack(colour: Colour) -> int:
    """A colour as the number that commands carry."""
    red, green, blue = colour
    return red << 16 | green << 8 | blue


def unpack(number: int) -> Colour:
    """The colour in a number's low 24 bits."""
    return (number >> 16 & 255, number >> 8 & 255, number & 255)
