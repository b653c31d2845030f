"""Prove, before any sampling, that every group ends and stays within the size limit.

Nothing here recurses, so a long chain of groups cannot overflow the stack.
"""

from __future__ import annotations

import heapq
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from cqd.grammar.limits import MAX_SAMPLE_SIZE
from cqd.grammar.nodes import Entry, Group, Part


@dataclass(frozen=True)
class Analysis:
    """What the sampler needs to end a recursion.

    `exits` has each group's shortest entry: following those, without optional parts, always ends.
    `recursive` has the parts that lead back to their own group.
    """

    exits: Mapping[Group, Entry]
    recursive: frozenset[Part]


def analyse(groups: Sequence[Group]) -> Analysis:
    """Raise InputError for a group that never ends or can grow too large."""
    exits, shortest = _shortest(groups)
    recursive: set[Part] = set()
    longest: dict[Group, int] = {}
    for component in _components(groups):
        members = set(component)
        for group in component:
            if group not in exits:
                name = next(each for each in component if each.name and each not in exits)
                raise name.position.error(
                    f"group '{name.name}' never ends: each of its entries leads back to it"
                )
        for group in component:
            sizes = []
            for entry in group.possible():
                parts = [part for part in entry.parts if part.probability > 0]
                loops = {part for part in parts if part.target in members}
                recursive |= loops
                # The sampler cuts a recursion short, so only its way out counts here.
                sizes.append(sum(_size(p, shortest if p in loops else longest) for p in parts))
            longest[group] = max(sizes)
            if longest[group] > MAX_SAMPLE_SIZE:
                what = f"group '{group.name}'" if group.name else "this choice"
                raise group.position.error(
                    f"{what} can expand past the size limit of {MAX_SAMPLE_SIZE:,} characters"
                )
    return Analysis(exits, frozenset(recursive))


def _size(part: Part, sizes: Mapping[Group, int]) -> int:
    if isinstance(part.target, Group):
        return 1 + sizes[part.target]
    return 1 + (len(part.target) if isinstance(part.target, str) else 0)


def _shortest(groups: Sequence[Group]) -> tuple[dict[Group, Entry], dict[Group, int]]:
    """Knuth's generalisation of Dijkstra's algorithm. Endless groups are left out."""
    entries = [(group, entry) for group in groups for entry in group.possible()]
    required = [[part for part in entry.parts if part.probability >= 1] for _, entry in entries]
    waiting = [0] * len(entries)
    users: dict[Group, list[int]] = defaultdict(list)
    for index, parts in enumerate(required):
        for part in parts:
            if isinstance(part.target, Group):
                waiting[index] += 1
                users[part.target].append(index)
    exits: dict[Group, Entry] = {}
    sizes: dict[Group, int] = {}

    def offer(index: int) -> tuple[int, int]:
        return min(sum(_size(p, sizes) for p in required[index]), MAX_SAMPLE_SIZE + 1), index

    ready = sorted(offer(index) for index, count in enumerate(waiting) if not count)
    while ready:
        size, index = heapq.heappop(ready)
        group, entry = entries[index]
        if group in exits:
            continue
        exits[group], sizes[group] = entry, size
        for user in users[group]:
            waiting[user] -= 1
            if not waiting[user]:
                heapq.heappush(ready, offer(user))
    return exits, sizes


def _components(groups: Sequence[Group]) -> list[list[Group]]:
    """Sets of groups that reach each other, each after all that it refers to (Kosaraju)."""
    children = {group: group.children() for group in groups}
    parents: dict[Group, list[Group]] = {group: [] for group in groups}
    for group in groups:
        for child in children[group]:
            parents[child].append(group)
    seen: set[Group] = set()
    order = _finish_order(groups, parents, seen)
    seen.clear()
    found = (_finish_order([group], children, seen) for group in reversed(order))
    return [component[::-1] for component in found if component]


def _finish_order(
    starts: Iterable[Group], edges: Mapping[Group, list[Group]], seen: set[Group]
) -> list[Group]:
    """Walk depth first through groups not yet seen, listing each as it is left."""
    order: list[Group] = []
    path: list[Group] = []
    stack = [iter(starts)]
    while stack:
        group = next((each for each in stack[-1] if each not in seen), None)
        if group is None:
            stack.pop()
            order.extend([path.pop()] if path else [])
        else:
            seen.add(group)
            path.append(group)
            stack.append(iter(edges[group]))
    return order
