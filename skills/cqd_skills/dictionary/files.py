"""Search large data files in place, so that none of them stays in memory."""

import mmap
import re
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from cqd.skill import InputError


def package_file(package: str, name: str) -> Path:
    """A data file of an installed package, which is not imported."""
    spec = find_spec(package)
    path = Path(spec.origin).parent / name if spec and spec.origin else None
    if path is None or not path.is_file():
        raise InputError(f"the Python package {package} is missing or lacks this file", Path(name))
    return path


def lines_with(path: Path, pattern: str) -> Iterator[str]:
    """The lines on which a match of the regular expression begins. It may begin with the newline before."""
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as text:
        search, end = re.compile(pattern.encode()).search, 0
        while match := search(text, end):
            start = text.rfind(b"\n", 0, match.start() + 1) + 1
            end = text.find(b"\n", start)
            if end < 0:
                end = len(text)
            yield text[start:end].decode()
