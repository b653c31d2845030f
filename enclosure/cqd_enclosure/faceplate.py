"""The faceplate driver: one thread that joins a scene to a serial port."""

import logging
import math
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from cqd_enclosure.driver.link import Link
from cqd_enclosure.driver.scene import Scene
from cqd_enclosure.port import SILENT_FIX, Port, PortError
from cqd_enclosure.protocol import BOOT_COLOUR, RING, Colour, Event
from cqd_enclosure.wakeup import Wakeup
from cqd_enclosure.wishes import Countdown, Mood, Wish

log = logging.getLogger(__name__)

_FLUSH_TIMEOUT = 4.0
_MOST_WAITERS = 64
_RETRY_PAUSES = (0.25, 3.0)  # the first and the longest time between tries to open the port
_FLOOD = 512  # bytes in one read: half a second's worth at 9600 baud
_FLOOD_PAUSE = 0.02


class Faceplate:
    """Keeps a Mark-1 faceplate showing what is wanted, through restarts and unplugs.

    Thread-safe, and every call but `close` returns at once. `on_event` and `reset` run on the
    driver's thread; `reset` should pulse the reset line of a board that has gone silent.
    """

    def __init__(
        self,
        port: str,
        on_event: Callable[[Event], None],
        *,
        colour: Colour = BOOT_COLOUR,
        reset: Callable[[], None] | None = None,
    ) -> None:
        self.port = port
        self.connected = False
        self.problem: str | None = None  # the cause and the fix, while there is no board
        self.firmware: str | None = None
        self._on_event = on_event
        self._reset = reset
        self._lock = threading.Lock()
        self._scene = Scene(colour)
        self._waiters: deque[tuple[float, Callable[[], None]]] = deque()
        self._wakeup = Wakeup()
        self._thread: threading.Thread | None = None
        self._stopping = False

    def start(self) -> None:
        """Begin driving. A port that is missing is tried again until it appears."""
        with self._lock:
            if self._thread is None and not self._stopping:
                self._thread = threading.Thread(target=self._run, name="faceplate", daemon=True)
                self._thread.start()

    def wish(self, wish: Wish) -> None:
        """Show a skill's wish through the reply and a few seconds more."""
        with self._changing() as now:
            self._scene.wish(wish, now)

    def end_wishes(self) -> None:
        """End the skills' wishes at once, unread pages included, as "stop" should."""
        with self._changing():
            self._scene.end_wishes()

    def set_mood(self, mood: Mood) -> None:
        """Show what the daemon is doing. LISTENING and THINKING end earlier wishes."""
        with self._changing() as now:
            self._scene.set_mood(mood, now)

    def set_colour(self, colour: Colour) -> None:
        """Change the colour to which the eyes return."""
        with self._changing():
            self._scene.set_colour(colour)

    @property
    def level(self) -> int:
        """The brightness to which the eyes return, which the board's menu also sets."""
        return self._scene.level

    def set_level(self, level: int) -> None:
        """Change that brightness, from 0 to 30."""
        with self._changing():
            self._scene.set_level(level)

    def set_countdown(self, countdown: Countdown | None) -> None:
        """Count down whenever the daemon is at rest, on the parts that no skill has a wish for."""
        with self._changing():
            self._scene.countdown = countdown

    def visemes(self, shapes: Sequence[tuple[float, int]]) -> None:
        """Schedule mouth shapes 0 to 6 at monotonic times. Leaving SPEAKING drops the rest."""
        with self._changing():
            self._scene.add_visemes(shapes)

    def show_volume(self, level: int) -> None:
        """Show a volume of 0 to 10 on the eyes for a moment."""
        with self._changing() as now:
            self._scene.show_gauge(round(min(max(level, 0), 10) * (RING - 1) / 10), now)

    def has_unread_pages(self) -> bool:
        """Whether a connected board is still paging through a long text for the first time."""
        with self._changing() as now:
            return self.connected and self._scene.has_unread_pages(now)

    def when_flushed(self, callback: Callable[[], None]) -> None:
        """Call back once the board shows what is wanted now: within 4 s, at once with no board."""
        with self._changing() as now:
            running = self._thread is not None and not self._stopping
            if running and self.problem is None and len(self._waiters) < _MOST_WAITERS:
                self._waiters.append((now + _FLUSH_TIMEOUT, callback))
                return
        callback()

    def close(self, timeout: float = 1.0) -> None:
        """Send what is pending, blank the mouth, darken the eyes and release the port."""
        deadline = time.monotonic() + timeout
        self._flush(timeout * 0.5)
        with self._changing():
            self._scene.clear()
        self._flush(deadline - time.monotonic())
        with self._changing():
            self._stopping = True
        if self._thread is None:
            with self._lock:
                self._wakeup.close()
        elif self._thread is not threading.current_thread():
            self._thread.join(max(0.1, deadline - time.monotonic()))

    @contextmanager
    def _changing(self) -> Iterator[float]:
        with self._lock:
            try:
                yield time.monotonic()
            finally:
                self._wakeup.set()  # only now: the thread reads `_stopping` without the lock

    def _flush(self, timeout: float) -> None:
        done = threading.Event()
        self.when_flushed(done.set)
        done.wait(max(0.0, timeout))

    def _run(self) -> None:
        pause = _RETRY_PAUSES[0]
        while not self._stopping:
            try:
                port = Port(self.port)
                pause = _RETRY_PAUSES[0]
                try:
                    self._drive(port)
                finally:
                    port.close()
            except PortError as error:
                self._report(str(error))
            except Exception as error:
                log.exception("The faceplate driver failed and starts again")
                self._report(f"The faceplate driver failed: {error!r}")
                pause = _RETRY_PAUSES[1]
            self.connected = False
            self._release_waiters()
            retry_at = time.monotonic() + pause
            while not self._stopping and (left := retry_at - time.monotonic()) > 0:
                self._wakeup.wait(None, left)
            pause = min(1.2 * pause, _RETRY_PAUSES[1])
        self._release_waiters()
        with self._lock:
            self._wakeup.close()

    def _drive(self, port: Port) -> None:
        link = Link(self._scene)
        data = b""
        while not self._stopping:
            with self._lock:
                now = time.monotonic()
                events = link.receive(data, now)
                if line := link.poll(now):
                    port.write(line)
                flushed = self._take_waiters(math.inf if link.settled else now)
                due = min(link.due(now), self._waiters[0][0] if self._waiters else math.inf)
            self._note_health(link)
            for event in events:
                _call(partial(self._on_event, event))
            for callback in flushed:
                _call(callback)
            if self._reset and link.wants_reset(now):
                log.warning("Resetting the silent faceplate")
                _call(self._reset)
            if len(data) >= _FLOOD:
                time.sleep(_FLOOD_PAUSE)  # no board sends this fast, so spare the processor
            readable = self._wakeup.wait(port.descriptor, due - time.monotonic())
            data = port.read() if readable else b""

    def _note_health(self, link: Link) -> None:
        self.firmware = link.firmware or self.firmware
        if link.silent:
            self._report(f"The faceplate on {self.port} does not answer. {SILENT_FIX}")
            self._release_waiters()
        elif link.connected and not self.connected:
            log.info("The faceplate on %s answers", self.port)
            self.problem = None
        self.connected = link.connected

    def _report(self, problem: str) -> None:
        if problem != self.problem:
            self.problem = problem
            log.warning("%s", problem)

    def _take_waiters(self, due_by: float) -> list[Callable[[], None]]:
        callbacks = []
        while self._waiters and self._waiters[0][0] <= due_by:
            callbacks.append(self._waiters.popleft()[1])
        return callbacks

    def _release_waiters(self) -> None:
        with self._lock:
            callbacks = self._take_waiters(math.inf)
        for callback in callbacks:
            _call(callback)


def _call(callback: Callable[[], None]) -> None:
    """Run the owner's code at the top of the driver's thread, which must outlive its faults."""
    try:
        callback()
    except Exception:
        log.exception("A faceplate callback failed")
