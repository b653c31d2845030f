"""A Wyoming speech server as a voice."""

import socket
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Future
from typing import BinaryIO, cast
from urllib.parse import urlsplit

from cqd.speaking.sound import Sound, VoiceError, from_pcm
from cqd.speaking.stretch import at_pace
from cqd.speaking.visemes import with_estimated_shapes

_MOST_BYTES = 8 * 2**20  # Over 40 s of 48 kHz stereo, for a piece of about 10 s.


class WyomingVoice:
    """Fetches each piece whole, so that another voice can take over without repeating a word."""

    def __init__(self, address: str, voice: str, timeout: float) -> None:
        parts = urlsplit(address)
        self.name = f"the Wyoming server at {parts.netloc}"
        self._server = (parts.hostname, parts.port or 0)
        self._voice = voice
        self._timeout = timeout
        self._exchange: threading.Thread | None = None

    def speak(self, text: str, pace: float = 1.0) -> Iterator[Sound]:
        if self._exchange and self._exchange.is_alive():
            raise VoiceError("the last request is still unanswered")
        # On a thread, as looking up a host name has no timeout.
        result: Future[Sound] = Future()
        self._exchange = threading.Thread(target=self._run, args=(text, result), name="wyoming", daemon=True)
        self._exchange.start()
        try:
            sound = result.result(self._timeout)
        except TimeoutError:
            raise VoiceError(f"no answer within {self._timeout:g} s") from None
        self._exchange = None
        yield with_estimated_shapes(at_pace(sound, pace), text)

    def _run(self, text: str, result: Future[Sound]) -> None:
        try:
            result.set_result(self._ask(text))
        except TimeoutError as error:
            result.set_exception(error)
        except Exception as error:
            result.set_exception(VoiceError(str(error)[:200] or type(error).__name__))

    def _ask(self, text: str) -> Sound:
        from wyoming.audio import AudioChunk, AudioChunkConverter, AudioStop
        from wyoming.event import read_event, write_event
        from wyoming.tts import Synthesize, SynthesizeVoice

        deadline = time.monotonic() + self._timeout
        request = Synthesize(text, SynthesizeVoice(self._voice) if self._voice else None)
        converter, chunks = AudioChunkConverter(width=2), []
        with socket.create_connection(self._server, self._timeout) as link:
            with link.makefile("wb") as writer:
                write_event(request.event(), cast(BinaryIO, writer))
            reader = cast(BinaryIO, _Reader(link, deadline))
            while (event := read_event(reader)) and not AudioStop.is_type(event.type):
                if event.type == "error":
                    raise VoiceError(f"it reports {event.data.get('text')!r}")
                if AudioChunk.is_type(event.type):
                    chunks.append(converter.convert(AudioChunk.from_event(event)))
        if event is None:
            raise VoiceError("its answer broke off, or was not Wyoming")
        if chunks and 8000 <= chunks[0].rate <= 192_000:
            data = b"".join(chunk.audio for chunk in chunks)
            sound = from_pcm(data, int(chunks[0].rate), chunks[0].channels).trimmed()
            if len(sound.samples):
                return sound
        raise VoiceError("it sent no usable sound")


class _Reader:
    """Reads a socket within one deadline and one size limit, however the bytes trickle in."""

    def __init__(self, link: socket.socket, deadline: float) -> None:
        self._link = link
        self._deadline = deadline
        self._buffer = bytearray()
        self._received = 0

    def readline(self) -> bytes:
        while b"\n" not in self._buffer and self._receive():
            pass
        return self.read(self._buffer.find(b"\n") + 1)

    def read(self, size: int) -> bytes:
        while len(self._buffer) < size:
            if not self._receive():
                raise VoiceError("its answer broke off")
        data = bytes(self._buffer[:size])
        del self._buffer[:size]
        return data

    def _receive(self) -> bool:
        if (left := self._deadline - time.monotonic()) <= 0:
            raise TimeoutError
        self._link.settimeout(left)
        data = self._link.recv(65536)
        self._received += len(data)
        if self._received > _MOST_BYTES:
            raise VoiceError("its answer is too long")
        self._buffer += data
        return bool(data)
