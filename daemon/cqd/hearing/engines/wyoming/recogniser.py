"""A Wyoming speech-to-text server, with a local engine that takes over when it is down or slow."""

import logging
import queue
import socket
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from urllib.parse import urlsplit

from wyoming.asr import Transcribe
from wyoming.audio import AudioChunk, AudioStart, AudioStop
from wyoming.event import read_event, write_event

from cqd.audio.pcm import BYTES_PER_SECOND, RATE
from cqd.hearing.engines.base import BatchStream, Guess, Recogniser, Stream
from cqd.hearing.expectations import Hints
from cqd.hearing.text import is_invention, without_repeats

log = logging.getLogger(__name__)

# After a failure the server is left alone for this long, so that not every turn waits for it.
REST = 30.0
LONGEST_TEXT = 1000
# The protocol gives none. This is sure enough to ask, and leaves room for a second opinion.
CONFIDENCE = 0.85


class WyomingRecogniser:
    name = "wyoming"

    def __init__(
        self, address: str, timeout: float, local: Recogniser, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.problem: str | None = None
        self._address = urlsplit(address)
        self._timeout = timeout
        self._local = local
        self._clock = clock
        self._rest_until = 0.0

    def prime(self, hints: Hints) -> None:
        """The server cannot be primed, and the local engine is primed by its owner."""

    def stream(self) -> Stream:
        if self._clock() < self._rest_until:
            return self._local.stream()
        return BatchStream(lambda pcm: self._hear(pcm, self._stream_locally))

    def decode(self, pcm: bytes, first: Sequence[Guess] = ()) -> list[Guess]:
        return self._hear(pcm, lambda pcm: self._local.decode(pcm, first))

    def _stream_locally(self, pcm: bytes) -> list[Guess]:
        stream = self._local.stream()
        stream.feed(pcm)
        return stream.guesses()

    def _hear(self, pcm: bytes, otherwise: Callable[[bytes], list[Guess]]) -> list[Guess]:
        if self._clock() < self._rest_until:
            return otherwise(pcm)
        reply = self._ask(pcm)
        if isinstance(reply, Exception):
            self.problem = f"{self._address.geturl()} failed ({reply}), so {self._local.name} listens instead"
            log.warning("%s", self.problem)
            self._rest_until = self._clock() + REST
            return otherwise(pcm)
        self.problem = None
        text = without_repeats(reply[:LONGEST_TEXT])
        return [Guess(text, CONFIDENCE)] if text and not is_invention(text) else []

    def _ask(self, pcm: bytes) -> str | Exception:
        """Talk on another thread: a socket's timeout covers neither a name look-up nor a trickle."""
        replies: queue.Queue[str | Exception] = queue.Queue(1)
        connections: list[socket.socket] = []

        def talk() -> None:
            try:
                place = (self._address.hostname, self._address.port or 0)
                with socket.create_connection(place, self._timeout) as connection:
                    connections.append(connection)
                    replies.put(_transcribe(connection, pcm))
            except Exception as error:
                replies.put(error)

        threading.Thread(target=talk, name="cqd-wyoming-asr", daemon=True).start()
        try:
            return replies.get(timeout=self._timeout)
        except queue.Empty:
            for connection in connections:
                with suppress(OSError):
                    connection.shutdown(socket.SHUT_RDWR)
            return TimeoutError(f"no reply in {self._timeout:g} s")


def _transcribe(connection: socket.socket, pcm: bytes) -> str:
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    with connection.makefile("wb") as out, connection.makefile("rb") as replies:
        write_event(Transcribe(language="en").event(), out)
        write_event(AudioStart(RATE, 2, 1).event(), out)
        for start in range(0, len(pcm), BYTES_PER_SECOND):
            write_event(AudioChunk(RATE, 2, 1, pcm[start : start + BYTES_PER_SECOND]).event(), out)
        write_event(AudioStop().event(), out)
        while (event := read_event(replies)) and event.type != "error":
            if event.type == "transcript" and isinstance(text := event.data.get("text"), str):
                return text
    raise ConnectionError("it sent no transcript")
