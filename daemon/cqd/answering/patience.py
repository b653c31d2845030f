"""When a Common Query round is over."""

from collections.abc import Iterable
from dataclasses import dataclass

# Under the promised 100 ms, to leave time for waking up and ranking.
EXACT_GRACE = 0.08
PROBATION_GRACE = 0.1


@dataclass(frozen=True)
class Awaited:
    """A skill that has not replied yet.

    `busy_until` is the deadline of an earlier call that it is still in. `on_probation` means that
    its last match came late, so it has had its one delayed question. `left_behind` means that an
    earlier question gave up on that call, so it has had its grace after an EXACT answer.
    """

    busy_until: float | None = None
    on_probation: bool = False
    left_behind: bool = False


def round_end(awaited: Iterable[Awaited], start: float, deadline: float, exact_at: float | None) -> float:
    """The time at which to stop waiting, if no further skill replies."""

    def patience(skill: Awaited) -> float:
        limits = [deadline]
        if skill.on_probation:
            limits.append(start + PROBATION_GRACE)
        if skill.busy_until is not None:
            limits.append(skill.busy_until)
        if exact_at is not None:
            limits.append(exact_at + (0 if skill.left_behind else EXACT_GRACE))
        return min(limits)

    return max(map(patience, awaited), default=start)
