"""A driver and an emulated board joined in simulated time."""

import math

import pytest

from cqd_enclosure import Enclosure
from cqd_enclosure.driver.link import Link
from cqd_enclosure.driver.scene import Scene
from cqd_enclosure.emulator.board import Board
from cqd_enclosure.testing import emulator  # noqa: F401  (whether or not the plugin is installed)


class Rig:
    """Does what Faceplate's thread does, without the thread, the port or the clock."""

    colour = (0, 200, 100)

    def __init__(self, seed=0):
        self.board = Board(seed=seed)
        self.scene = Scene(self.colour)
        self.link = Link(self.scene)
        self.enclosure = Enclosure(lambda wish: self.scene.wish(wish, self.now))
        self.sent = []
        self.events = []
        self.resets = []

    @property
    def now(self):
        return self.board.now

    @property
    def state(self):
        return self.board.snapshot()

    def lines(self, prefix=""):
        return [line for _, line in self.sent if line.startswith(prefix)]

    def mood(self, *moods):
        for mood in moods:
            self.scene.set_mood(mood, self.now)

    def unplug(self):
        self.link = None

    def replug(self):
        self.link = Link(self.scene)

    def run(self, seconds):
        end = self.now + seconds
        due = self._exchange(self.board.read())
        while self.now < end:
            self.board.advance(min(end, due, self.board.due))
            data = self.board.read()
            if data or self.now >= due:
                due = self._exchange(data)
        return self.state

    def _exchange(self, data):
        if self.link is None:
            return math.inf
        self.events += self.link.receive(data, self.now)
        if line := self.link.poll(self.now):
            self.sent.append((self.now, line.decode().removesuffix("\n")))
            self.board.write(line)
        if self.link.wants_reset(self.now):
            self.resets.append(self.now)
            self.board.restart()
        return self.link.due(self.now)


@pytest.fixture
def new_rig():
    return Rig


@pytest.fixture
def rig():
    """A rig that has settled after power-on."""
    rig = Rig()
    rig.run(2)
    rig.sent.clear()
    return rig
