import contextlib
import json
import socket
import stat

import pytest

from cqd.conversation.machine import QUEUE_LIMIT
from cqd.errors import InputError
from cqd.paths import Paths
from cqd.system.control import REQUEST_LIMIT, SOCKET_NAME, ControlServer, send


@pytest.fixture
def path():
    path = Paths.find().runtime / SOCKET_NAME
    with contextlib.closing(ControlServer(path, lambda request: {"got": request})):
        yield path


def test_only_the_owner_and_group_may_open_it(path):
    assert stat.S_IMODE(path.stat().st_mode) == 0o660


@pytest.mark.parametrize(
    ("data", "error"),
    [
        (b"x" * (REQUEST_LIMIT + 1), "limit"),
        (b"\xff\n", "JSON"),
        (b"[1]\n", "JSON"),
        (b"[" * 9999 + b"\n", "JSON"),
    ],
    ids=["long", "binary", "list", "deep"],
)
def test_a_bad_request_is_refused_and_a_silent_client_blocks_nobody(path, data, error):
    with socket.socket(socket.AF_UNIX) as silent, socket.socket(socket.AF_UNIX) as client:
        silent.connect(str(path))
        client.connect(str(path))
        client.sendall(data)
        assert error in json.loads(client.recv(4096))["error"]
        assert send(path, {"a": "é\n"}, 60) == {"got": {"a": "é\n"}}


def test_a_full_queue_of_questions_leaves_room_and_a_client_too_many_is_told_so(path):
    with contextlib.ExitStack() as waiting:

        def crowd(count):
            for _ in range(count):
                waiting.enter_context(socket.socket(socket.AF_UNIX)).connect(str(path))

        crowd(QUEUE_LIMIT + 1)
        assert send(path, {}, 60) == {"got": {}}
        crowd(QUEUE_LIMIT)
        with pytest.raises(InputError, match="too many clients"):
            send(path, {"text": "x" * 60_000}, 60)


def test_a_live_socket_is_left_alone(path):
    with pytest.raises(OSError, match="another cqd"):
        ControlServer(path, dict)
    assert send(path, {}, 60) == {"got": {}}


def test_a_stale_socket_is_replaced_even_under_a_long_path(tmp_path):
    path = tmp_path / ("deep" * 40) / SOCKET_NAME
    path.parent.mkdir()
    path.touch()
    with pytest.raises(InputError, match="not running"):
        send(path, {}, 60)
    with contextlib.closing(ControlServer(path, lambda request: {"ok": True})):
        assert send(path, {}, 60) == {"ok": True}
    assert not path.exists()
