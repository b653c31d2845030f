"""Telling systemd that the daemon is ready and alive."""

import contextlib
import os
import socket


class Notifier:
    """Does nothing outside systemd. `interval` is the seconds between pings, or None with no watchdog."""

    def __init__(self) -> None:
        address = os.environ.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        ours = os.environ.get("WATCHDOG_PID", str(os.getpid())) == str(os.getpid())
        microseconds = os.environ.get("WATCHDOG_USEC", "")
        watched = address and ours and microseconds.isdecimal() and int(microseconds) > 0
        self.interval = int(microseconds) / 3e6 if watched else None

    def send(self, message: str) -> None:
        if self._address:
            with contextlib.suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
                channel.setblocking(False)
                channel.sendto(message.encode(errors="replace"), self._address)
