"""The one place that touches PortAudio's device list.

PortAudio reads the list once, and reading it again frees every open stream. So a stream is only
open inside `claim()`, and `refresh()` waits until nobody holds a claim::

    with claim(let_go=wake_my_thread):
        device = candidates("output", name)[0]
        with portaudio().RawOutputStream(device=device.index, ...) as stream:
            ...
    # After a failure, and outside the claim: refresh(), then try again.
"""

import ctypes
import functools
import logging
import re
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Literal

from cqd.paths import SERVICE, Paths

Direction = Literal["input", "output"]

INSTALL_PORTAUDIO = (
    "PortAudio is missing: run `sudo apt install libportaudio2` (macOS: `brew install portaudio`)"
)

_CARD_NUMBER = re.compile(r"\s*\((?:plug)?hw:\d+,\d+\)$")


class NoDeviceError(Exception):
    """There is no such device, or no PortAudio. The message says what to do about it."""


@dataclass(frozen=True)
class Device:
    """One direction of a sound device. `index` holds only until the next `refresh()`."""

    index: int
    name: str
    channels: int
    rate: int
    default: bool


def portaudio() -> Any:
    """Return the sounddevice module, with the C libraries silenced, or raise NoDeviceError."""
    _silence_libraries()
    try:
        import sounddevice
    except (ImportError, OSError) as error:
        raise NoDeviceError(INSTALL_PORTAUDIO) from error
    except Exception as error:  # Its own error class cannot be named when the import fails.
        raise NoDeviceError(f"PortAudio cannot start: {error}") from error
    return sounddevice


@functools.cache
def _silence_libraries() -> None:
    """Drop what ALSA, JACK and PortAudio print, unless the log is verbose.

    They all write to C's `stderr`, which glibc lets a program replace. Python writes to the
    descriptor instead, so redirecting that would have swallowed the log as well.
    """
    libc = ctypes.CDLL(None)
    if hasattr(libc, "gnu_get_libc_version") and not logging.getLogger(__name__).isEnabledFor(logging.DEBUG):
        libc.fopen.restype = ctypes.c_void_p
        if nowhere := libc.fopen(b"/dev/null", b"we"):
            ctypes.c_void_p.in_dll(libc, "stderr").value = nowhere


@contextmanager
def alsa_periods(count: int) -> Iterator[None]:
    """Split the buffer of a stream opened in the block into `count` periods, and not the usual four."""
    try:
        set_periods = ctypes.CDLL("libportaudio.so.2").PaAlsa_SetNumPeriods
    except (OSError, AttributeError):
        yield
        return
    set_periods(count)
    try:
        yield
    finally:
        set_periods(4)


def list_devices(direction: Direction) -> list[Device]:
    """Return the devices of one direction. Raises NoDeviceError only without PortAudio."""
    with claim():
        sounddevice = portaudio()
        try:
            default = sounddevice.default.device[direction]
            found = list(sounddevice.query_devices())
        except sounddevice.PortAudioError:
            return []
    channels = f"max_{direction}_channels"
    return [
        Device(i, d["name"], d[channels], round(d["default_samplerate"]), i == default)
        for i, d in enumerate(found)
        if d[channels] > 0
    ]


def stable_name(name: str) -> str:
    """Return a device's name without ALSA's card number, which changes on replugging."""
    return _CARD_NUMBER.sub("", name)


def matching(devices: Sequence[Device], name: str | None) -> list[Device]:
    """Return those whose name holds `name`, the closest first; with no name, the default first."""
    if not name:
        return sorted(devices, key=lambda device: not device.default)
    wanted = stable_name(name).casefold()
    found = [device for device in devices if wanted in device.name.casefold()]
    return sorted(found, key=lambda d: (d.name != name, stable_name(d.name).casefold() != wanted))


def candidates(direction: Direction, name: str | None) -> list[Device]:
    """Return the devices to try, best first, or raise NoDeviceError. Call it inside a claim."""
    if found := matching(list_devices(direction), name):
        return found
    kind = "microphone" if direction == "input" else "speaker"
    if name:
        raise NoDeviceError(f"no {kind} is named {name!r}: `cqd devices` lists them")
    problem = f"no {kind} found: plug one in and check `cqd devices`"
    if Paths.find() == SERVICE:
        problem += "; a service needs the `audio` group and an ALSA device, not a login's sound server"
    raise NoDeviceError(problem)


class _Claims:
    """Who is using PortAudio. There is one of these because there is one PortAudio."""

    def __init__(self) -> None:
        self.changed = threading.Condition()
        self.held: list[tuple[int, Callable[[], None] | None]] = []
        self.refreshing = False


_claims = _Claims()


@contextmanager
def claim(let_go: Callable[[], None] | None = None) -> Iterator[None]:
    """Keep the device list and open streams valid for the length of the block. May be nested.

    `let_go` is called from another thread that wants a refresh. It must return at once, and should
    make the holder close its stream and leave the block, unless the stream is in real use.
    """
    entry = (threading.get_ident(), let_go)
    with _claims.changed:
        if all(thread != entry[0] for thread, _ in _claims.held):
            _claims.changed.wait_for(lambda: not _claims.refreshing)
        _claims.held.append(entry)
    try:
        yield
    finally:
        with _claims.changed:
            _claims.held.remove(entry)
            _claims.changed.notify_all()


def refresh(timeout: float = 0.5) -> bool:
    """Read the device list again. Returns False if a claim outlasted `timeout`, or it failed."""
    with _claims.changed:
        _claims.changed.wait_for(lambda: not _claims.refreshing)
        _claims.refreshing = True
        requests = [let_go for _, let_go in _claims.held if let_go]
    try:
        for let_go in requests:
            let_go()
        with _claims.changed:
            free = _claims.changed.wait_for(lambda: not _claims.held, timeout)
        return free and _restart()
    finally:
        with _claims.changed:
            _claims.refreshing = False
            _claims.changed.notify_all()


def _restart() -> bool:
    try:
        sounddevice = portaudio()
    except NoDeviceError:
        return False
    # sounddevice's own _initialize() points standard error at /dev/null while it works.
    if sounddevice._initialized:
        sounddevice._lib.Pa_Terminate()
    sounddevice._initialized = int(sounddevice._lib.Pa_Initialize() == 0)
    return bool(sounddevice._initialized)
