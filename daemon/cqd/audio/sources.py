"""Where frames come from: a microphone, or a file that stands in for one."""

import itertools
import logging
import queue
import threading
import time
from collections.abc import Iterator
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
BUFFERED_SECONDS = 30
LATENCY = 0.12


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


class Source(Protocol):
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
            if closed.wait(start + count * FRAME - time.monotonic()):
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
        blocks: queue.Queue[bytes] = queue.Queue(count_frames(BUFFERED_SECONDS))
        let_go = threading.Event()
        with devices.claim(lambda: None if ear.capturing else let_go.set()):
            stream = self._open(blocks)
            try:
                converter, channels = Converter(round(stream.samplerate)), stream.channels
                block = blocks.get(timeout=STALL)
                ear.source_changed(None)
                while not (closed.is_set() or let_go.is_set()):
                    samples = np.frombuffer(block, np.float32).reshape(-1, channels)
                    for frame in converter.frames(samples):
                        ear.hear(frame)
                    block = blocks.get(timeout=STALL)
            except queue.Empty:
                raise NoDeviceError(
                    f"{self.name} has stopped: check its cable, or the sound server"
                ) from None
            finally:
                stream.close()

    def _open(self, blocks: "queue.Queue[bytes]") -> Any:
        sounddevice = devices.portaudio()

        def keep(block: Any, *_: object) -> None:
            if not blocks.full():
                blocks.put_nowait(bytes(block))

        failure = ""
        for device in devices.candidates("input", self._wanted):
            for rate, channels in formats(device):
                stream = None
                try:
                    stream = sounddevice.RawInputStream(
                        rate, round(rate * FRAME), device.index, channels, "float32", LATENCY, callback=keep
                    )
                    stream.start()
                except sounddevice.PortAudioError as error:
                    failure = failure or f"{device.name} ({error.args[0]})"
                    if stream:
                        stream.close()
                else:
                    self.name = f"{device.name} at {rate} Hz"
                    return stream
        raise NoDeviceError(
            f"cannot open the microphone {failure}: another program may hold it; see `cqd devices`"
        )
