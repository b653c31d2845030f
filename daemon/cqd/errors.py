"""Errors that the command line prints as one message, with no traceback."""

import errno
from pathlib import Path


class WorkError(RuntimeError):
    """Work that failed though its input was good. The exit status is 1."""


class SaveError(WorkError):
    """Something could not be kept. The message finishes the sentence "I couldn't save that:"."""

    @classmethod
    def of(cls, error: OSError) -> "SaveError":
        is_full = error.errno in (errno.ENOSPC, errno.EDQUOT)
        return cls("the disk is full" if is_full else (error.strerror or str(error)).lower())


class InputError(Exception):
    """Bad usage, settings or input. The exit status is 2."""

    def __init__(
        self,
        cause: str,
        path: Path | str | None = None,
        line: int | None = None,
        column: int | None = None,
        source: str | None = None,
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.path = path
        self.line = line
        self.column = column
        self.source = source

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.path, self.line, self.column) if part is not None)
        message = f"{place}: {self.cause}" if place else self.cause
        if self.source is None:
            return message
        # A very long line is cut to the part round the fault.
        start = max(0, (self.column or 1) - 80)
        shown = self.source.replace("\t", " ")[start : start + 160]
        pointer = f"\n    {' ' * (self.column - 1 - start)}^" if self.column else ""
        return f"{message}\n    {shown}{pointer}"
