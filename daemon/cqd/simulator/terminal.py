"""Keeping the terminal for the screen alone, and handing it back whatever happens."""

import contextlib
import io
import os
import select
import sys
import termios
import threading
from collections.abc import Callable
from typing import Self

_LONGEST_LINE = 4096
# Textual's modes, off again: keys, mouse, focus, paste, resize, the other screen; then wrap and cursor on.
_RESET = "\x1b[<u\x1b[?1000;1003;1004;1006;1015;1016;2004;2048;1049l\x1b[?7;25h"


class _Screen(io.TextIOWrapper):
    """Textual would wait for ever on its writing thread, were that to die of a closed terminal."""

    def write(self, text: str) -> int:
        with contextlib.suppress(OSError):
            super().write(text)
        return len(text)

    def flush(self) -> None:
        with contextlib.suppress(OSError):
            super().flush()


class Terminal:
    """Inside the block, descriptors 1 and 2 lead to `on_line`, 0 is empty, and Textual has the real ones."""

    def __init__(self, on_line: Callable[[str], None], on_closed: Callable[[], None]) -> None:
        self._on_line = on_line
        self._on_closed = on_closed
        self._saved = [os.dup(number) for number in (0, 1, 2)]
        self._mode = termios.tcgetattr(0)
        self._was_controlling = self._is_controlling()
        self._streams = {name: getattr(sys, name) for name in ("__stdin__", "__stdout__", "__stderr__")}
        self._output = sys.stdout, sys.stderr
        self.screen = _Screen(
            io.BufferedWriter(io.FileIO(self._saved[1], "w", closefd=False)), "utf-8", "replace"
        )

    def __enter__(self) -> Self:
        reading, writing = os.pipe()
        nothing = os.open(os.devnull, os.O_RDONLY)
        for number, source in enumerate((nothing, writing, writing)):
            os.dup2(source, number)
        os.close(nothing)
        os.close(writing)
        # These three are where Textual looks for the terminal.
        keys = io.TextIOWrapper(io.FileIO(self._saved[0], closefd=False))
        vars(sys).update(__stdin__=keys, __stdout__=self.screen, __stderr__=self.screen)
        threading.Thread(target=self._read, args=(reading,), name="printed", daemon=True).start()
        threading.Thread(target=self._watch, name="hang-up", daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        vars(sys).update(self._streams)
        for number, saved in enumerate(self._saved):
            os.dup2(saved, number)

    def reclaim_print(self) -> None:
        """Textual replaces sys.stdout and sys.stderr as it starts, with streams that keep nothing."""
        sys.stdout, sys.stderr = self._output

    @property
    def closed(self) -> bool:
        try:
            termios.tcgetattr(self._saved[0])
        except termios.error:
            return True
        return self._was_controlling and not self._is_controlling()

    def force_back(self) -> None:
        """Restore the terminal without Textual's help."""
        with contextlib.suppress(OSError, termios.error):
            termios.tcsetattr(self._saved[0], termios.TCSANOW, self._mode)
            if select.select([], [self._saved[1]], [], 0)[1]:
                os.write(self._saved[1], _RESET.encode())

    def _is_controlling(self) -> bool:
        try:
            os.tcgetpgrp(self._saved[0])
        except OSError:
            return False
        return True

    def _read(self, descriptor: int) -> None:
        with open(descriptor, encoding="utf-8", errors="replace") as lines:
            while line := lines.readline(_LONGEST_LINE):
                if line.strip():
                    self._on_line(line.rstrip())

    def _watch(self) -> None:
        """SIGHUP comes only from a controlling terminal. macOS cannot poll a terminal, and has just that."""
        poller = select.poll()
        poller.register(self._saved[0], 0)
        if any(flags & (select.POLLHUP | select.POLLERR) for _, flags in poller.poll()):
            self._on_closed()
