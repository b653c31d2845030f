"""Whether the daemon's user can reach its folders, files and devices."""

import grp
import os
import pwd
import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from cqd.doctor.finding import Finding, Patient
from cqd.doctor.machine import nearest_existing
from cqd.paths import Paths
from cqd.service.face import port_of

# What the unit's ProtectHome= and PrivateTmp= hide.
_HIDDEN = ("/home", "/root", "/run/user", "/tmp", "/var/tmp")
_READ_WRITE = os.R_OK | os.W_OK


@dataclass(frozen=True)
class Account:
    name: str
    uid: int
    groups: frozenset[int]

    @classmethod
    def named(cls, name: str) -> "Account":
        user = pwd.getpwnam(name)
        return cls(name, user.pw_uid, frozenset(os.getgrouplist(name, user.pw_gid)))

    def may(self, path: Path, access: int) -> bool:
        """By the modes of `path` and the folders above it. True for what cannot be looked at."""
        if self.uid == os.geteuid():
            return not os.path.lexists(path) or os.access(path, access)
        steps = [(path, access), *((folder, os.X_OK) for folder in path.resolve().parents)]
        return all(self._allows(step, wanted) for step, wanted in steps)

    def _allows(self, path: Path, access: int) -> bool:
        try:
            status = path.stat()
        except OSError:
            return True
        if status.st_uid == self.uid:
            granted = status.st_mode >> 6
        elif status.st_gid in self.groups:
            granted = status.st_mode >> 3
        else:
            granted = status.st_mode
        return granted & access == access


def permissions(patient: Patient) -> Iterator[Finding]:
    try:
        account = Account.named("cqd") if patient.is_service else Account("$USER", os.geteuid(), frozenset())
    except KeyError:
        yield Finding("permissions", "fault", "there is no user cqd", "Run `sudo scripts/install`.")
        return
    faults = [Finding("permissions", "fault", *fault) for fault in obstacles(patient, account)]
    yield from faults or [Finding("permissions", "ok", "cqd can reach its folders, files and devices")]


def obstacles(patient: Patient, account: Account) -> Iterator[tuple[str, str]]:
    """Each as a cause and a fix."""
    paths = patient.paths
    if patient.is_service and not os.access(paths.state, os.R_OK):
        detail = "you are not in the cqd group, so the service's settings and models could not be checked"
        yield detail, "Run `sudo usermod -aG cqd $USER` and log in again."
    yield from _closed_folders(paths, account)
    for path in _named_files(patient):
        if patient.is_service and any(path.resolve().is_relative_to(place) for place in _HIDDEN):
            yield f"the service's sandbox hides {path}", f"Move it to {paths.data} and correct the settings."
        elif not account.may(path, os.R_OK):
            # These may be notes or a calendar, so the advice must not open them to everyone.
            name = _quoted(path)
            fix = f"Run `sudo chgrp -R $(id -gn {account.name}) {name}` and `sudo chmod -R ug+rX {name}`"
            yield f"cqd cannot read {path}", f"{fix}; check its folders too."
    for group, device in _closed_devices(patient, account).items():
        then = "restart cqd" if patient.is_service else "log in again"
        yield f"cqd cannot open {device}", f"Run `sudo usermod -aG {group} {account.name}` and {then}."


def _closed_folders(paths: Paths, account: Account) -> Iterator[tuple[str, str]]:
    needed = (paths.skills, paths.state, paths.cache, paths.runtime)
    for place in dict.fromkeys(map(nearest_existing, needed)):
        if not os.path.isdir(place):  # noqa: PTH112 (never raises)
            yield f"{place} should be a folder, and is not", "Move it away, or correct the XDG variable."
    for own in dict.fromkeys((paths.data, paths.state, paths.cache)):
        folder = nearest_existing(own)
        if not os.path.isdir(folder) or os.statvfs(folder).f_flag & os.ST_RDONLY:  # noqa: PTH112
            continue
        if folder != own:
            # What stands above may be /home or /, and must keep its owner.
            if not account.may(folder, os.W_OK | os.X_OK):
                yield f"cqd cannot create {own}", f"Run `sudo install -d -o {account.name} {_quoted(own)}`."
            continue
        for path in (own, *(own.glob("*.sqlite*") if os.access(own, os.R_OK) else ())):
            if not account.may(path, _READ_WRITE):
                name = _quoted(path)
                fix = f"Run `sudo chown -R {account.name}: {name}` and `sudo chmod u+rwX {name}`."
                yield f"cqd cannot write to {path}", fix


def _quoted(path: Path) -> str:
    return shlex.quote(str(path))


def _named_files(patient: Patient) -> list[Path]:
    known, own, skills = patient.settings.knowledge, patient.settings.models, patient.paths.skills
    files = [patient.paths.settings, *known.archives(), *known.calendars, known.notes, known.wordnet]
    files += [own.vosk, own.whisper, own.piper]
    files += sorted(skills.iterdir()) if os.access(skills, os.R_OK) and skills.is_dir() else []
    return [file for file in files if file]


def _closed_devices(patient: Patient, account: Account) -> dict[str, Path]:
    """One device for each group that the account lacks."""
    devices = [("audio", device) for device in Path("/dev/snd").glob("pcm*")]
    if port := patient.port or port_of(patient.settings):
        devices.append(("dialout", Path(port)))
    if patient.settings.faceplate.mark1 or patient.settings.gpio.in_use:
        devices += [("gpio", chip) for chip in Path("/dev").glob("gpiochip*")]
    closed = [(usual, device) for usual, device in devices if not account.may(device, _READ_WRITE)]
    return {_group_of(device, usual): device for usual, device in closed}


def _group_of(device: Path, usual: str) -> str:
    """Never root's or tty, which a serial console gives its port: joining those is no fix."""
    try:
        name = grp.getgrgid(device.stat().st_gid).gr_name
    except (OSError, KeyError):
        return usual
    return usual if name in ("root", "tty") else name
