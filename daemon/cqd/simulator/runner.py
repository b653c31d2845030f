"""The daemon on a thread of its own, and the screen's ways to it."""

import logging
import threading
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from cqd.conversation.machine import QUEUE_LIMIT, TypedQuestion
from cqd.conversation.ports import Phase
from cqd.paths import Paths
from cqd.service.alert_list import summary
from cqd.service.options import Options
from cqd.settings import Settings
from cqd.simulator.feed import Feed

if TYPE_CHECKING:
    from cqd.service.daemon import Daemon
    from cqd.service.reloading import Reloader
    from cqd_enclosure.server import EmulatorServer

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Status:
    """`level` is the microphone's, from 0 to 1, or None without one."""

    phase: Phase
    level: float | None
    muted: bool
    volume: int
    audible: bool
    alerts: tuple[str, ...] = ()


class Runner:
    """Every method but `join` returns at once. `failure` is what ended the daemon, if anything did."""

    def __init__(self, settings: Settings, paths: Paths, options: Options, feed: Feed) -> None:
        self.options = options
        self.feed = feed
        self.emulator: EmulatorServer | None = None
        self.stopping = False
        self.over = False
        self.failure: Exception | None = None
        self._settings, self._paths = settings, paths
        self._ready: Daemon | None = None
        self._reloader: Reloader | None = None
        self._typed: deque[str] = deque(maxlen=QUEUE_LIMIT)
        self._queued: deque[str] = deque()
        self._thread = threading.Thread(target=self._run, name="daemon", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        """Safe in a signal handler."""
        self.stopping = True
        if self._ready:
            self._ready.loop.quit()
        self.feed.nudge()

    def join(self, timeout: float) -> None:
        """Wait for the parts to close. Start-up cannot be interrupted, and has nothing to save."""
        if self._ready:
            self._thread.join(timeout)

    def reload(self) -> None:
        if self._ready and self._reloader:
            self._ready.loop.post(self._reloader.reload_in_background)

    def ask(self, text: str) -> None:
        """Ask, cutting short a reply in progress. What is typed during start-up waits for its end."""
        self._typed.append(text)
        if daemon := self._ready:
            daemon.loop.post(self._ask_typed, daemon)

    def status(self) -> Status | None:
        """None until the daemon is ready."""
        if not (daemon := self._ready):
            return None
        listener, speaker = daemon.parts.listener, daemon.parts.speaker
        level = listener.level if listener.available else None
        assistant = daemon.parts.assistant
        alerts = tuple(summary(alert, assistant.clock.now()) for alert in assistant.alerts.all())
        phase, volume = daemon.conversation.phase, daemon.preferences.volume
        return Status(phase, level, daemon.muted, volume, speaker.available, alerts)

    def _run(self) -> None:
        try:
            # Imported here, so that the screen is up first.
            from cqd.service.daemon import Daemon
            from cqd.service.serving import serving

            daemon = Daemon(
                self._settings, self._paths, self.options, lambda event: self._observe(daemon, event)
            )
            self.emulator = daemon.emulator
            if self.emulator:
                self.emulator.on_change = self.feed.nudge
            with serving(daemon) as self._reloader:
                daemon.run()
        except Exception as error:
            self.failure = error
        finally:
            self.over = True
            self.feed.nudge()

    # On the daemon's thread

    def _observe(self, daemon: "Daemon", event: Mapping[str, Any]) -> None:
        if event["event"] == "ready":
            self._ready = daemon
            daemon.loop.post(daemon.loop.quit if self.stopping else lambda: self._ask_typed(daemon))
        elif event["event"] == "heard" and self._queued and self._queued[0] == event["text"]:
            self._queued.popleft()
        elif event["event"] == "speaking":
            daemon.loop.post(self._make_way, daemon)
        self.feed.event(event)

    def _ask_typed(self, daemon: "Daemon") -> None:
        while self._typed:
            text = self._typed.popleft()
            if len(self._queued) < QUEUE_LIMIT // 2:
                self._queued.append(text)
                daemon.conversation.ask(TypedQuestion(text))
        self._make_way(daemon)

    def _make_way(self, daemon: "Daemon") -> None:
        """Thinking is left to finish, so that questions typed in a rush each get their answer."""
        if self._queued and daemon.conversation.phase in (Phase.SPEAKING, Phase.LISTENING):
            daemon.conversation.stop()
