"""Installs a model so that its folder is either whole or absent, whenever the plug is pulled."""

import json
import os
import shutil
from collections.abc import Callable
from pathlib import Path

from cqd.files import flush_to_disk, lock
from cqd.models.catalogue import Installable
from cqd.models.download import SetupError, fetch
from cqd.models.folders import missing_file

Progress = Callable[[str, float | None], None]  # A stage, and the share of it that is done.

_RECEIPT = "cqd-model.json"
_RECEIPT_VERSION = 1


def is_installed(model: Installable, models: Path) -> bool:
    """Tell whether the folder came from today's sources and has every file at its full size."""
    folder = models / model.name
    try:
        receipt = json.loads((folder / _RECEIPT).read_bytes())
        return bool(receipt == _receipt(model, folder, receipt["sizes"]))
    except (OSError, ValueError, KeyError, TypeError):
        return False


def install(model: Installable, models: Path, progress: Progress) -> None:
    """Download and prepare `models/NAME`. On SetupError, a model already there is untouched."""
    try:
        models.mkdir(parents=True, exist_ok=True)
        with (models / ".lock").open("a") as file:
            lock(file.fileno(), lambda: progress("waiting for another cqd setup", None))
            if not is_installed(model, models):
                _build(model, models, progress)
    except OSError as error:
        raise SetupError(f"cannot write in {models}: {error.strerror or error}") from error


def _build(model: Installable, models: Path, progress: Progress) -> None:
    # Beside the target: a rename stays on one file system, and a Pi's /tmp may be its memory.
    work = models / f".{model.name}.partial"
    source, staged, replaced = work / "downloads", work / "new", work / "old"
    source.mkdir(parents=True, exist_ok=True)
    _download_all(model, source, progress)

    progress("preparing", None)
    for leftover in (staged, replaced):
        shutil.rmtree(leftover, ignore_errors=True)
    staged.mkdir()
    try:
        model.prepare(source, staged)
        if lacking := missing_file(model.name, staged):
            raise SetupError(f"the download has no {lacking}")
        _seal(model, staged)
        target = models / model.name
        if os.path.lexists(target):
            target.rename(replaced)
        staged.rename(target)
    finally:
        shutil.rmtree(staged, ignore_errors=True)
    flush_to_disk(models)
    shutil.rmtree(work, ignore_errors=True)


def _download_all(model: Installable, source: Path, progress: Progress) -> None:
    total = sum(download.size for download in model.downloads)
    stage = f"downloading {model.title} ({total / 1e6:.0f} MB)"
    done = 0

    def report(held: int) -> None:
        progress(stage, min(1.0, (done + held) / total))

    report(0)
    for download in model.downloads:
        fetch(download, source, report)
        done += download.size


def _seal(model: Installable, folder: Path) -> None:
    """Write the receipt, and get everything onto the disk before the folder takes its name."""
    names = [str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file()]
    (folder / _RECEIPT).write_text(json.dumps(_receipt(model, folder, names), indent=2))
    for path in (*folder.rglob("*"), folder):
        flush_to_disk(path)


def _receipt(model: Installable, folder: Path, names: list[str]) -> dict[str, object]:
    return {
        "version": _RECEIPT_VERSION,
        "sources": [download.sha256 for download in model.downloads],
        "sizes": {name: (folder / name).stat().st_size for name in sorted(names)},
    }
