"""The frameworks' ways to play a sound file, all through cqd's own speaker."""

import os
import signal
from collections.abc import Sequence
from pathlib import Path

from cqd.compat.environment import any_host
from cqd.skill.outcome import SpeechOutcome

# A file, or a file and its MIME type.
Track = str | tuple[str, str]


def sound_path(uri: str | os.PathLike[str]) -> Path:
    return Path(os.fspath(uri).removeprefix("file://")).expanduser()


class Player:
    """Stands in for the `aplay` process that Mycroft returns."""

    def __init__(self, uri: str | os.PathLike[str]) -> None:
        self._sound = any_host().play(sound_path(uri))

    @property
    def returncode(self) -> int | None:
        outcome = self._sound.outcome()
        if outcome is None:
            return None
        return 0 if outcome is SpeechOutcome.SAID else -signal.SIGTERM

    def poll(self) -> int | None:
        return self.returncode

    def wait(self, timeout: object = None) -> int | None:
        self._sound.wait()
        return self.returncode

    def communicate(self, *args: object, **kwargs: object) -> tuple[None, None]:
        self.wait()
        return None, None

    def terminate(self) -> None:
        self._sound.stop()

    kill = terminate


def play_audio(uri: str | os.PathLike[str], *args: object, **kwargs: object) -> Player:
    return Player(uri)


class AudioService:
    """Plays files once each. It has no streams, and cannot pause."""

    def __init__(self, bus: object = None) -> None:
        self._players: list[Player] = []

    @property
    def is_playing(self) -> bool:
        return any(player.poll() is None for player in self._players)

    def play(self, tracks: Track | list[Track], utterance: object = None, repeat: object = None) -> None:
        self.stop()
        self.queue(tracks)

    def queue(self, tracks: Track | list[Track]) -> None:
        listed: Sequence[Track] = tracks if isinstance(tracks, list) else [tracks]
        for track in listed:
            self._players.append(Player(track[0] if isinstance(track, tuple) else track))

    def stop(self) -> None:
        while self._players:
            self._players.pop().terminate()
