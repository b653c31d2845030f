"""Giving memory back to the system."""

import contextlib
import ctypes
import gc

_M_ARENA_MAX = -8


def release_memory() -> None:
    """Call it after dropping much that was long-lived, such as the skills and parser before a reload.

    Python seldom looks for cycles among old objects, so they would keep their memory and open files
    for weeks; and glibc keeps what is freed for later.
    """
    gc.collect()
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)


def share_one_heap() -> None:
    """Call it before starting threads.

    glibc gives threads up to eight heaps a core, and each holds on to its own high-water mark, so a
    daemon with twenty threads grows for days. Python runs one thread at a time, and needs only one.
    """
    libc = ctypes.CDLL(None)
    if hasattr(libc, "gnu_get_libc_version"):
        libc.mallopt(_M_ARENA_MAX, 1)


def pin_leaky_libraries() -> None:
    """Keep loaded what would leak each time that ALSA loads it.

    With libasound2-plugins, every look for a missing sound device loads and unloads pixman, which
    loses 12 kB: 130 MB a day.
    """
    with contextlib.suppress(OSError):
        ctypes.CDLL("libpixman-1.so.0")
