"""The 32 x 8 display: modes, text, icons and looping animations."""

import math

from cqd_enclosure import art, font
from cqd_enclosure.emulator.numbers import unchecked_int
from cqd_enclosure.pictures import BLANK, WIDTH, Columns, Picture, centred, decode, draw, paste

_VISEMES = (
    """....########.... .###........###. #..............#
       #..............# .###........###. ....########....""",
    ".####. #....# #....# #....# .####.",
    "..####.. .#....#. #......# .#....#. ..####..",
    "..########.. ##........## ##........## ..########..",
    "######################",
    "########## #.#.##.#.# .########.",
    ".####. #....# .####.",
)
_CLOSED = "#......................# .######################."
# Seconds a step takes with the eyes (held, at rest).
_STEP = {"listen": (0.078, 0.093), "think": (0.128, 0.136), "text": (0.156, 0.176)}
_ICON_KEPT = 60
_JOINED_KEPT = 89
# Lengths at which a freshly started board loses a text, and ignores it altogether.
_TEXT_LOST, _TEXT_IGNORED = 71, 140


class Mouth:
    """Holds one mode at a time. Looping modes are computed from the steps that have passed."""

    def __init__(self) -> None:
        self.mode = "none"
        self.text = ""
        self.shows_weather = False
        self._still = BLANK
        self._steps = 0.0
        self._first_part = ""
        self._awaits_second_part = False

    @property
    def moving(self) -> bool:
        """Whether the frame changes as time passes."""
        if self.mode == "text":
            return self._steps < 1 or font.text_width(self.text) > WIDTH
        return self.mode in _STEP

    def run(self, command: str) -> None:
        """Carry out what follows `mouth.`."""
        if command.startswith("reset"):
            self.show("none")
        elif command.startswith(("talk", "faketalk")):
            self.show("talk", centred(draw(_CLOSED)))
        elif command.startswith("listen"):
            self.show("listen")
        elif command.startswith("think"):
            self.show("think")
        elif command.startswith("text="):
            text = command.removeprefix("text=")
            if len(text) < _TEXT_IGNORED:
                self.show("text")
                self.text = text if len(text) < _TEXT_LOST else ""
        elif command.startswith("icon"):
            self._icon_part(command[len("icon=") :][:_ICON_KEPT])
        elif command.startswith("viseme=") and self.mode not in ("text", "icon"):
            shape = ord(command.removeprefix("viseme=")[:1] or "0") - ord("0")
            self.show("viseme", centred(draw(_VISEMES[min(max(shape, 0), 6)])))

    def weather(self, argument: str) -> None:
        """Carry out what follows `weather.display=`."""
        temperature, _, icon = argument.partition(",")
        self._icon(icon)
        self.show("icon", art.with_temperature(self.frame(), temperature))
        self.shows_weather = True

    def show(self, mode: str, still: Columns = BLANK) -> None:
        """Enter a mode from its start."""
        self.mode, self._still, self._steps, self.shows_weather = mode, still, 0.0, False

    def blank(self) -> None:
        """Wipe the display and keep the mode, as closing the menu does."""
        self._still, self.shows_weather = BLANK, False

    def elapse(self, seconds: float, *, eyes_at_rest: bool) -> None:
        """Let time pass."""
        if self.mode in _STEP:
            eyes_held, eyes_resting = _STEP[self.mode]
            self._steps += seconds / (eyes_resting if eyes_at_rest else eyes_held)

    def frame(self) -> Columns:
        """What the display shows now."""
        step = int(self._steps)
        if self.mode == "listen":
            turns = (x / 12 - step / 6 for x in range(WIDTH))
            return tuple(1 << round(3.5 + 2.4 * math.sin(math.tau * turn)) for turn in turns)
        if self.mode == "think":
            return paste(BLANK, Picture((0b11,) * 8, 2), 4 * min(step % 14, 13 - step % 14), 3)
        if self.mode == "text" and step > 0:
            picture = font.render(self.text)
            width = len(picture.columns)
            x = (WIDTH - width) // 2 if width <= WIDTH else WIDTH - step % (width + WIDTH)
            return paste(BLANK, picture, x, font.TOP)
        return self._still

    def _icon_part(self, code: str) -> None:
        if code.endswith("$"):
            # The firmware never clears this store, so a longer, earlier part shows through.
            self._first_part = code[:-1] + self._first_part[len(code) - 1 :]
            self._awaits_second_part = True
        elif not code.startswith("$"):
            self._icon(code)
        elif self._awaits_second_part:
            self._awaits_second_part = False
            if len(joined := self._first_part + code[1:]) <= _JOINED_KEPT:
                self._icon(joined)

    def _icon(self, code: str) -> None:
        options = {"x=": 0, "y=": 0, "cP=": 1}
        for name in options:
            if code.startswith(name):
                value, _, code = code.removeprefix(name).partition(",")
                options[name] = unchecked_int(value, 8)
        if (picture := decode(code)) is not None:
            canvas = BLANK if options["cP="] else self.frame()
            self.show("icon", paste(canvas, picture, options["x="], options["y="]))
