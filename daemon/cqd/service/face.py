"""All that the user sees and presses: the faceplate, real or emulated, and parts on GPIO pins."""

import functools
import logging
from collections.abc import Callable

from cqd.health import Health
from cqd.service.options import Options
from cqd.settings import Settings
from cqd_enclosure import Countdown, Event, Mood
from cqd_enclosure.colours import parse_colour
from cqd_enclosure.faceplate import Faceplate
from cqd_enclosure.gpio import Controls, reset_board
from cqd_enclosure.protocol import BOOT_COLOUR, FULL_LEVEL

log = logging.getLogger(__name__)

MARK1_PORT = "/dev/ttyAMA0"
_SAME_END_SECONDS = 0.25
_NO_FACEPLATE = "none; on a Mark-1, set mark1 = true under [faceplate] in the settings"


def port_of(settings: Settings) -> str:
    """The port that the settings allow cqd to open, if any. On other Pis it belongs to something else."""
    return settings.faceplate.port or (MARK1_PORT if settings.faceplate.mark1 else "")


class Face:
    """`plate` is None on a Pi with no faceplate. `port` overrides the settings."""

    def __init__(
        self,
        settings: Settings,
        options: Options,
        port: str | None,
        on_event: Callable[[Event], None],
        on_mute: Callable[[bool], None],
    ) -> None:
        self.plate: Faceplate | None = None
        if port := port or port_of(settings):
            reset = functools.partial(reset_board, options.simulate) if settings.faceplate.mark1 else None
            self.plate = Faceplate(port, on_event, reset=reset)
        else:
            log.info("faceplate: %s", _NO_FACEPLATE)
        self._countdown: Countdown | None = None
        pins = settings.gpio
        on_button = functools.partial(on_event, Event.BUTTON)
        self.controls = Controls(
            pins.button, pins.mute_switch, pins.led, on_button, on_mute, options.simulate
        )
        self._level = FULL_LEVEL
        self._has_pins = bool(pins.in_use)

    def start(self, colour: str, level: int) -> None:
        if self.plate:
            self.set_colour(colour)
            self.set_level(level)
            self.plate.start()

    def set_mood(self, mood: Mood) -> None:
        self.controls.set_mood(mood)
        if self.plate:
            self.plate.set_mood(mood)

    def set_colour(self, name: str) -> None:
        if self.plate:
            self.plate.set_colour(parse_colour(name) or BOOT_COLOUR)

    def set_countdown(self, countdown: Countdown | None) -> None:
        """Nearly the same one again is passed over, so that the driver is not woken for nothing."""
        old = self._countdown
        if old and countdown and old.length == countdown.length:
            changed = abs(old.ends_at - countdown.ends_at) > _SAME_END_SECONDS
        else:
            changed = old != countdown
        if self.plate and changed:
            self._countdown = countdown
            self.plate.set_countdown(countdown)

    def set_level(self, level: int) -> None:
        """The same level again leaves alone what has been chosen in the menu since."""
        if self.plate and level != self._level:
            self._level = level
            self.plate.set_level(level)

    def level_from_menu(self) -> int | None:
        """The brightness that was chosen in the board's menu since the last call, if one was."""
        if self.plate is None or self.plate.level == self._level:
            return None
        self._level = self.plate.level
        return self._level

    def when_flushed(self, callback: Callable[[], None]) -> None:
        if self.plate:
            self.plate.when_flushed(callback)
        else:
            callback()

    def health(self) -> dict[str, Health]:
        plate, problem = self.plate, self.controls.problem
        gpio = Health(problem is None, problem or ("in use" if self._has_pins else "no pins in the settings"))
        if plate is None:
            return {"faceplate": Health(True, _NO_FACEPLATE), "gpio": gpio}
        found = f"firmware {plate.firmware or 'unknown'} on {plate.port}"
        detail = found if plate.connected else plate.problem or f"waiting for {plate.port}"
        return {"faceplate": Health(plate.connected, detail), "gpio": gpio}

    def close(self) -> None:
        self.controls.close()
        if self.plate:
            self.plate.close()
