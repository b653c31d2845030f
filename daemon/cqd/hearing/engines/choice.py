"""Picks and loads the recognisers that the settings ask for."""

import logging
from collections.abc import Sequence
from importlib.util import find_spec

from cqd.errors import InputError
from cqd.hearing.engines.base import EngineError, Guess, Recogniser
from cqd.hearing.expectations import Hints
from cqd.hearing.opinions import Heard
from cqd.models.folders import find_model
from cqd.models.needs import auto_order, machine_memory
from cqd.paths import Paths
from cqd.programs import pip_install
from cqd.settings import Settings
from cqd.system.memory import release_memory

log = logging.getLogger(__name__)

_PACKAGES = {
    "vosk": (["vosk"], "vosk"),
    "whisper": (["onnx", "onnxruntime"], "cqd[whisper]"),
    "pocketsphinx": (["pocketsphinx"], "pocketsphinx"),
    "wyoming": (["wyoming"], "cqd[wyoming]"),
}


def lacking(name: str, settings: Settings, paths: Paths) -> str | None:
    """Say what an engine lacks and how to get it, without loading anything."""
    modules, package = _PACKAGES[name]
    for module in modules:
        if find_spec(module) is None:
            return f"{module} is not installed: run `{pip_install(package)}`"
    if name in ("vosk", "whisper") and find_model(name, settings, paths) is None:
        return f"its model is missing: run `cqd setup {name}`"
    if name == "wyoming" and not settings.listen.wyoming:
        return 'no server is named: set listen.wyoming = "tcp://HOST:10300"'
    return None


def check_named(settings: Settings, paths: Paths) -> None:
    """Raise InputError if the settings name an engine that is not there."""
    for key in ("engine", "second_opinion"):
        name = getattr(settings.listen, key)
        if name in _PACKAGES and (lack := lacking(name, settings, paths)):
            raise InputError(f'listen.{key} is "{name}", but {lack}')


class Engines:
    """The streaming recogniser (`first`) and the one that gives second opinions. Raises InputError."""

    def __init__(self, settings: Settings, paths: Paths, hints: Hints, memory: int | None = None) -> None:
        check_named(settings, paths)
        self._settings = settings
        self._paths = paths
        self._hints = hints
        self._loaded: dict[str, Recogniser] = {}
        self._primed_for: str | None = None
        engine = settings.listen.engine
        fitting = auto_order(memory or machine_memory())
        self.local = self._auto(fitting) if engine in ("auto", "wyoming") else self._named(engine)
        self.first = self._named(engine) if engine == "wyoming" else self.local
        self.second = self._second(has_room="whisper" in fitting)
        self.prime()
        log.info("listening with %s", self.description)

    @property
    def description(self) -> str:
        return f"{self.first.name}, second opinion {self.second.name if self.second else 'off'}"

    @property
    def problem(self) -> str | None:
        return getattr(self._loaded.get("wyoming"), "problem", None)

    def prime(self) -> None:
        """Follow the hints, if they have changed. Takes seconds; streams may run meanwhile."""
        if (key := self._hints.key()) != self._primed_for:
            for engine in self._loaded.values():
                engine.prime(self._hints)
            # The parser's first reading loads what later ones share, and no user should wait for that.
            self._hints.sense("what is ten plus two")
            self._primed_for = key
            release_memory()

    def utterance(self, pcm: bytes, guesses: Sequence[Guess], has_wake_word: bool = False) -> Heard:
        second_opinion = self.second.decode if self.second else None
        wary = (self.second or self.first).name == "pocketsphinx"
        return Heard(pcm, guesses, self._hints.sense, second_opinion, has_wake_word, wary)

    def _second(self, has_room: bool) -> Recogniser | None:
        name = self._settings.listen.second_opinion
        if name == "off":
            return None
        if name != "auto":
            return self._named(name)
        return self._auto(("whisper", self.local.name)) if has_room else self.local

    def _auto(self, names: tuple[str, ...]) -> Recogniser:
        for name in names:
            if not lacking(name, self._settings, self._paths):
                try:
                    return self._load(name)
                except EngineError as error:
                    log.warning("%s: %s", name, error)
        raise InputError(f"no speech recogniser works: run `{pip_install('pocketsphinx')}`")

    def _named(self, name: str) -> Recogniser:
        try:
            return self._load(name)
        except EngineError as error:
            raise InputError(f"{name}: {error}") from None

    def _load(self, name: str) -> Recogniser:
        if name not in self._loaded:
            try:
                self._loaded[name] = self._create(name)
            except (ImportError, OSError) as error:
                raise EngineError(f"cannot load it: {error}") from error
        return self._loaded[name]

    def _create(self, name: str) -> Recogniser:
        listen = self._settings.listen
        if name == "pocketsphinx":
            from cqd.hearing.engines.sphinx.recogniser import Sphinx

            return Sphinx(self._paths.cache)
        if name == "wyoming":
            from cqd.hearing.engines.wyoming.recogniser import WyomingRecogniser

            return WyomingRecogniser(listen.wyoming, listen.wyoming_timeout, self.local)
        folder = find_model(name, self._settings, self._paths)
        if folder is None:
            raise EngineError(f"its model is missing: run `cqd setup {name}`")
        if name == "whisper":
            from cqd.hearing.engines.whisper.recogniser import Whisper

            return Whisper(folder, self._paths.cache)
        from cqd.hearing.engines.vosk.recogniser import Vosk

        return Vosk(folder, self._paths.cache, is_checked=listen.second_opinion != "off")
