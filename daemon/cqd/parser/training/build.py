"""Turn examples into a model file, reusing the parts of earlier models that still fit."""

import hashlib
import io
import json
import zipfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from statistics import mean
from typing import Any

import numpy as np

from cqd.parser.examples import UNKNOWN, Example, Span, type_of
from cqd.parser.model import DAMAGE, VERSION, open_archive
from cqd.parser.providers import Providers
from cqd.parser.tokens import Token, format_text, tokenize, within
from cqd.parser.training.intents import train_classifier
from cqd.parser.training.sentences import Sentence, cut, wording_of
from cqd.parser.training.taggers import train_tagger
from cqd.values import TYPES

AGREEMENT = 0.9
AGREEMENT_SAMPLE = 60
_ANY_DAY = datetime(2026, 1, 15, 12)

Members = dict[str, bytes]
Job = Callable[[], Members]


def build(
    examples: Sequence[Example],
    earlier: Sequence[Path],
    progress: Callable[[str], None],
    start: Callable[[Job], Job] = lambda job: job,
) -> bytes:
    """The model's bytes. The same examples give the same model.

    `start` may begin a job elsewhere; it returns the function that waits for the job's result.
    """
    by_intent: dict[str, list[Example]] = defaultdict(list)
    for example in dict.fromkeys(examples):
        by_intent[example.intent].append(example)
    sentences: dict[str, list[Sentence]] = {}
    profiles = {}
    lessons: dict[str, list[Sentence]] = {}
    for intent, own in sorted(by_intent.items()):
        levels = _levels(own)
        if not levels:
            continue
        sentences[intent] = levels[""]
        taggers = {}
        for parent, some in levels.items():
            if intent != UNKNOWN and any(piece.label for sentence in some for piece in sentence):
                taggers[parent] = hashlib.sha256(json.dumps(some).encode()).hexdigest()[:32]
                lessons[taggers[parent]] = some
        profiles[intent] = _profile(own, levels[""]) | {"taggers": taggers}
    progress(f"Training the classifier for {len(sentences)} intents")
    tagger_members = start(lambda: _taggers(lessons, earlier, progress))
    members = _classifier(sentences) | tagger_members()
    return pack(members | {"model.json": json.dumps({"version": VERSION, "intents": profiles}).encode()})


def _classifier(sentences: dict[str, list[Sentence]]) -> Members:
    fields, idf, weights = train_classifier(sentences)
    return {
        "classifier.json": json.dumps(fields).encode(),
        "idf.npy": _array_bytes(idf),
        "weights.npy": _array_bytes(weights),
    }


def _levels(examples: Sequence[Example]) -> dict[str, list[Sentence]]:
    """The distinct sentences under "", and under each label the insides of its entities."""
    levels: dict[str, dict[Sentence, None]] = defaultdict(dict)
    for example in examples:
        for parent, sentence in _walk("", tokenize(format_text(example.text)), example.entities):
            levels[parent][sentence] = None
    return {parent: list(sentences) for parent, sentences in levels.items()}


def _walk(parent: str, tokens: list[Token], spans: Sequence[Span]) -> Iterator[tuple[str, Sentence]]:
    if tokens:
        yield parent, cut(tokens, spans)
        for span in spans:
            yield from _walk(span.label, tokens[within(tokens, span.start, span.end)], span.children)


def _profile(examples: Sequence[Example], sentences: Sequence[Sentence]) -> dict[str, Any]:
    places = defaultdict(list)
    repeatable = set()
    for sentence in sentences:
        labels = [piece.label for piece in sentence if piece.label]
        repeatable |= {label for label, count in Counter(labels).items() if count > 1}
        for place, label in enumerate(labels):
            places[label].append(place)
    types = set(map(type_of, places))
    return {
        "labels": sorted(places, key=lambda label: mean(places[label])),
        "repeatable": sorted(repeatable),
        "types": sorted(types),
        "disputed": sorted(_disputed(examples, types.intersection(TYPES))),
        "words": sorted({word for sentence in sentences for word in wording_of(sentence)}),
    }


def _disputed(examples: Sequence[Example], types: set[str]) -> set[str]:
    """The value types whose detections too often cut across what the examples label.

    A data set may mean something else by "time", and its spans must then stand as tagged.
    """
    agreed: dict[str, list[bool]] = defaultdict(list)
    for example in examples[:: max(1, len(examples) // AGREEMENT_SAMPLE)] if types else ():
        labelled = {(span.start, span.end, type_of(span.label)) for span in example.entities}
        for candidate in Providers(format_text(example.text), _ANY_DAY, {}).detect(types):
            found = candidate.entity
            agreed[found.type].append((found.start, found.end, found.type) in labelled)
    return {name for name in types if not agreed[name] or mean(agreed[name]) < AGREEMENT}


def _taggers(
    lessons: dict[str, list[Sentence]], earlier: Sequence[Path], progress: Callable[[str], None]
) -> Members:
    wanted = {f"{name}.{ending}" for name in lessons for ending in ("json", "crf")}
    members: Members = {}
    for path in earlier:
        with suppress(*DAMAGE), open_archive(path) as archive:
            missing = wanted.intersection(archive.namelist()) - members.keys()
            members |= {name: archive.read(name) for name in missing}
    todo = [name for name in lessons if not members.keys() >= {f"{name}.json", f"{name}.crf"}]
    for done, name in enumerate(todo):
        if done % max(1, len(todo) // 4) == 0:
            progress(f"Training tagger {done + 1} of {len(todo)}")
        fields, members[f"{name}.crf"] = train_tagger(lessons[name])
        members[f"{name}.json"] = json.dumps(fields).encode()
    return members


def _array_bytes(array: np.ndarray[Any, Any]) -> bytes:
    buffer = io.BytesIO()
    np.save(buffer, array, allow_pickle=False)
    return buffer.getvalue()


def pack(members: Members) -> bytes:
    """The members as a zip file."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(members):
            # ZipInfo's fixed date: a Pi's clock may read 1970, which a zip file cannot hold.
            archive.writestr(zipfile.ZipInfo(name), members[name])
    return buffer.getvalue()
