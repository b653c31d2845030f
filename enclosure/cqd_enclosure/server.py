"""The emulated board behind a pseudo-terminal, in real time."""

import logging
import math
import os
import threading
import time
import tty
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

from cqd_enclosure.emulator.board import Board
from cqd_enclosure.emulator.snapshot import Snapshot
from cqd_enclosure.wakeup import Wakeup

log = logging.getLogger(__name__)

_MOST_IN_TRANSIT = 4096  # beyond this a client's writes block, as on a real port


class EmulatorServer:
    """Serves a `Board` to any serial client. Every method is safe from any thread.

    `on_change` is called on the server's thread with each new state, the first included. Frames of
    looping animations are no new state: while `Snapshot.moving`, call `snapshot` to draw them.
    `link` names a symbolic link to keep pointing at the terminal, so that `port` survives an
    unplug; without it, `replug` may change `port`.
    """

    def __init__(
        self, on_change: Callable[[Snapshot], None] | None = None, *, link: Path | None = None
    ) -> None:
        self.on_change = on_change
        self._link = link
        self._lock = threading.Condition()
        self._board = Board(time.monotonic())
        self._terminal: tuple[int, int] | None = None
        self._unplugged: list[int] = []
        self._device = ""
        self._closing = False
        self._thread: threading.Thread | None = None
        self._open_terminal()
        self._wakeup = Wakeup()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def port(self) -> str:
        """The path for a client to open."""
        return str(self._link or self._device)

    @property
    def lines(self) -> list[str]:
        """The last 1,000 lines that the board read, oldest first."""
        with self._lock:
            return list(self._board.lines)

    def start(self) -> None:
        """Switch the board on."""
        with self._lock:
            if self._thread is None and not self._closing:
                self._board = Board(time.monotonic())
                self._thread = threading.Thread(target=self._run, name="emulator", daemon=True)
                self._thread.start()

    def snapshot(self) -> Snapshot:
        """The state and the frame at this moment."""
        with self._lock:
            # Stop short of the board's next move: the server's thread must see and report that.
            self._board.advance(min(time.monotonic(), self._board.due - 1e-6))
            return self._board.snapshot()

    def wait_for(self, wanted: Callable[[Snapshot], object], timeout: float = 10.0) -> Snapshot:
        """The first snapshot that satisfies `wanted`; raises TimeoutError if none does in time."""
        deadline = time.monotonic() + timeout
        with self._lock:
            while not wanted(snapshot := self.snapshot()):
                left = deadline - time.monotonic()
                if left <= 0:
                    raise TimeoutError(f"the faceplate stayed at {snapshot.to_json()}")
                self._lock.wait(min(left, 0.05) if snapshot.moving else left)
            return snapshot

    def press(self, ms: float = 120) -> None:
        """Start a press of the button; 2,100 ms or more opens the menu."""
        with self._board_now() as board:
            board.press(ms)

    def turn(self, steps: int) -> None:
        """Start turning the wheel; positive is the `volume.up` direction."""
        with self._board_now() as board:
            board.turn(steps)

    def noise(self, count: int = 8) -> None:
        """Send the client stray bytes, and damage one byte of what it sends next."""
        with self._board_now() as board:
            board.noise(count)

    def lose_echo(self, count: int = 1) -> None:
        """Run the next commands without echoing them."""
        with self._board_now() as board:
            board.lose_echo(count)

    def restart(self) -> None:
        """Restart the board, as its reset line does. This ends a freeze."""
        with self._board_now() as board:
            board.restart()

    def freeze(self, seconds: float = math.inf) -> None:
        """Stop the firmware for a time, or until `restart`."""
        with self._board_now() as board:
            board.freeze(seconds)

    def unplug(self) -> None:
        """Take the port away. The board keeps running."""
        with self._board_now():
            if self._terminal:
                # The server's thread closes them, as it may be sleeping on one.
                self._unplugged += self._terminal
                self._terminal = None
                if self._link:
                    self._link.unlink(missing_ok=True)

    def replug(self) -> None:
        """Bring the port back."""
        with self._board_now():
            if not self._terminal and not self._closing:
                self._open_terminal()

    def close(self) -> None:
        """Stop serving and release the terminal."""
        with self._lock:
            self._closing = True
            self.unplug()
            if self._thread is None:
                self._release()
        if self._thread and self._thread is not threading.current_thread():
            self._thread.join(1.0)

    @contextmanager
    def _board_now(self) -> Iterator[Board]:
        with self._lock:
            self._board.advance(time.monotonic())
            yield self._board
            self._wakeup.set()

    def _open_terminal(self) -> None:
        # The client's end stays open here too, so that clients may come and go.
        master, slave = os.openpty()
        try:
            tty.setraw(slave)
            os.set_blocking(master, False)
            self._device = os.ttyname(slave)
            if self._link:
                if self._link.is_symlink():
                    self._link.unlink()
                self._link.symlink_to(self._device)
        except OSError:
            os.close(master)
            os.close(slave)
            raise
        self._terminal = (master, slave)

    def _close_unplugged(self) -> None:
        while self._unplugged:
            os.close(self._unplugged.pop())

    def _release(self) -> None:
        self._close_unplugged()
        self._wakeup.close()

    def _run(self) -> None:
        reported: object = None
        try:
            while not self._closing:
                with self._lock:
                    watched = self._exchange()
                    snapshot, due = self._board.snapshot(), self._board.due
                    self._lock.notify_all()
                # A menu label or a viseme is news too, though the JSON state leaves it out.
                state = (snapshot.to_json(), None if snapshot.moving else snapshot.bitmap)
                if state != reported and self.on_change:
                    self.on_change(snapshot)
                reported = state
                if watched is None and self._terminal:
                    due = min(due, time.monotonic() + 1.0)  # a frozen board's line still drains
                self._wakeup.wait(watched, due - time.monotonic())
        except Exception:
            log.exception("The emulator stopped")
        finally:
            with self._lock:
                self._release()

    def _exchange(self) -> int | None:
        """Trade bytes with the client. Returns the descriptor to watch for more, if any."""
        self._close_unplugged()
        self._board.advance(time.monotonic())
        output = self._board.read()
        if self._terminal is None:
            return None
        master = self._terminal[0]
        if output:
            with suppress(BlockingIOError):  # nobody is reading, and a wire does not wait
                os.write(master, output)
        if self._board.uart.in_transit >= _MOST_IN_TRANSIT:
            return None
        with suppress(BlockingIOError):
            self._board.write(os.read(master, _MOST_IN_TRANSIT))
        return master
