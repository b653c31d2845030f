"""Changing the speed of finished speech and not its pitch, for a voice that has no such control."""

import numpy as np

from cqd.speaking.sound import Sound

_HALF_WINDOW = 0.015  # seconds
_LEEWAY = 0.008  # How far a window may move to line up with the last: about one period of a low voice.


def at_pace(sound: Sound, pace: float) -> Sound:
    """Overlap windows at one spacing that were cut at another, each where its waveform fits best (WSOLA)."""
    if pace == 1:
        return sound
    hop, leeway = round(_HALF_WINDOW * sound.rate), round(_LEEWAY * sound.rate)
    size, length = 2 * hop, round(len(sound.samples) / pace)
    source = np.pad(sound.samples, (leeway, 2 * size + leeway))
    window = np.hanning(size + 1)[:-1].astype(np.float32)
    result = np.zeros(length + size, np.float32)
    following = leeway  # Where the last window would have gone on in the source.
    for at in range(0, length, hop):
        earliest = round(at * pace)
        choices = source[earliest : earliest + size + 2 * leeway]
        fits = np.correlate(choices, source[following : following + size])
        start = earliest + int(np.argmax(fits))
        result[at : at + size] += window * source[start : start + size]
        following = start + hop
    return Sound(result[:length], sound.rate)
