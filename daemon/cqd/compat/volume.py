"""cqd's volume as Mycroft's skills see it: a share of the most, or an ALSA mixer."""

from dataclasses import dataclass

from cqd.compat.environment import any_host
from cqd.compat.message import dig_for_message

_LEVELS = 10


@dataclass
class Volume:
    """It keeps the share that was last asked for, so that steps of less than a level still add up."""

    _asked: float = 0.0
    _before_silence: float = 0.5

    def get(self) -> float:
        level = any_host().controls.volume
        return self._asked if _level(self._asked) == level else level / _LEVELS

    def set(self, share: float) -> None:
        self._asked = round(min(max(share, 0.0), 1.0), 2)
        any_host().controls.volume = _level(self._asked)

    def silence(self, silent: bool) -> None:
        if silent and self.get():
            self._before_silence = self.get()
            self.set(0.0)
        elif not silent and not self.get():
            self.set(self._before_silence)


def _level(share: float) -> int:
    """Only nothing at all is silent."""
    return max(int(share * _LEVELS + 0.5), 1) if share else 0


# There is one speaker, whichever skill asks.
VOLUME = Volume()


class Mixer:
    """Stands in for pyalsaaudio's, which needs a compiler to install.

    It obeys only while the skill handles a request. Mycroft's alarm turns the mixer right down
    as it starts to ring, and a restart at that moment would leave it so.
    """

    def __init__(self, *args: object, **kwargs: object) -> None:
        pass

    def getvolume(self, *args: object, **kwargs: object) -> list[int]:
        return [round(VOLUME.get() * 100)] * 2

    def setvolume(self, volume: float, *args: object, **kwargs: object) -> None:
        if dig_for_message():
            VOLUME.set(volume / 100)

    def getmute(self) -> list[int]:
        return [int(not VOLUME.get())] * 2

    def setmute(self, mute: int, *args: object) -> None:
        if dig_for_message():
            VOLUME.silence(bool(mute))


def mixers(*args: object, **kwargs: object) -> list[str]:
    return ["Master"]


class ALSAAudioError(Exception):
    pass
