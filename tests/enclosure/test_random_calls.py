"""10,000 random API calls, checked against a plain model of what they ask for."""

import os
import random

import pytest

from cqd_enclosure import Mood
from cqd_enclosure.driver.pages import pages

DARK = (0, 0, 0)
RING_POSITIONS = {"u": (0, 11), "d": (4, 5, 6, 7), "l": (1, 2, 3), "r": (8, 9, 10), "narrow": (2, 3, 8, 9)}


class Caller:
    """Makes calls, and keeps the state that a perfect board would end in."""

    def __init__(self, rig, seed):
        self.api, self.wait = rig.enclosure, rig.run
        self.random = random.Random(seed)
        self.colour, self.level, self.muted = rig.colour, 30, False
        self.pixels = [None] * 24  # None is the eye colour; no list at all is a spin
        self.mode, self.text, self.lit = "none", "", set()
        self.calls = [getattr(self, name) for name in dir(self) if name.startswith("call_")]

    def light(self, wanted):
        self.pixels = [None if wanted(index) else DARK for index in range(24)]

    def any_colour(self):
        return tuple(self.random.randbytes(3))

    def call_text(self):
        tops = self.random.choices([0x20, 0x7F, 0x250, 0x3000, 0x110000], k=self.random.randrange(60))
        self.mode, self.text = "text", "".join(chr(self.random.randrange(top)) for top in tops)
        self.api.mouth_text(self.text)

    def call_picture(self):
        width, height = self.random.randint(1, 32), self.random.randint(1, 8)
        x, y, refresh = self.random.randint(-4, 33), self.random.randint(-2, 8), self.random.random() < 0.5
        data = self.random.randbytes(width)
        letters = "".join(chr(65 + byte % 16) + chr(65 + byte // 16) for byte in data)
        self.api.mouth_display(chr(65 + width) + chr(65 + height) + letters, x, y, refresh)
        if refresh or self.mode != "icon" or self.lit is None:
            self.lit = set() if refresh or self.mode != "icon" else None
        self.mode = "icon"
        if self.lit is not None:
            self.lit -= {(x + i, y + j) for i in range(width) for j in range(height)}
            self.lit |= {(x + i, y + j) for i in range(width) for j in range(height) if data[i] >> j & 1}

    def call_drawing(self):
        if self.random.random() < 0.5:
            self.api.mouth_smile()
        else:
            self.api.weather_display(self.random.randrange(8), self.random.randint(-99, 130))
        self.mode, self.lit = "icon", None

    def call_mouth_mode(self):
        name = self.random.choice(["reset", "talk", "think", "listen"])
        getattr(self.api, f"mouth_{name}")()
        self.mode = name.replace("reset", "none")

    def call_colour(self):
        self.colour = self.any_colour()
        self.api.eyes_color(*self.colour)
        self.pixels = self.pixels and [None] * 24

    def call_level(self):
        self.level = self.random.randint(0, 30)
        self.api.eyes_brightness(self.level)

    def call_pixel(self):
        index, colour = self.random.randrange(24), self.any_colour()
        self.api.eyes_setpixel(index, *colour)
        self.pixels = self.pixels or [DARK] * 24
        self.pixels[index] = colour

    def call_pose(self):
        name = self.random.choice(list(RING_POSITIONS))
        self.api.eyes_narrow() if name == "narrow" else self.api.eyes_look(name)
        self.light(lambda index: index % 12 in RING_POSITIONS[name])

    def call_fill(self):
        percentage = self.random.randint(0, 100)
        self.api.eyes_fill(percentage)
        self.light(lambda index: index <= round(23 * percentage / 100))

    def call_open(self):
        api = self.api
        blinks = [lambda: api.eyes_blink(self.random.choice("lrb")), lambda: api.system_blink(2)]
        self.random.choice([api.eyes_on, api.eyes_reset, *blinks])()
        self.light(lambda index: True)

    def call_dark(self):
        self.random.choice([self.api.eyes_off, lambda: self.api.eyes_timed_spin(140)])()
        self.light(lambda index: False)
        self.wait(0.15)

    def call_spin(self):
        self.api.eyes_spin()
        self.pixels = None

    def call_passing(self):
        api = self.api
        calls = [api.activate_mouth_events, api.deactivate_mouth_events, lambda: api.eyes_volume(7)]
        self.random.choices([*calls, api.system_reset], [5, 5, 5, 1])[0]()

    def call_mute(self):
        self.muted = self.random.random() < 0.5
        self.api.system_mute() if self.muted else self.api.system_unmute()

    def differences(self, state):
        wanted = {"eyes_colour": self.colour, "eyes_level": self.level, "muted": self.muted}
        wanted |= {"mouth_mode": self.mode, "eyes_animation": "none" if self.pixels else "spin"}
        if self.pixels:
            colours = (pixel or self.colour for pixel in self.pixels)
            wanted["eyes"] = tuple(tuple(v * (self.level + 1) >> 8 for v in colour) for colour in colours)
        if self.mode == "text" and state.text not in pages(self.text):
            wanted["text"] = pages(self.text)
        if self.mode == "icon" and self.lit is not None:
            wanted["bitmap"] = tuple("".join(".#"[(x, y) in self.lit] for x in range(32)) for y in range(8))
        return {name: (getattr(state, name), v) for name, v in wanted.items() if getattr(state, name) != v}


def inject_fault(rig, chance):
    board = rig.board
    faults = [board.noise, board.lose_echo, board.restart, board.freeze, rig.unplug, rig.replug]
    chance.choice([*faults, lambda: board.freeze(chance.uniform(0, 4)), lambda: board.press(2300)])()


def settle(rig, caller, seconds):
    """The differences left after a wait. A second look allows for a repaint in progress."""
    return caller.differences(rig.run(seconds)) and caller.differences(rig.run(1.7))


@pytest.mark.parametrize("faults", [False, True], ids=["healthy", "faults"])
@pytest.mark.parametrize("seed", range(int(os.environ.get("FACEPLATE_SEEDS", "1"))))
def test_random_calls_end_in_the_wanted_state(new_rig, faults, seed):
    rig, chance = new_rig(seed), random.Random(seed)
    caller = Caller(rig, seed)
    rig.mood(Mood.SPEAKING)  # in which no wish ends
    for count in range(1, 10_001):
        chance.choice(caller.calls)()
        rig.run(chance.choice([0, 0, 0.004, 0.03, 0.2]))
        if faults and chance.random() < 0.03:
            inject_fault(rig, chance)
        if count % 100 == 0:
            if rig.link is None:
                rig.replug()
            assert not settle(rig, caller, 45 if faults else 6), f"after call {count}"
    assert len(rig.sent) > 4000
    assert max(map(len, rig.lines())) <= 39
    if not faults:
        assert (rig.state.lost_bytes, rig.state.unsafe_lines, rig.resets, rig.events) == (0, 0, [], [])
    caller.api.system_unmute()
    rig.mood(Mood.IDLE)
    state = rig.run(200)
    assert (state.mouth_mode, state.eyes_colour, state.muted) == ("none", rig.colour, False)
    assert set(state.eyes) == {(0, 24, 12)}
