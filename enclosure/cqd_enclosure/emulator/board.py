"""The firmware's main loop, as a generator that yields whenever the real one would take time."""

import math
import random
from collections import deque
from collections.abc import Generator, Iterator
from typing import NamedTuple

from cqd_enclosure import protocol
from cqd_enclosure.emulator.eyes import Eyes
from cqd_enclosure.emulator.knob import Gesture, Knob
from cqd_enclosure.emulator.menu import EVENTS, Menu
from cqd_enclosure.emulator.mouth import Mouth
from cqd_enclosure.emulator.numbers import leading_int
from cqd_enclosure.emulator.snapshot import Snapshot
from cqd_enclosure.emulator.uart import Uart
from cqd_enclosure.pictures import WIDTH, rows
from cqd_enclosure.protocol import PIXELS, Event

_REPAINT = 0.043
_START_UP = 0.022  # so that the banner is complete after 58 ms
_RESTART = 2.072  # so that it is complete 2.13 s after `system.reset`
_MIC_TEST = 13.5
_LONGEST_LINE = 330  # what the board's memory holds of one line
_HISTORY = 1000
_WHITE = (255, 255, 255)


class _Wait(NamedTuple):
    """A pause until a time, or sooner for a byte or a gesture."""

    until: float
    for_input: bool = False
    for_knob: bool = False


class Board:
    """A Mark-1 faceplate that is switched on at `now`.

    Times are seconds on any clock that does not go back. Nothing happens between calls:
    `advance` catches up, and `due` says when that is next worth doing. Looping animations
    need no steps, so an idle board is never due.
    """

    def __init__(self, now: float = 0.0, *, seed: int = 0) -> None:
        self.now = now
        self.uart = Uart()
        self.lines: deque[str] = deque(maxlen=_HISTORY)  # the latest lines read, as Latin-1
        self.unsafe_lines = 0
        self._knob = Knob()
        self._random = random.Random(seed)
        self._echoes_to_lose = 0
        self._bytes_to_damage = 0
        self._animated_until = now
        self.restart()

    @property
    def due(self) -> float:
        """When the board next does something or has output; infinity if it only waits."""
        return min(self._wakes_at(), self.uart.next_departure)

    def advance(self, now: float) -> None:
        """Run the firmware up to `now`."""
        while (moment := self._wakes_at()) <= now:
            self._move_to(moment)
            self._wait = next(self._firmware)
        self._move_to(now)

    def write(self, data: bytes) -> None:
        """Start sending bytes to the board, at line speed."""
        if damaged := min(self._bytes_to_damage, len(data)):
            self._bytes_to_damage -= damaged
            noisy = bytearray(data)
            for place in self._random.sample(range(len(data)), damaged):
                noisy[place] ^= 0x80
            data = bytes(noisy)
        self.uart.from_host(data, self.now)

    def read(self) -> bytes:
        """Take what the board has finished sending."""
        return self.uart.to_host(self.now)

    def press(self, ms: float = 120) -> None:
        """Start holding the button down; 2,100 ms or more opens the menu."""
        self._knob.press(ms / 1000, self.now)

    def turn(self, steps: int, step_ms: float = 150) -> None:
        """Start turning the wheel; positive is the `volume.up` direction."""
        self._knob.turn(steps, step_ms / 1000, self.now)

    def restart(self) -> None:
        """Restart at once, as after a pulse on the reset line. This ends a freeze."""
        self._clear()
        self._frozen_until = -math.inf
        self._firmware = self._run()
        self._wait = next(self._firmware)

    def freeze(self, seconds: float = math.inf) -> None:
        """Stop the firmware for a time, or until a restart. Input piles up and overflows."""
        self._frozen_until = self.now + seconds

    def lose_echo(self, count: int = 1) -> None:
        """Run the next commands without echoing them."""
        self._echoes_to_lose += count

    def noise(self, count: int = 8) -> None:
        """Send the host stray bytes now, and damage one byte of what the host sends next."""
        self.uart.send(self._random.randbytes(count), self.now)
        self._bytes_to_damage += 1

    def snapshot(self) -> Snapshot:
        """The state and the frame as of the last `advance`."""
        eyes, mouth, menu = self._eyes, self._mouth, self._menu
        gain = eyes.level + 1
        return Snapshot(
            eyes=tuple(
                (red * gain >> 8, green * gain >> 8, blue * gain >> 8)
                for red, green, blue in eyes.frame(self._animated_until)
            ),
            eyes_colour=eyes.colour,
            eyes_level=eyes.level,
            eyes_animation=eyes.animation if eyes.animation in ("spin", "volume") else "none",
            bitmap=rows(menu.frame(eyes.level) if menu.is_open else mouth.frame()),
            mouth_mode=mouth.mode,
            text=mouth.text if mouth.mode == "text" else None,
            shows_weather=mouth.shows_weather,
            menu_open=menu.is_open,
            muted=self._muted,
            moving=not menu.is_open and (mouth.moving or eyes.animation == "spin"),
            unsafe_lines=self.unsafe_lines,
            lost_bytes=self.uart.lost,
        )

    def _clear(self) -> None:
        self._eyes, self._mouth, self._menu = Eyes(self.now), Mouth(), Menu()
        self._muted = False
        self.uart.buffer.clear()

    def _wakes_at(self) -> float:
        moment = self._wait.until
        if self._wait.for_input:
            moment = min(moment, self.now if self.uart.buffer else self.uart.next_arrival)
        if self._wait.for_knob:
            moment = min(moment, self._knob.due)
        return max(moment, self._frozen_until, self.now)

    def _move_to(self, moment: float) -> None:
        if moment <= self.now:
            return
        if not self._menu.is_open and moment > self._frozen_until:
            self._mouth.elapse(moment - self.now, eyes_at_rest=self._eyes.at_rest)
            self._animated_until = moment
        self.now = moment
        self.uart.fill(moment)

    def _say(self, line: str) -> None:
        self.uart.send(line.encode("latin-1") + b"\r\n", self.now)

    def _run(self) -> Iterator[_Wait]:
        yield _Wait(self.now + _START_UP)
        self._say(protocol.BANNER)
        while True:
            if self.uart.buffer:
                yield from self._serve((yield from self._read_line()))
            else:
                yield from self._one_pass()

    def _read_line(self) -> Generator[_Wait, None, str]:
        line = bytearray()
        while self.uart.buffer:
            byte = self.uart.buffer.popleft()
            if byte == ord("\n"):
                break
            if len(line) < _LONGEST_LINE:
                line.append(byte)
            if not self.uart.buffer:
                yield _Wait(self.now + protocol.LINE_TIMEOUT, for_input=True)
        return line.decode("latin-1")

    def _serve(self, line: str) -> Iterator[_Wait]:
        self.lines.append(line)
        if len(line) > protocol.SAFE_LINE:
            self.unsafe_lines += 1
        yield _Wait(self.uart.sent_by)
        if self._echoes_to_lose:
            self._echoes_to_lose -= 1
        else:
            self._say(protocol.ECHO + line)
        yield _Wait(self.uart.writable_at)
        command = line.partition("\0")[0]
        if self._menu.is_open and command.startswith(("mouth.", "weather.")):
            command = ""
        if command.startswith("system."):
            yield from self._system(command.removeprefix("system."))
        elif command.startswith("test.begin"):
            yield from self._self_test()
        elif command.startswith("eyes.level="):
            self._set_level(leading_int(command.removeprefix("eyes.level=")) % 256)
        elif command.startswith("eyes."):
            self._eyes.run(command.removeprefix("eyes."), self.now)
        elif command.startswith("mouth."):
            self._mouth.run(command.removeprefix("mouth."))
        elif command.startswith("weather.display="):
            self._mouth.weather(command.removeprefix("weather.display="))
        yield _Wait(self.now + protocol.busy_time(command))

    def _system(self, command: str) -> Iterator[_Wait]:
        if command.startswith("version"):
            self._say(protocol.VERSION)
        elif command.startswith(("mute", "unmute")):
            self._muted = command.startswith("mute")
        elif command.startswith("blink="):
            yield _Wait(self.now + leading_int(command.removeprefix("blink=")))
        elif command.startswith("reset"):
            yield _Wait(self.now + _RESTART)
            self._clear()
            yield _Wait(self.now + _START_UP)
            self.uart.buffer.clear()
            self._say(protocol.BANNER)

    def _set_level(self, level: int) -> None:
        self._eyes.set_level(level)
        self._say(protocol.LEVEL_CHANGED)
        self._say(str(level))

    def _one_pass(self) -> Iterator[_Wait]:
        """Look at the button, wheel and eyes, then skip the passes that would find nothing."""
        yield from self._look_at_button()
        self._look_at_wheel()
        if self._menu.is_open:
            due = math.inf if self._knob.holding else self._menu.closes_at
            if self.now >= due:
                self._close_menu()
                return
        else:
            self._eyes.step(self.now, mouth_in_use=self._mouth.mode != "none")
            due = self._eyes.due
        repaints = self._eyes.at_rest and not self._menu.is_open
        began = self.now
        yield _Wait(due, for_input=True, for_knob=True)
        if repaints:
            passes = max(1, math.ceil((self.now - began) / _REPAINT))
            yield _Wait(began + passes * _REPAINT)

    def _look_at_button(self) -> Iterator[_Wait]:
        # Debouncing takes two more passes, which are slow only when they repaint.
        gesture = self._knob.button(self.now, 2 * _REPAINT - 0.001 if self._eyes.at_rest else 0.005)
        if gesture is Gesture.CLICK:
            self._say(Event.BUTTON.value)
        elif gesture is Gesture.HELD:
            self._eyes.paint()
            self._menu.open(self.now)
        elif gesture is Gesture.DOWN and self._menu.is_open:
            self._knob.use_press()
            if label := self._menu.select():
                self._close_menu()
                if label in EVENTS:
                    self._say(EVENTS[label].value)
                elif label == "TEST":
                    yield from self._self_test()

    def _look_at_wheel(self) -> None:
        direction = self._knob.wheel(self.now)
        if direction and not self._menu.is_open:
            self._say((Event.VOLUME_UP if direction > 0 else Event.VOLUME_DOWN).value)
        elif direction:
            self._menu.open(self.now)
            level = min(max(self._eyes.level + direction, 1), protocol.FULL_LEVEL)
            if self._menu.page != "ILLUM":
                self._menu.scroll(direction)
            elif level != self._eyes.level:
                self._set_level(level)

    def _close_menu(self) -> None:
        self._menu.close()
        self._mouth.blank()

    def _self_test(self) -> Iterator[_Wait]:
        self._eyes.pixels = [_WHITE] * PIXELS
        self._mouth.show("none", (0xFF,) * WIDTH)
        self._say(Event.TEST_BEGIN.value)
        for colour in ((255, 0, 0), (0, 255, 0), (0, 0, 255), _WHITE):
            while self._knob.button(self.now, 0) is not Gesture.DOWN:
                self._knob.wheel(self.now)
                yield _Wait(math.inf, for_knob=True)
            self._knob.use_press()
            self._eyes.pixels = [colour] * PIXELS
        self._say(Event.MIC_TEST.value)
        yield _Wait(self.now + _MIC_TEST)
        self._say(Event.TEST_END.value)
        self._mouth.show("none")
