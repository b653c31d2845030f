"""The daemon together with the ways in which other processes reach it."""

import contextlib
import logging
import threading
from collections.abc import Iterator

from cqd.service.daemon import Daemon
from cqd.service.reloading import Reloader
from cqd.service.remote import Remote
from cqd.system.control import SOCKET_NAME, ControlServer
from cqd.system.leftovers import remove_drafts

log = logging.getLogger(__name__)


@contextlib.contextmanager
def serving(daemon: Daemon) -> Iterator[Reloader]:
    """Open the daemon, its control socket and, in simulation, the watch on skills. Call `run` inside."""
    with contextlib.ExitStack() as stack:
        remove_drafts(daemon.paths)
        stack.callback(daemon.close)
        daemon.open()
        reloader = Reloader(daemon)
        path = daemon.paths.runtime / SOCKET_NAME
        try:
            stack.callback(ControlServer(path, Remote(daemon, reloader).handle).close)
        except OSError as error:
            log.warning("`cqd ctl` will not reach this daemon: %s: %s", path, error.strerror or error)
        if daemon.options.simulate:
            over = threading.Event()
            stack.callback(over.set)
            reloader.watch(over)
        yield reloader
