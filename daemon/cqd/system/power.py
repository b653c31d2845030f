"""Rebooting and shutting down, through logind, which asks polkit."""

import subprocess
from typing import Literal

Action = Literal["reboot", "poweroff"]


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
    return done.stderr.strip() or f"systemctl exited with {done.returncode}" if done.returncode else None
