"""The conversation with the board: one line at a time, each waiting for its echo.

Whatever goes wrong, the cure is the same: forget what the board was known to hold, and the
plan draws it again.
"""

import math
import re
from dataclasses import dataclass, replace

from cqd_enclosure import protocol
from cqd_enclosure.driver.look import NO_MOUTH, Look
from cqd_enclosure.driver.plan import Known, Step, eyes_step, mouth_step, system_step
from cqd_enclosure.driver.scene import Scene
from cqd_enclosure.protocol import ECHO, Event

PROBE_INTERVAL = 10.5
# Longer than the board waits for a lost LF, so that the next line cannot merge with a stump.
ECHO_TIMEOUT = protocol.LINE_TIMEOUT + 0.3

_PROBE = "system.version"
_LONGEST_LINE = 512
_SILENT_AFTER = 2  # missed echoes in a row
_RESET_AFTER = 4
_SLOW_AFTER = 24
_RESET_PAUSES = (30.0, 900.0)  # the first and the longest time between resets in vain
_RESTART_TIME = 3.5
_BLINK_TIME = 0.35
_POSE_TRUSTED = 25.0  # longer than most replies, since drawing a pose again is visible
_LONGEST_SELF_TEST = 300.0
_EVENTS = {event.value: event for event in Event}
_VERSION = re.compile(r"Mycroft Mark 1 v([0-9][0-9.]{0,15})( - Connected)?$")


@dataclass
class _Flight:
    """The line that awaits its echo. `after` is None if the echo would prove nothing."""

    line: str
    sent_at: float
    after: Known | None


class Link:
    """Keeps a board on an open port in step with a scene.

    Feed it the board's bytes with `receive`, write whatever `poll` returns, and poll again at
    `due` or after any change to the scene.
    """

    def __init__(self, scene: Scene) -> None:
        self.firmware: str | None = None
        self.settled = False  # as of the last poll, the board showed the scene
        self._scene = scene
        self._unfinished_line = b""
        self._known = Known()
        self._flight: _Flight | None = None
        self._answering = False
        self._misses = 0
        self._last_line = ""
        self._last_sent = self._quiet_until = self._blink_until = -math.inf
        self._previous_reply = ""
        # Whether the next level reported is ours, not the user's. One may be left from before.
        self._level_owed = True
        self._menu_closes_at = self._redraw_at = math.inf
        self._mouth_stale_at = self._pose_stale_at = math.inf
        self._noise_ignored_until = self._no_reset_until = -math.inf
        self._reset_pause = _RESET_PAUSES[0]
        self._probes_since_mouth = 0

    @property
    def silent(self) -> bool:
        """Whether the board has stopped answering; one lost echo is not enough."""
        return self._misses >= _SILENT_AFTER

    @property
    def connected(self) -> bool:
        """Whether the board has answered and is not silent."""
        return (self._answering or self.firmware is not None) and not self.silent

    def receive(self, data: bytes, now: float) -> list[Event]:
        """Take bytes from the board. Returns what the user did."""
        events = []
        for line in self._whole_lines(data):
            if line in _EVENTS:
                events.append(_EVENTS[line])
                self._after_event(events[-1], now)
            else:
                self._reply(line, now)
            self._previous_reply = line
        return events

    def poll(self, now: float) -> bytes:
        """The line to write now, with its LF, or nothing."""
        self.settled = False
        self._time_out(now)
        look = self._scene.look(now)
        if self._flight:
            return b""
        self._scene.shown(self._known.mouth, now)
        step = self._next_step(look, now) if self._answering else Step(_PROBE, self._known)
        if step is None and now >= self._last_sent + PROBE_INTERVAL:
            step = self._probe()
        if step is None:
            self.settled = now >= self._blink_until or not eyes_step(self._known, look, now)
        if step is None or now < self._quiet_until:
            return b""
        self._send(step, now)
        return step.line.encode("ascii") + b"\n"

    def due(self, now: float) -> float:
        """When to poll again if nothing else happens."""
        times = (
            self._flight.sent_at + ECHO_TIMEOUT if self._flight else self._quiet_until,
            self._last_sent + PROBE_INTERVAL,
            self._blink_until,
            self._menu_closes_at,
            self._redraw_at,
            self._mouth_stale_at,
            self._pose_stale_at,
            self._scene.due(now),
        )
        return min((time for time in times if time > now), default=math.inf)

    def wants_reset(self, now: float) -> bool:
        """True once each time that the board's reset line is worth a pulse."""
        if self._misses < _RESET_AFTER or now < self._no_reset_until:
            return False
        self._no_reset_until = now + self._reset_pause
        self._reset_pause = min(2 * self._reset_pause, _RESET_PAUSES[1])
        return True

    def _whole_lines(self, data: bytes) -> list[str]:
        """The lines that `data` completes, without their endings, one character for each byte."""
        *lines, rest = (self._unfinished_line + data).split(b"\n")
        # What is kept of an endless line is still too long to pass for an event.
        self._unfinished_line = rest[-_LONGEST_LINE:]
        return [line.removesuffix(b"\r")[-_LONGEST_LINE:].decode("latin-1") for line in lines]

    def _next_step(self, look: Look, now: float) -> Step | None:
        mouth = mouth_step(self._known, look)
        eyes = eyes_step(self._known, look, now) if now >= self._blink_until else None
        # The two take turns, or a stream of visemes would starve the eyes.
        in_a_run = now < self._last_sent + 0.2 and self._last_line.startswith("mouth.")
        drawing = (eyes or mouth) if in_a_run else (mouth or eyes)
        system = system_step(self._known, look)
        urgent = look.restart or self._known.muted is not None or look.muted
        return (system or drawing) if urgent else (drawing or system)

    def _probe(self) -> Step:
        """Ask for a sign of life.

        An open menu discards mouth lines and nothing reports it, so a text can outlive its
        reset. The 1st, 2nd, 4th, 8th... probe after the mouth was used is that reset again.
        """
        is_power_of_two = (self._probes_since_mouth + 1).bit_count() == 1
        repeats = self._scene.mouth_used and is_power_of_two and self._known.mouth == NO_MOUTH
        return Step("mouth.reset" if repeats else _PROBE, self._known)

    def _send(self, step: Step, now: float) -> None:
        line = step.line
        if step.after.mouth != self._known.mouth and step.after.mouth not in (None, NO_MOUTH):
            self._probes_since_mouth = 0
            # A tile laid over others does not mend those, so it does not put off the repaint.
            if ",cP=0," not in line or self._mouth_stale_at == math.inf:
                self._mouth_stale_at = now + PROBE_INTERVAL
        elif step.after is self._known and self._answering:
            self._probes_since_mouth += 1
        if step.after.pose is None or step.after.pose.survives_paint:
            self._pose_stale_at = math.inf
        else:
            self._pose_stale_at = min(self._pose_stale_at, now + _POSE_TRUSTED)
        self._level_owed |= line.startswith("eyes.level=")
        self._flight = _Flight(line, now, step.after)
        self._last_line, self._last_sent = line, now
        self._scene.sent(line)

    def _time_out(self, now: float) -> None:
        if self._flight and now >= self._flight.sent_at + ECHO_TIMEOUT:
            self._flight, self._answering = None, False
            self._misses += 1
            self._forget(Known())
            if self._misses >= _SLOW_AFTER:
                self._quiet_until = self._last_sent + PROBE_INTERVAL
        if now >= self._redraw_at:
            self._redraw_at = math.inf
            self._forget(Known())
        if now >= self._menu_closes_at:
            self._menu_closes_at = math.inf
            self._after_menu()
        # An unreported menu may have wiped what has stood this long.
        if now >= self._mouth_stale_at:
            self._mouth_stale_at = math.inf
            if self._known.mouth != NO_MOUTH:
                self._forget(replace(self._known, mouth=None))
        if now >= self._pose_stale_at:
            self._pose_stale_at = math.inf
            if self._known.pose and not self._known.pose.survives_paint:
                self._forget(replace(self._known, pose=None, pixels=None))

    def _forget(self, known: Known) -> None:
        """Fall back to less knowledge. What the line in flight was to change becomes unknown."""
        if self._flight:
            known = known if self._flight.line == _PROBE else Known()
            self._flight.after = None
        self._known = known

    def _reply(self, line: str, now: float) -> None:
        version = _VERSION.search(line)
        self._level_owed |= ECHO + "eyes.level=" in line
        if self._flight and line.endswith(ECHO + self._flight.line):
            self._echoed(self._flight, now)
        elif version and version[2]:
            # A restart can cut an echo short. No text of ours is long enough to hold a banner.
            self.firmware = version[1]
            self._restarted(now)
        elif line.startswith(ECHO):
            # The board is working off old input; let it finish.
            self._quiet_until = now + 0.1
            self._suspect_noise(now)
        elif version:
            self.firmware = version[1]
        elif self._previous_reply == protocol.LEVEL_CHANGED and re.fullmatch("[0-9]{1,3}", line):
            self._level_changed(int(line), now)
        elif line != protocol.LEVEL_CHANGED:
            self._suspect_noise(now)

    def _echoed(self, flight: _Flight, now: float) -> None:
        line = flight.line
        # The board looks at its button only while no input waits, so let the command end first.
        echo_time = (len(ECHO) + len(line) + 2) * protocol.BYTE_TIME
        pause = max(0.0, protocol.busy_time(line) + 0.005 - echo_time)
        if line == "system.reset":
            pause = _RESTART_TIME
        elif self._misses:
            pause = 0.1  # echoes of earlier probes may follow
        if line.startswith("eyes.blink"):
            self._blink_until = now + _BLINK_TIME
        self._quiet_until = max(self._quiet_until, now + pause)
        self._known = flight.after or self._known
        self._flight, self._answering, self._misses = None, True, 0
        self._reset_pause = _RESET_PAUSES[0]

    def _restarted(self, now: float) -> None:
        if self._flight and now > self._flight.sent_at + 0.25:
            self._flight = None  # sent before the restart, so no echo will come
        self._forget(Known())
        self._answering, self._misses, self._quiet_until = True, 0, now

    def _suspect_noise(self, now: float) -> None:
        """Garbage may have been a banner, so redraw soon; but not over and over."""
        if self._redraw_at == math.inf and self._answering:
            self._redraw_at = max(now + 1.0, self._noise_ignored_until)
            self._noise_ignored_until = self._redraw_at + PROBE_INTERVAL

    def _level_changed(self, level: int, now: float) -> None:
        if self._level_owed:
            self._level_owed = False
            sent = self._flight.after.level if self._flight and self._flight.after else None
            if level not in (self._known.level, sent):
                self._forget(replace(self._known, level=None))
        elif 1 <= level <= protocol.FULL_LEVEL:
            # Only the menu does this, and it has painted over any pose.
            self._scene.set_level(level)
            self._forget(replace(self._known, pose=None, pixels=None))
            self._known = replace(self._known, level=level)
            self._menu_closes_at = now + protocol.MENU_TIMEOUT + 0.3

    def _after_menu(self) -> None:
        self._forget(replace(self._known, mouth=None, pose=None, pixels=None))
        self._probes_since_mouth = 0

    def _after_event(self, event: Event, now: float) -> None:
        if event is Event.TEST_BEGIN:
            # The board reads nothing until the user has stepped through its test.
            self._flight, self._answering = None, False
            self._forget(Known())
            self._quiet_until = now + _LONGEST_SELF_TEST
        elif event is Event.TEST_END:
            self._forget(Known())
            self._quiet_until = now + 0.1
        elif event not in (Event.BUTTON, Event.VOLUME_UP, Event.VOLUME_DOWN, Event.MIC_TEST):
            self._after_menu()
