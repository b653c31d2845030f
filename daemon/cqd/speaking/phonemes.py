"""Text to IPA symbols, with the espeak-ng library inside piper-tts.

Piper's own wrapper selects the language for every sentence, which loses a kilobyte each time,
and it obeys [[phonemes]] in the text.
"""

import re
import threading
import unicodedata

_LANGUAGE_SWITCH = re.compile(r"\([^)]*\)")


class _Library:
    """There is one of these because the library keeps its state in globals."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.language: str | None = None


_library = _Library()


def phonemes_of(text: str, language: str) -> list[str]:
    """Return the symbols, spaces and punctuation that a Piper voice reads. Raises RuntimeError."""
    from piper import espeakbridge
    from piper.phonemize_espeak import ESPEAK_DATA_DIR

    with _library.lock:
        if _library.language is None:
            espeakbridge.initialize(str(ESPEAK_DATA_DIR))
        if _library.language != language:
            espeakbridge.set_voice(language)
            _library.language = language
        clauses = espeakbridge.get_phonemes(text)
    written = " ".join(_LANGUAGE_SWITCH.sub("", sounds) + mark for sounds, mark, _ in clauses)
    return list(unicodedata.normalize("NFD", written))
