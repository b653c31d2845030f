"""Builds and caches the language model and dictionaries that PocketSphinx reads."""

import hashlib
import heapq
import logging
import os
import shutil
import tempfile
from collections.abc import Iterator, Set
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import pocketsphinx

from cqd.audio.engines.ngrams import END, START, Background, TrigramModel
from cqd.audio.engines.pronounce import pronounce
from cqd.audio.events import Hints
from cqd.audio.priming import WAKE_WORD, Expected, Words

log = logging.getLogger(__name__)

FORMAT = 1
MODEL, DICTIONARY, OPEN_DICTIONARY = "primed.lm.bin", "primed.dict", "open.dict"

BACKGROUND_WORDS = 4000
BACKGROUND_CONTEXTS = 300
LEAST_PAIR = 5e-4
# The stock model's other 40,000 words cost more memory and time than they gain.
OPEN_WORDS = 30_000
WAKE_SHARE = 0.15


def stock(name: str) -> str:
    return str(Path(pocketsphinx.__file__).parent / "model/en-us" / name)


@contextmanager
def primed_files(hints: Hints, cache: Path, rebuild: bool = False) -> Iterator[Path]:
    """Give the folder of files for `hints`. It outlasts the block only where `cache` can be written."""
    key = f"{FORMAT} {bool(shutil.which('espeak-ng'))} {hints.key()}"
    folder = cache / hashlib.sha256(key.encode(errors="replace")).hexdigest()[:16]
    try:
        if rebuild or not all((folder / name).is_file() for name in (MODEL, DICTIONARY, OPEN_DICTIONARY)):
            _build_into_cache(hints, folder)
    except OSError as error:
        log.warning("cannot keep the language model in %s: %s", cache, error)
    else:
        yield folder
        return
    with tempfile.TemporaryDirectory(prefix="cqd-") as scratch:
        build(Expected.from_hints(hints), Path(scratch))
        yield Path(scratch)


def _build_into_cache(hints: Hints, folder: Path) -> None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, ignore_cleanup_errors=True) as draft:
        build(Expected.from_hints(hints), Path(draft))
        folder.mkdir(exist_ok=True)
        for name in (DICTIONARY, OPEN_DICTIONARY, MODEL):
            with Path(draft, name).open("rb") as file:
                os.fsync(file.fileno())
            Path(draft, name).replace(folder / name)
    # A few are kept, as a daemon and a `cqd ask` with other skills may take turns.
    with suppress(OSError):
        for old in sorted(folder.parent.iterdir(), key=lambda path: -path.stat().st_mtime)[4:]:
            shutil.rmtree(old)


def build(expected: Expected, folder: Path) -> None:
    """Write the three files. Raises OSError."""
    common, background = _everyday_english()
    wanted = expected.vocabulary() | set(WAKE_WORD)
    known = {word for word, _ in _stock_entries() if word in wanted}
    made = pronounce(sorted(filter(str.isascii, wanted - known - {"mycroft"})))
    made["mycroft"] = "M AY K R AO F T"
    sayable = known | made.keys()
    _write_dictionary(folder / DICTIONARY, sayable | background.words.keys(), made)
    _write_dictionary(folder / OPEN_DICTIONARY, sayable | common, made)

    # A sentence with a word that cannot be said still teaches the words round it.
    sentences: dict[Words, float] = {WAKE_WORD: 1.0}
    for words, weight in expected.sentences.items():
        said = tuple(word for word in words if word in sayable)
        sentences[said] = sentences.get(said, 0) + weight
        sentences[*WAKE_WORD, *said] = weight * WAKE_SHARE
    names = [name for name in expected.names if sayable.issuperset(name)]
    text = folder / "primed.arpa"
    with text.open("w", encoding="ascii") as file:
        file.writelines(TrigramModel(Expected(sentences, names), background).arpa())
    model = pocketsphinx.NGramModel(pocketsphinx.Config(), pocketsphinx.LogMath(), str(text))
    try:
        model.write(str(folder / MODEL), pocketsphinx.NGramModel.str_to_type("bin"))
    except RuntimeError as error:
        raise OSError(str(error)) from error


def _stock_entries() -> Iterator[tuple[str, str]]:
    with Path(stock("cmudict-en-us.dict")).open(encoding="utf-8") as file:
        for line in file:
            yield line.partition(" ")[0].partition("(")[0], line


def _write_dictionary(path: Path, words: Set[str], made: dict[str, str]) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(line for word, line in _stock_entries() if word in words and word not in made)
        file.writelines(f"{word} {phones}\n" for word, phones in made.items())


def _stock_model() -> Any:
    return pocketsphinx.NGramModel(pocketsphinx.Config(), pocketsphinx.LogMath(), stock("en-us.lm.bin"))


def common_words(count: int) -> list[str]:
    """Return the commonest words of the stock language model, in order."""
    model = _stock_model()
    words = (word for word, line in _stock_entries() if "(" not in line and word.replace("'", "").isalpha())
    return heapq.nlargest(count, words, key=lambda word: model.prob([word]))


def _everyday_english() -> tuple[set[str], Background]:
    """Return the stock language model's common words, and its core as a background."""
    ranked = common_words(OPEN_WORDS)
    scale, model = pocketsphinx.LogMath(), _stock_model()
    core = [END, *ranked[:BACKGROUND_WORDS]]
    least = scale.log(LEAST_PAIR)
    pairs = {
        before: {word: scale.exp(p) for word in core if (p := model.prob([word, before])) > least}
        for before in (START, *ranked[:BACKGROUND_CONTEXTS])
    }
    return set(ranked), Background({word: scale.exp(model.prob([word])) for word in core}, pairs)
