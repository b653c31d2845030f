"""Each version gets a virtual environment of its own, so a failed upgrade leaves the old one whole."""

import hashlib
import sys
from pathlib import Path

from installer.machine import Machine

HOME = "/opt/cqd"
RELEASES = f"{HOME}/releases"
CURRENT = f"{HOME}/current"
REQUIREMENTS = f"{HOME}/requirements.txt"
_SYSTEM_MODULES = "/usr/lib/python3/dist-packages"
_PIP_VARIABLES = [
    # /tmp may be in memory, which a Pi 3 cannot spare, and a cache would only fill the card.
    *("TMPDIR=/var/tmp", "PIP_NO_CACHE_DIR=1", "UV_NO_CACHE=1", "UV_CONCURRENT_DOWNLOADS=4"),
    "UV_COMPILE_BYTECODE=1",  # The service may not write its own.
]


def name_of(machine: Machine, source: Path) -> str:
    """The folder for this source, this Python and the user's extra packages."""
    digest = hashlib.sha256(f"{sys.version_info[:2]} {machine.read(REQUIREMENTS)!a}".encode())
    files = [file for part in ("daemon", "enclosure", "skills") for file in (source / part).rglob("*")]
    for file in sorted([source / "pyproject.toml", *files]):
        if file.is_file() and "__pycache__" not in file.parts:
            digest.update(bytes(file.relative_to(source)) + hashlib.sha256(file.read_bytes()).digest())
    return f"{RELEASES}/{digest.hexdigest()[:12]}"


def build(machine: Machine, source: Path, release: str) -> None:
    """Does nothing if the release is there. Raises StepError."""
    if machine.exists(f"{release}/complete"):
        return
    folder = machine.path(release)
    pip = ["env", *_PIP_VARIABLES, f"{folder}/bin/python", f"{source}/scripts/pip_install.py"]
    machine.remove(release)
    try:
        machine.run(sys.executable, "-m", "venv", str(folder))
        machine.run(*pip, f"{source}[all]")
        if machine.exists(REQUIREMENTS):
            # This refuses a skill's pin that cqd cannot work with, and names it.
            add = [f"{folder}/bin/cqd", "skill", "install", str(machine.path(REQUIREMENTS))]
            machine.run("env", *_PIP_VARIABLES, *add)
        machine.run("sync")
    except BaseException:
        machine.remove(release)
        raise
    if machine.live:
        machine.write(f"{release}/complete", "")


def borrow_lgpio(machine: Machine, release: str) -> None:
    """lgpio lacks wheels for some Pythons, so link the system's build, and no other system module."""
    packages = f"{release}/lib/python{sys.version_info.major}.{sys.version_info.minor}/site-packages"
    for pattern in ("lgpio.py", "_lgpio*.so"):
        for file in machine.path(_SYSTEM_MODULES).glob(pattern):
            machine.link(f"{packages}/{file.name}", f"{_SYSTEM_MODULES}/{file.name}")


def prune(machine: Machine, keep: str) -> None:
    for folder in sorted(machine.path(RELEASES).glob("*")):
        if f"{RELEASES}/{folder.name}" != keep:
            machine.remove(f"{RELEASES}/{folder.name}")
