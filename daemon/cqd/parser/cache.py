"""Open a cached model, or have a child process train it."""

import hashlib
import json
import logging
import os
import subprocess
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from cqd.children import LARGE_CHILD, ONE_THREAD, child_command, child_environment
from cqd.errors import WorkError
from cqd.files import descriptor_of, lock, read_text, write_atomic
from cqd.parser.examples import MAX_FILE_BYTES, Example, parse_examples
from cqd.parser.model import DAMAGE, VERSION, Model
from cqd.parser.pipeline import Parser
from cqd.values import Dictionary

log = logging.getLogger(__name__)

KEPT_MODELS = 4


class TrainingError(WorkError):
    """The training process could not start, failed or was killed."""


def load_or_train(
    key: str,
    examples: Callable[[], Sequence[Example]],
    dictionaries: Mapping[str, Dictionary],
    cache: Path,
    progress: Callable[[str], None],
) -> Parser:
    """Return the parser for `key`, a hash of all that `examples()` depends on.

    `examples` is called only when no intact model is cached. The folder `cache` keeps the newest
    few models; when it cannot be written, the model lives in memory. Raises TrainingError.
    """
    path = _path(key, cache)
    model = _open(path)
    if model is None:
        if os.access(path, os.F_OK):
            log.warning("The parser's cache %s is damaged or unreadable; training again", path)
        with _sole_trainer(cache, progress):
            if (model := _open(path)) is None:
                with LARGE_CHILD:
                    model = _store(path, _train(examples(), _models(cache), progress))
    return Parser(model, dictionaries)


def load(key: str, dictionaries: Mapping[str, Dictionary], cache: Path) -> Parser | None:
    """Return the parser for `key` if an intact one is cached."""
    model = _open(_path(key, cache))
    return Parser(model, dictionaries) if model else None


def load_or_train_file(path: Path, cache: Path, progress: Callable[[str], None]) -> Parser:
    """The parser for a JSON Lines file of labelled sentences. Raises InputError for a bad file."""
    content = read_text(path, limit=MAX_FILE_BYTES)
    key = hashlib.sha256(content.encode()).hexdigest()
    return load_or_train(key, lambda: parse_examples(content, path), {}, cache, progress)


def _path(key: str, cache: Path) -> Path:
    digest = hashlib.sha256(f"{VERSION} {key}".encode()).hexdigest()
    return cache / f"{digest[:32]}.model"


def _open(path: Path) -> Model | None:
    try:
        return Model(path)
    except DAMAGE:
        return None


@contextmanager
def _sole_trainer(cache: Path, progress: Callable[[str], None]) -> Iterator[None]:
    """Wait for any other trainer, whose work may be ours. The lock only saves time."""
    with ExitStack() as stack:
        with suppress(OSError):
            cache.mkdir(parents=True, exist_ok=True)
            folder = stack.enter_context(descriptor_of(cache))
            lock(folder, lambda: progress("Waiting for another process that is training the parser"))
        yield


def _models(cache: Path) -> list[Path]:
    """The cached models, newest first."""
    try:
        return sorted(cache.glob("*.model"), key=lambda path: -path.stat().st_mtime)
    except OSError:
        return []


def _store(path: Path, content: bytes) -> Model:
    try:
        write_atomic(path, content)
    except OSError as error:
        log.warning("Cannot keep the parser in %s (%s): each start will train it", path, error)
        return Model(content)
    with suppress(OSError):
        # A process that still uses an old model holds its file open, so removing the name is safe.
        for old in [other for other in _models(path.parent) if other != path][KEPT_MODELS - 1 :]:
            old.unlink()
        for leftover in path.parent.glob(".*.tmp"):
            if time.time() - leftover.stat().st_mtime > 3600:
                leftover.unlink()
    return _open(path) or Model(content)


def _train(examples: Sequence[Example], earlier: Sequence[Path], progress: Callable[[str], None]) -> bytes:
    """Run the trainer: JSON lines in; lines of progress, an empty line and the model out."""
    progress(f"Training the parser on {len(examples):,} sentences")
    command = child_command("cqd.parser.training.process", "main", *map(str, earlier))
    try:
        child = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=child_environment(ONE_THREAD)
        )
    except OSError as error:
        raise TrainingError(f"cannot start the parser's training: {error}") from error
    assert child.stdin and child.stdout
    try:
        with suppress(BrokenPipeError), child.stdin:
            child.stdin.writelines(f"{json.dumps(e.to_json())}\n".encode() for e in examples)
        while line := child.stdout.readline().strip():
            progress(line.decode(errors="replace"))
        content = child.stdout.read()
        status = child.wait()
    finally:
        child.kill()
        child.wait()
        child.stdout.close()
    if status:
        cause = "was killed, perhaps for lack of memory" if status < 0 else "failed"
        raise TrainingError(f"the parser's training {cause} (status {status})")
    return content
