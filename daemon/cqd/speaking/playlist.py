"""The tracks that wait to be heard: shared by the caller, the synthesis thread and the player."""

import threading
from collections import deque
from dataclasses import dataclass, field
from pathlib import Path

from cqd.speaking.sound import Sound

MOST_TRACKS = 64
_AHEAD = 8.0  # Seconds synthesised before they are needed.


@dataclass(eq=False)
class Track:
    """One thing to play. Only what the conversation waits for has a ticket."""

    ticket: int | None
    text: str = ""
    file: Path | None = None
    sounds: deque[Sound] = field(default_factory=deque)
    search: bool = True  # May look for a missing speaker, which interrupts the microphone.
    complete: bool = False  # No more sounds will come.
    held: bool = False  # It is synthesised, but not played until it is released.
    dropped: bool = False
    started: bool = False
    failed: bool = False  # Not all of its sounds could be made.


class Playlist:
    """Its condition guards its own fields and its tracks'."""

    def __init__(self) -> None:
        self.changed = threading.Condition()
        self.tracks: deque[Track] = deque()
        self.closed = False

    def add(self, track: Track) -> bool:
        with self.changed:
            if self.closed or len(self.tracks) >= MOST_TRACKS:
                return False
            self.tracks.append(track)
            self.changed.notify_all()
            return True

    def drop_all(self, *, close: bool = False) -> None:
        with self.changed:
            self.closed |= close
            for track in self.tracks:
                track.dropped = True
            self.changed.notify_all()

    def release(self) -> None:
        with self.changed:
            for track in self.tracks:
                track.held = False
            self.changed.notify_all()

    def unsynthesised(self) -> Track | None:
        with self.changed:
            return next((each for each in self.tracks if not (each.complete or each.dropped)), None)

    def put(self, track: Track, sound: Sound) -> bool:
        """Add a sound, and wait until more is needed. Returns False if the track was dropped."""
        with self.changed:
            track.sounds.append(sound)
            self.changed.notify_all()
            self.changed.wait_for(lambda: track.dropped or self._seconds_ready() < _AHEAD)
            return not track.dropped

    def complete(self, track: Track) -> None:
        with self.changed:
            track.complete = True
            self.changed.notify_all()

    def first(self) -> Track | None:
        """Wait for a track to play. Returns None once closed and empty."""
        with self.changed:
            self.changed.wait_for(lambda: self.tracks or self.closed)
            return self.tracks[0] if self.tracks else None

    def take(self, track: Track) -> Sound | None:
        """Wait for the track's next sound. Returns None when it is over or dropped."""
        with self.changed:
            self.changed.wait_for(lambda: track.dropped or not track.held)
            self.changed.wait_for(lambda: track.sounds or track.complete or track.dropped)
            self.changed.notify_all()
            return track.sounds.popleft() if track.sounds and not track.dropped else None

    def wait(self, track: Track, seconds: float) -> None:
        """Sleep, but no longer than the track is wanted."""
        with self.changed:
            self.changed.wait_for(lambda: track.dropped, seconds)

    def remove(self, track: Track) -> None:
        with self.changed:
            track.dropped = True
            self.tracks.remove(track)
            self.changed.notify_all()

    def _seconds_ready(self) -> float:
        return sum(sound.seconds for track in self.tracks for sound in track.sounds)
