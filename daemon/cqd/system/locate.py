"""Which cqd a command is about: the user's own, or the system service."""

import dataclasses
import os
from collections.abc import Mapping

from cqd.paths import SERVICE, Paths
from cqd.system.control import SOCKET_NAME, is_served


def choose(environ: Mapping[str, str] = os.environ, service: Paths = SERVICE) -> Paths:
    """The user's own folders if they have moved them or run a cqd there, else the service's if it exists."""
    own = Paths.find(environ)
    usual = Paths.find({"HOME": environ.get("HOME", "")})
    # Every login sets XDG_RUNTIME_DIR, and some desktops set the others to their defaults.
    if own.runtime.is_relative_to("/run/user"):
        usual = dataclasses.replace(usual, runtime=own.runtime)
    if own != usual or is_served(own.runtime / SOCKET_NAME) or not service.state.is_dir():
        return own
    # Someone outside the group who has no files of their own is better told how to join it.
    outsider = not os.access(service.state, os.R_OK | os.X_OK)
    return own if outsider and own.state.is_dir() else service


def locate() -> Paths:
    """As `choose`. Whatever this process then creates in the service's folders is open to its group."""
    paths = choose()
    if paths == SERVICE:
        os.umask(0o007)
    return paths
