"""A real speaker, through PortAudio. It is found by name each time, so it may come and go."""

import time
from contextlib import ExitStack, suppress
from typing import Any

from cqd.audio import devices
from cqd.audio.playback import Playback
from cqd.speaking.output import OutputError
from cqd.speaking.sound import Samples, to_pcm

_BUFFER = 0.2  # Seconds. Rides out a busy moment, and delays neither the start nor a stop.
_STALL = 3.0


class DeviceOutput:
    """What it plays is noted in `playback`, for the echo canceller."""

    def __init__(self, wanted: str, playback: Playback | None = None) -> None:
        self.name = wanted or "the default speaker"
        self.rate = 48000
        self._wanted = wanted
        self._playback = playback
        self.device: str | None = None
        self._held = ExitStack()
        self._stream: Any = None
        self._fault: type[Exception] = OSError
        self._channels = self._capacity = 0

    def open(self, *, search: bool) -> None:
        try:
            self._open_first(thorough=not search)
        except OutputError:
            if not search:
                raise
            devices.refresh()
            self._open_first(thorough=True)

    def write(self, samples: Samples) -> None:
        # PortAudio's own wait for room never ends if the device hangs.
        deadline = time.monotonic() + _STALL
        while (lacking := min(len(samples), self._capacity // 2) - self._room()) > 0:
            if time.monotonic() > deadline:
                raise OutputError(f"the speaker {self.name!r} has stopped taking sound")
            time.sleep(max(0.01, lacking / self.rate))
        if self._playback:
            self._playback.add(samples, self.rate, self.pending())
        try:
            self._stream.write(to_pcm(samples, self._channels))
        except self._fault as error:
            raise self._lost(error) from error

    def pending(self) -> float:
        return max(0, self._capacity - self._room()) / self.rate

    def close(self) -> None:
        if self._playback:
            unplayed = 0.0
            with suppress(OutputError):
                unplayed = self.pending() if self._stream else 0.0
            self._playback.stop(unplayed)
        self._stream = None
        self._held.close()

    def _room(self) -> int:
        try:
            return int(self._stream.write_available)
        except self._fault as error:
            raise self._lost(error) from error

    def _lost(self, error: Exception) -> OutputError:
        return OutputError(f"the speaker {self.name!r} has gone ({error}): check its plug")

    def _open_first(self, *, thorough: bool) -> None:
        """Unless `thorough`, settle for nothing worse than last time: the list may be stale."""
        with ExitStack() as held:
            held.enter_context(devices.claim())
            try:
                self._fault = devices.portaudio().PortAudioError
                found = devices.candidates("output", self._wanted)
            except devices.NoDeviceError as error:
                raise OutputError(str(error)) from error
            for device in found:
                if self._start(device, held):
                    self.name = self.device = devices.stable_name(device.name)
                    self._held = held.pop_all()
                    return
                if not thorough and devices.stable_name(device.name) == self.device:
                    break
        raise OutputError(
            f"the speaker {found[0].name!r} cannot be opened: it is unplugged or in use; "
            "`cqd devices` lists others for the setting speak.device"
        )

    def _start(self, device: devices.Device, held: ExitStack) -> bool:
        # 48 kHz stereo first: the Mark-1's codec lacks the 44.1 kHz that ALSA gives as its default.
        for rate in dict.fromkeys((48000, device.rate, 44100, 32000, 16000)):
            for channels in dict.fromkeys((min(2, device.channels), 1)):
                try:
                    stream = devices.portaudio().RawOutputStream(
                        rate, device=device.index, channels=channels, dtype="int16", latency=_BUFFER
                    )
                except self._fault:
                    continue
                try:
                    stream.start()
                    self._capacity = stream.write_available
                except self._fault:
                    stream.close()
                    continue
                held.callback(stream.close)  # Closing discards what is queued.
                self._stream, self.rate, self._channels = stream, rate, channels
                return True
        return False
