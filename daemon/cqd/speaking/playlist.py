"""The replies that wait to be heard: shared by the caller, the synthesis thread and the player."""

import threading
from collections import deque
from dataclasses import dataclass, field

from cqd.speaking.sound import Sound

MOST_REPLIES = 64
_AHEAD = 8.0  # Seconds synthesised before they are needed.


@dataclass(eq=False)
class Reply:
    """One thing to play. Only speech has a ticket."""

    ticket: int | None
    text: str = ""
    sounds: deque[Sound] = field(default_factory=deque)
    search: bool = True  # May look for a missing speaker, which interrupts the microphone.
    complete: bool = False  # No more sounds will come.
    dropped: bool = False
    started: bool = False


class Playlist:
    """Its condition guards its own fields and its replies'."""

    def __init__(self) -> None:
        self.changed = threading.Condition()
        self.replies: deque[Reply] = deque()
        self.closed = False

    def add(self, reply: Reply) -> bool:
        with self.changed:
            if self.closed or len(self.replies) >= MOST_REPLIES:
                return False
            self.replies.append(reply)
            self.changed.notify_all()
            return True

    def drop_all(self, *, close: bool = False) -> None:
        with self.changed:
            self.closed |= close
            for reply in self.replies:
                reply.dropped = True
            self.changed.notify_all()

    def unsynthesised(self) -> Reply | None:
        with self.changed:
            return next((each for each in self.replies if not (each.complete or each.dropped)), None)

    def put(self, reply: Reply, sound: Sound) -> bool:
        """Add a sound, and wait until more is needed. Returns False if the reply was dropped."""
        with self.changed:
            reply.sounds.append(sound)
            self.changed.notify_all()
            self.changed.wait_for(lambda: reply.dropped or self._seconds_ready() < _AHEAD)
            return not reply.dropped

    def complete(self, reply: Reply) -> None:
        with self.changed:
            reply.complete = True
            self.changed.notify_all()

    def first(self) -> Reply | None:
        """Wait for a reply to play. Returns None once closed and empty."""
        with self.changed:
            self.changed.wait_for(lambda: self.replies or self.closed)
            return self.replies[0] if self.replies else None

    def take(self, reply: Reply) -> Sound | None:
        """Wait for the reply's next sound. Returns None when it is over or dropped."""
        with self.changed:
            self.changed.wait_for(lambda: reply.sounds or reply.complete or reply.dropped)
            self.changed.notify_all()
            return reply.sounds.popleft() if reply.sounds and not reply.dropped else None

    def wait(self, reply: Reply, seconds: float) -> None:
        """Sleep, but no longer than the reply is wanted."""
        with self.changed:
            self.changed.wait_for(lambda: reply.dropped, seconds)

    def remove(self, reply: Reply) -> None:
        with self.changed:
            reply.dropped = True
            self.replies.remove(reply)
            self.changed.notify_all()

    def _seconds_ready(self) -> float:
        return sum(sound.seconds for reply in self.replies for sound in reply.sounds)
