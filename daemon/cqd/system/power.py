"""Ending the process, and rebooting or shutting down through logind, which asks polkit."""

import os
import subprocess
import threading
from collections.abc import Callable
from typing import Literal

Action = Literal["reboot", "poweroff"]

_EXIT_SECONDS = 1.8


def exit_soon(last_act: Callable[[], None] = lambda: None) -> None:
    """End the process shortly, whatever holds up its shutdown."""

    def end() -> None:
        last_act()
        os._exit(0)

    timer = threading.Timer(_EXIT_SECONDS, end)
    timer.daemon = True
    timer.start()


def request(action: Action) -> str | None:
    """Ask systemd for `action`. Returns the reason if it refuses."""
    try:
        done = subprocess.run(
            ["systemctl", "--no-ask-password", action],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=30,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        return str(error)
    if done.returncode == 0:
        return None
    return done.stderr.strip() or f"systemctl exited with {done.returncode}"
