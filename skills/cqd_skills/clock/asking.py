"""What every handler is given and gives back."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date, datetime

from cqd_skills._shared.gazetteer import Place
from cqd_skills._shared.time_wording import long_date, near_day

from .sketch import Sketch
from .zones import Where


@dataclass(frozen=True)
class Reply:
    """`source` names a dialog; `day` is what "then" will mean, and `moon` the phase to show, 0 to 1."""

    text: str
    mouth: str
    source: str = "clock"
    subject: str | None = None
    day: date | None = None
    moon: float | None = None
    needs_clock: bool = True
    sure: bool = True


@dataclass(frozen=True)
class Telling:
    """What wording an answer takes: the present moment and the skill's dialogs."""

    now: datetime
    render: Callable[[str, Mapping[str, object]], str]

    @property
    def today(self) -> date:
        return self.now.date()

    def say(self, dialog: str, /, **values: object) -> str:
        text = self.render(dialog, values)
        return (text[:1].upper() + text[1:]).replace("..", ".")

    def near(self, day: date) -> str:
        return near_day(day, self.today)

    def on(self, day: date) -> str:
        return self.near(day) or f"on {self.dated(day)}"

    def dated(self, day: date) -> str:
        """Return "Saturday, March 14", with the year unless it is this one."""
        return long_date(day, year=day.year != self.today.year)

    def tense(self, day: date) -> str:
        return "was" if day < self.today else "is"


@dataclass(frozen=True)
class Asking(Telling):
    """One question and its circumstances. `home` finds the device's place; `city` sets its holidays."""

    sketch: Sketch
    country: str
    home: Callable[[], tuple[str, float, float] | None]
    city: Place | None

    @property
    def wheres(self) -> list[Where]:
        return [item.value for item in self.sketch.all("WHERE")]

    @property
    def here(self) -> Where:
        assert self.now.tzinfo
        return Where("", self.now.tzinfo)

    @property
    def where(self) -> Where:
        return next((where for where in self.wheres if where.name), self.here)

    @property
    def south(self) -> bool:
        """Whether the question's place, or else the device, is south of the equator."""
        if self.where.place:
            return self.where.place.latitude < 0
        home = self.home()
        return home is not None and home[1] < 0
