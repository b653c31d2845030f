"""Finds where a question starts and ends. Time is counted in frames, so it runs at any speed."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from cqd.audio.pcm import FRAME, SILENCE, count_frames
from cqd.hearing.engines.base import Guess, Stream
from cqd.hearing.expectations import Sense
from cqd.hearing.opinions import FAMILIAR, WHOLE, Heard
from cqd.hearing.text import Ending, ending

log = logging.getLogger(__name__)

# Speech begins when the voice detector passes the first probability, and lasts while above the second.
BEGINS, GOES_ON = 0.5, 0.35
ONSET_FRAMES = 3
PRE_ROLL_FRAMES = count_frames(0.4)
# The words so far are read at this pause, so that decoding overlaps the wait for the end.
PAUSE_FRAMES = count_frames(0.096)
# Whisper stops writing at a long pause. So the middle of one is cut out, but for this lead into what follows.
LEAD_FRAMES = count_frames(0.128)
# The wake word fires up to this long before its own last sound.
TAIL_FRAMES = count_frames(0.2)
# Less speech than this is often a cough, or a drawn-out wake word.
BRIEF = 0.45


@dataclass(frozen=True)
class Timing:
    """Seconds: the usual pause that ends a question, the wait for one to begin, and its longest."""

    pause: float = 0.65
    patience: float = 6.0
    longest: float = 20.0

    @property
    def most_frames(self) -> int:
        """No capture takes more frames than this."""
        return count_frames(self.patience + self.longest + 1)


def reply_pause(text: str, sense: Sense, spoken: float, usual: float) -> float:
    """Return the silence after which a reply may begin, when `text` was said in `spoken` seconds."""
    last, score = ending(text), sense.known
    if last is Ending.UNFINISHED or (last is Ending.DOUBTFUL and score < WHOLE):
        return 2.5 * usual
    if sense.unfinished:
        return 1.6 * usual
    if score >= WHOLE:
        return 0.35 * usual if last is Ending.PLAIN else usual
    if spoken < BRIEF:
        return 1.6 * usual
    return 0.55 * usual if score >= FAMILIAR else usual


class Capture:
    """One wait for one question. Give it frames until `feed` returns True, then read `heard`.

    `before` is the sound up to its start, which after a wake word (`woke`) holds all of that word.
    When the question follows with no pause the recogniser gets both, since a cut between them
    would leave half a word. Otherwise it gets the question alone.

    During a pause, `so_far` is what `heard` will be unless the user goes on, and belongs to the caller.
    Once `may_reply`, the question seems whole, and a reply may begin while the pause is waited out.
    """

    def __init__(
        self,
        open_stream: Callable[[], Stream],
        voice: Callable[[bytes], float],
        utterance: Callable[[bytes, Sequence[Guess], bool], Heard],
        timing: Timing,
        before: Sequence[bytes] = (),
        woke: bool = False,
    ) -> None:
        self.heard: Heard | None = None
        self.so_far: Heard | None = None
        self.may_reply = False
        self._open_stream = open_stream
        self._voice = voice
        self._utterance = utterance
        self._timing = timing
        self._has_wake_word = woke
        self._stream: Stream | None = None
        self._fed: list[bytes] = []
        self._held = list(before)
        self._elapsed = 0
        self._began = 0
        self._spoken = 0
        self._onset = 0
        self._quiet = 0 if woke else PAUSE_FRAMES
        self._decoded: Heard | None = None
        self._reply_after = 0.0
        self._interrupted = False
        for frame in before[-PRE_ROLL_FRAMES:]:
            voice(frame)

    def feed(self, frame: bytes, behind: bool = False, only_echo: bool = False) -> bool:
        """Return True when the capture is over. `behind` says that more frames are waiting.

        The voice detector would take `only_echo` for the user. The recogniser still gets it, as the
        faint parts of a word may be in it.
        """
        self._elapsed += 1
        self._held.append(frame)
        self._follow(self._voice(SILENCE if only_echo else frame))
        if self._stream is None:
            if self._quiet or (self._has_wake_word and self._spoken <= TAIL_FRAMES):
                return self._wait()
            self._stream = self._open_stream()
            self._began = self._elapsed
        else:
            del self._held[: -LEAD_FRAMES - ONSET_FRAMES]
        if self._quiet <= PAUSE_FRAMES:
            self._stream.feed(b"".join(self._held))
            self._fed += self._held
            self._held = []
        if self._quiet < PAUSE_FRAMES or self._onset:
            return self._too_long()
        return self._pause(self._stream, behind)

    def _follow(self, probability: float) -> None:
        """Count speech and quiet. After a pause, it takes several frames to count as speech."""
        paused = self._quiet >= PAUSE_FRAMES
        self._onset = self._onset + 1 if paused and probability > BEGINS else 0
        if self._onset >= ONSET_FRAMES or (not paused and probability > GOES_ON):
            self._spoken += self._onset or 1
            self._quiet = self._onset = 0
            # What cut that reply short may have been its own echo, which would cut the next short too.
            self._interrupted |= self.may_reply
            self._decoded, self.so_far, self.may_reply = None, None, False
        else:
            self._quiet += 1

    def _wait(self) -> bool:
        if self._quiet >= PAUSE_FRAMES:
            # Keep a little sound to lead into the question, but none of the wake word.
            kept = min(self._quiet, PRE_ROLL_FRAMES) if self._has_wake_word else PRE_ROLL_FRAMES
            del self._held[:-kept]
            self._has_wake_word = False
            self._spoken = 0
        return self._elapsed * FRAME >= self._timing.patience and not self._onset

    def _too_long(self) -> bool:
        if (self._elapsed - self._began) * FRAME <= self._timing.longest:
            return False
        # The speech is dropped whole, since answering only its first part could give a wrong answer.
        log.info("ignored speech that went on for more than %g s", self._timing.longest)
        return True

    def _pause(self, stream: Stream, behind: bool) -> bool:
        quiet, usual = self._quiet * FRAME, self._timing.pause
        if self._decoded is None:
            if behind and quiet < usual:
                return False  # The waiting frames will show whether a decode here would be wasted.
            self._decoded = self._utterance(b"".join(self._fed), stream.guesses(), self._has_wake_word)
            if not self._decoded.text:
                return self._start_again()
            self._judge(self._decoded)
            # Decoding took time. Only the next frame can tell whether more are waiting now.
            behind = True
        left = max(self._reply_after, usual) - quiet
        if left <= 0:
            self.heard = self._decoded
            return True
        # Early in a long wait, more words are likely, and work on these would be wasted.
        if behind or left > usual:
            return False
        if self.so_far is None and self._decoded.in_doubt:
            self._decoded.reconsider()
            self._judge(self._decoded)
        else:
            self.so_far = self._decoded
            self.may_reply = quiet >= self._reply_after and not self._interrupted
        return False

    def _judge(self, heard: Heard) -> None:
        self._reply_after = reply_pause(heard.text, heard.sense, self._spoken * FRAME, self._timing.pause)

    def _start_again(self) -> bool:
        """Forget a sound with no question in it: the chime, a cough, the wake word."""
        self._held = self._fed[-PAUSE_FRAMES:] + self._held
        self._stream, self._decoded, self._fed = None, None, []
        return self._wait()
