"""The button and the wheel, which the firmware sees only when it looks."""

import math
from collections import deque
from enum import Enum, auto

_HOLD = 2.1
_SHORTEST_SEEN = 0.045  # a press shorter than this lingers up to 10 ms in the encoder library


class Gesture(Enum):
    """What one look at the button found."""

    DOWN = auto()
    HELD = auto()  # long enough for the menu: found once then, and once more on release
    CLICK = auto()  # released early, and the debounce is over


class Knob:
    """Scheduled presses and wheel steps. A press that no look falls within is lost."""

    def __init__(self) -> None:
        self._presses: deque[tuple[float, float]] = deque()
        self._steps: deque[tuple[float, int]] = deque()
        self._down_since: float | None = None
        self.holding = False  # whether a long press is still going on
        self._wants_click = False
        self._click_at = math.inf

    @property
    def due(self) -> float:
        """When a look would next find something."""
        times = [self._click_at, self._steps[0][0] if self._steps else math.inf]
        if self._presses:
            down, up = self._presses[0]
            times.append(down if self._down_since is None else up)
        if self._down_since is not None and not self.holding:
            times.append(self._down_since + _HOLD)
        return min(times)

    def press(self, seconds: float, now: float) -> None:
        """Hold the button down from now, or soon after the press before."""
        down = max(now, self._presses[-1][1] + 0.05) if self._presses else now
        self._presses.append((down, down + max(seconds, min(seconds + 0.010, _SHORTEST_SEEN))))

    def turn(self, steps: int, interval: float, now: float) -> None:
        """Turn the wheel from now, or after the steps still to come."""
        start = self._steps[-1][0] + interval if self._steps else now
        self._steps.extend((start + n * interval, 1 if steps > 0 else -1) for n in range(abs(steps)))

    def wheel(self, now: float) -> int:
        """The direction turned since the last look: 1, -1 or 0. Several steps merge into one."""
        total = 0
        while self._steps and self._steps[0][0] <= now:
            total += self._steps.popleft()[1]
        return max(-1, min(total, 1))

    def button(self, now: float, debounce: float) -> Gesture | None:
        """Look at the button."""
        while self._presses and self._presses[0][1] <= now:
            self._presses.popleft()
        if self._presses and self._presses[0][0] <= now:
            if self._down_since is None:
                self._down_since, self._click_at = self._presses[0][0], math.inf
                self._wants_click = True
                return Gesture.DOWN
            if not self.holding and now >= self._down_since + _HOLD:
                self.holding, self._wants_click = True, False
                return Gesture.HELD
        elif self._down_since is not None:
            held, self.holding, self._down_since = self.holding, False, None
            self._click_at = now + debounce if self._wants_click else math.inf
            return Gesture.HELD if held else None
        elif now >= self._click_at:
            self._click_at = math.inf
            return Gesture.CLICK
        return None

    def use_press(self) -> None:
        """Spend the press that just began, so that its release is no click."""
        self._wants_click = False
