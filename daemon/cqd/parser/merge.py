"""Settle the overlaps between the tagger's spans and the providers' detections.

The heaviest candidate wins. Unlike in Tock:

- The heaviest group of candidates is settled first, and equal spans get no bonus for covering each other.
- A longer detection of the same type wins, as "tomorrow morning" does over "tomorrow", unless it would
  swallow two roles. A neighbouring name is trimmed to fit.
- Detections get the free roles in order. A spare one is retained only if its label can repeat.
- Each candidate is listed once, as retained or not.
- Detections are always merged, except for a value type whose detections often disagree with the labels of
  the intent's training sentences.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from cqd.parser.reading import Entity

COVER_BONUS = 0.2
EMPTY_PENALTY = 0.5


@dataclass(frozen=True, slots=True, eq=False)
class Contender:
    """A detection's label is only a type. `empty` marks a span that its dictionary lacks."""

    entity: Entity
    detected: bool = False
    empty: bool = False

    @property
    def weight(self) -> float:
        return self.entity.probability - (EMPTY_PENALTY if self.empty else 0.0)

    def overlaps(self, other: "Contender") -> bool:
        return self.entity.start < other.entity.end and other.entity.start < self.entity.end

    def exceeds(self, other: "Contender") -> bool:
        """Whether this span covers the other one and more."""
        mine, theirs = self.entity, other.entity
        longer = mine.end - mine.start > theirs.end - theirs.start
        return longer and mine.start <= theirs.start and theirs.end <= mine.end


def merge(
    tagged: Sequence[Contender],
    detected: Sequence[Contender],
    labels: Sequence[str],
    repeatable: Collection[str] = (),
) -> tuple[list[Entity], list[Entity]]:
    """Return the retained entities, in the sentence's order, and those not retained.

    `labels` are the intent's, in the order in which its sentences use them; the `repeatable`
    ones may be handed to more than one detection.
    """
    if not detected:
        return [candidate.entity for candidate in tagged], []
    candidates = sorted([*tagged, *detected], key=lambda candidate: -candidate.weight)
    unused = candidates
    winners = []
    while unused:
        winner = _winner([other for other in unused if other.overlaps(unused[0])], tagged)
        unused = [other for other in unused if not other.overlaps(winner)]
        if not winner.empty:
            winners.append(winner)
    winners.sort(key=lambda winner: winner.entity.start)
    retained = _with_roles(winners, tagged, labels, repeatable)
    lost = [other.entity for other in (*tagged, *detected) if other not in retained]
    return list(retained.values()), lost


def _winner(group: list[Contender], tagged: Sequence[Contender]) -> Contender:
    """The group is sorted by falling weight, so ties go to the heavier candidate."""

    def weight(candidate: Contender) -> float:
        covers = all(other is candidate or candidate.exceeds(other) for other in group)
        return round(candidate.weight + (COVER_BONUS if covers else 0.0), 9)

    best = max(group, key=weight)
    for rival in group:
        if rival.detected and rival.entity.type == best.entity.type and rival.exceeds(best):
            # A longer detection may complete one entity, but not swallow a neighbour that has another role.
            touched = {span.entity.label for span in tagged if span.overlaps(rival)}
            if len(touched) <= 1:
                best = rival
    return best


def _with_roles(
    winners: list[Contender],
    tagged: Sequence[Contender],
    labels: Sequence[str],
    repeatable: Collection[str],
) -> dict[Contender, Entity]:
    """Give each detection the role of the span it replaces, else the next free one."""
    inherited = {winner: _inherited_label(winner, tagged) for winner in winners}
    taken = set(inherited.values())
    retained = {}
    for winner, label in inherited.items():
        if label is None:
            roles = [name for name in labels if name.partition(":")[0] == winner.entity.type]
            free = [name for name in roles if name not in taken]
            label = next(iter(free or [name for name in roles if name in repeatable]), None)
        if label is not None:
            taken.add(label)
            retained[winner] = replace(winner.entity, label=label)
    return retained


def _inherited_label(winner: Contender, tagged: Sequence[Contender]) -> str | None:
    if not winner.detected:
        return winner.entity.label
    for span in tagged:
        if span.overlaps(winner) and span.entity.type == winner.entity.type:
            return span.entity.label
    return None
