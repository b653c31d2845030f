import dataclasses
import os

import pytest

from cqd.paths import SERVICE, Paths
from cqd.system.control import SOCKET_NAME, ControlServer
from cqd.system.locate import choose


@pytest.fixture
def service(tmp_path):
    (tmp_path / "service").mkdir()
    return dataclasses.replace(SERVICE, state=tmp_path / "service")


def test_a_plain_login_finds_the_service_if_it_is_installed(service, tmp_path):
    login = {"HOME": str(tmp_path), "XDG_RUNTIME_DIR": f"/run/user/{os.getpid()}000"}
    desktop = login | {"XDG_CONFIG_HOME": str(tmp_path / ".config")}
    for environ in (login, desktop, {"HOME": str(tmp_path)}):
        assert choose(environ, service) == service
    service.state.rmdir()
    assert choose(login, service) == Paths.find(login)


@pytest.mark.parametrize("name", ["CONFIG_HOME", "DATA_HOME", "CACHE_HOME", "STATE_HOME", "RUNTIME_DIR"])
def test_a_folder_that_the_user_has_moved_comes_first(service, tmp_path, name):
    environ = {"HOME": str(tmp_path), f"XDG_{name}": str(tmp_path / "moved")}
    assert choose(environ, service) == Paths.find(environ)


def test_the_users_own_daemon_comes_first_while_it_runs(service, tmp_path):
    environ = {"HOME": str(tmp_path)}
    server = ControlServer(Paths.find(environ).runtime / SOCKET_NAME, dict)
    assert choose(environ, service) == Paths.find(environ)
    server.close()
    assert choose(environ, service) == service
