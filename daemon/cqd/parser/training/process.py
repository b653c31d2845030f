"""The child process that trains the parser."""

import contextlib
import io
import json
import multiprocessing
import signal
import sys
import zipfile
from pathlib import Path

from cqd.parser.examples import Example, Span
from cqd.parser.training.build import Job, Members, build, pack


def main(*earlier_models: str) -> None:
    """Parts of the earlier models are reused where their sentences have not changed."""
    # End without a traceback on Ctrl-C, and at the next line of progress if the parent is gone.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    rows = map(json.loads, sys.stdin.buffer)
    examples = [
        Example(row["text"], row["intent"], tuple(map(Span.from_json, row["entities"]))) for row in rows
    ]
    content = build(examples, [Path(name) for name in earlier_models], _send, _fork)
    _send("")
    sys.stdout.buffer.write(content)


def _fork(job: Job) -> Job:
    """Run a job on another core, if a process can be had."""
    context = multiprocessing.get_context("fork")
    reader, writer = context.Pipe(duplex=False)

    def work() -> None:
        reader.close()
        with contextlib.suppress(BrokenPipeError):  # the trainer has been stopped
            writer.send_bytes(pack(job()))

    try:
        context.Process(target=work, daemon=True).start()
    except OSError:
        return job
    finally:
        writer.close()

    def wait() -> Members:
        with zipfile.ZipFile(io.BytesIO(reader.recv_bytes())) as archive:
            return {name: archive.read(name) for name in archive.namelist()}

    return wait


def _send(line: str) -> None:
    sys.stdout.buffer.write(f"{line}\n".encode())
    sys.stdout.buffer.flush()
