"""Running every check, beside a daemon or in its absence."""

import dataclasses
import logging
import os
from collections.abc import Iterator
from pathlib import Path

from cqd.doctor import contents, controls, machine, permissions, sound, trial
from cqd.doctor.finding import Finding, Patient, verdict
from cqd.errors import InputError
from cqd.paths import SERVICE, Paths
from cqd.settings import Settings, load_settings
from cqd.system.control import SOCKET_NAME, is_served, send

log = logging.getLogger(__name__)

_STATUS_SECONDS = 10
_CHECKS = {
    "microphone": sound.microphone,
    "speaker": sound.speaker,
    "echo": sound.echo,
    "serial port": controls.faceplate,
    "gpio": controls.gpio,
    "models": contents.speech_models,
    "knowledge": contents.knowledge,
    "clock": machine.clock,
    "permissions": permissions.permissions,
    "memory": machine.memory,
    "disk": machine.disk,
    "hearing": trial.hearing,  # Last, as it is slow, and takes memory that the checks above measure.
}


def examine(
    paths: Paths, config: Path | None = None, port: str | None = None, quick: bool = False
) -> Iterator[Finding]:
    """Yield each finding as it is made. Nothing is changed, and no check stops the others."""
    patient = Patient(Settings(), paths, is_service=paths == SERVICE, port=port)
    file = config or paths.settings
    try:
        patient = dataclasses.replace(patient, settings=load_settings(config, paths))
        yield Finding(
            "settings", "ok", str(file) if os.path.lexists(file) else f"the defaults, with no {file}"
        )
    except InputError as error:
        fix = "Correct the file: cqd does not start until then. The checks below assume the defaults."
        yield Finding("settings", "fault", str(error), fix)
    patient, finding = _find_daemon(patient)
    yield finding
    if patient.daemon:
        skills = patient.daemon["parts"]["skills"]
        fix = f"{patient.command('skill list')} says why. After mending it, run `cqd ctl reload`."
        yield verdict("skills", skills["ok"], skills["detail"], fix)
    for name, check in _CHECKS.items():
        if quick and name == "hearing":
            continue
        try:
            yield from check(patient)
        except Exception as error:
            # Drivers raise classes of their own, and one broken part must not end the examination.
            log.debug("the check failed", exc_info=True)
            yield Finding(name, "fault", f"the check failed: {error}", "`cqd doctor --verbose` shows where.")


def _find_daemon(patient: Patient) -> tuple[Patient, Finding]:
    runtime = patient.paths.runtime
    # systemd keeps this folder for just as long as the service is active.
    active = patient.is_service and runtime.is_dir()
    if not (active or is_served(runtime / SOCKET_NAME)):
        if patient.is_service:
            fix = "`journalctl -u cqd` says why. Start it with `sudo systemctl start cqd`."
            return patient, Finding("daemon", "fault", "the service is not running", fix)
        return patient, Finding("daemon", "skipped", "not running, so the devices are tried directly")
    try:
        status = send(runtime / SOCKET_NAME, {"command": "status"}, _STATUS_SECONDS)
    except InputError as error:
        patient = dataclasses.replace(patient, hands_off="the daemon may be using it")
        if not os.access(runtime, os.X_OK):
            fix = "Run `sudo usermod -aG cqd $USER` and log in again, or run `sudo cqd doctor`."
            return patient, Finding("daemon", "fault", f"you may not open {runtime}", fix)
        if not (runtime / SOCKET_NAME).exists():
            fix = "Wait: training the parser takes minutes. `journalctl -u cqd -f` shows the progress."
            return patient, Finding("daemon", "warning", "the service is still starting", fix)
        fix = "Restart it; for the service, run `sudo systemctl restart cqd`."
        return patient, Finding("daemon", "fault", error.cause, fix)
    detail = f"running as process {status['pid']}, so it is asked about the devices"
    return dataclasses.replace(patient, daemon=status), Finding("daemon", "ok", detail)
