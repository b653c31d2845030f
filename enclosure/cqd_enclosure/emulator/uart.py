"""The serial line at 9600 baud and the board's small input buffer."""

import math
from collections import deque

from cqd_enclosure.protocol import BYTE_TIME, INPUT_BUFFER

_OUTPUT_BUFFER = 64


class Uart:
    """Bytes take time in both directions, and input that finds the buffer full is lost."""

    def __init__(self) -> None:
        self.lost = 0
        self.buffer: deque[int] = deque()
        self.sent_by = -math.inf  # when the last queued output will have left
        self._incoming: deque[tuple[float, int]] = deque()
        self._outgoing: deque[tuple[float, bytes]] = deque()

    @property
    def in_transit(self) -> int:
        """Bytes that the host has written and the line has yet to carry."""
        return len(self._incoming)

    @property
    def next_arrival(self) -> float:
        """When the next byte reaches the board."""
        return self._incoming[0][0] if self._incoming else math.inf

    @property
    def next_departure(self) -> float:
        """When the next piece of output has wholly reached the host."""
        return self._outgoing[0][0] if self._outgoing else math.inf

    @property
    def writable_at(self) -> float:
        """When the rest of the output fits its buffer; the firmware blocks until then."""
        return self.sent_by - _OUTPUT_BUFFER * BYTE_TIME

    def from_host(self, data: bytes, now: float) -> None:
        """Put the host's bytes on the line, behind any that are still there."""
        start = max(now, self._incoming[-1][0]) if self._incoming else now
        self._incoming.extend((start + n * BYTE_TIME, byte) for n, byte in enumerate(data, 1))

    def fill(self, now: float) -> None:
        """Move what has arrived into the buffer."""
        while self.next_arrival <= now:
            _, byte = self._incoming.popleft()
            if len(self.buffer) < INPUT_BUFFER:
                self.buffer.append(byte)
            else:
                self.lost += 1

    def send(self, data: bytes, now: float) -> None:
        """Queue output behind what is still leaving."""
        self.sent_by = max(self.sent_by, now) + len(data) * BYTE_TIME
        self._outgoing.append((self.sent_by, data))

    def to_host(self, now: float) -> bytes:
        """Take the output that has arrived at the host."""
        pieces = []
        while self.next_departure <= now:
            pieces.append(self._outgoing.popleft()[1])
        return b"".join(pieces)
