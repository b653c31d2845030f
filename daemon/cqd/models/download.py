"""Fetches one file: checked against its pinned checksum, and resumed after a break."""

import hashlib
import urllib.error
import urllib.request
from collections.abc import Callable
from dataclasses import dataclass
from http import HTTPStatus
from http.client import HTTPException
from pathlib import Path
from urllib.parse import urlsplit

TIMEOUT = 30.0
_BLOCK = 256 * 1024


class SetupError(Exception):
    """A model could not be installed. The message gives the cause."""


@dataclass(frozen=True)
class Download:
    """A file to fetch. `size` is approximate: it scales progress and bounds the transfer."""

    url: str
    sha256: str
    size: int

    @property
    def name(self) -> str:
        """The file's name, as its address gives it."""
        return self.url.rpartition("/")[2]


def fetch(download: Download, folder: Path, progress: Callable[[int], None]) -> Path:
    """Put the verified file in `folder`, going on from any part of it that is there.

    `progress` gets the number of bytes held so far. Raises SetupError when the server or
    the content is at fault, and OSError when the disk is.
    """
    path = folder / download.name
    if path.exists():
        if _is_intact(path, download):
            return path
        _transfer(download, path, progress)
        if _is_intact(path, download):
            return path
        path.unlink()  # The kept part may have been the damaged one.
    _transfer(download, path, progress)
    if not _is_intact(path, download):
        path.unlink()
        raise SetupError(
            f"{download.name} does not match its checksum and was discarded "
            "(a damaged transfer, a network's login page, or a file that has changed)"
        )
    return path


def _is_intact(path: Path, download: Download) -> bool:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == download.sha256


def _transfer(download: Download, path: Path, progress: Callable[[int], None]) -> None:
    host = urlsplit(download.url).hostname or download.url
    with path.open("ab") as file:
        held = file.tell()
        headers = {"User-Agent": "cqd"} | ({"Range": f"bytes={held}-"} if held else {})
        try:
            request = urllib.request.Request(download.url, headers=headers)
            response = urllib.request.urlopen(request, timeout=TIMEOUT)
        except urllib.error.HTTPError as error:
            error.close()
            if error.code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
                return
            raise SetupError(f"{host} answered {error.code} for {download.name}") from error
        except (OSError, HTTPException, ValueError) as error:
            raise SetupError(f"cannot reach {host}: {getattr(error, 'reason', error)}") from error
        with response:
            if response.status != HTTPStatus.PARTIAL_CONTENT:
                held = file.truncate(0)
            while held <= 2 * download.size:
                try:
                    block = response.read1(_BLOCK)
                except (OSError, HTTPException) as error:
                    raise SetupError(f"the transfer from {host} broke off: {error}") from error
                if not block:
                    if response.length:
                        raise SetupError(f"the transfer from {host} broke off")
                    return
                held += file.write(block)
                progress(held)
