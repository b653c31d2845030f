"""Which places the two ends of a distance are, when both are named."""

from collections.abc import Callable

from cqd_skills._shared.gazetteer import ANYWHERE, Near, Place

Finder = Callable[[str, Near], Place | None]


def both_ends(names: tuple[str, str], near: Near, find: Finder) -> list[Place | None]:
    """Return the places. An end that is beyond doubt settles the other: "Halifax from Toronto"."""
    ends = [find(name, near) for name in names]
    # These mean the same place wherever they are said.
    certain = [end for name, end in zip(names, ends, strict=True) if end and end == find(name, ANYWHERE)]
    if not certain:
        return ends
    anchor = max(certain, key=lambda place: place.population)
    there = Near(anchor.country_code, position=anchor.position)
    for index, end in enumerate(ends):
        settled = end in certain and end is not None and (end.kind != "city" or end.is_world_city)
        if end != anchor and not settled:
            ends[index] = find(names[index], there) or end
    return ends
