"""Train one tagger."""

import os
import random
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pycrfsuite

from cqd.parser.tagger import MAX_PHRASE, OUTSIDE, Lexicon, describe, tags_for
from cqd.parser.training.sentences import Sentence, lower_case, with_new_slots, with_new_wording

FOLDS = 10
ALTERED_COPIES = 200


def train_tagger(sentences: Sequence[Sentence]) -> tuple[dict[str, Any], bytes]:
    """Return the tagger's labels and lexicon, and its crfsuite model."""
    rng = random.Random(0)
    labels = sorted({piece.label for sentence in sentences for piece in sentence} - {""})
    codes = {"": OUTSIDE} | {label: str(number) for number, label in enumerate(labels)}
    # A grammar's few hundred regular sentences are learnt in far fewer rounds than real speech.
    rounds = min(50, max(20, len(sentences) // 25))
    parameters = {"c1": 0.02, "c2": 0.1, "max_iterations": rounds}
    trainer = pycrfsuite.Trainer("lbfgs", parameters | {"feature.possible_transitions": 1}, False)
    copies = min(ALTERED_COPIES / len(sentences), 60)
    whole = _lexicon(sentences, codes)
    for fold in range(min(FOLDS, len(sentences))):
        # A sentence must not find itself in the lexicon, or the tagger would trust the lexicon alone.
        others = [s for index, s in enumerate(sentences) if index % FOLDS != fold]
        lexicon = _lexicon(others, codes) if len(sentences) >= 3 * FOLDS else whole
        for sentence in sentences[fold::FOLDS]:
            for version in _versions(sentence, int(copies + rng.random()), rng):
                tokens = [token for piece in version for token in piece.tokens]
                trainer.append(describe(tokens, lexicon), _tags(version, codes))
    with _scratch_file() as path:
        trainer.train(str(path))
        model = path.read_bytes()
    # crfsuite ignores a failed write; its header states the size that it meant to write.
    if len(model) < 48 or int.from_bytes(model[4:8], "little") != len(model):
        raise OSError("a tagger could not be written in full; is the disk full?")
    return {"labels": labels, "words": whole.words, "phrases": whole.phrases}, model


def _versions(sentence: Sentence, copies: int, rng: random.Random) -> Iterator[Sentence]:
    yield lower_case(sentence) if rng.random() < 0.15 else sentence
    for _ in range(copies):
        copy = with_new_slots(sentence, rng) if rng.random() < 0.75 else sentence
        if rng.random() < 0.5:
            copy = with_new_wording(copy, rng)
        yield lower_case(copy) if rng.random() < 0.7 else copy


def _tags(sentence: Sentence, codes: dict[str, str]) -> list[str]:
    tags = []
    for label, tokens in sentence:
        tags += tags_for(codes[label], len(tokens)) if label else [OUTSIDE] * len(tokens)
    return tags


def _lexicon(sentences: Iterable[Sentence], codes: dict[str, str]) -> Lexicon:
    words = defaultdict(set)
    phrases = defaultdict(set)
    for label, tokens in {piece for sentence in sentences for piece in sentence}:
        for token in tokens:
            words[token.word].add(codes[label])
        if label and len(tokens) <= MAX_PHRASE:
            phrases[" ".join(token.word for token in tokens)].add(codes[label])
    return Lexicon(
        {word: sorted(words[word]) for word in sorted(words)},
        {phrase: sorted(phrases[phrase]) for phrase in sorted(phrases)},
    )


@contextmanager
def _scratch_file() -> Iterator[Path]:
    """crfsuite writes only to a path. On Linux that can be memory, so a full disk is no bar."""
    if sys.platform == "linux" and Path("/proc/self/fd").is_dir():
        with os.fdopen(os.memfd_create("tagger"), "rb") as memory:
            yield Path(f"/proc/self/fd/{memory.fileno()}")
    else:
        with tempfile.TemporaryDirectory() as folder:
            yield Path(folder, "tagger.crf")
