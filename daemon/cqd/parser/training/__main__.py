"""The training process. Its arguments are earlier models, whose parts it may reuse."""

import json
import signal
import sys
from pathlib import Path

from cqd.parser.examples import Example, Span
from cqd.parser.training.build import build


def main() -> None:
    # End without a traceback on Ctrl-C, and at the next line of progress if the parent is gone.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    rows = map(json.loads, sys.stdin.buffer)
    examples = [
        Example(row["text"], row["intent"], tuple(map(Span.from_json, row["entities"]))) for row in rows
    ]
    content = build(examples, [Path(name) for name in sys.argv[1:]], _send)
    _send("")
    sys.stdout.buffer.write(content)


def _send(line: str) -> None:
    sys.stdout.buffer.write(f"{line}\n".encode())
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
