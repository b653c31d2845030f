"""Fetches one file: checked against its checksum, and resumed after a break."""

import hashlib
import urllib.error
import urllib.request
from collections.abc import Callable
from dataclasses import dataclass
from http import HTTPStatus
from http.client import HTTPException, HTTPResponse
from pathlib import Path
from urllib.parse import urlsplit

TIMEOUT = 30.0
_BLOCK = 256 * 1024
_SMALL = 4096

Announce = Callable[[int, int], None]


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


def fetch(
    download: Download, folder: Path, progress: Callable[[int], None], announce: Announce | None = None
) -> Path:
    """Put the verified file in `folder`, going on from any part of it that is there.

    `progress` gets the number of bytes held so far. For a file whose size is not pinned,
    `announce` gets that number and the server's size for the whole, before anything is written.
    Raises SetupError when the server or the content is at fault, and OSError when the disk is.
    """
    path = folder / download.name
    if path.exists():
        if _is_intact(path, download):
            return path
        _transfer(download, path, progress, announce)
        if _is_intact(path, download):
            return path
        path.unlink()  # The kept part may have been the damaged one.
    _transfer(download, path, progress, announce)
    if not _is_intact(path, download):
        path.unlink()
        raise SetupError(
            f"{download.name} does not match its checksum and was discarded "
            "(a damaged transfer, a network's login page, or a file that has changed)"
        )
    return path


def read_small(url: str) -> bytes:
    """The start of a short file, such as a checksum's. Raises SetupError."""
    response = _open(url)
    assert response, "no range was asked for"
    try:
        with response:
            return response.read(_SMALL)
    except (OSError, HTTPException) as error:
        raise SetupError(f"the transfer from {_host(url)} broke off: {error}") from error


def _is_intact(path: Path, download: Download) -> bool:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == download.sha256


def _open(url: str, start: int = 0) -> HTTPResponse | None:
    """Follow redirects to the file's bytes from `start`. None means that it has no more than that."""
    headers = {"User-Agent": "cqd"} | ({"Range": f"bytes={start}-"} if start else {})
    try:
        response: HTTPResponse = urllib.request.urlopen(
            urllib.request.Request(url, headers=headers), timeout=TIMEOUT
        )
    except urllib.error.HTTPError as error:
        error.close()
        if start and error.code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
            return None
        raise SetupError(f"{_host(url)} answered {error.code} for {url.rpartition('/')[2]}") from error
    except (OSError, HTTPException, ValueError) as error:
        raise SetupError(f"cannot reach {_host(url)}: {getattr(error, 'reason', error)}") from error
    return response


def _host(url: str) -> str:
    return urlsplit(url).hostname or url


def _transfer(
    download: Download, path: Path, progress: Callable[[int], None], announce: Announce | None
) -> None:
    host, size = _host(download.url), download.size
    with path.open("ab") as file:
        held = file.tell()
        if (response := _open(download.url, held)) is None:
            return
        with response:
            if response.status != HTTPStatus.PARTIAL_CONTENT:
                held = file.truncate(0)
            if announce:
                size = size if response.length is None else held + response.length
                announce(held, size)
            while held <= 2 * size:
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
