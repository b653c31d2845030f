"""Installing, upgrading and removing the service."""

import tomllib
from pathlib import Path

from installer import boot, release
from installer.machine import Machine, RefusedError, StepError
from installer.release import CURRENT, HOME

PACKAGES = [
    *("python3-venv", "ca-certificates", "libatomic1", "espeak-ng", "libportaudio2", "wordnet-base"),
    *("libsndfile1", "libspeexdsp1", "alsa-utils", "dbus", "polkitd"),
]
SETTINGS = "/etc/cqd/cqd.toml"
COMMAND = "/usr/local/bin/cqd"
UNITS = "/etc/systemd/system"
WANTS = f"{UNITS}/multi-user.target.wants"
GETTY = f"{UNITS}/serial-getty@ttyAMA0.service"
MIXER = "cqd-mixer.service"
_MASKED_BY_US = f"{HOME}/masked-serial-console"
# Files in systemd/, and where they go.
_ACCOUNT = {"sysusers.conf": "/etc/sysusers.d/cqd.conf", "tmpfiles.conf": "/etc/tmpfiles.d/cqd.conf"}
_SERVICE = {"cqd.service": f"{UNITS}/cqd.service", "cqd.rules": "/etc/polkit-1/rules.d/50-cqd.rules"}

_PLAIN_SETTINGS = """\
# cqd's settings; docs/running/settings.md lists them all. After a change, run: cqd ctl reload
version = 1

[location]
# city = "Chicago"

[knowledge]
# calendars = ["home.ics"]
"""
_MARK1_SETTINGS = """
[faceplate]
mark1 = true

[listen]
device = "snd_rpi_proto"

[speak]
device = "snd_rpi_proto"
"""


def install(machine: Machine, source: Path, mark1: bool, login: str) -> None:
    """`login` is the user who called sudo, if any. Raises RefusedError before any change, or StepError."""
    _refuse_32_bit(machine)
    if mark1:
        boot.check(machine)
    if machine.target(_SERVICE["cqd.service"]) == "/dev/null":
        raise RefusedError("cqd.service is masked; run `sudo systemctl unmask cqd` first")
    new = release.name_of(machine, source)
    _install_packages(machine)
    _make_account(machine, source, mark1, login)
    release.build(machine, source, new)
    release.borrow_lgpio(machine, new)
    # Setup goes by this machine's memory, and an image is made for another machine.
    models = () if machine.live else ("whisper", "vosk", "piper", "wikipedia")
    if not machine.attempt(*_as_service(machine, new, "setup", *models)):
        machine.say("cqd works without those models. To try again: sudo -u cqd cqd setup")
    _switch(machine, source, new)
    if machine.live:
        release.prune(machine, keep=new)
    reboot = mark1 and _set_up_mark1(machine, source)
    if machine.dry_run:
        machine.say("Nothing was changed.")
    elif not machine.live:
        machine.say(f"The files are in {machine.root}. Run scripts/install on that system for the rest.")
    else:
        then = "Reboot" if reboot else "Log in again"
        machine.say(f"cqd is running. {then}, then check it with: cqd doctor")


def uninstall(machine: Machine) -> None:
    for unit in ("cqd.service", MIXER):
        if machine.exists(f"{UNITS}/{unit}"):
            machine.attempt("systemctl", "stop", unit)
        machine.remove(f"{WANTS}/{unit}")
        machine.remove(f"{UNITS}/{unit}")
    reboot = boot.undo(machine)
    if machine.exists(_MASKED_BY_US) and machine.target(GETTY) == "/dev/null":
        machine.remove(GETTY)
    if machine.target(COMMAND) == f"{CURRENT}/bin/cqd":
        machine.remove(COMMAND)
    for name in (*_SERVICE.values(), *_ACCOUNT.values(), CURRENT, release.RELEASES, _MASKED_BY_US):
        machine.remove(name)
    machine.remove("/var/cache/cqd")
    if not machine.exists(release.REQUIREMENTS):
        machine.remove(HOME)
    machine.run("systemctl", "daemon-reload")
    machine.say("Your settings in /etc/cqd, your data in /var/lib/cqd and the user that owns them are kept.")
    if machine.dry_run:
        machine.say("Nothing was changed.")
    elif reboot:
        machine.say("Reboot to finish undoing the boot changes.")


def _refuse_32_bit(machine: Machine) -> None:
    """scripts/install has checked the running system; this is for one under --root."""
    for name in ("usr/bin/env", "usr/bin/ls", "bin/ls", "bin/bash", "bin/sh"):
        program = machine.root / name
        if program.is_file() and program.read_bytes()[:5] == b"\x7fELF\x01":
            fix = "Flash 64-bit Raspberry Pi OS first: see docs/running/install.md"
            raise RefusedError(f"the system in {machine.root} is 32-bit. {fix}")


def _install_packages(machine: Machine) -> None:
    apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-o", "DPkg::Lock::Timeout=300", "-qq"]
    add = [*apt, "install", "--yes", "--no-install-recommends"]
    # One broken source makes the update fail, though the packages may still be there.
    machine.attempt(*apt, "update")
    machine.run(*add, *PACKAGES)
    if boot.boot_folder(machine) and not machine.attempt(*add, "python3-lgpio"):
        machine.say("Without python3-lgpio, cqd cannot use GPIO pins. All else works.")


def _make_account(machine: Machine, source: Path, mark1: bool, login: str) -> None:
    _copy(machine, source, _ACCOUNT)
    machine.run("systemd-sysusers", _ACCOUNT["sysusers.conf"])
    if login not in ("", "root"):
        machine.run("usermod", "--append", "--groups", "cqd", "--", login)
    _write_settings(machine, mark1)
    machine.folder("/var/lib/cqd")
    machine.run("systemd-tmpfiles", "--create", _ACCOUNT["tmpfiles.conf"])


def _write_settings(machine: Machine, mark1: bool) -> None:
    """A file that the user has edited is theirs."""
    text = machine.read(SETTINGS)
    if text is None or _sets_nothing(text):
        machine.write(SETTINGS, (text or _PLAIN_SETTINGS) + (_MARK1_SETTINGS if mark1 else ""))
    elif mark1 and not _names_mark1(text):
        machine.say(f"{SETTINGS} is left as it is. A Mark-1 needs these settings in it:\n{_MARK1_SETTINGS}")


def _sets_nothing(text: str) -> bool:
    """Whether these are the settings that any release installs, whatever their comments."""
    try:
        return tomllib.loads(text) == tomllib.loads(_PLAIN_SETTINGS)
    except tomllib.TOMLDecodeError:
        return False


def _names_mark1(text: str) -> bool:
    try:
        return tomllib.loads(text)["faceplate"]["mark1"] is True
    except (ValueError, LookupError, TypeError):
        return False


def _copy(machine: Machine, source: Path, files: dict[str, str]) -> None:
    for name, place in files.items():
        machine.write(place, (source / "systemd" / name).read_text())


def _as_service(machine: Machine, version: str, *words: str) -> list[str]:
    cqd = f"{machine.path(version)}/bin/cqd"
    return ["runuser", "--user", "cqd", "--", "env", "HOME=/var/lib/cqd", cqd, *words]


def _switch(machine: Machine, source: Path, new: str) -> None:
    """Train the new release's parser and start it. If either fails, the old release runs again."""
    old = machine.target(CURRENT)
    old_files = {place: machine.read(place) for place in _SERVICE.values()}
    try:
        if old:
            # A Pi 3 has no memory to train beside a running daemon.
            machine.attempt("systemctl", "stop", "cqd.service")
        machine.run(*_as_service(machine, new, "parse", "what time is it"))
        _copy(machine, source, _SERVICE)
        machine.link(CURRENT, new)
        machine.link(COMMAND, f"{CURRENT}/bin/cqd")
        machine.link(f"{WANTS}/cqd.service", f"{UNITS}/cqd.service")
        machine.run("systemctl", "daemon-reload")
        if not machine.attempt("systemctl", "restart", "cqd.service"):
            raise StepError("cqd did not start; `journalctl -u cqd` says why")
    except BaseException:
        if old:
            machine.say("Going back to the version that was installed before.")
            machine.link(CURRENT, old)
            for place, text in old_files.items():
                if text is not None:
                    machine.write(place, text)
            machine.attempt("systemctl", "daemon-reload")
            machine.attempt("systemctl", "restart", "cqd.service")
        raise


def _set_up_mark1(machine: Machine, source: Path) -> bool:
    """Returns whether a reboot is needed."""
    changed = boot.apply(machine)
    if not machine.exists(GETTY):
        machine.write(_MASKED_BY_US, "")
        machine.link(GETTY, "/dev/null")
    # The card appears only after a reboot, so a unit sets the mixer at each boot.
    _copy(machine, source, {MIXER: f"{UNITS}/{MIXER}"})
    machine.link(f"{WANTS}/{MIXER}", f"{UNITS}/{MIXER}")
    machine.run("systemctl", "daemon-reload")
    return changed
