"""The daemon's voice: one thread synthesises while another plays."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from pathlib import Path

from cqd.audio.playback import Playback
from cqd.errors import InputError
from cqd.health import Health
from cqd.paths import Paths
from cqd.settings import Settings
from cqd.skill.outcome import SpeechOutcome
from cqd.speaking.device import DeviceOutput
from cqd.speaking.output import Output, WavOutput
from cqd.speaking.player import Player, SpeechEnded, SpeechEvent, SpeechStarted
from cqd.speaking.playlist import MOST_TRACKS, Playlist, Track
from cqd.speaking.sound import chime, from_file, ring
from cqd.speaking.voices import Voices, choose_voices

log = logging.getLogger(__name__)

_MOST_PHRASES = 256


def open_speaker(
    settings: Settings,
    paths: Paths,
    post: Callable[[SpeechEvent], None],
    audio_out: Path | None = None,
    playback: Playback | None = None,
) -> "Speaker":
    """Return a running speaker; `health()` tells what it lacks.

    Missing hardware never raises. InputError is for an `audio_out` that cannot be written, and for
    an engine that the settings name and that is not installed.
    """
    voices = choose_voices(settings, paths)
    output = WavOutput(audio_out) if audio_out else DeviceOutput(settings.speak.device, playback)
    return Speaker(voices, output, post)


class Speaker:
    """Every call but `close` returns at once, from any thread. `post` may be called on any thread."""

    def __init__(self, voices: Voices, output: Output, post: Callable[[SpeechEvent], None]) -> None:
        self._voices = voices
        self._output = output
        self._post = post
        self._playlist = Playlist()
        self._phrases: deque[str] = deque(maxlen=_MOST_PHRASES)
        self._fixed: set[str] = set()
        self._player = Player(self._playlist, output, post)
        self._player.check()
        self._threads = [
            threading.Thread(target=self._player.run, name="player", daemon=True),
            threading.Thread(target=self._synthesise, name="synthesis", daemon=True),
        ]
        for thread in self._threads:
            thread.start()

    @property
    def available(self) -> bool:
        """Whether speech was possible when last tried. Call `say` regardless: it finds a new speaker."""
        return bool(self._voices) and self._player.problem is None

    def set_country(self, country: str) -> None:
        """Read the dates of later replies in this country's order."""
        self._voices.country = country

    @property
    def device(self) -> str | None:
        """The sound device in use. A file as the speaker has none."""
        return None if self._player.problem else getattr(self._output, "device", None)

    def health(self) -> Health:
        """Report what is known. Asking about a missing speaker also starts a search for it."""
        if problem := self._player.problem:
            if not (self._player.resting or self._playlist.tracks):
                self._playlist.add(Track(None, complete=True))
            return Health(False, problem)
        voices = self._voices.health()
        return Health(True, f"{voices.detail} through {self._output.name}") if voices.ok else voices

    def say(self, ticket: int, text: str, held: bool = False) -> None:
        """Queue a text in its written form. What cannot be spoken starts and ends at once.

        A `held` one is synthesised now, and played after `release`.
        """
        if not (self._voices and self._queue(Track(ticket, text, held=held))):
            self._drop(ticket)

    def release(self) -> None:
        self._playlist.release()

    def play(self, ticket: int, file: Path) -> None:
        """As `say`, for a sound file."""
        if not self._queue(Track(ticket, file=file)):
            self._drop(ticket)

    def ring(self, ticket: int) -> None:
        """As `say`, for the sound of an alert."""
        if not self._queue(Track(ticket, sounds=deque([ring()]), complete=True)):
            self._drop(ticket)

    def stop(self) -> None:
        """Cut short what is playing, and drop what is queued."""
        self._playlist.drop_all()

    def chime(self) -> None:
        """Queue the short sound that confirms the wake word. It posts no events."""
        self._playlist.add(Track(None, sounds=deque([chime()]), search=False, complete=True))

    def set_volume(self, level: int) -> None:
        """Set the level from 0 (silent) to 10, also for what is playing."""
        self._player.level = level

    def set_floor(self, level: int) -> None:
        """Play at this level at least, until it is set to 0 again."""
        self._player.floor = level

    def set_pace(self, pace: float) -> None:
        """Say what is not yet synthesised at this share of the usual speed."""
        self._voices.pace = pace

    def prepare(self, phrases: Iterable[str]) -> None:
        """Synthesise fixed phrases in idle moments and keep them, most useful first."""
        listed = list(phrases)[:_MOST_PHRASES]
        with self._playlist.changed:
            self._fixed.update(listed)
            self._phrases.extend(listed)
            self._playlist.changed.notify_all()

    def close(self, timeout: float = 0.5) -> None:
        """Stop, and wait at most `timeout` for the threads."""
        deadline = time.monotonic() + timeout
        self._playlist.drop_all(close=True)
        self._voices.close()
        for thread in self._threads:
            thread.join(max(0.0, deadline - time.monotonic()))
        self._voices.close(max(0.0, deadline - time.monotonic()))

    def _queue(self, track: Track) -> bool:
        if self._player.resting and not self._playlist.tracks:
            return False
        added = self._playlist.add(track)
        if not added and not self._playlist.closed:
            log.warning("a reply was left out, as %d are already waiting", MOST_TRACKS)
        return added

    def _drop(self, ticket: int) -> None:
        self._post(SpeechStarted(ticket, time.monotonic()))
        self._post(SpeechEnded(ticket, SpeechOutcome.DROPPED))

    def _synthesise(self) -> None:
        playlist = self._playlist
        # No model is loaded until there is a speaker to hear it on.
        if self._wait_for(lambda: True):
            self._voices.start()
        while self._wait_for(lambda: playlist.unsynthesised() or (self._phrases and not playlist.tracks)):
            track = playlist.unsynthesised()
            try:
                if track:
                    self._fill(track)
                elif self._phrases:
                    self._rehearse(self._phrases.popleft())
            except InputError as error:
                log.warning("%s", error)
            except Exception:
                log.exception("speech could not be synthesised")

    def _fill(self, track: Track) -> None:
        keep = track.text in self._fixed
        try:
            for sound in from_file(track.file) if track.file else self._voices.speak(track.text, keep=keep):
                if not self._playlist.put(track, sound):
                    break
        except Exception:
            track.failed = True
            raise
        finally:
            self._playlist.complete(track)

    def _wait_for(self, work: Callable[[], object]) -> bool:
        """Wait for work and a working output. Returns False once closed."""
        playlist = self._playlist
        with playlist.changed:
            playlist.changed.wait_for(lambda: playlist.closed or (self._player.problem is None and work()))
            return not playlist.closed

    def _rehearse(self, phrase: str) -> None:
        for _ in self._voices.speak(phrase, keep=True):
            if self._playlist.closed or self._playlist.tracks:
                return  # A turn comes first. This phrase will be kept when it is first said.
