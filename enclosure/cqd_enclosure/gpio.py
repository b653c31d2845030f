"""A button, a mute switch and an LED for a Pi with no faceplate, and the Mark-1's reset line."""

import logging
import os
import sys
import time
import warnings
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from cqd_enclosure.wishes import Mood

log = logging.getLogger(__name__)

RESET_PIN = 22
_RESET_PULSE = 0.05
_BOUNCE = 0.03
# The labels of the chip behind the 40-pin header: on a Pi 5, on a Pi 4, and on the earlier ones.
_HEADER_CHIPS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
_DEVICES = Path("/dev")
# Seconds on and off. The LED is steady while listening and speaking, and dark when idle.
_BLINKS = {
    Mood.THINKING: (0.1, 0.1),
    Mood.RINGING: (0.25, 0.25),
    Mood.MUTED: (0.1, 2.9),
    Mood.FAULT: (0.5, 0.5),
}
_FIX = (
    f"On a Raspberry Pi, install lgpio (`{sys.executable} -m pip install lgpio`) "
    "and add the user to the gpio group."
)


class Controls:
    """Optional parts on BCM pins; inputs close to ground.

    Never raises for missing hardware: `problem` says what failed, and the other parts still work.
    Callbacks run on gpiozero's thread, but a mute switch that is closed already is reported
    from the constructor. With `mock`, `pins.pin(n)` drives and inspects the pins.
    """

    def __init__(
        self,
        button: int | None,
        mute_switch: int | None,
        led: int | None,
        on_button: Callable[[], None],
        on_mute: Callable[[bool], None],
        mock: bool = False,
    ) -> None:
        self.problem: str | None = None
        self.pins: Any = None
        self._devices: list[Any] = []
        self._led: Any = None
        self._mood = Mood.IDLE
        if button is None and mute_switch is None and led is None:
            return
        try:
            self.pins = _pin_factory(mock)
        except Exception as error:  # each pin library raises classes of its own
            self._report(f"GPIO is not available ({error}), so its pins are not used.")
            return
        if (push := self._open("button", button)) is not None:
            push.when_activated = lambda: on_button()
        if (switch := self._open("mute switch", mute_switch)) is not None:
            switch.when_activated = lambda: on_mute(True)
            switch.when_deactivated = lambda: on_mute(False)
            if switch.is_active:
                on_mute(True)
        self._led = self._open("LED", led, output=True)

    def set_mood(self, mood: Mood) -> None:
        """Show the mood on the LED, if there is one."""
        if self._led is None or mood is self._mood:
            return
        self._mood = mood
        if mood in _BLINKS:
            self._led.blink(*_BLINKS[mood])
        elif mood is Mood.IDLE:
            self._led.off()
        else:
            self._led.on()

    def close(self) -> None:
        """Darken the LED and release the pins."""
        self.set_mood(Mood.IDLE)
        self._led = None
        while self._devices:
            self._devices.pop().close()

    def _open(self, name: str, pin: int | None, *, output: bool = False) -> Any:
        if pin is None:
            return None
        # Not gpiozero's Button: its hold detection wakes ten times a second.
        from gpiozero import LED, DigitalInputDevice

        try:
            if output:
                device = LED(pin, pin_factory=self.pins)
            else:
                device = DigitalInputDevice(pin, pull_up=True, bounce_time=_BOUNCE, pin_factory=self.pins)
        except Exception as error:  # each pin library raises classes of its own
            self._report(f"The {name} on GPIO {pin} cannot be used ({error}).")
            return None
        self._devices.append(device)
        return device

    def _report(self, fault: str) -> None:
        self.problem = f"{fault} {self.problem or _FIX}"
        log.warning("%s %s", fault, _FIX)


def reset_board(mock: bool = False, *, pins: Any = None) -> None:
    """Pulse the Mark-1's reset line low, then release it. A failure is logged, never raised.

    Call this only on a Mark-1: on other Pis the pin belongs to something else.
    """
    try:
        from gpiozero import OutputDevice

        factory = pins or _pin_factory(mock)
        with closing(OutputDevice(RESET_PIN, active_high=False, pin_factory=factory)) as line:
            line.on()
            time.sleep(_RESET_PULSE)
            line.off()
    except Exception as error:  # each pin library raises classes of its own
        log.warning("Cannot reset the faceplate through GPIO %d (%s). %s", RESET_PIN, error, _FIX)


def _pin_factory(mock: bool) -> Any:
    if mock:
        from gpiozero.pins.mock import MockFactory

        return MockFactory()
    from gpiozero import Device

    # Left to itself, gpiozero opens chip 0 or 4, and some Pi 5 kernels give the header another number.
    is_ours_to_choose = Device.pin_factory is None and "GPIOZERO_PIN_FACTORY" not in os.environ
    if is_ours_to_choose and (chip := _header_chip()) is not None:
        from gpiozero.pins.lgpio import LGPIOFactory

        Device.pin_factory = LGPIOFactory(chip)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # one for each library that gpiozero tries in vain
        Device.ensure_pin_factory()
    return Device.pin_factory


def _header_chip() -> int | None:
    """Return the number of the header's chip, or None where lgpio finds none."""
    try:
        import lgpio
    except (ImportError, OSError):
        return None
    for path in sorted(_DEVICES.glob("gpiochip[0-9]*")):
        with suppress(lgpio.error, ValueError):
            number = int(path.name.removeprefix("gpiochip"))
            handle = lgpio.gpiochip_open(number)
            try:
                _status, _lines, _name, label = lgpio.gpio_get_chip_info(handle)
            finally:
                lgpio.gpiochip_close(handle)
            if label in _HEADER_CHIPS:
                return number
    return None
