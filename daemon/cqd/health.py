"""How a part of the daemon reports its condition."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Health:
    """`detail` says what is in use or, when not `ok`, what is wrong and how to fix it."""

    ok: bool
    detail: str
