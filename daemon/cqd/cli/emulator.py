"""`cqd emulator`: an emulated faceplate on a pseudo-terminal, for any Mark-1 client."""

import argparse
import contextlib
import math
import queue
import signal
import sys
import threading
from collections.abc import Callable
from pathlib import Path

from cqd.cli.common import input_lines, write_json, write_line
from cqd.errors import InputError
from cqd.terminal import printable
from cqd_enclosure.emulator.snapshot import Snapshot
from cqd_enclosure.server import EmulatorServer

_ORDERS = (
    "press [MS], menu, up [STEPS], down [STEPS], turn STEPS, "
    "noise [BYTES], lose-echo [COUNT], freeze [SECONDS], restart, unplug, replug"
)
_LARGEST = 100_000
_BACKLOG = 1000


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = f"Standard input takes one order a line: {_ORDERS}."
    parser.add_argument(
        "--link", type=Path, metavar="PATH", help="keep a symbolic link to the port here, across unplugs"
    )


def run(args: argparse.Namespace) -> int:
    # A reader that falls behind must not stall the board, so the main thread does the writing.
    news: queue.Queue[Snapshot | str] = queue.Queue(_BACKLOG)

    def post(item: Snapshot | str) -> None:
        if news.full():
            with contextlib.suppress(queue.Empty):
                news.get_nowait()
        news.put(item)

    try:
        server = EmulatorServer(post, link=args.link)
    except OSError as error:
        raise InputError(f"cannot make the port: {error.strerror}", path=args.link) from None
    try:
        for number in (signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, signal.default_int_handler)
        # As a background job, lose standard input instead of being stopped for reading it.
        signal.signal(signal.SIGTTIN, signal.SIG_IGN)
        post(server.port)
        server.start()
        threading.Thread(target=_take_orders, args=(server, post), name="orders", daemon=True).start()
        _report(news, as_json=args.json)
    except KeyboardInterrupt:
        pass
    finally:
        server.close()
    return 0


def _report(news: queue.Queue[Snapshot | str], *, as_json: bool) -> None:
    last: object = None
    unsafe = 0
    while True:
        item = news.get()
        if isinstance(item, Snapshot) and item.unsafe_lines > unsafe:
            unsafe = item.unsafe_lines
            _warn("unsafe line: more than 39 bytes can crash a real board")
        fields = item.to_json() if isinstance(item, Snapshot) else {"port": item}
        if as_json:
            if fields != last:
                write_json(fields)
            last = fields
        elif isinstance(item, str):
            write_line(f"The faceplate is on {item}")
            print(f"Orders: {_ORDERS}. Ctrl-C ends.", file=sys.stderr)
        elif (description := _describe(item)) != last:
            write_line(description)
            last = description


def _describe(state: Snapshot) -> str:
    eyes = "spinning" if state.eyes_animation == "spin" else f"{sum(map(any, state.eyes))} lit"
    parts = [
        f"eyes #{bytes(state.eyes_colour).hex()} at level {state.eyes_level}, {eyes}",
        f"mouth {state.mouth_mode}" + ("" if state.text is None else f" {state.text!a}"),
    ]
    if state.menu_open:
        parts.append("menu open")
    if state.muted:
        parts.append("muted")
    if state.lost_bytes:
        parts.append(f"{state.lost_bytes} bytes lost")
    drawing = state.bitmap if state.menu_open or state.mouth_mode == "icon" else ()
    return "\n  ".join(("; ".join(parts), *drawing))


def _take_orders(server: EmulatorServer, announce: Callable[[str], None]) -> None:
    with contextlib.suppress(InputError, OSError):  # the board serves on without standard input
        for line in input_lines(limit=200):
            port = server.port
            try:
                _obey(server, *line.lower().split(maxsplit=1))
            except (ValueError, OSError) as error:
                _warn(f"{line.strip()!r}: {error}")
            if server.port != port:
                announce(server.port)


def _obey(server: EmulatorServer, verb: str, operand: str = "") -> None:
    def amount(default: float | None, lowest: int = 0) -> float:
        if not operand and default is not None:
            return default
        with contextlib.suppress(ValueError):
            if lowest <= float(operand) <= _LARGEST:
                return float(operand)
        raise ValueError(f"{verb} takes a number from {lowest} to {_LARGEST}")

    orders: dict[str, Callable[[], None]] = {
        "press": lambda: server.press(amount(120)),
        "menu": lambda: server.press(2300),
        "up": lambda: server.turn(int(amount(1))),
        "down": lambda: server.turn(-int(amount(1))),
        "turn": lambda: server.turn(int(amount(None, -_LARGEST))),
        "noise": lambda: server.noise(int(amount(8))),
        "lose-echo": lambda: server.lose_echo(int(amount(1))),
        "freeze": lambda: server.freeze(amount(math.inf)),
        "restart": server.restart,
        "unplug": server.unplug,
        "replug": server.replug,
    }
    if verb not in orders:
        raise ValueError(f"the orders are {_ORDERS}")
    orders[verb]()


def _warn(text: str) -> None:
    print(f"cqd: {printable(text)}", file=sys.stderr)
