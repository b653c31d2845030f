"""Log lines on standard error, in a form that suits the terminal or the journal."""

import logging
import os
import sys

from cqd.terminal import printable

_PRIORITIES = {logging.DEBUG: 7, logging.INFO: 6, logging.WARNING: 4}


class _Formatter(logging.Formatter):
    def __init__(self, journal: bool) -> None:
        super().__init__()
        self._journal = journal

    def format(self, record: logging.LogRecord) -> str:
        source = record.name.removeprefix("skill.") if record.name.startswith("skill.") else "cqd"
        text = printable(super().format(record))
        if not self._journal:
            level = f"{record.levelname.lower()}: " if record.levelno >= logging.WARNING else ""
            return f"{source}: {level}{text}"
        # The journal adds the time and our name, and reads each line's priority from its prefix.
        text = text if source == "cqd" else f"{source}: {text}"
        return "\n".join(f"<{_PRIORITIES.get(record.levelno, 3)}>{line}" for line in text.split("\n"))


def _stderr_is_journal() -> bool:
    try:
        stream = os.fstat(2)
    except OSError:
        return False
    return os.environ.get("JOURNAL_STREAM") == f"{stream.st_dev}:{stream.st_ino}"


def start_logging(verbose: bool) -> None:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(_Formatter(_stderr_is_journal()))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    for name in ("cqd", "cqd_enclosure", "skill"):
        logging.getLogger(name).setLevel(logging.DEBUG if verbose else logging.INFO)
