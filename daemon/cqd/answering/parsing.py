"""The trained parser. Only a question that no grammar matches waits for it."""

import logging
import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime

from cqd.corpus import Language
from cqd.parser import Example, Parser, Reading
from cqd.values import detect

log = logging.getLogger(__name__)

_CANCEL_CHECK_SECONDS = 0.1


def log_progress(step: str) -> None:
    log.info("%s", step)


class Training:
    """The parser for a language: read from the cache when first wanted, or else trained on a thread.

    A training can run out of memory beside a daemon on a Pi. `failure` then says so, and the parser
    of the `older` training stays.
    """

    def __init__(self, language: Language, validated: Sequence[Example], older: "Training | None") -> None:
        self.parser: Parser | None = None
        self.failure: str | None = None
        self._language = language
        self._validated = validated
        self._older = older.parser if older else None
        self._started = threading.Lock()
        self._done = threading.Event()
        self._opening = threading.Lock()
        self._opened = False

    def open(self) -> None:
        """Look in the cache, once. Most runs of `cqd ask` never need to, and so save loading NumPy."""
        with self._opening:
            if self._opened:
                return
            self.parser = self._language.cached_parser(self._validated)
            self._opened = True
            if self.parser or not self._language.has_grammars:
                self._older = None
                self.set_validated(self._validated)
                self._done.set()

    @property
    def done(self) -> bool:
        self.open()
        return self._done.is_set()

    def start(self) -> None:
        if not self.done and self._started.acquire(blocking=False):
            threading.Thread(target=self._train, name="training", daemon=True).start()

    def finish(self, cancelled: Callable[[], bool] = lambda: False) -> bool:
        """Train if need be, and wait. False if `cancelled` came true first."""
        self.start()
        while not self._done.wait(0 if cancelled() else _CANCEL_CHECK_SECONDS):
            if cancelled():
                return False
        return True

    def set_validated(self, examples: Sequence[Example]) -> None:
        self._validated = examples
        if self.parser:
            self.parser.set_validated(examples)

    def _train(self) -> None:
        from cqd.parser.cache import TrainingError  # Loads NumPy.

        try:
            self.parser = self._language.parser(self._validated, log_progress)
        except TrainingError as error:
            self.parser = self._older
            result = "the old parser stays" if self._older else "only exact wordings are understood"
            self.failure = f"{error}; {result} until a reload or restart succeeds"
            log.error("%s", self.failure)
        finally:
            self._older = None
            self.set_validated(self._validated)
            self._done.set()


class Parse:
    """The parser's reading of one text, made when it is first wanted."""

    def __init__(self, training: Training, text: str, now: datetime, country: str) -> None:
        self._training = training
        self._text, self._now, self._country = text, now, country
        self._reading: Reading | None = None

    @property
    def ready(self) -> bool:
        return self._training.done

    def get(self) -> Reading:
        """Waits for the training."""
        if self._reading is None:
            self._training.finish()
            parser = self._training.parser
            self._reading = (
                parser.parse(self._text, self._now, country=self._country)
                if parser
                else self.without_parser()
            )
        return self._reading

    def without_parser(self) -> Reading:
        """The text's values, and no intent."""
        return replace(
            Reading.empty(self._text), values=tuple(detect(self._text, self._now, country=self._country))
        )
