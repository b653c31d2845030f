"""Reading files as people save them, and writing files so that a power cut loses nothing."""

import contextlib
import fcntl
import math
import os
import re
import stat
import threading
from collections.abc import Callable, Iterator
from pathlib import Path

from charset_normalizer import CharsetMatch, from_bytes

from cqd.errors import InputError

TEXT_LIMIT = 16 * 2**20

_NARROW = ["utf_8", "utf_16", "cp1252"]  # utf_16 is tried only after a byte order mark
_WIDE = ["utf_16", "utf_16_le", "utf_16_be"]
# Accents, signs, punctuation, the byte order mark and emoji in UTF-8. Windows-1252 reads "°" as "Â°".
_UTF8_CHARACTER = re.compile(rb"[\xc2-\xc5][\x80-\xbf]|[\xe2\xef\xf0][\x80-\xbf]{2}")


def read_text(path: Path, limit: int = TEXT_LIMIT, mend: Callable[[bytes], bytes] = bytes) -> str:
    """Return a user's text file with LF line ends, or raise InputError. `mend` sees the bytes first."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}", path) from None
    if len(data) > limit:
        raise InputError(f"the file is larger than the limit of {limit:,} bytes", path)
    return decode(mend(data), path)


def decode(data: bytes, path: Path) -> str:
    """Return UTF-8, UTF-16 or Windows-1252 as text with LF line ends, or raise InputError about `path`."""
    # The library's scores suit prose: they take a short note for Chinese UTF-16, and a password for noise.
    # So it is offered unmarked UTF-16 only when zero bytes abound, and is asked for all that decodes.
    encodings = _WIDE if data.count(0) > len(data) // 4 else _NARROW
    matches = from_bytes(
        data, steps=1, chunk_size=16, threshold=math.inf, cp_isolation=encodings, preemptive_behaviour=False
    )
    match = min(matches, key=_count_non_ascii, default=None)
    if (match is None or match.encoding == "cp1252") and b"\0" not in data:
        _refuse_mixed(data, path)
    if match is None:
        raise InputError("this is not text in UTF-8, UTF-16 or Windows-1252; save the file as UTF-8", path)
    text = str(match)
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise InputError("this is not text (it holds a NUL); save the file as UTF-8", path, line)
    # Joined files carry a byte order mark at each joint, and old DOS tools end a file with Ctrl-Z.
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "").removesuffix("\x1a")


def _count_non_ascii(match: CharsetMatch) -> int:
    """The wrong encoding always makes more of them: "Ã©" for "é", or Chinese for swapped bytes."""
    text = str(match)
    return len(text) - len(text.encode("ascii", "ignore"))


def _refuse_mixed(data: bytes, path: Path) -> None:
    """Raise InputError if bytes that are not UTF-8 as a whole are UTF-8 in part."""
    if _UTF8_CHARACTER.search(data):
        before_fault = data.decode("utf-8", "replace").partition("\ufffd")[0]
        cause = (
            "the file mixes encodings: part of it is UTF-8, but this line is not; "
            "retype the line's accents and signs, and save the file as UTF-8"
        )
        raise InputError(cause, path, before_fault.count("\n") + 1)


def write_atomic(path: Path, data: bytes | str) -> None:
    """Replace `path` so that it holds either the old content or the new, and is on disk on return.

    At most its owner and its group can read it.
    """
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.{threading.get_ident()}.tmp")
    try:
        with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o660), "wb") as file:
            file.write(data.encode() if isinstance(data, str) else data)
            file.flush()
            if path.exists():
                os.fchmod(file.fileno(), stat.S_IMODE(path.stat().st_mode) & ~stat.S_IRWXO)
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        if draft.exists():
            draft.unlink()
    flush_to_disk(path.parent)


@contextlib.contextmanager
def descriptor_of(path: Path, flags: int = os.O_RDONLY) -> Iterator[int]:
    """As `open`, but for folders too."""
    descriptor = os.open(path, flags)
    try:
        yield descriptor
    finally:
        os.close(descriptor)


def flush_to_disk(path: Path) -> None:
    """For a folder, that makes the names in it last through a power cut."""
    with descriptor_of(path) as descriptor:
        os.fsync(descriptor)


def lock(descriptor: int, on_waiting: Callable[[], object]) -> None:
    """Keep other processes out until the descriptor is closed. Says so if it has to wait for one."""
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        on_waiting()
        fcntl.flock(descriptor, fcntl.LOCK_EX)


def set_aside(path: Path) -> Path:
    """Rename a damaged file to a free name beside it, so that its owner can still rescue it."""
    number = 1
    while (aside := path.with_name(f"{path.name}.damaged-{number}")).exists():
        number += 1
    return path.rename(aside)
