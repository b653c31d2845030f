"""The voices in order of preference. Each piece is said by the first one that can."""

import importlib.util
import logging
import time
from collections.abc import Callable, Iterable, Iterator

from cqd.errors import InputError
from cqd.health import Health
from cqd.models.folders import find_model
from cqd.paths import Paths
from cqd.programs import pip_install
from cqd.settings import Settings
from cqd.speaking.espeak import INSTALL_ESPEAK, Espeak
from cqd.speaking.keeper import Keeper
from cqd.speaking.pieces import pieces
from cqd.speaking.piper import Piper
from cqd.speaking.remote import WyomingVoice
from cqd.speaking.sound import Sound, Voice, VoiceError, silence
from cqd.speaking.visemes import CLOSED
from cqd.values.spoken import spoken_form

log = logging.getLogger(__name__)

REST = 30.0  # Seconds for which a voice that failed is passed over.
_CACHE_BYTES = 6 * 2**20
_INSTALL_PIPER = f"run `{pip_install('cqd[piper]')}` and `cqd setup piper`"


class Voices:
    """`speak` belongs to one thread; the rest may be called from any."""

    def __init__(
        self, voices: Iterable[Voice], clock: Callable[[], float] = time.monotonic, *, country: str = "US"
    ) -> None:
        self.country = country
        self.pace = 1.0
        self._cached_pace = 1.0
        self._voices = list(voices)
        self._keepers = [voice for voice in self._voices if isinstance(voice, Keeper)]
        self._clock = clock
        self._failures: dict[Voice, tuple[float, str]] = {}
        self._cache: dict[str, tuple[Voice, list[Sound]]] = {}

    def __bool__(self) -> bool:
        return bool(self._voices)

    def start(self) -> None:
        """Begin loading models. Call it once."""
        for keeper in self._keepers:
            keeper.start()

    def close(self, timeout: float = 0.0) -> None:
        for keeper in self._keepers:
            keeper.close(timeout)

    def speak(self, text: str, *, keep: bool = False) -> Iterator[Sound]:
        """Yield the sound of a written text, pauses included. `keep` caches it as a fixed phrase."""
        for piece in pieces(spoken_form(text, country=self.country)):
            rate = 0
            for sound in self._speak_piece(piece.text, keep):
                rate = sound.rate
                yield sound
            if rate:
                yield silence(piece.pause / self.pace, rate, ((0.0, CLOSED),))

    def health(self) -> Health:
        if not self._voices:
            return Health(False, f"no voice: {INSTALL_ESPEAK}, or {_INSTALL_PIPER}")
        faults, notes = [], []
        for voice in self._voices:
            if failure := self._failures.get(voice):
                faults.append(failure[1])
            elif isinstance(voice, Keeper) and voice.problem:
                faults.append(voice.problem)
            elif isinstance(voice, Keeper) and voice.too_slow:
                notes.append("this machine is too slow for Piper")
            else:
                return Health(not faults, "; ".join([*faults, *notes, f"speaking with {voice.name}"]))
        return Health(False, "; ".join(faults + notes))

    def _speak_piece(self, text: str, keep: bool) -> Iterator[Sound]:
        pace = self.pace
        if pace != self._cached_pace:
            self._cache, self._cached_pace = {}, pace
        for voice in self._usable():
            if (cached := self._cache.get(text)) and cached[0] is voice:
                yield from cached[1]
                return
            sounds = []
            try:
                for sound in voice.speak(text, pace):
                    sounds.append(sound)
                    yield sound
            except VoiceError as error:
                fault = f"{voice.name} cannot speak: {error}"
                if voice not in self._failures:
                    log.warning("%s", fault)
                self._failures[voice] = (self._clock(), fault)
                continue
            if self._failures.pop(voice, None):
                log.info("%s speaks again", voice.name)
            if keep:
                self._keep(text, voice, sounds)
            return

    def _usable(self) -> Iterator[Voice]:
        """Yield those in good standing, and then, as a last resort, those that failed lately."""
        now = self._clock()
        resting = [voice for voice, (at, _) in self._failures.items() if now - at < REST]
        for voice in sorted(self._voices, key=lambda voice: voice in resting):
            if not isinstance(voice, Keeper) or voice.ready():
                yield voice

    def _keep(self, text: str, voice: Voice, sounds: list[Sound]) -> None:
        self._cache.pop(text, None)
        held = [sound for _, kept in self._cache.values() for sound in kept]
        if sum(sound.samples.nbytes for sound in held + sounds) <= _CACHE_BYTES:
            self._cache[text] = (voice, sounds)


def choose_voices(settings: Settings, paths: Paths) -> Voices:
    """Line up what is installed, loading nothing. Raises InputError if a named engine is missing."""
    speak, country = settings.speak, settings.location.country_code
    espeak = Espeak.find(speak.speed)
    if speak.engine == "espeak-ng":
        if not espeak:
            raise InputError(f'speak.engine is "espeak-ng", which is not installed: {INSTALL_ESPEAK}')
        return Voices([espeak], country=country)
    voices: list[Voice] = []
    if speak.wyoming and speak.engine != "piper":
        if not importlib.util.find_spec("wyoming"):
            raise InputError(f"speak.wyoming names a server: run `{pip_install('cqd[wyoming]')}` first")
        voices.append(WyomingVoice(speak.wyoming, speak.wyoming_voice, speak.wyoming_timeout))
    if (folder := find_model("piper", settings, paths)) and importlib.util.find_spec("piper"):
        fallback = espeak.name if espeak and speak.engine != "piper" else ""
        voices.append(Keeper(lambda: Piper(folder, speak.speed), fallback))
    elif speak.engine == "piper":
        raise InputError(f'speak.engine is "piper", but Piper or its voice is missing: {_INSTALL_PIPER}')
    return Voices([*voices, espeak] if espeak else voices, country=country)
