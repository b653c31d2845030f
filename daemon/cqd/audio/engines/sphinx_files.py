"""Builds and caches the language model and dictionaries that PocketSphinx reads."""

import hashlib
import heapq
import itertools
import json
import logging
import os
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Set
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import pocketsphinx

from cqd.audio.engines.base import EngineError
from cqd.audio.engines.ngrams import END, START, Background, TrigramModel
from cqd.audio.engines.pronounce import pronounce
from cqd.audio.events import Hints
from cqd.audio.priming import OPEN_SLOT, WAKE_WORD, Expected, Words

log = logging.getLogger(__name__)

FORMAT = 4
MODEL, DICTIONARY, OPEN_DICTIONARY = "primed.lm.bin", "primed.dict", "open.dict"

# The stock model's commonest words are the background. Those after them fill open slots: all up
# to the second rank, and then the long ones, which are the hardest to mistake.
BACKGROUND_WORDS, SHORT_WORDS, RANKED_WORDS = 3000, 15_000, 60_000
LONG_WORD = 7
RARE_FLATNESS = 0.4
# Where the skills list their words, others are this much less likely, and end at this rank.
UNLISTED_SHARE, UNLISTED_WORDS = 0.2, 25_000
BACKGROUND_CONTEXTS = 200
LEAST_PAIR = 5e-4
WAKE_SHARE = 0.1
LONGEST_NAME = 8
JOINER = "_"
PEERS = tuple(
    tuple(words.split())
    for words in (
        "two three four five six seven eight nine",
        "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen",
        "twenty thirty forty fifty sixty seventy eighty ninety",
        "first second third fourth fifth sixth seventh eighth ninth",
        "tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth",
        "monday tuesday wednesday thursday friday saturday sunday",
        "january february april june july august september october november december",
    )
)

Phones = dict[str, list[str]]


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
        _build_in_child(hints, Path(scratch))
        yield Path(scratch)


def use_primed_files(hints: Hints, cache: Path, load: Callable[[Path], None]) -> str | None:
    """Call `load` with the folder, which is built afresh if it is damaged. Return what went wrong."""
    try:
        try:
            with primed_files(hints, cache) as folder:
                load(folder)
        except (EngineError, ValueError) as error:
            log.warning("building the language model again: %s", error)
            with primed_files(hints, cache, rebuild=True) as folder:
                load(folder)
    except (EngineError, OSError, ValueError) as error:
        return str(error)
    return None


def _build_into_cache(hints: Hints, folder: Path) -> None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, ignore_cleanup_errors=True) as draft:
        _build_in_child(hints, Path(draft))
        folder.mkdir(exist_ok=True)
        for name in (DICTIONARY, OPEN_DICTIONARY, MODEL):
            with Path(draft, name).open("rb") as file:
                os.fsync(file.fileno())
            Path(draft, name).replace(folder / name)
    # A few are kept, as a daemon and a `cqd ask` with other skills may take turns.
    with suppress(OSError):
        for old in sorted(folder.parent.iterdir(), key=lambda path: -path.stat().st_mtime)[4:]:
            shutil.rmtree(old)


def _build_in_child(hints: Hints, folder: Path) -> None:
    """Building takes seconds and much memory, and neither should be the daemon's. Raises OSError."""
    expected = Expected.from_hints(hints)
    job = json.dumps([list(expected.sentences.items()), expected.names, " ".join(hints.words())])
    environment = {
        **os.environ,
        "PYTHONPATH": os.pathsep.join(filter(None, sys.path)),
        "OPENBLAS_NUM_THREADS": "1",
    }
    command = [sys.executable, "-B", "-P", "-c", f"from {__name__} import main; main()", str(folder)]
    done = subprocess.run(command, input=job, capture_output=True, text=True, env=environment)
    if done.returncode:
        raise OSError(
            done.stderr.strip().rpartition("\n")[2] or f"its builder ended with status {done.returncode}"
        )
    for line in done.stderr.splitlines():
        log.warning("%s", line)


def main() -> None:
    """The child: build what standard input describes, in the folder named by the argument."""
    sentences, names, listed = json.load(sys.stdin)
    names = {slot: list(map(tuple, each)) for slot, each in names.items()}
    expected = Expected({tuple(words): weight for words, weight in sentences}, names)
    build(expected, set(listed.lower().split()), Path(sys.argv[1]))


def build(expected: Expected, listed: Set[str], folder: Path) -> None:
    """Write the three files. `listed` are the words that the skills know. Raises OSError."""
    stock_words = _stock_probabilities(RANKED_WORDS)
    background = _everyday_english(stock_words)
    rare = _rare_words(stock_words, listed)
    own = expected.vocabulary() | {*WAKE_WORD, *itertools.chain(*PEERS)}
    phones = _pronunciations(own | rare.keys() | background.words.keys() - {END})
    # The dictionary is American. The words that questions are made of get a British form too.
    for word, sounds in pronounce(sorted(own & phones.keys()), "en-gb").items():
        if sounds not in phones[word]:
            phones[word].append(sounds)
    slots = {slot: _name_weights(names, phones, stock_words) for slot, names in expected.names.items()}
    slots = {slot: names for slot, names in slots.items() if names} | {OPEN_SLOT: rare}
    _write_dictionary(folder / DICTIONARY, {*phones, *itertools.chain(*slots.values())}, phones)
    _write_dictionary(folder / OPEN_DICTIONARY, phones.keys() & stock_words.keys(), phones)

    # A sentence with a word that cannot be said still teaches the words round it.
    sentences: dict[Words, float] = defaultdict(float, {WAKE_WORD: 1.0})
    for words, weight in expected.sentences.items():
        said = tuple(word for word in words if word in phones or word in slots)
        sentences[said] += weight
        sentences[*WAKE_WORD, *said] += weight * WAKE_SHARE
    text = folder / "primed.arpa"
    with text.open("w", encoding="ascii") as file:
        file.writelines(TrigramModel(sentences, slots, background, PEERS).arpa())
    model = pocketsphinx.NGramModel(pocketsphinx.Config(), pocketsphinx.LogMath(), str(text))
    try:
        model.write(str(folder / MODEL), pocketsphinx.NGramModel.str_to_type("bin"))
    except RuntimeError as error:
        raise OSError(str(error)) from error


def _rare_words(ranked: Mapping[str, float], listed: Set[str]) -> dict[str, float]:
    """Return the weights of the words that fill open slots."""
    weights = {}
    for rank, (word, p) in itertools.islice(enumerate(ranked.items()), BACKGROUND_WORDS, None):
        fit = "'" not in word and (rank < SHORT_WORDS or len(word) >= LONG_WORD)
        if word in listed or (fit and not listed):
            weights[word] = p**RARE_FLATNESS
        elif fit and rank < UNLISTED_WORDS:
            weights[word] = UNLISTED_SHARE * p**RARE_FLATNESS
    least = min(ranked.values()) ** RARE_FLATNESS
    return weights | {word: least for word, _ in _stock_entries() if word in listed and word not in ranked}


def _name_weights(names: list[Words], phones: Phones, stock_words: Mapping[str, float]) -> dict[str, float]:
    """Return the names that can be said, each as one word. Those in everyday use weigh more."""
    weights = {}
    for name in names:
        if len(name) <= LONGEST_NAME and all(word in phones for word in name):
            fame = min(stock_words.get(word, 0) for word in name) / (1 if len(name) == 1 else 10)
            weights[JOINER.join(name)] = min(max(fame, 3e-7), 3e-5) ** 0.5
    return weights


def _pronunciations(words: Set[str]) -> Phones:
    phones: Phones = {}
    for word, line in _stock_entries():
        if word in words:
            phones.setdefault(word, []).append(line.partition(" ")[2].strip())
    phones["mycroft"] = ["M AY K R AO F T"]
    made = pronounce(sorted(filter(str.isascii, words - phones.keys())))
    return phones | {word: [sounds] for word, sounds in made.items()}


def _write_dictionary(path: Path, words: Set[str], phones: Phones) -> None:
    with path.open("w", encoding="utf-8") as file:
        for word in sorted(words):
            ways = itertools.product(*(phones[part] for part in word.split(JOINER)))
            for n, way in enumerate(itertools.islice(ways, 6), 1):
                file.write(f"{word}{f'({n})' if n > 1 else ''} {' '.join(way)}\n")


def _stock_entries() -> Iterator[tuple[str, str]]:
    with Path(stock("cmudict-en-us.dict")).open(encoding="utf-8") as file:
        for line in file:
            yield line.partition(" ")[0].partition("(")[0], line


def _stock_model() -> Any:
    return pocketsphinx.NGramModel(pocketsphinx.Config(), pocketsphinx.LogMath(), stock("en-us.lm.bin"))


def _stock_probabilities(count: int) -> dict[str, float]:
    scale, model = pocketsphinx.LogMath(), _stock_model()
    words = (word for word, line in _stock_entries() if "(" not in line and word.replace("'", "").isalpha())
    ranked = heapq.nlargest(count, ((model.prob([word]), word) for word in words))
    return {word: scale.exp(p) for p, word in ranked}


def common_words(count: int) -> list[str]:
    """Return the commonest words of the stock language model, in order."""
    return list(_stock_probabilities(count))


def _everyday_english(ranked: Mapping[str, float]) -> Background:
    """Return the core of the stock language model."""
    scale, model = pocketsphinx.LogMath(), _stock_model()
    core = [END, *itertools.islice(ranked, BACKGROUND_WORDS)]
    least = scale.log(LEAST_PAIR)
    pairs = {
        before: {
            word: scale.exp(p)
            for word in (core if rank < BACKGROUND_CONTEXTS else core[:BACKGROUND_CONTEXTS])
            if (p := model.prob([word, before])) > least
        }
        for rank, before in enumerate((START, *core[1:]))
    }
    return Background({word: scale.exp(model.prob([word])) for word in core}, pairs)
