"""Speex's echo canceller, an adaptive filter that learns the way from speaker to microphone."""

import ctypes
import weakref

import numpy as np

from cqd.audio.pcm import RATE, Samples

INSTALL_SPEEX = "Run `sudo apt install libspeexdsp1` (macOS: `brew install speexdsp`)."

_NAMES = ("libspeexdsp.so.1", "libspeexdsp.1.dylib", "/opt/homebrew/lib/libspeexdsp.1.dylib")
_SET_SAMPLING_RATE = 24
# In samples: what Speex takes at a time, and how long a room rings after a sound.
_BLOCK, _TAIL = 128, RATE // 5
_LESSON = 2 * RATE


def load_speex() -> ctypes.CDLL | None:
    for name in _NAMES:
        try:
            return ctypes.CDLL(name)
        except OSError:
            continue
    return None


class Speex:
    def __init__(self, library: ctypes.CDLL) -> None:
        self._library = library
        library.speex_echo_state_init.restype = ctypes.c_void_p
        self._state = ctypes.c_void_p(library.speex_echo_state_init(_BLOCK, _TAIL))
        library.speex_echo_ctl(self._state, _SET_SAMPLING_RATE, ctypes.byref(ctypes.c_int(RATE)))
        # Not at exit, when the microphone's thread may still be in `cancel`.
        weakref.finalize(self, library.speex_echo_state_destroy, self._state).atexit = False

    def cancel(self, frame: bytes, played: Samples) -> bytes:
        """Return the microphone's frame without the echo of `played`, which has as many samples."""
        reference = _to_pcm(played)
        size = 2 * _BLOCK
        block = ctypes.create_string_buffer(size)
        cleaned = b""
        for at in range(0, len(frame), size):
            self._library.speex_echo_cancellation(
                self._state, frame[at : at + size], reference[at : at + size], block
            )
            cleaned += block.raw
        return cleaned

    def expect(self, gain: float, delay: int) -> None:
        """Teach the filter a plain echo, `delay` samples late. Noise teaches it far sooner than speech."""
        noise = np.random.default_rng(0).normal(0, 0.03, _LESSON + delay).astype(np.float32)
        # Silence at the end, so that no noise is still ringing in the filter afterwards.
        noise[-_TAIL - delay :] = 0
        self.cancel(_to_pcm(gain * noise[:-delay]), noise[delay:])


def _to_pcm(samples: Samples) -> bytes:
    return bytes((samples.clip(-1, 1) * 32767).astype(np.int16))
