"""Ages from a birth date or year, and back. Nobody's birthday is looked up: the question gives it."""

from datetime import date
from fractions import Fraction

from cqd.skill import Answer, Entity, answers
from cqd_skills._shared.figures import years_between
from cqd_skills._shared.time_wording import counted, long_date, month_day, short_date

from .slots import Slots, is_yearly

_OLDEST = 1000


class Ages(Slots):
    @answers("clock.age")
    def age_from_year(self, born: int, year: int | str = 0) -> Answer | None:
        then = self.year_of(year) or self.today.year
        age = then - born
        if not 0 < age <= _OLDEST:
            return None
        dialog = "age.year" if then == self.today.year else "age.turns"
        text = self.render(dialog, born=born, age=age, younger=age - 1, year=then, verb=self._turns(then))
        return self.answer(text, str(age), age)

    @answers("clock.age")
    def age_from_date(self, birthday: Entity, year: int | str = 0) -> Answer | None:
        born = self._birth_date(birthday)
        if born is None:
            return None
        if year:
            return self.age_from_year(born.year, year)
        age = years_between(born, self.today)
        if age:
            mouth, amount = str(age), counted(age, "year")
        else:
            mouth, amount = "", counted((self.today - born).days, "day")
        return self.answer(self.render("age.date", born=_written(born), age=amount), mouth, age)

    @answers("clock.age")
    def birth_year(self, age: Fraction, turning: str = "") -> Answer | None:
        """`turning` is set if the age is that of this year's birthday."""
        if age.denominator != 1 or not 0 < age <= _OLDEST:
            return None
        year = self.today.year - int(age)
        text = self.render("born.turning" if turning else "born.year", age=age, year=year, earlier=year - 1)
        return self.answer(text, str(year), year)

    @answers("clock.age")
    def year_of_age(self, reaches: Fraction, born: int = 0, birthday: Entity | None = None) -> Answer | None:
        day = self._birth_date(birthday) if birthday else None
        born = day.year if day else born
        if not born or reaches.denominator != 1 or not 0 < reaches <= _OLDEST:
            return None
        year = born + int(reaches)
        text = self.render("age.turns", born=born, age=reaches, year=year, verb=self._turns(year))
        return self.answer(text, str(year), year)

    @answers("clock.born")
    def weekday_of_birth(self, birthday: Entity) -> Answer | None:
        born = self._birth_date(birthday)
        if born is None:
            return None
        text = self.render("date.near", day="that", verb="was", date=long_date(born))
        return self.answer(text, short_date(born), born, timeless=True)

    def _birth_date(self, said: Entity) -> date | None:
        """Return the day, if it has gone by and was said with its year."""
        day = said.value
        return day if isinstance(day, date) and day < self.today and not is_yearly(said) else None

    def _turns(self, year: int) -> str:
        return "turned" if year < self.today.year else "turns"


def _written(day: date) -> str:
    return f"{month_day(day)}, {day.year}"
