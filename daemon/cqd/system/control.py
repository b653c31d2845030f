"""The control socket: one JSON line in, one JSON line out, for each connection."""

import contextlib
import errno
import json
import logging
import os
import socket
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from cqd.errors import InputError
from cqd.files import descriptor_of

log = logging.getLogger(__name__)

SOCKET_NAME = "control.sock"
REQUEST_LIMIT = 64 * 2**10
# More clients than there can be waiting questions, so that "stop" and "status" get through behind them.
_CLIENT_LIMIT = 128
_READ_SECONDS = 5.0
_ADDRESS_LIMIT = 100

Message = Mapping[str, Any]


@contextlib.contextmanager
def _address(path: Path) -> Iterator[str]:
    """A name for `path` that fits in a socket address; a long one goes through its folder's descriptor."""
    if len(bytes(path)) <= _ADDRESS_LIMIT or not hasattr(os, "O_PATH"):
        yield str(path)
    else:
        with descriptor_of(path.parent, os.O_PATH) as folder:
            yield f"/proc/self/fd/{folder}/{path.name}"


def _connect(path: Path) -> socket.socket:
    connection = socket.socket(socket.AF_UNIX)
    try:
        with _address(path) as address:
            connection.connect(address)
    except OSError:
        connection.close()
        raise
    return connection


def is_served(path: Path) -> bool:
    try:
        _connect(path).close()
    except OSError:
        return False
    return True


class ControlServer:
    """Serves `handle`, which may block, on a thread for each client. Raises OSError if it cannot."""

    def __init__(self, path: Path, handle: Callable[[Message], Message]) -> None:
        if is_served(path):
            raise OSError(errno.EADDRINUSE, "another cqd is using it")
        path.parent.mkdir(mode=0o750, parents=True, exist_ok=True)
        path.unlink(missing_ok=True)
        self._path = path
        self._handle = handle
        self._places = threading.BoundedSemaphore(_CLIENT_LIMIT)
        self._closed = threading.Event()
        self._socket = socket.socket(socket.AF_UNIX)
        try:
            with _address(path) as address:
                self._socket.bind(address)
            # The mode is set before listen(), so that no other user can connect in between.
            path.chmod(0o660)
            self._socket.listen(_CLIENT_LIMIT)
        except OSError:
            self._socket.close()
            raise
        threading.Thread(target=self._accept, name="control", daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        with contextlib.suppress(OSError):
            self._path.unlink()
        with contextlib.suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
        self._socket.close()

    def _accept(self) -> None:
        while not self._closed.is_set():
            try:
                connection, _ = self._socket.accept()
            except OSError:
                # Closed, or out of descriptors for the moment.
                self._closed.wait(1)
                continue
            if self._places.acquire(blocking=False):
                threading.Thread(target=self._serve, args=(connection,), name="client", daemon=True).start()
            else:
                _reply(connection, {"error": "cqd has too many clients; try again"})

    def _serve(self, connection: socket.socket) -> None:
        reply: Message
        try:
            reply = self._handle(_read_request(connection))
        except (InputError, OSError) as error:
            reply = {"error": str(error)}
        except Exception as error:
            log.exception("a control request failed")
            reply = {"error": f"cqd failed: {error!r}"}
        _reply(connection, reply)
        self._places.release()


def _reply(connection: socket.socket, reply: Message) -> None:
    with connection, contextlib.suppress(OSError):
        connection.settimeout(_READ_SECONDS)
        connection.sendall(json.dumps(reply).encode() + b"\n")


def _read_request(connection: socket.socket) -> Message:
    data, deadline = b"", time.monotonic() + _READ_SECONDS
    while b"\n" not in data and len(data) <= REQUEST_LIMIT:
        connection.settimeout(max(deadline - time.monotonic(), 0.001))
        if not (more := connection.recv(REQUEST_LIMIT)):
            break
        data += more
    line = data.partition(b"\n")[0]
    if len(line) > REQUEST_LIMIT:
        raise InputError(f"the request is longer than the limit of {REQUEST_LIMIT:,} bytes")
    try:
        request = json.loads(line)
    except (ValueError, RecursionError):
        request = None
    if not isinstance(request, dict):
        raise InputError("a request is one line that holds a JSON object")
    return request


def send(path: Path, request: Message, timeout: float) -> dict[str, Any]:
    """Return the daemon's reply. Raises InputError if there is no daemon, or it refuses."""
    line = json.dumps(request).encode()
    if len(line) > REQUEST_LIMIT:
        raise InputError(f"the request is longer than the limit of {REQUEST_LIMIT:,} bytes")
    try:
        with _connect(path) as connection, connection.makefile("rb") as stream:
            connection.settimeout(timeout)
            # A daemon that turns a client away says why, and closes without reading.
            with contextlib.suppress(BrokenPipeError, ConnectionResetError):
                connection.sendall(line + b"\n")
            reply: dict[str, Any] = json.loads(stream.readline())
    except (FileNotFoundError, NotADirectoryError, ConnectionRefusedError):
        cause = (
            "cqd is not running, or is still starting; "
            "start it with `cqd --simulate` or `sudo systemctl start cqd`"
        )
        raise InputError(cause, path) from None
    except PermissionError:
        cause = "permission denied; join the group with `sudo usermod -aG cqd $USER`, then log in again"
        raise InputError(cause, path) from None
    except TimeoutError:
        raise InputError(f"cqd did not reply within {timeout:g} s", path) from None
    except (OSError, ValueError):
        raise InputError("cqd closed the connection without a reply", path) from None
    if "error" in reply:
        raise InputError(str(reply["error"]))
    return reply
