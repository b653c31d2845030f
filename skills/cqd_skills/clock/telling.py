"""The wording that all of the clock's answers share."""

from datetime import date

from cqd.skill import Answer, GrammarSkill
from cqd_skills._shared.time_wording import long_date, near_day


class Telling(GrammarSkill):
    @property
    def today(self) -> date:
        return self.now().date()

    def answer(
        self,
        text: str,
        mouth: str,
        value: object = None,
        subject: str = "",
        source: str = "clock",
        *,
        timeless: bool = False,
        data: object = None,
    ) -> Answer:
        """`source` names a dialog. Unless the answer is `timeless`, it warns of a clock that is not set."""
        if not (timeless or self.clock_is_set):
            text += " " + self.render("unset")
        return Answer(text, mouth, subject or None, value, self.render(f"source.{source}"), data=data)

    def near(self, day: date) -> str:
        return near_day(day, self.today)

    def on(self, day: date) -> str:
        return self.near(day) or f"on {self.dated(day)}"

    def dated(self, day: date) -> str:
        """Return "Saturday, March 14", with the year unless it is this one."""
        return long_date(day, year=day.year != self.today.year)

    def tense(self, day: date) -> str:
        return "was" if day < self.today else "is"
