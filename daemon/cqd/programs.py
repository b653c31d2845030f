"""Commands for cqd's hints, written so that they reach cqd's own environment from the user's shell."""

import os
import shlex
import shutil
import sys
from pathlib import Path


def program(name: str) -> str:
    """`pytest` if the PATH leads to the one beside cqd, and else its whole path."""
    own = Path(sys.executable).with_name(name)
    if not own.exists():
        return f"{shlex.quote(sys.executable)} -m {name}"
    found = shutil.which(name)
    return name if found and own.samefile(found) else shlex.quote(str(own))


def pip_install(requirement: str) -> str:
    if sys.prefix != sys.base_prefix and not os.access(sys.prefix, os.W_OK):
        # The service's environment is root's, and sudo has a PATH of its own.
        return f"sudo {shlex.quote(sys.executable)} -m pip install {shlex.quote(requirement)}"
    return f"{program('pip')} install {shlex.quote(requirement)}"
