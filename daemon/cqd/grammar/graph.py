"""A checked grammar with its functions bound, ready to sample."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Mapping
from random import Random

from cqd.errors import InputError
from cqd.grammar.analysis import Analysis
from cqd.grammar.choosers import ByWeight, Evenly
from cqd.grammar.expansion import Expansion, Producer
from cqd.grammar.linker import Linker, suggestion
from cqd.grammar.nodes import Group, Part
from cqd.grammar.result import Sample

Seed = int | str | None


class Graph:
    """Made by `GraphBuilder.build`. The same seed always gives the same samples."""

    def __init__(self, linker: Linker, analysis: Analysis, calls: Mapping[Part, Producer]) -> None:
        self._linker, self._analysis, self._calls = linker, analysis, calls
        self._groups = linker.visible_groups()

    def sample(self, root: str | Group, *, seed: Seed = None) -> Sample:
        """One sample of the named group."""
        return next(self.samples(root, seed=seed))

    def samples(self, root: str | Group, n: int | None = None, *, seed: Seed = None) -> Iterator[Sample]:
        """`n` independent samples of the named group, or an endless stream of them."""
        group, chooser = self._root(root), ByWeight(Random(seed))
        return (self._expand(group, chooser) for _ in _turns(n))

    def cover(self, root: str | Group, *, seed: Seed = None) -> Iterator[Sample]:
        """Few samples that, between them, use every entry and part that the root can reach."""
        group, chooser = self._root(root), Evenly(Random(seed))
        return (self._expand(group, chooser) for _ in chooser.aim_at_unused(group))

    def even_samples(self, root: str | Group, n: int, *, seed: Seed = None) -> Iterator[Sample]:
        """`n` samples in which a group's entries take turns, however rare their weights."""
        group, chooser = self._root(root), Evenly(Random(seed))
        return (self._expand(group, chooser) for _ in range(n))

    def intents(self) -> list[Group]:
        """The labelled groups of the files given to the builder that no other group refers to."""
        return self._linker.intents()

    def _expand(self, group: Group, chooser: ByWeight) -> Sample:
        return Expansion(self._analysis, self._calls, chooser).run(group)

    def _root(self, root: str | Group) -> Group:
        if isinstance(root, Group):
            return root
        if root not in self._groups:
            file = self._linker.roots[0]
            known = ", ".join(itertools.islice(file.groups, 20)) or "none"
            hint = suggestion(root, self._groups) or f"; its groups are: {known}"
            raise InputError(f"there is no group {root!r}{hint}", path=file.source.path)
        return self._groups[root]


def _turns(n: int | None) -> Iterator[int]:
    return itertools.count() if n is None else iter(range(n))
