"""Starting Python again, for work whose memory, time or faults should not be this process's."""

import os
import subprocess
import sys
from collections.abc import Callable
from typing import Any


def run_in_child(
    function: Callable[..., None], *arguments: str, environment: dict[str, str], **options: Any
) -> subprocess.CompletedProcess[str]:
    """Call a module's own `function` in a new process. `options` are those of `subprocess.run`."""
    name = function.__name__
    program = f"import sys; from {function.__module__} import {name}; {name}(*sys.argv[1:])"
    # The child imports from where this process does, and never from the current folder.
    command = [sys.executable, "-B", "-P", "-c", program, *arguments]
    path = os.pathsep.join(filter(None, sys.path))
    return subprocess.run(command, env=os.environ | environment | {"PYTHONPATH": path}, text=True, **options)
