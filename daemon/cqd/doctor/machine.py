"""The clock, memory and disk."""

import os
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from cqd.doctor.finding import Finding, Patient, verdict
from cqd.models.needs import machine_memory
from cqd.system.clock import WallClock

MIB = 2**20
_LEAST_TOTAL = 800 * MIB  # A 1 GB Pi reports about 900 MiB.
_FREE_TO_START, _FREE_WHILE_RUNNING = 500 * MIB, 60 * MIB
_LEAST_DISK = 200 * MIB


def clock(patient: Patient) -> Iterator[Finding]:
    fix = "Connect to a network once, run `cqd ctl time 2026-03-14T15:09`, or fit a clock module."
    if patient.daemon:
        good, detail = (patient.daemon["parts"]["clock"][key] for key in ("ok", "detail"))
    else:
        wall = WallClock(patient.settings.location.zone, patient.paths.state / "clock.json")
        good, detail = wall.is_set(), f"{wall.now():%Y-%m-%d %H:%M}, {wall.trust().value}"
    yield verdict("clock", good, f"{detail}; time zone {patient.settings.location.zone}", fix, "warning")


def free_memory() -> int | None:
    """Return the bytes that a new program could have, where the system tells."""
    try:
        found = re.search(r"MemAvailable:\s*(\d+) kB", Path("/proc/meminfo").read_text())
    except OSError:
        return None
    return int(found[1]) * 1024 if found else None


def memory(patient: Patient) -> Iterator[Finding]:
    running = bool(patient.daemon or patient.hands_off)
    yield judge_memory(machine_memory(), free_memory(), running)


def judge_memory(total: int, free: int | None, running: bool) -> Finding:
    detail = f"{total // MIB:,} MiB" + ("" if free is None else f", of which {free // MIB:,} MiB is free")
    needed = _FREE_WHILE_RUNNING if running else _FREE_TO_START
    fix = (
        'Stop the desktop and other programs, or use lighter engines: listen.engine = "pocketsphinx", '
        'listen.second_opinion = "off" and speak.engine = "espeak-ng".'
    )
    return verdict(
        "memory", total >= _LEAST_TOTAL and (free is None or free >= needed), detail, fix, "warning"
    )


def nearest_existing(path: Path) -> Path:
    return next(folder for folder in (path, *path.parents) if os.path.lexists(folder))


def disk(patient: Patient) -> Iterator[Finding]:
    folder = nearest_existing(patient.paths.state)
    if os.statvfs(folder).f_flag & os.ST_RDONLY:
        fix = "cqd answers, but saves nothing. Unless you meant this, the card may be failing: see `dmesg`."
        yield Finding("disk", "warning", f"{folder} is read-only", fix)
        return
    free = shutil.disk_usage(folder).free
    fix = "Make room: on a full disk cqd answers, but saves nothing."
    yield verdict("disk", free >= _LEAST_DISK, f"{free // MIB:,} MiB is free in {folder}", fix, "warning")
    for home in dict.fromkeys((patient.paths.state, patient.paths.data)):
        for aside in sorted(home.glob("*.damaged-[0-9]")) if os.access(home, os.R_OK) else ():
            yield Finding("disk", "warning", f"{aside} was set aside", "Rescue what you can, then remove it.")
