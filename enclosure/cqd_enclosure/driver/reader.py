"""Bytes from the board as whole lines."""

_LONGEST = 512


class LineReader:
    """Splits at LF in bounded memory."""

    def __init__(self) -> None:
        self._partial = b""

    def feed(self, data: bytes) -> list[str]:
        """The lines that `data` completes, without their endings, one character for each byte."""
        *lines, rest = (self._partial + data).split(b"\n")
        # What is kept of an endless line is still too long to pass for an event.
        self._partial = rest[-_LONGEST:]
        return [line.removesuffix(b"\r")[-_LONGEST:].decode("latin-1") for line in lines]
