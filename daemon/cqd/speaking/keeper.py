"""Loads a costly voice in the background, and offers it only while the machine keeps up with it."""

import logging
import threading
import time
from collections.abc import Callable, Iterator

from cqd.speaking.sound import Sound, Voice, VoiceError

log = logging.getLogger(__name__)

SLOWEST = 0.7  # Seconds of work for a second of speech. Beyond this, replies start late and stutter.
STRIKES = 3  # Slow pieces in a row that count as a slow machine.
_TRIAL = "This sentence shows how fast the voice is."
_LONGEST_REST = 24 * 3600.0
_LOAD_WAIT = 20.0


class Keeper:
    """A voice that falls behind is unloaded, and tried again after a rest that grows each time.

    With `fallback` empty there is nothing to change to, and the voice is kept at any speed.
    """

    def __init__(
        self,
        load: Callable[[], Voice],
        fallback: str,
        clock: Callable[[], float] = time.monotonic,
        first_rest: float = 20.0,
    ) -> None:
        self.name = "Piper"
        self.problem: str | None = None
        self.too_slow = False
        self._load = load
        self._fallback = fallback
        self._clock = clock
        self._first_rest = self._rest = first_rest
        self._voice: Voice | None = None
        self._strikes = 0
        self._settled = threading.Event()
        self._changed = threading.Condition()
        self._closed = False
        self._thread = threading.Thread(target=self._run, name="voice-loader", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def close(self, timeout: float = 0.0) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        self._settled.set()
        if self._thread.is_alive():
            self._thread.join(timeout)

    def ready(self) -> bool:
        """Tell whether it can speak, waiting for the first load so that the voice does not change."""
        self._settled.wait(_LOAD_WAIT if self._fallback else None)
        self._settled.set()
        return self._voice is not None

    def speak(self, text: str, pace: float = 1.0) -> Iterator[Sound]:
        if (voice := self._voice) is None:
            raise VoiceError(self.problem or "it is not loaded")
        stopwatch = _Stopwatch(self._clock)
        yield from stopwatch.timing(voice.speak(text, pace))
        # Faster speech is less sound for much the same work, and no sign of a slower machine.
        self._judge(stopwatch.pace / max(pace, 1))

    def _run(self) -> None:
        try:
            while not self._closed:
                self._try_voice()
                self._settled.set()
                with self._changed:
                    self._changed.wait_for(lambda: self._closed or self._voice is None)
                    self._changed.wait_for(lambda: self._closed, self._rest)
                    self._rest = min(4 * self._rest, _LONGEST_REST)
        except Exception as error:
            self.problem = (
                f"{self.name} cannot be used: {error}; `cqd setup piper` installs the standard voice"
            )
            log.warning("%s", self.problem, exc_info=not isinstance(error, VoiceError | ImportError))
        finally:
            self._settled.set()

    def _try_voice(self) -> None:
        """Load it and time a sentence, which warms it up too. One good try is enough."""
        voice = self._load()
        self.name = voice.name
        for _ in range(STRIKES):
            stopwatch = _Stopwatch(self._clock)
            for _sound in stopwatch.timing(voice.speak(_TRIAL)):
                if self._closed:
                    return
            if stopwatch.pace <= SLOWEST or not self._fallback:
                if self.too_slow:
                    log.info("%s keeps up again, and is back in use", self.name)
                self._voice, self._strikes, self.too_slow = voice, 0, False
                return
            if stopwatch.pace > 2 * SLOWEST:
                self._settled.set()  # Replies should not wait for the other tries.
        self._give_up(stopwatch.pace)

    def _judge(self, pace: float) -> None:
        if pace <= SLOWEST or not self._fallback:
            self._strikes, self._rest = 0, self._first_rest
        else:
            self._strikes += 1
            if self._strikes >= STRIKES:
                self._give_up(pace)

    def _give_up(self, pace: float) -> None:
        if not self.too_slow:
            message = "this machine is too slow for Piper (%.1f s for a second of speech): speaking with %s"
            log.warning(message, pace, self._fallback)
        with self._changed:
            self._voice, self.too_slow = None, True
            self._changed.notify_all()


class _Stopwatch:
    """Times the making of sounds, leaving out the waits for them to be played."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._work = self._speech = 0.0

    @property
    def pace(self) -> float:
        return self._work / max(self._speech, 1.0)  # At least 1 s, or a lone word would seem slow.

    def timing(self, sounds: Iterator[Sound]) -> Iterator[Sound]:
        began = self._clock()
        for sound in sounds:
            self._work += self._clock() - began
            self._speech += sound.seconds
            yield sound
            began = self._clock()
