"""The serial port, and what to tell a person when it fails."""

import errno
import os
import termios
from contextlib import suppress

import serial

from cqd_enclosure.protocol import BAUD

_CONSOLE = "remove console=serial0,115200 from cmdline.txt and disable serial-getty@ttyAMA0"
SILENT_FIX = (
    f"Check its cable. On a Mark-1, free the port from the serial console ({_CONSOLE}) "
    "and from Bluetooth (dtoverlay=miniuart-bt in config.txt)."
)
_MISSING_FIX = (
    "On a Mark-1, put dtoverlay=miniuart-bt (and dtoverlay=proto-codec, for its sound) in "
    f"config.txt, turn off the serial console ({_CONSOLE}), add the user to the dialout group, "
    "and reboot."
)
_FIXES = {
    errno.EACCES: (
        "Add the user to the dialout group (sudo usermod -aG dialout USER) and log in again. "
        f"If the serial console holds the port, {_CONSOLE}."
    ),
    errno.EAGAIN: "Another program is using it, perhaps another cqd.",
    errno.EBUSY: f"Another program is using it. If that is the serial console, {_CONSOLE}.",
}


class PortError(Exception):
    """The port cannot be used. The message names the cause and the fix."""


class Port:
    """An open port that never blocks."""

    def __init__(self, path: str) -> None:
        self._path = path
        try:
            self._serial = serial.Serial(path, BAUD, timeout=0, exclusive=True)
        except (OSError, ValueError, termios.error) as error:
            number = getattr(error, "errno", None)
            cause = os.strerror(number) if number else "it is not a serial port"
            fix = _FIXES.get(number or 0, _MISSING_FIX)
            raise PortError(f"Cannot open the faceplate's port {path}: {cause}. {fix}") from error
        self.descriptor: int = self._serial.fileno()

    def read(self) -> bytes:
        """What has arrived. Call it only when the descriptor is readable."""
        try:
            data = os.read(self.descriptor, 4096)
        except BlockingIOError:
            return b""
        except OSError as error:
            raise self._gone() from error
        if not data:
            raise self._gone()
        return data

    def write(self, data: bytes) -> None:
        """Send a line. What a blocked port refuses is dropped, and shows as a missing echo."""
        try:
            os.write(self.descriptor, data)
        except BlockingIOError:
            return
        except OSError as error:
            raise self._gone() from error

    def close(self) -> None:
        """Release the port."""
        with suppress(OSError):
            self._serial.close()

    def _gone(self) -> PortError:
        return PortError(f"The faceplate's port {self._path} went away. {SILENT_FIX}")
