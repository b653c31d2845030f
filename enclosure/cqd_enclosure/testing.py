"""A pytest plugin with the `emulator` fixture."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from cqd_enclosure.server import EmulatorServer


@pytest.fixture
def emulator(tmp_path_factory: pytest.TempPathFactory) -> Iterator["EmulatorServer"]:
    """A running emulated faceplate, whose `port` stays the same after an unplug."""
    from cqd_enclosure.server import EmulatorServer

    with EmulatorServer(link=tmp_path_factory.mktemp("faceplate") / "port") as server:
        yield server
