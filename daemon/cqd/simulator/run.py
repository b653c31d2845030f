"""From the command line to the screen and back."""

import contextlib
import logging
import signal
from collections.abc import Iterator

from rich.console import Console

from cqd.paths import Paths
from cqd.service.options import Options
from cqd.settings import Settings
from cqd.simulator.feed import Feed
from cqd.simulator.runner import Runner
from cqd.simulator.terminal import Terminal
from cqd.system.power import exit_soon

_CLOSE_SECONDS = 1.3


def run_simulator(settings: Settings, paths: Paths, options: Options) -> int:
    """Run until the user leaves or --audio ends. Needs the main thread and a terminal. Raises InputError."""
    feed = Feed()
    runner = Runner(settings, paths, options, feed)

    def leave(*_: object) -> None:
        if not runner.stopping:
            runner.stop()
            exit_soon(terminal.force_back)

    terminal = Terminal(feed.printed, leave)
    signal.signal(signal.SIGTERM, leave)
    signal.signal(signal.SIGINT, leave)
    signal.signal(signal.SIGHUP, lambda *_: leave() if terminal.closed else runner.reload())
    from cqd.simulator.screen import Simulator

    with terminal, logging_to(feed):
        app = Simulator(runner, terminal.reclaim_print)
        app.error_console = Console(file=terminal.screen)
        app.run()
        ended_by_itself = runner.over and not runner.stopping
        runner.stop()
        runner.join(_CLOSE_SECONDS)
    if runner.failure:
        raise runner.failure
    if ended_by_itself:
        # The screen went with the sound file's end, perhaps before anybody could read it.
        Console(file=terminal.screen, highlight=False).print(*app.history.entries, sep="\n")
    return 0 if terminal.closed else app.return_code or 0


@contextlib.contextmanager
def logging_to(feed: Feed) -> Iterator[None]:
    """Send the log to the screen alone."""
    root = logging.getLogger()
    handlers, root.handlers = root.handlers, [feed]
    try:
        yield
    finally:
        root.handlers = handlers
