"""Starting Python again, for work whose memory, time or faults should not be this process's."""

import os
import subprocess
import sys
import threading
from collections.abc import Callable
from typing import Any

# Further threads for NumPy would only cost memory, and take cores from the daemon.
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
# Held while a child trains the parser or builds the language model. A Pi has no room for both.
LARGE_CHILD = threading.Lock()


def run_in_child(
    function: Callable[..., None], *arguments: str, environment: dict[str, str], **options: Any
) -> subprocess.CompletedProcess[str]:
    """Call a module's own `function` in a new process. `options` are those of `subprocess.run`."""
    command = child_command(function.__module__, function.__name__, *arguments)
    return subprocess.run(command, env=child_environment(environment), text=True, **options)


def child_command(module: str, function: str, *arguments: str) -> list[str]:
    program = f"import sys; from {module} import {function}; {function}(*sys.argv[1:])"
    return [sys.executable, "-B", "-P", "-c", program, *arguments]


def child_environment(extra: dict[str, str]) -> dict[str, str]:
    """The child imports from where this process does, and never from the current folder."""
    return os.environ | extra | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
