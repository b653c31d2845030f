"""The Mycroft Mark-1 faceplate: the skills' API, a driver, an emulator and GPIO controls.

These names import no serial, image or GPIO library.
"""

from cqd_enclosure.api import Enclosure
from cqd_enclosure.protocol import Event
from cqd_enclosure.wishes import Countdown, Mood, MouthText, Wish

__all__ = ["Countdown", "Enclosure", "Event", "Mood", "MouthText", "Wish"]
