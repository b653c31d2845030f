"""Finds a model's folder, without loading or downloading anything."""

import logging
from pathlib import Path

from cqd.paths import Paths
from cqd.settings import Settings

log = logging.getLogger(__name__)

# A folder holds the model when each row has a pattern that matches.
_CONTENTS = {
    "vosk": (("am/final.mdl", "final.mdl"),),
    "whisper": (("model.bin",), ("vocabulary.json", "vocabulary.txt")),
    "piper": (("*.onnx",), ("*.onnx.json",)),
}


def find_model(name: str, settings: Settings, paths: Paths) -> Path | None:
    """Return the folder of the "vosk", "whisper" or "piper" model, or None if there is none.

    A folder named in the settings is the only place looked in, so that a slip in its name
    is logged and not hidden by another model.
    """
    own = own_folder(name, settings)
    folder = own or paths.models / name
    lacking = missing_file(name, folder)
    if lacking and own:
        log.warning("models.%s names %s, which has no %s", name, own, lacking)
    return None if lacking else folder


def own_folder(name: str, settings: Settings) -> Path | None:
    """Return the folder that the user's settings name for this model, if any."""
    folder: Path | None = getattr(settings.models, name)
    return folder


def missing_file(name: str, folder: Path) -> str | None:
    """Name a file that this kind of model needs and the folder lacks, or return None."""
    for patterns in _CONTENTS[name]:
        try:
            present = any(path.is_file() for each in patterns for path in folder.glob(each))
        except OSError:
            present = False
        if not present:
            return patterns[0]
    return None
