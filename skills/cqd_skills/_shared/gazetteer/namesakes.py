"""The choice among the places that share a name."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from .nearness import Near
from .place import Place

WELL_KNOWN = 400_000  # the weight from which a place is worth guessing at, or priming a recogniser with
_SIZEABLE_TOWN = 20_000  # people, from which a nearby town can outweigh a word (Bath) or a world city (Perth)


@dataclass(frozen=True, slots=True)
class Found:
    """The likeliest place for a name, and how far to trust it."""

    place: Place
    exact: bool  # false when a misspelled or misheard name was repaired
    qualified: bool  # the text also gave its state, country or kind
    ordinary: bool  # the name is an everyday word too: nice, reading, turkey
    well_known: bool
    others: tuple[Place, ...] = ()  # namesakes, likeliest first
    personal: bool = False  # the name is a person's too: Homer, Shirley
    nearby: bool = False  # near enough, for its size, that the speaker will know of it

    @property
    def doubtful(self) -> bool:
        """Whether the text more likely meant the everyday word, or the person, than the place."""
        if self.qualified or self.well_known:
            return False
        if self.ordinary:
            return not (self.nearby and self.place.population >= _SIZEABLE_TOWN)
        return self.personal and not self.nearby

    @property
    def ambiguous(self) -> bool:
        """Whether an answer has to say which of the namesakes it took."""
        return any(other.rivals(self.place) for other in self.others)


@dataclass(frozen=True, slots=True)
class Entry:
    place: Place
    weight: int  # the population, scaled by how likely an English speaker is to mean this place
    ordinary: bool
    personal: bool
    local: bool  # too small to be known abroad


def choose(entries: Sequence[Entry], near: Near, *, exact: bool, qualified: bool) -> Found | None:
    """Return the place that the speaker likeliest means, with the rest as its `others`."""
    scored = []
    for entry in entries:
        nearby = near.knows(entry.place)
        if entry.local and not (qualified or nearby or _known_by_name_alone(entry, near)):
            continue
        well_known = entry.weight >= WELL_KNOWN
        found = Found(entry.place, exact, qualified, entry.ordinary, well_known, (), entry.personal, nearby)
        pull = (
            near.pull(entry.place) if _gains_by_nearness(found, entries) else near.country_pull(entry.place)
        )
        scored.append((entry.weight * pull, found))
    if not scored:
        return None
    best, *rest = (found for _, found in sorted(scored, key=lambda pair: -pair[0]))
    return replace(best, others=tuple(found.place for found in rest))


def _known_by_name_alone(entry: Entry, near: Near) -> bool:
    """A small town counts all over its own country, if its name means nothing else."""
    return entry.place.country_code == near.country_code and not (entry.ordinary or entry.personal)


def _gains_by_nearness(found: Found, namesakes: Sequence[Entry]) -> bool:
    if found.place.kind != "city" or found.doubtful:
        return False
    for other in namesakes:
        if other.place.kind == "country":  # Lebanon is the country, from anywhere in Ohio
            return False
        if other.place.kind == "region" and other.weight >= WELL_KNOWN and not found.well_known:
            return False  # Wales is no village, even from Sheffield
        if other.place.is_world_city and found.place.population < _SIZEABLE_TOWN:
            return False  # Damascus is in Syria, even from Oregon
    return True
