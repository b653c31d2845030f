"""Turn one skill's grammars into labelled sentences."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any

from cqd.corpus.sources import SkillFiles, merged_entries
from cqd.grammar import Graph, GraphBuilder, Sample
from cqd.grammar.bindings import Function
from cqd.grammar.nodes import Group
from cqd.parser.examples import MAX_DEPTH, UNKNOWN, Example
from cqd.values import read_dictionary

Row = dict[str, Any]

# A group's budget depends on that group alone, so that editing another leaves its examples the same.
FEWEST = 150
MOST = 300
MOST_UNKNOWN = 900
MOST_TO_COVER = 5000
LONGEST = 1000
# How much a sentence counts in priming when it was not drawn by the grammar's own odds.
_UNLIKELY = 0.25
# Even an intent with one wording counts as if it took this many sentences to cover.
_LEAST_BREADTH = 10


def sample_skill(
    files: SkillFiles,
    dictionaries: Mapping[str, Sequence[Path]],
    draw: tuple[int, int, bool] | None,
    functions: Callable[[Path], Mapping[str, Function]] | None = None,
) -> list[Row]:
    """The skill's training sentences or, with `draw`, fresh ones: see `Language.samples`."""
    for path in files.dictionaries:
        read_dictionary(path)  # Its faults belong to this skill, whoever uses it.
    if not files.grammars:
        return []
    builder = GraphBuilder.read(*files.grammars)
    if functions and files.functions:
        builder.register_all(functions(files.functions))
    graph = builder.build(lambda name: merged_entries(dictionaries[name]) if name in dictionaries else None)
    if draw:
        return _drawn(graph, *draw)
    return [row for group in graph.intents() for row in _training(graph, group)]


def _drawn(graph: Graph, n: int, seed: int, by_breadth: bool) -> list[Row]:
    groups = [group for group in graph.intents() if not _out_of_scope(group)]
    streams = [graph.samples(group, 10 * n, seed=f"{seed} {group.label} {group.name}") for group in groups]
    turns = itertools.chain.from_iterable(zip(*streams, strict=True))
    drawn: Iterable[Sample] = turns
    if by_breadth and groups:
        breadths = [_breadth(graph, group) for group in groups]
        drawn = map(next, Random(seed).choices(streams, breadths, k=10 * n))
    return [sample.to_json() for sample in itertools.islice((each for each in drawn if each.text), n)]


def _breadth(graph: Graph, group: Group) -> float:
    """A guess at how often an intent is asked: authors write more for sums than for Roman numerals."""
    to_cover = sum(1 for _ in itertools.islice(graph.cover(group, seed=0), MOST))
    return max(to_cover, _LEAST_BREADTH) * math.sqrt(len(group.possible()))


def _training(graph: Graph, group: Group) -> list[Row]:
    """Cover everything, then fill the budget half evenly and half by the grammar's odds."""
    seed = f"{group.label} {group.name}".encode(errors="replace").hex()
    cover = list(itertools.islice(graph.cover(group, seed=f"cover {seed}"), MOST_TO_COVER))
    budget = min(max(3 * len(cover), FEWEST), MOST_UNKNOWN if _out_of_scope(group) else MOST)
    each = max(budget - len(cover), FEWEST // 2) // 2
    even = list(graph.even_samples(group, each, seed=f"even {seed}"))
    natural = list(graph.samples(group, each, seed=f"odds {seed}"))
    rows = [_row(group, sample, _UNLIKELY) for sample in cover + even if sample.text]
    rows += [_row(group, sample, 1.0) for sample in natural if sample.text]
    return _without_repeats(rows)


def _row(group: Group, sample: Sample, weight: float) -> Row:
    if len(sample.text) > LONGEST:
        raise group.position.error(
            f"'{group.name}' gave a sentence of {len(sample.text):,} characters; "
            f"a skill's questions have at most {LONGEST:,}"
        )
    try:
        return {**Example.from_json(sample.to_json()).to_json(), "weight": weight}
    except ValueError:
        raise group.position.error(f"a skill's labels nest at most {MAX_DEPTH} deep") from None


def _without_repeats(rows: list[Row]) -> list[Row]:
    """Keep each sentence once, with the weight of all its copies."""
    first: dict[str, Row] = {}
    for row in rows:
        if (kept := first.setdefault(row["text"], row)) is not row:
            kept["weight"] += row["weight"]
    return list(first.values())


def _out_of_scope(group: Group) -> bool:
    return (group.label or "").lower() == UNKNOWN
