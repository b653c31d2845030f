"""Giving memory back to the system."""

import ctypes
import gc


def release_memory() -> None:
    """Call it after dropping much that was long-lived, such as the skills and parser before a reload.

    Python seldom looks for cycles among old objects, so they would keep their memory and open files
    for weeks; and glibc keeps what is freed for later.
    """
    gc.collect()
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)
