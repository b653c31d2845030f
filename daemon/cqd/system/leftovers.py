"""Clearing up after a kill or a power cut."""

import contextlib
import os
import re

from cqd.paths import Paths

# What cqd.files.write_atomic calls its drafts.
_DRAFT = re.compile(r"\..+\.(\d{1,8})\.\d+\.tmp")


def remove_drafts(paths: Paths) -> None:
    """Remove the half-written files of processes that are gone."""
    with contextlib.suppress(OSError):
        for draft in (*paths.state.glob(".*.tmp"), *paths.data.glob("skill-data/*/.*.tmp")):
            if (name := _DRAFT.fullmatch(draft.name)) and _is_gone(int(name[1])):
                draft.unlink()


def _is_gone(pid: int) -> bool:
    try:
        os.kill(pid, 0)
    except OSError as error:
        return isinstance(error, ProcessLookupError)
    return False
