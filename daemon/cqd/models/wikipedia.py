"""Fetches a Kiwix archive of Wikipedia, and puts it in place only once it is whole and opens.

Kiwix keeps a permalink that redirects to the newest dated file, so no name or checksum is pinned:
the checksum is the one that the mirror publishes beside the permalink.
"""

import contextlib
import json
import re
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from cqd.files import flush_to_disk, lock
from cqd.models.download import Download, SetupError, fetch, read_small
from cqd.models.install import Progress

# Each archive's rough size, for a server that does not give one.
SIZES = {"top": 330_000_000, "top1m": 3_000_000_000, "all": 14_000_000_000}
# A full card would cost the user their timers and lists.
_SPARE_ROOM = 100_000_000
_RECEIPT_VERSION = 1


@dataclass(frozen=True)
class Receipt:
    """Which archive is in place."""

    size: str = "top"
    sha256: str = ""


def receipt_of(target: Path) -> Receipt:
    with contextlib.suppress(OSError, ValueError, KeyError, TypeError):
        saved = json.loads(_receipt_path(target).read_bytes())
        if saved["version"] == _RECEIPT_VERSION and saved["size"] in SIZES:
            return Receipt(saved["size"], saved["sha256"])
    return Receipt()


def published(mirror: str, size: str) -> Download:
    """Ask the mirror for the checksum of its current archive."""
    url = f"{mirror}/wikipedia_en_{size}_mini.zim"
    # As sha256sum writes it: the checksum, and perhaps the dated file's name.
    found = re.match(rb"\s*([0-9a-fA-F]{64})(?:\s|$)", read_small(f"{url}.sha256"))
    if found is None:
        raise SetupError(
            f"{url}.sha256 holds no checksum (a network's login page, or a wrong knowledge.mirror)"
        )
    return Download(url, found[1].decode().lower(), SIZES[size])


def install_archive(
    download: Download, size: str, target: Path, prepare: Callable[[Path], None], progress: Progress
) -> None:
    """`prepare` opens the verified file, or raises SetupError. Until it returns, `target` is untouched."""
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with target.with_name(f".{target.name}.lock").open("a") as file:
            lock(file.fileno(), lambda: progress("waiting for another cqd setup", None))
            _replace(download, target, prepare, progress)
            receipt = {"version": _RECEIPT_VERSION, "size": size, "sha256": download.sha256}
            _receipt_path(target).write_text(json.dumps(receipt))
    except OSError as error:
        raise SetupError(f"cannot write in {target.parent}: {error.strerror or error}") from error


def _replace(download: Download, target: Path, prepare: Callable[[Path], None], progress: Progress) -> None:
    partials = target.with_name(f".{target.name}.partial")
    work = partials / download.sha256
    work.mkdir(parents=True, exist_ok=True)
    # A part of a file that the mirror has since replaced cannot be resumed.
    for stale in set(partials.iterdir()) - {work}:
        shutil.rmtree(stale, ignore_errors=True)
    path = _fetch_with_room(download, work, progress)
    progress("opening the archive", None)
    try:
        prepare(path)
    except SetupError:
        shutil.rmtree(partials, ignore_errors=True)
        raise
    flush_to_disk(path)
    path.replace(target)
    flush_to_disk(target.parent)
    shutil.rmtree(partials, ignore_errors=True)


def _fetch_with_room(download: Download, folder: Path, progress: Progress) -> Path:
    total = download.size

    def check_room(held: int, whole: int) -> None:
        nonlocal total
        total = max(whole, 1)
        needed, free = whole - held + _SPARE_ROOM, shutil.disk_usage(folder).free
        if free < needed:
            raise SetupError(
                f"there is not enough free space for {download.name}: it needs {needed / 1e6:,.0f} MB, "
                f"and {folder.parents[1]} has {free / 1e6:,.0f} MB"
            )

    def report(held: int) -> None:
        progress(f"downloading {download.name} ({total / 1e6:,.0f} MB)", min(1.0, held / total))
        if held == total:
            progress("verifying the checksum", None)

    return fetch(download, folder, report, check_room)


def _receipt_path(target: Path) -> Path:
    return target.with_suffix(".receipt.json")
