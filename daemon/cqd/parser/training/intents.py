"""Train the intent classifier, and fit its probabilities and its threshold."""

from __future__ import annotations

import random
import warnings
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from cqd.parser.classifier import (
    BLOCK_LENGTHS,
    RARE,
    Features,
    Floats,
    Indices,
    letter_terms,
    probabilities,
    word_terms,
)
from cqd.parser.examples import UNKNOWN
from cqd.parser.tokens import kind_of
from cqd.parser.training.sentences import (
    Sentence,
    has_open_slot,
    nonsense,
    with_new_slots,
    wording_of,
    words_of,
)

if TYPE_CHECKING:
    from scipy.sparse import csr_matrix

# Sentences that are nearly alike keep the solver busy long after its predictions have stopped changing.
FEW_ROUNDS = 12
ALL_ROUNDS = 100
HELD_OUT = 0.2
ALTERED_COPIES = 60
SMALL_INTENT = 50
# A score is +1 for a clear member of an intent, and -1 for a clear outsider.
SLOPES = np.arange(2.0, 6.1, 0.5)
OFFSETS = np.arange(0.0, 2.1, 0.25)
DEFAULT_CURVE = (4.0, 1.0)
DEFAULT_BORDER = -0.5
BORDERS = np.arange(-0.8, -0.29, 0.01)
OUTSIDER_COST = 0.2


def train_classifier(
    sentences: Mapping[str, Sequence[Sentence]],
) -> tuple[dict[str, Any], Floats, NDArray[np.float16]]:
    """Return the classifier's fields, its inverse document frequencies and its weights."""
    intents = list(sentences)
    varied = is_varied(sentences)
    # Varied data needs no made-up slot words, unless strange words would then only mean "unknown".
    rows, classes, held = _rows(sentences, 0 if varied and UNKNOWN not in sentences else ALTERED_COPIES)
    terms, idf = _vocabulary(rows, {word for own in sentences.values() for s in own for word in words_of(s)})
    (slope, offset), border = DEFAULT_CURVE, DEFAULT_BORDER
    weights = np.zeros((len(idf) + 1, len(intents)), np.float32)
    if len(intents) > 1:
        matrix = _matrix(Features(terms, idf), rows, len(idf))
        if held.sum() >= 50:
            weights = _fit(matrix[~held], classes[~held], FEW_ROUNDS)
            scores = matrix[held] @ weights[:-1] + weights[-1]
            slope, offset = _fit_curve(scores, classes[held])
            if UNKNOWN in intents:
                border = _fit_border(scores, classes[held], intents.index(UNKNOWN))
        weights = _fit(matrix, classes, ALL_ROUNDS if varied else FEW_ROUNDS)
    threshold = float(probabilities(np.array([border], np.float32), slope, offset)[0])
    fields = {
        "intents": intents,
        "terms": terms,
        "slope": slope,
        "offset": offset,
        "threshold": threshold if UNKNOWN in intents else 0.0,
    }
    return fields, idf, np.ascontiguousarray(weights, np.float16)


def is_varied(sentences: Mapping[str, Sequence[Sentence]]) -> bool:
    """Whether these are many sentences that keep bringing new words, unlike the samples of a grammar."""
    uses = Counter((intent, word) for intent, own in sentences.items() for s in own for word in wording_of(s))
    total = sum(map(len, sentences.values()))
    return total >= 50 * len(sentences) and sum(count == 1 for count in uses.values()) > 0.02 * total


def _rows(
    sentences: Mapping[str, Sequence[Sentence]], altered: int
) -> tuple[list[tuple[str, ...]], Indices, NDArray[np.bool_]]:
    """The distinct word sequences, their intents' numbers, and which of them to hold out."""
    rng = random.Random(0)
    rows: dict[tuple[tuple[str, ...], int], bool] = {}
    spread = Counter(word for own in sentences.values() for word in {w for s in own for w in wording_of(s)})
    shared = {word for word, intents in spread.items() if intents > max(2, len(sentences) / 5)}
    for number, own in enumerate(sentences.values()):
        copies = min(altered / len(own), 2)
        for sentence, held in zip(own, hold_out(own, shared, rng), strict=True):
            rows[words_of(sentence), number] = held
            for _ in range(int(copies + rng.random()) if has_open_slot(sentence) else 0):
                rows[words_of(with_new_slots(sentence, rng)), number] = held
    if UNKNOWN in sentences:
        # Otherwise strange words would speak only for the intents with slots to hold them.
        for _ in range(min(altered, len(rows) // 10)):
            rows[nonsense(rng), list(sentences).index(UNKNOWN)] = False
    classes = np.array([number for _, number in rows], np.intp)
    return [words for words, _ in rows], classes, np.array(list(rows.values()), bool)


def hold_out(sentences: Sequence[Sentence], shared: set[str], rng: random.Random) -> list[bool]:
    """Choose about a fifth of an intent's sentences, by words that the rest then never use.

    A random fifth of a grammar's samples would each have a near twin among the rest, and would
    say nothing about phrasings that the grammar lacks. So would the samples with "please": the
    words that many intents have in common, `shared`, are never chosen.
    """
    users: dict[str, set[int]] = {}
    for index, sentence in enumerate(sentences):
        for word in wording_of(sentence):
            if word not in shared:
                users.setdefault(word, set()).add(index)
    # Common words first, on the whole: they are the ones that carry the intent.
    order = sorted(users, key=lambda word: rng.expovariate(len(users[word]) ** 2))
    held: set[int] = set()
    for word in order:
        if len(held | users[word]) <= 1.25 * HELD_OUT * len(sentences):
            held |= users[word]
        if len(held) >= HELD_OUT * len(sentences):
            break
    if not held and order:
        rarest = min(users.values(), key=len)
        held = rarest if len(rarest) <= len(sentences) / 2 else set()
    return [index in held for index in range(len(sentences))]


def _vocabulary(rows: Sequence[Sequence[str]], real: set[str]) -> tuple[list[list[str]], Floats]:
    """Each block's terms, and the rarity of each. Made-up words leave no terms of their own."""
    spelling = {word: set(letter_terms(word)) for word in real}
    words, stems, pairs, letters = tallies = [Counter[str]() for _ in BLOCK_LENGTHS]
    for row in rows:
        marked = [word if word in real else kind_of(word) or RARE for word in row]
        for tally, terms in zip((words, stems, pairs), word_terms(marked, real), strict=True):
            tally.update(set(terms))
        letters.update(set().union(*(spelling[word] for word in row if word in real)))
    # In a large set, the pairs and letter runs that occur once are half the model and add nothing.
    least = (1, 1, 2, 2) if len(rows) > 500 else (1, 1, 1, 1)
    blocks = [sorted(t for t, n in tally.items() if n >= k) for tally, k in zip(tallies, least, strict=True)]
    counts = np.array([tally[term] for tally, block in zip(tallies, blocks, strict=True) for term in block])
    return blocks, (1 + np.log((1 + len(rows)) / (1 + counts))).astype(np.float32)


def _matrix(features: Features, rows: Sequence[Sequence[str]], width: int) -> csr_matrix:
    from scipy.sparse import csr_matrix

    indices, sizes = zip(*map(features.vector, rows), strict=True)
    starts = np.cumsum([0, *map(len, indices)], dtype=np.int32)
    columns = np.concatenate(indices, dtype=np.int32)
    return csr_matrix((np.concatenate(sizes, dtype=float), columns, starts), (len(rows), width))


def _fit(matrix: csr_matrix, classes: Indices, rounds: int) -> Floats:
    # Imported late, as it takes seconds that the taggers, and a model of one intent, need not wait.
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.svm import LinearSVC

    machine = LinearSVC(C=1.0, dual=True, tol=0.1, max_iter=rounds, random_state=0)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        warnings.filterwarnings("ignore", "The number of unique classes")
        machine.fit(matrix, classes, sample_weight=_row_weights(classes))
    weights = np.vstack([machine.coef_.T, machine.intercept_], dtype=np.float32)
    return np.hstack([-weights, weights]) if weights.shape[1] == 1 else weights


def _row_weights(classes: Indices) -> Floats:
    """Let the few rows of a small intent count as many, or its large neighbours would swallow it."""
    sizes = np.bincount(classes)
    enough = min(SMALL_INTENT, float(np.median(sizes)))
    return np.maximum(enough / sizes[classes], 1, dtype=np.float32)


def _fit_curve(scores: Floats, classes: Indices) -> tuple[float, float]:
    """The slope and offset whose best probabilities come nearest to how often they are right."""
    right = scores.argmax(axis=1) == classes
    best = -np.sort(-scores, axis=1)[:, :10]

    def error(curve: tuple[float, float]) -> float:
        return float(np.mean((probabilities(best, *curve)[:, 0] - right) ** 2))

    return min(((float(s), float(o)) for s in SLOPES for o in OFFSETS), key=error)


def _fit_border(scores: Floats, classes: Indices, unknown: int) -> float:
    """The score under which a sentence is better called unknown.

    It weighs the right answers that a border loses against the outsiders that it stops. With few
    outsiders to go by, the result stays near the default.
    """
    winners = scores.argmax(axis=1)
    outside = classes == unknown
    if outside.all():
        return DEFAULT_BORDER
    # Sentences pass the threshold by degrees, so that no single one decides where it lies.
    passes = 0.5 + 0.5 * np.tanh((scores.max(axis=1) - BORDERS[:, None]) / 0.15)
    kept = passes[:, ~outside & (winners == classes)].sum(axis=1) / (~outside).sum()
    let_in = passes[:, outside & (winners != unknown)].sum(axis=1) / max(1, outside.sum())
    best = BORDERS[np.argmax(kept - OUTSIDER_COST * let_in)]
    trust = outside.sum() / (outside.sum() + 50)
    return float(trust * best + (1 - trust) * DEFAULT_BORDER)
