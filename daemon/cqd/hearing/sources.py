"""Where frames come from: a microphone, or a file that stands in for one."""

import itertools
import logging
import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, Protocol

import numpy as np

from cqd.audio import devices
from cqd.audio.devices import Device, NoDeviceError
from cqd.audio.pcm import FRAME, SILENCE, Converter, count_frames, read_frames
from cqd.errors import InputError

log = logging.getLogger(__name__)

# A stream that has been silent to us for this long is dead, whatever it says of itself.
STALL = 2.0
# The device's own buffer, which rides out a stalled interpreter. It fills a period at a time.
BUFFER, PERIODS = 1.0, 20
# Waking the thread costs more CPU than the wake word's model, so between turns frames come in batches.
IDLE_BATCH = 0.2


class Ear(Protocol):
    """What a source feeds, from its own thread."""

    @property
    def capturing(self) -> bool: ...

    def prepare(self) -> None:
        """Sound is about to come. Load now, as it would pile up otherwise."""

    def hear(self, frame: bytes) -> None: ...

    def source_changed(self, problem: str | None) -> None:
        """Sound has begun to flow (None), or has stopped."""

    def source_ended(self) -> None: ...


class SoundSource(Protocol):
    name: str

    def present(self) -> bool: ...

    def run(self, ear: Ear, closed: threading.Event) -> None:
        """Feed `ear` until `closed` is set."""


class SoundFile:
    """Plays a file in real time, and then silence for ever. Raises InputError for a bad file."""

    def __init__(self, path: Path) -> None:
        self.name = str(path)
        frames = read_frames(path)
        self._frames = itertools.chain(list(itertools.islice(frames, 1)), frames)

    def present(self) -> bool:
        return True

    def run(self, ear: Ear, closed: threading.Event) -> None:
        start = time.monotonic()
        ear.source_changed(None)
        for count, frame in enumerate(self._play(ear), 1):
            # Between turns, frames come in batches, as a microphone's do.
            batch = 1 if ear.capturing else count_frames(IDLE_BATCH)
            due = math.ceil(count / batch) * batch
            if closed.wait(start + due * FRAME - time.monotonic()):
                return
            ear.hear(frame)

    def _play(self, ear: Ear) -> Iterator[bytes]:
        try:
            yield from self._frames
        except InputError as error:
            log.warning("%s", error)
        # A wake word at the very end fires a little after it.
        yield from [SILENCE] * count_frames(0.4)
        ear.source_ended()
        yield from itertools.repeat(SILENCE)


def formats(device: Device) -> list[tuple[int, int]]:
    """Return the rates and channel counts to try, best first."""
    # 48 kHz is what most hardware really runs at. Two channels, as the microphone may be on either.
    rates = dict.fromkeys((48_000, device.rate, 16_000, 44_100, 32_000, 96_000, 8000))
    counts = dict.fromkeys((min(2, device.channels), 1, device.channels))
    return [(rate, channels) for rate in rates for channels in counts]


def retry_delays() -> Iterator[float]:
    """Each look for a device costs CPU and disturbs the speaker, so they grow rarer."""
    return itertools.chain((0.2, 0.5, 1.0), [2.0] * 60, itertools.repeat(8.0))


class Microphone:
    """Keeps the named device open, and finds it again by that name whenever it is lost."""

    def __init__(self, wanted: str) -> None:
        self.name = wanted or "the default microphone"
        self.device: str | None = None
        self._wanted = wanted

    def present(self) -> bool:
        with suppress(NoDeviceError):
            return bool(devices.candidates("input", self._wanted))
        return False

    def run(self, ear: Ear, closed: threading.Event) -> None:
        delays = retry_delays()
        while not closed.is_set():
            began = time.monotonic()
            try:
                self._record(ear, closed)
            except (NoDeviceError, InputError) as error:
                ear.source_changed(str(error))
                if time.monotonic() - began > 2 * STALL:
                    delays = retry_delays()
                if str(error) == devices.INSTALL_PORTAUDIO or closed.wait(next(delays)):
                    return
                devices.refresh()

    def _record(self, ear: Ear, closed: threading.Event) -> None:
        """Return when asked to let go of the device. Raise NoDeviceError when it is absent or lost."""
        if self.present():
            ear.prepare()
        let_go = threading.Event()
        with devices.claim(lambda: None if ear.capturing else let_go.set()):
            stream = self._open()
            try:
                self._read(stream, ear, lambda wait: closed.wait(wait) or let_go.is_set())
            except (devices.portaudio().PortAudioError, TimeoutError):
                raise NoDeviceError(
                    f"{self.name} has stopped: check its cable, or the sound server"
                ) from None
            finally:
                stream.close()

    def _read(self, stream: Any, ear: Ear, stop_within: Callable[[float], bool]) -> None:
        """Take only what is waiting, since a read that waits for a dead device may never return."""
        converter = Converter(round(stream.samplerate))
        flowing, empty = False, 0.0
        while not stop_within(wait := IDLE_BATCH if flowing and not ear.capturing else FRAME):
            waiting = stream.read_available
            empty = 0 if waiting else empty + wait
            if empty > STALL:
                raise TimeoutError
            if not waiting:
                continue
            block, overflowed = stream.read(waiting)
            if overflowed:
                log.debug("the microphone's buffer overflowed")
            if not flowing:
                flowing = True
                ear.source_changed(None)
            for frame in converter.frames(np.frombuffer(block, np.float32).reshape(-1, stream.channels)):
                ear.hear(frame)

    def _open(self) -> Any:
        sounddevice = devices.portaudio()
        failure = ""
        for device in devices.candidates("input", self._wanted):
            for rate, channels in formats(device):
                stream = None
                try:
                    with devices.alsa_periods(PERIODS):
                        stream = sounddevice.RawInputStream(
                            rate, 0, device.index, channels, "float32", BUFFER
                        )
                    stream.start()
                except sounddevice.PortAudioError as error:
                    failure = failure or f"{device.name} ({error.args[0]})"
                    if stream:
                        stream.close()
                else:
                    self.name = f"{device.name} at {rate} Hz"
                    self.device = device.name
                    return stream
        raise NoDeviceError(
            f"cannot open the microphone {failure}: another program may hold it; see `cqd devices`"
        )
