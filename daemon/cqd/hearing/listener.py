"""Joins a source, the wake word and the recognisers, and posts what was heard.

The source's thread runs the wake word and queues frames. A second thread decodes them, so a slow
recogniser falls behind and loses nothing.
"""

import itertools
import logging
import math
import queue
import threading
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from cqd.audio.pcm import SILENCE, count_frames, decibels
from cqd.audio.playback import Playback
from cqd.audio.speex import Speex, load_speex
from cqd.conversation.utterance import Utterance
from cqd.health import Health
from cqd.hearing.capture import Capture, Timing
from cqd.hearing.detectors import Voice, WakeWord, open_voice_detector
from cqd.hearing.echo import Cleaned, EchoCanceller
from cqd.hearing.engines.choice import Engines, check_named
from cqd.hearing.events import Captured, ListenerEvent, Overheard, Paused, Resumed, SourceEnded, Woke
from cqd.hearing.expectations import Hints
from cqd.hearing.overhearing import may_order, order_in
from cqd.hearing.sources import Microphone, SoundFile, SoundSource
from cqd.hearing.text import may_wake
from cqd.paths import Paths
from cqd.settings import Settings
from cqd.settings.sections import ListenSettings

log = logging.getLogger(__name__)

WAKE_WORD_FRAMES = count_frames(1.2)
BUTTON_FRAMES = count_frames(0.25)
# How long the device's own voice may still be on its way to the microphone and the wake word.
ECHO_FRAMES = count_frames(1.0)
# How much of a reply's end may still be unread when a follow-up begins.
LAST_SYLLABLE_FRAMES = count_frames(0.25)
# Over a ring, longer speech is no order. A recogniser that falls this far behind loses sound.
_LONGEST_ORDER, _ORDER_BACKLOG = 6.0, count_frames(10)


def open_listener(
    settings: Settings,
    paths: Paths,
    post: Callable[[ListenerEvent], None],
    hints: Hints,
    audio_file: Path | None = None,
    playback: Playback | None = None,
) -> "Listener":
    """Return a listener on the microphone or on `audio_file`, with its models loaded if there is one.

    The echo of `playback` is cancelled. Missing hardware is no error. Raises InputError for a bad file,
    or a named engine that is missing.
    """
    check_named(settings, paths)
    source: SoundSource = SoundFile(audio_file) if audio_file else Microphone(settings.listen.device)
    library = load_speex()
    echo = EchoCanceller(playback, Speex(library) if library else None) if playback else None
    listener = Listener(source, lambda: Engines(settings, paths, hints), settings.listen, post, echo)
    if source.present():
        listener.prepare()
    return listener


@dataclass
class _Job:
    """A capture in progress, or the `overhearing` of a ring. None among its frames ends it."""

    number: int
    before: Sequence[bytes]
    woke: bool
    # No capture reads more than this, so frames beyond it can be dropped.
    most_frames: int
    skip: int = 0
    overhearing: bool = False
    frames: "queue.Queue[Cleaned | None]" = field(default_factory=queue.Queue)

    @property
    def behind(self) -> bool:
        return self.frames.qsize() > 3

    def add(self, frame: Cleaned | None) -> None:
        if frame and self.skip > 0:
            self.skip -= 1
        elif frame is None or self.frames.qsize() < self.most_frames:
            self.frames.put(frame)


class Listener:
    """Thread-safe. `post` is called from the listener's threads and the caller's, and must not block."""

    def __init__(
        self,
        source: SoundSource,
        load: Callable[[], Engines],
        settings: ListenSettings,
        post: Callable[[ListenerEvent], None],
        echo: EchoCanceller | None = None,
    ) -> None:
        self.available = False
        self._source = source
        self._load = load
        self._settings = settings
        self._post = post
        self._echo = echo
        self._timing = Timing(pause=settings.pause, longest=settings.longest)
        self._models: tuple[Engines, Voice] | None = None
        self._wake: WakeWord | None = None
        self._wake_problem: str | None = None
        self._problem: str | None = None
        self._changed = threading.Condition()
        self._closed = threading.Event()
        self._tried = threading.Event()
        self._threads: list[threading.Thread] = []
        self._priming = threading.Lock()
        self._numbers = itertools.count(1)
        self._job: _Job | None = None
        self._recent: deque[bytes] = deque(maxlen=WAKE_WORD_FRAMES)
        self._muted = False
        self._ending = False
        self._speaking = False
        self._ringing = False
        self._saying_name = self._saying_order = False
        self._since_speaking = self._since_name = self._since_order = ECHO_FRAMES

    def start(self) -> None:
        """Begin to listen. On return, `available` says whether the microphone opened."""
        self._threads = [self._spawn("hear", self._run_source), self._spawn("decode", self._run_decoder)]
        self._tried.wait(5)

    def listen(self) -> int:
        """Begin a capture with no wake word, in place of any other. Its `Captured` carries the number."""
        with self._changed:
            if self._muted or not self.available:
                number = next(self._numbers)
                self._post(Captured(number, None))
                return number
            echo = self._since_speaking < ECHO_FRAMES
            before = [] if echo else list(self._recent)[-BUTTON_FRAMES:]
            return self._begin(before, woke=False, skip=LAST_SYLLABLE_FRAMES - self._since_speaking)

    def cancel(self) -> None:
        """Drop the capture in progress. It posts no `Captured`."""
        with self._changed:
            self._replace_job(None)

    def set_muted(self, muted: bool) -> None:
        """While muted, sound is dropped as it arrives. Muting ends a capture with nothing heard."""
        with self._changed:
            self._muted = muted
            if muted:
                self._recent.clear()
                self._end(self._job, None)

    def set_speaking(self, text: str | None) -> None:
        """Tell what the device is saying, or None when it is quiet, so that it does not obey itself."""
        saying_name = text is not None and may_wake(text)
        saying_order = text is not None and may_order(text)
        with self._changed:
            # Replies are queued, so one that holds the name may still be playing.
            self._saying_name = saying_name or (self._saying_name and text is not None)
            self._saying_order = saying_order or (self._saying_order and text is not None)
            self._speaking = text is not None

    def set_ringing(self, ringing: bool) -> None:
        """Tell whether an alert has the floor: its sound, its words or a quiet gap between them."""
        with self._changed:
            self._ringing = ringing
            if not ringing and self._job and self._job.overhearing:
                self._replace_job(None)

    def reprime(self) -> None:
        """Follow a change in the hints, in the background."""

        def prime() -> None:
            with self._priming:
                if self._models:
                    self._models[0].prime()

        self._spawn("prime", prime)

    @property
    def level(self) -> float:
        """The microphone's loudness now: 0 at -60 dB and below, 1 at full scale."""
        with self._changed:
            frame = self._recent[-1] if self._recent else SILENCE
        return max(0.0, 1 + decibels(frame) / 60)

    @property
    def device(self) -> str | None:
        """The sound device that is open. A file as the microphone has none."""
        return getattr(self._source, "device", None) if self.available else None

    def health(self) -> Health:
        if not (self.available and self._models):
            return Health(False, self._problem or "not started")
        engines = self._models[0]
        problem = engines.problem or self._wake_problem
        return Health(not problem, problem or f"{self._source.name}; {engines.description}")

    def close(self) -> None:
        with self._changed:
            self._closed.set()
            self.available = self._ending = False
            self._replace_job(None)
        for thread in self._threads:
            thread.join(0.3)

    # What the source calls.

    @property
    def capturing(self) -> bool:
        return self._job is not None

    def prepare(self) -> None:
        if self._models:
            return
        with self._priming:
            self._models = self._load(), open_voice_detector()
        try:
            self._wake = WakeWord(self._settings.wake_threshold) if self._settings.wake_word else None
        except (ImportError, OSError, ValueError) as error:
            self._wake_problem = (
                f"no wake word, as pymicro-wakeword cannot run here ({error}): use the button"
            )
            log.warning("%s", self._wake_problem)

    def hear(self, frame: bytes) -> None:
        if self._muted:
            self._hear(Cleaned(SILENCE))
        elif self._echo:
            for cleaned in self._echo.clean(frame):
                self._hear(cleaned)
        else:
            self._hear(Cleaned(frame))

    def _hear(self, cleaned: Cleaned) -> None:
        frame = cleaned.frame
        woke = self._wake is not None and self._wake.hears(frame)
        with self._changed:
            self._since_speaking = 0 if self._speaking else self._since_speaking + 1
            self._since_name = 0 if self._saying_name else self._since_name + 1
            self._since_order = 0 if self._saying_order else self._since_order + 1
            if self._muted:
                return
            self._recent.append(frame)
            if self._job and not self._job.overhearing:
                self._job.add(cleaned)
            elif woke and self._since_name >= ECHO_FRAMES:
                self._post(Woke(self._begin(list(self._recent), woke=True)))
            elif self._ringing:
                self._overhearing().add(cleaned if self._since_order >= ECHO_FRAMES else Cleaned(SILENCE))

    def source_changed(self, problem: str | None) -> None:
        with self._changed:
            if problem and (self.available or not self._problem):
                log.warning("%s", problem)
            elif self._problem and not problem:
                log.info("hearing through %s", self._source.name)
            self._problem = problem
            self.available = problem is None and not self._closed.is_set()
            if problem:
                self._recent.clear()
                self._end(self._job, None)
        self._tried.set()

    def source_ended(self) -> None:
        with self._changed:
            self._ending = True
            if not self._job:
                self._replace_job(None)
            elif self._job.overhearing:
                for frame in [*[Cleaned(SILENCE)] * count_frames(1), None]:
                    self._job.add(frame)

    # These four are called with the lock held.

    def _overhearing(self) -> _Job:
        job = self._job or _Job(next(self._numbers), (), False, _ORDER_BACKLOG, overhearing=True)
        if job is not self._job:
            self._replace_job(job)
        return job

    def _begin(self, before: Sequence[bytes], woke: bool, skip: int = 0) -> int:
        job = _Job(next(self._numbers), before, woke, self._timing.most_frames, skip)
        self._replace_job(job)
        return job.number

    def _end(self, job: _Job | None, utterance: Utterance | None) -> None:
        if job and job is self._job:
            if not job.overhearing:
                self._post(Captured(job.number, utterance))
            self._replace_job(None)

    def _replace_job(self, job: _Job | None) -> None:
        if self._job:
            self._job.add(None)
        self._job = job
        self._changed.notify_all()
        if self._ending and not job:
            self._ending = False
            self._post(SourceEnded())

    # The threads.

    def _spawn(self, name: str, work: Callable[[], None]) -> threading.Thread:
        def run() -> None:
            try:
                work()
            except Exception:
                log.exception("the %s thread failed", name)

        thread = threading.Thread(target=run, name=f"cqd-{name}", daemon=True)
        thread.start()
        return thread

    def _run_source(self) -> None:
        while not self._closed.is_set():
            try:
                return self._source.run(self, self._closed)
            except Exception as error:
                log.debug("the source failed", exc_info=True)
                self.source_changed(f"listening failed: {error!r}")
                self._closed.wait(5)

    def _run_decoder(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._job or self._closed.is_set())
                if (job := self._job) is None:
                    return
            utterance = None
            try:
                if job.overhearing:
                    self._overhear(job)
                else:
                    utterance = self._decode(job)
            except Exception:
                log.exception("recognition failed")
            with self._changed:
                self._end(job, utterance)

    def _decode(self, job: _Job) -> Utterance | None:
        assert self._models, "a source prepares before it is available"
        engines, voice = self._models
        voice.reset()
        capture = Capture(engines.first.stream, voice, engines.utterance, self._timing, job.before, job.woke)
        told: Paused | Resumed = Resumed(job.number)
        while job is self._job and (cleaned := job.frames.get()):
            if capture.feed(cleaned.frame, job.behind, cleaned.only_echo):
                break
            if (news := self._news(job, capture)) != told:
                self._post(told := news)
        return capture.heard

    def _news(self, job: _Job, capture: Capture) -> Paused | Resumed:
        if capture.so_far is None:
            return Resumed(job.number)
        # Where the speaker drowns the user, nobody could go on once a reply had begun.
        audible = self._echo is None or self._echo.hears_past_speaker
        return Paused(job.number, capture.so_far, capture.may_reply and audible)

    def _overhear(self, job: _Job) -> None:
        """Decode whatever is said, until the job is over. This sound never goes to a server."""
        assert self._models, "a source prepares before it is available"
        engines, voice = self._models
        timing = Timing(self._timing.pause, patience=math.inf, longest=_LONGEST_ORDER)
        capture = None
        while job is self._job and (cleaned := job.frames.get()):
            if capture is None:
                voice.reset()
                capture = Capture(engines.local.stream, voice, engines.utterance, timing)
            if capture.feed(cleaned.frame, job.behind, cleaned.only_echo):
                if capture.heard and (order := order_in(capture.heard)) and job is self._job:
                    self._post(Overheard(order))
                capture = None
