"""One daemon for each state folder: two would overwrite each other's mute and volume."""

import errno
import fcntl
import logging
import os
from pathlib import Path

from cqd.errors import InputError

log = logging.getLogger(__name__)

LOCK_FILE = "daemon.lock"


def claim(state: Path) -> None:
    """Hold the folder until this process ends, however it ends. Raises InputError if another holds it."""
    try:
        state.mkdir(parents=True, exist_ok=True)
        descriptor = os.open(state / LOCK_FILE, os.O_RDWR | os.O_CREAT, 0o660)
    except OSError as error:
        # cqd answers from a read-only disk too, and there it can overwrite nothing.
        log.debug("cannot lock %s: %s", state, error.strerror)
        return
    try:
        # Unlike flock, this lock does not live on in a child that a skill has forked.
        fcntl.lockf(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        os.close(descriptor)
        if error.errno in (errno.EACCES, errno.EAGAIN):
            cause = "another cqd is already running on this folder; stop it, or talk to it with `cqd ctl`"
            raise InputError(cause, state) from None
        log.warning("cannot lock %s against a second daemon: %s", state, error.strerror)
