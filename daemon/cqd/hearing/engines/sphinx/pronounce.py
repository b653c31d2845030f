"""Pronunciations that PocketSphinx's dictionary lacks, by way of espeak-ng."""

import logging
import re
import subprocess
from collections.abc import Sequence

log = logging.getLogger(__name__)

_PHONES = {
    "aɪ": "AY", "aʊ": "AW", "eɪ": "EY", "oʊ": "OW", "ɔɪ": "OY", "tʃ": "CH", "dʒ": "JH",
    "n̩": "AH N", "l̩": "AH L", "ɑ̃": "AA N", "ɔ̃": "AO N",
    "a": "AA", "ɑ": "AA", "ɒ": "AA", "æ": "AE", "ʌ": "AH", "ə": "AH", "ɐ": "AH", "ɔ": "AO", "o": "AO",
    "e": "EH", "ɛ": "EH", "ɚ": "ER", "ɜ": "ER", "ɪ": "IH", "ᵻ": "IH", "i": "IY", "ʊ": "UH", "u": "UW",
    "ð": "DH", "θ": "TH", "ʃ": "SH", "ʒ": "ZH", "ŋ": "NG", "ɡ": "G", "h": "HH", "j": "Y", "ɹ": "R",
    "ɾ": "T", "ʔ": "T", "x": "K", "ç": "K", "ɬ": "L",
    **{letter: letter.upper() for letter in "bdfklmnprstvwz"},
}  # fmt: skip
# British vowels, as the nearest that the American acoustic model has.
_BRITISH = {"əʊ": "OW", "iə": "IY AH", "eə": "EH", "ʊə": "UH AH", **_PHONES, "a": "AE", "ɒ": "AO"}
_ACCENTS = {"en-us": _PHONES, "en-gb": _BRITISH}


def to_phones(ipa: str, accent: str = "en-us") -> str:
    """Return espeak-ng's IPA in the phones of the CMU dictionary."""
    table = _ACCENTS[accent]
    phones = " ".join(table[sound] for sound in re.findall("|".join(table), ipa))
    return phones.replace("R R", "R")


def pronounce(words: Sequence[str], accent: str = "en-us") -> dict[str, str]:
    """Return the phones of lower-case ASCII `words`, or of none when espeak-ng cannot run."""
    if not words:
        return {}
    try:
        lines = subprocess.run(
            ["espeak-ng", "-q", "--ipa", "--sep=_", "-v", accent],
            input="".join(f"{word}\n" for word in words),
            capture_output=True,
            encoding="utf-8",
            timeout=300,
            check=True,
        ).stdout.split("\n")
        pairs = zip(words, filter(str.strip, lines), strict=True)
        return {word: phones for word, ipa in pairs if (phones := to_phones(ipa, accent))}
    except (OSError, ValueError, subprocess.SubprocessError) as error:
        log.warning("%d words lack a pronunciation until espeak-ng works (%s)", len(words), error)
        return {}
