"""Which models this machine has a use for. `auto`, `cqd setup` and `cqd doctor` all go by this."""

import os
from importlib.util import find_spec

from cqd.models.folders import find_model, own_folder
from cqd.paths import Paths
from cqd.settings import Settings

# A 2 GB board reports a little less.
MEMORY_FOR_WHISPER = 1.7 * 2**30


def machine_memory() -> int:
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")


def auto_order(memory: int) -> tuple[str, ...]:
    """Return the recognisers that fit in this much memory, the best first."""
    if memory >= MEMORY_FOR_WHISPER:
        return ("whisper", "vosk", "pocketsphinx")
    return ("vosk", "pocketsphinx")


def why_unused(name: str, settings: Settings, paths: Paths, memory: int) -> str | None:
    """Say why cqd would not use this model if it had it, or return None if it would."""
    if name in (settings.listen.engine, settings.listen.second_opinion) or own_folder(name, settings):
        return None
    has_room = "whisper" in auto_order(memory)
    if name == "whisper" and not has_room:
        return "Whisper needs a machine with 2 GB of memory"
    if name == "vosk" and has_room and find_spec("onnx") and find_model("whisper", settings, paths):
        return "cqd prefers Whisper on this machine"
    return None
