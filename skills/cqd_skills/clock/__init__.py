"""Times, dates, zones, holidays, the sun and the moon. Each topic has a module, and a file in grammar/."""

from collections.abc import Iterable

from cqd_skills._shared.gazetteer import GAZETTEER

from .ages import Ages
from .counting import Counting
from .dates import Dates
from .holidays import Holidays
from .sky import Sky
from .sums import Sums
from .times import Times
from .working import Working


class Clock(Times, Dates, Counting, Holidays, Sky, Sums, Ages, Working):
    def cqd_topic(self) -> str:
        return "times, dates and holidays"

    def cqd_phrases(self) -> Iterable[str]:
        return GAZETTEER.names(600)


def create_skill() -> Clock:
    return Clock()
