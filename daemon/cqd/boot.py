"""Telling the time by the machine's last start, which no change of the wall clock disturbs."""

import time
from pathlib import Path


def boot_id() -> str:
    """A name for this boot. It is empty where the system gives none."""
    try:
        return Path("/proc/sys/kernel/random/boot_id").read_text().strip()
    except OSError:
        return ""


def uptime() -> float:
    """Unlike the monotonic clock, this runs on while a laptop sleeps."""
    return time.clock_gettime(getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC))
