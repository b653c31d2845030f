"""The serial port, the faceplate's firmware and the GPIO pins. Only what the settings name is touched."""

import contextlib
import importlib.util
import os
import tempfile
import time
from collections.abc import Iterator

from cqd.doctor.finding import Finding, Patient, verdict
from cqd.service.face import port_of
from cqd_enclosure.faceplate import Faceplate
from cqd_enclosure.gpio import Controls

FIRMWARE = "1.4.2"
_ANSWER_SECONDS = 20.0
_VERSION_SECONDS = 4.0
_PORT_FIX = "On a Mark-1, run `sudo scripts/install --mark1` and reboot. Elsewhere, check faceplate.port."
_GPIO_FIX = "Run `sudo scripts/install` again, which adds lgpio and the gpio group. Check the pins in [gpio]."


def faceplate(patient: Patient) -> Iterator[Finding]:
    port = patient.daemon["port"] if patient.daemon else patient.port or port_of(patient.settings)
    firmware = patient.daemon["firmware"] if patient.daemon else None
    if not port:
        found = Finding("serial port", "skipped", "not used; on a Mark-1, set mark1 = true under [faceplate]")
    elif reported := patient.unopened("serial port", "faceplate", _PORT_FIX):
        found = reported
    else:
        problem, firmware = _greet(port)
        found = verdict("serial port", not problem, problem or f"a faceplate answers on {port}", _PORT_FIX)
    yield found
    if found.status != "ok":
        yield Finding("firmware", "skipped", "no faceplate has answered")
    else:
        fix = f"If the face misbehaves, flash {FIRMWARE} from github.com/MycroftAI/enclosure-mark1."
        yield verdict("firmware", firmware == FIRMWARE, firmware or "no version was given", fix, "warning")


def _greet(port: str) -> tuple[str | None, str | None]:
    """The port's problem and the firmware's version. The port is locked, so a daemon's is left alone."""
    plate = Faceplate(port, lambda event: None)
    plate.start()
    give_up = time.monotonic() + _ANSWER_SECONDS
    while not (plate.problem or (plate.firmware and plate.connected)) and time.monotonic() < give_up:
        if plate.connected:
            give_up = min(give_up, time.monotonic() + _VERSION_SECONDS)
        time.sleep(0.05)
    problem = None if plate.connected else plate.problem or f"nothing answers on {port}"
    plate.close()
    return problem, plate.firmware


def gpio(patient: Patient) -> Iterator[Finding]:
    if patient.settings.gpio.in_use:
        yield patient.unopened("gpio", "gpio", _GPIO_FIX) or _claim_pins(patient)
    elif patient.settings.faceplate.mark1:
        # Trying the reset line would restart the board.
        present = importlib.util.find_spec("lgpio") is not None
        detail = f"lgpio, which resets a frozen faceplate, is {'installed' if present else 'missing'}"
        yield verdict("gpio", present, detail, _GPIO_FIX, "warning")
    else:
        yield Finding("gpio", "skipped", "no pins in the settings")


def _claim_pins(patient: Patient) -> Finding:
    pins = patient.settings.gpio
    # lgpio leaves a pipe in its working directory.
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        os.environ.pop("LG_WD", None)
        controls = Controls(pins.button, pins.mute_switch, pins.led, lambda: None, lambda closed: None)
        controls.close()
    return verdict("gpio", not controls.problem, controls.problem or "the pins can be used", _GPIO_FIX)
