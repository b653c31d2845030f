"""The microphone, its level, the speaker, and the canceller of its echo."""

import threading
from collections.abc import Iterator

from cqd.audio.pcm import count_frames, decibels
from cqd.audio.speex import INSTALL_SPEEX, load_speex
from cqd.doctor.finding import Finding, Patient, verdict
from cqd.hearing.sources import Microphone
from cqd.speaking.device import DeviceOutput
from cqd.speaking.output import OutputError
from cqd.system.control import SOCKET_NAME, send

# In decibels below full scale, for the loudest frame in two seconds.
_FAINT, _OVERLOADED = -60.0, -6.0
_SECONDS, _GIVE_UP_SECONDS = 2.0, 15.0
_DEVICE_FIX = (
    "Plug it in, find it with `cqd devices`, and put part of its name in the setting {}.device. "
    "On a Mark-1, run `sudo scripts/install --mark1` and reboot."
)


class _Meter:
    """Stands in for the listener, and keeps each frame's loudness."""

    capturing = True

    def __init__(self) -> None:
        self.levels: list[float] = []
        self.problem: str | None = None
        self.done = threading.Event()

    def prepare(self) -> None:
        """There is nothing to load."""

    def hear(self, frame: bytes) -> None:
        self.levels.append(decibels(frame))
        if len(self.levels) >= count_frames(_SECONDS):
            self.done.set()

    def source_changed(self, problem: str | None) -> None:
        self.problem = problem
        if problem:
            self.done.set()

    def source_ended(self) -> None:
        self.done.set()


def microphone(patient: Patient) -> Iterator[Finding]:
    fix = _DEVICE_FIX.format("listen")
    if found := patient.unopened("microphone", "microphone", fix):
        yield found
        yield _level_at_daemon(patient) if found.status == "ok" else _no_level()
        return
    source, meter = Microphone(patient.settings.listen.device), _Meter()
    thread = threading.Thread(target=source.run, args=(meter, meter.done), daemon=True)
    thread.start()
    thread.join(_GIVE_UP_SECONDS)
    meter.done.set()
    problem = meter.problem or (None if meter.levels else f"no sound comes from {source.name}")
    yield verdict("microphone", not problem, problem or source.name, fix)
    yield _no_level() if problem else judge_level(max(meter.levels))


def _no_level() -> Finding:
    return Finding("level", "skipped", "the microphone was not heard")


def _level_at_daemon(patient: Patient) -> Finding:
    if patient.daemon and patient.daemon["muted"]:
        fix = "Run `cqd ctl unmute`, or open the mute switch."
        return Finding("level", "warning", "the microphone is muted", fix)
    return judge_level(send(patient.paths.runtime / SOCKET_NAME, {"command": "level"}, 10)["decibels"])


def judge_level(peak: float) -> Finding:
    if peak <= _FAINT:
        fix = (
            "Talk while this check runs. If it stays silent, run `alsamixer`, pick the card with F6 and "
            "its inputs with F4, unmute and raise them, then run `sudo alsactl store`."
        )
        return Finding("level", "warning", f"the microphone is silent: {_FAINT:.0f} dB or less", fix)
    fix = "Lower the capture level in `alsamixer`, then run `sudo alsactl store`."
    return verdict("level", peak < _OVERLOADED, f"the loudest moment was {peak:.0f} dB", fix, "warning")


def speaker(patient: Patient) -> Iterator[Finding]:
    fix = _DEVICE_FIX.format("speak")
    yield patient.unopened("speaker", "speaker", fix) or _open_speaker(patient.settings.speak.device, fix)
    if patient.daemon and patient.daemon["volume"] == 0:
        yield Finding("volume", "warning", "the volume is 0", "Run `cqd ctl volume 8`.")


def _open_speaker(name: str, fix: str) -> Finding:
    output = DeviceOutput(name)
    try:
        output.open(search=False)
    except OutputError as error:
        return Finding("speaker", "fault", str(error), fix)
    finally:
        output.close()
    return Finding("speaker", "ok", f"{output.name} opens at {output.rate} Hz; no sound was played")


def echo(patient: Patient) -> Iterator[Finding]:
    if load_speex():
        yield Finding("echo", "ok", "Speex cancels the speaker's echo")
    else:
        yield Finding("echo", "warning", "Speex is missing, so cqd cannot be talked over", INSTALL_SPEEX)
