"""The words of a skill that a speech recogniser does not know."""

import contextlib
import logging
import re
from collections.abc import Iterable, Set
from pathlib import Path

from cqd.authoring.files import entries
from cqd.corpus import Language
from cqd.corpus.sources import SkillFiles, merged_entries
from cqd.errors import InputError
from cqd.files import read_text
from cqd.hearing.engines.choice import lacking
from cqd.hearing.priming import spoken_words
from cqd.hosting.discovery import Source
from cqd.models.folders import find_model
from cqd.paths import Paths
from cqd.settings import Settings

log = logging.getLogger(__name__)


def words_of(source: Source, language: Language, phrases: Iterable[str]) -> set[str]:
    """The words that the skill's own files expect to hear. Labels, comments and shared groups add none."""
    files = SkillFiles.find(source.folder / "grammar")
    intents = set(language.intents(source.skill_id))
    words = _words(example.text for example in language.examples() if example.intent in intents)
    if not files.functions:
        words &= _words(_texts(files.grammars))
    names = merged_entries(files.dictionaries)
    listed = (entry for suffix in (".voc", ".entity", ".intent") for entry in entries(source.folder, suffix))
    return (
        words
        | _words(name for value, synonyms in names.items() for name in (value, *synonyms))
        | _words(re.sub(r"\{.*?\}+", " ", entry) for entry in listed)
        | _words(phrases)
    )


def unknown_words(words: Set[str], settings: Settings, paths: Paths) -> dict[str, list[str]]:
    """By recogniser, for each installed one that has a fixed vocabulary. Whisper has none."""
    unknown = {}
    if not lacking("vosk", settings, paths) and (folder := find_model("vosk", settings, paths)):
        try:
            unknown["vosk"] = _unknown_to_vosk(words, folder)
        except Exception as error:  # Vosk raises nothing narrower.
            log.warning("cannot load %s (%s): run `cqd setup vosk`", folder, error)
    if not lacking("pocketsphinx", settings, paths):
        from cqd.hearing.engines.sphinx.build import stock

        with Path(stock("cmudict-en-us.dict")).open(encoding="utf-8") as lines:
            unknown["pocketsphinx"] = sorted(words - {line.partition(" ")[0] for line in lines})
    return unknown


def _unknown_to_vosk(words: Set[str], folder: Path) -> list[str]:
    import vosk

    vosk.SetLogLevel(-3)
    model = vosk.Model(str(folder))
    return sorted(word for word in words if model.vosk_model_find_word(word) < 0)


def _words(texts: Iterable[str]) -> set[str]:
    return {word for text in texts for word in spoken_words(text)}


def _texts(paths: Iterable[Path]) -> Iterable[str]:
    for path in paths:
        with contextlib.suppress(InputError):
            yield from read_text(path).splitlines()
