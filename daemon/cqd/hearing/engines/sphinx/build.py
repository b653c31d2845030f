"""Builds PocketSphinx's language model and dictionaries. Each step is meant for a child process."""

import heapq
import itertools
import json
import pickle
from collections import defaultdict
from collections.abc import Iterator, Mapping, Set
from pathlib import Path
from typing import Any

import pocketsphinx

from cqd.hearing.engines.sphinx.ngrams import END, START, Background, TrigramModel
from cqd.hearing.engines.sphinx.pronounce import pronounce
from cqd.hearing.expectations import Hints
from cqd.hearing.priming import MOST_SENTENCES, OPEN_SLOT, WAKE_WORD, Expected, Words
from cqd.system.memory import release_memory

MODEL, DICTIONARY, OPEN_DICTIONARY = "primed.lm.bin", "primed.dict", "open.dict"
STOCK_MODEL = "en-us.lm.bin"
_JOB, _PARTS, _MODEL_TEXT = "job.jsonl", "parts.pickle", "primed.arpa"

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


def write_dictionaries(folder: str) -> None:
    """Write them for the job in the folder, and leave what the model is made from. Raises OSError."""
    with Path(folder, _PARTS).open("wb") as file:
        pickle.dump(_prepare(Path(folder)), file)


def write_text(folder: str) -> None:
    """Write the model as text. Raises OSError."""
    with Path(folder, _PARTS).open("rb") as file:
        sentences, slots, background = pickle.load(file)
    with Path(folder, _MODEL_TEXT).open("w", encoding="ascii") as text:
        text.writelines(TrigramModel(sentences, slots, background, PEERS).arpa())
    Path(folder, _PARTS).unlink()


def compile_text(folder: str) -> None:
    """Turn the model's text into the form that loads quickly. Raises OSError."""
    model = pocketsphinx.NGramModel(pocketsphinx.Config(), pocketsphinx.LogMath(), f"{folder}/{_MODEL_TEXT}")
    try:
        model.write(f"{folder}/{MODEL}", pocketsphinx.NGramModel.str_to_type("bin"))
    except RuntimeError as error:
        raise OSError(str(error)) from error
    Path(folder, _MODEL_TEXT).unlink()


def write_job(hints: Hints, folder: Path) -> None:
    """Leave the hints for the child, a sentence at a time. All at once, they take tens of megabytes."""
    with (folder / _JOB).open("w", encoding="ascii") as file:
        names = {kind: list(each) for kind, each in hints.names().items()}
        print(json.dumps([names, " ".join(hints.words())]), file=file)
        for weighted in itertools.islice(hints.sentences(), MOST_SENTENCES):
            print(json.dumps(weighted), file=file)


def _take_job(folder: Path) -> tuple[Expected, set[str]]:
    """Return what is expected, and the words that the skills know."""
    with (folder / _JOB).open(encoding="ascii") as file:
        names, listed = json.loads(next(file))
        expected = Expected.of(map(json.loads, file), names)
    (folder / _JOB).unlink()
    return expected, set(listed.lower().split())


def _prepare(folder: Path) -> tuple[dict[Words, float], dict[str, dict[str, float]], Background]:
    """Write the dictionaries. Return the sentences and slots that can be said, and the background."""
    stock_words, background = _stock_english()
    # The stock model is gone before the job is read, so that the two are never in memory together.
    release_memory()
    expected, listed = _take_job(folder)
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
    return sentences, slots, background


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
                entry = word if n == 1 else f"{word}({n})"
                file.write(f"{entry} {' '.join(way)}\n")


def _stock_entries() -> Iterator[tuple[str, str]]:
    with Path(stock("cmudict-en-us.dict")).open(encoding="utf-8") as file:
        for line in file:
            yield line.partition(" ")[0].partition("(")[0], line


def _stock_model() -> Any:
    return pocketsphinx.NGramModel(pocketsphinx.Config(), pocketsphinx.LogMath(), stock(STOCK_MODEL))


def _stock_english() -> tuple[dict[str, float], Background]:
    model = _stock_model()
    ranked = _stock_probabilities(model, RANKED_WORDS)
    return ranked, _everyday_english(model, ranked)


def _stock_probabilities(model: Any, count: int) -> dict[str, float]:
    scale = pocketsphinx.LogMath()
    words = (word for word, line in _stock_entries() if "(" not in line and word.replace("'", "").isalpha())
    ranked = heapq.nlargest(count, ((model.prob([word]), word) for word in words))
    return {word: scale.exp(p) for p, word in ranked}


def common_words(count: int) -> list[str]:
    """Return the commonest words of the stock language model, in order."""
    return list(_stock_probabilities(_stock_model(), count))


def _everyday_english(model: Any, ranked: Mapping[str, float]) -> Background:
    """Return the core of the stock language model."""
    scale = pocketsphinx.LogMath()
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
