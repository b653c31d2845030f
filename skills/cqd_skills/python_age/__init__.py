"""The ages of the members of Monty Python, from their dates of birth and death."""

from datetime import date
from typing import Literal

from cqd.skill import Answer, CQSMatchLevel, Entity, GrammarSkill, answers, slot
from cqd.values import Dictionary
from cqd_skills._shared.comparison import Measure, compare, days_of
from cqd_skills._shared.figures import written_date, years_between
from cqd_skills._shared.names import resolve

# Model-compiled.
PYTHONS: dict[str, tuple[date, date | None]] = {
    "Graham Chapman": (date(1941, 1, 8), date(1989, 10, 4)),
    "John Cleese": (date(1939, 10, 27), None),
    "Terry Gilliam": (date(1940, 11, 22), None),
    "Eric Idle": (date(1943, 3, 29), None),
    "Terry Jones": (date(1942, 2, 1), date(2020, 1, 21)),
    "Michael Palin": (date(1943, 5, 5), None),
}
CHECKED = 2026  # the last year in which the table knows who is alive
# The other four share their surnames with someone as well known.
SURNAMES = {"John Cleese": ["Cleese"], "Terry Gilliam": ["Gilliam"]}
NAMES = Dictionary({name: SURNAMES.get(name, []) for name in PYTHONS})

Attribute = Literal["age", "age at death", "alive", "birth date", "death date"]


class PythonAge(GrammarSkill):
    @slot("subject")
    def python(self, words: str) -> str | None:
        return resolve(NAMES, words)

    @slot("subject:member")
    def member(self, words: str) -> str | None:
        """Beside the troupe's name half of a name is enough, unless it is Terry."""
        named = [name for name in PYTHONS if words.title() in name.split()]
        return named[0] if len(named) == 1 else self.python(words)

    @answers("subject.age", "subject.event")
    def tell(self, subject: Entity, attribute: Attribute = "age", troupe: str = "") -> Answer | None:
        if subject.text.lower() in ("she", "her"):
            return None
        person = str(subject.value)
        born, died = PYTHONS[person]
        age = years_between(born, died or self.now().date())
        dialog = "born" if attribute == "birth date" or age < 0 else self._dialog(attribute, died)
        day = died if died and dialog != "born" else born
        when = written_date(day, self.config.location.country_code)
        text = self.render(dialog, person=person, age=age, date=when, year=day.year, checked=CHECKED)
        source = self.render("source")
        level = CQSMatchLevel.EXACT if troupe else CQSMatchLevel.CATEGORY
        if dialog in ("born", "died"):
            return Answer(text, mouth=str(day.year), subject=person, value=day, source=source, level=level)
        if not died and not self.clock_is_set:
            text += " " + self.render("unset")
        return Answer(text, mouth=str(age), subject=person, value=age, source=source, level=level)

    @answers("subject.compare")
    def comparison(self, subject: str, other: str, comparative: str, yes_or_no: str = "") -> Answer | None:
        return compare(comparative, (subject, other), self._birth, bool(yes_or_no))

    def _birth(self, person: str, attribute: str) -> Measure | None:
        if attribute != "birth date":
            return None
        born, died = PYTHONS[person]
        said = f"on {written_date(born, self.config.location.country_code)}"
        be = "was" if died else "is"
        return Measure(person, said, *days_of(born.year, born), self.render("source"), "born", be)

    def _dialog(self, attribute: Attribute, died: date | None) -> str:
        if died:
            return "age.dead" if attribute in ("age", "age at death") else "died"
        if self.now().year > CHECKED:  # he may have died since
            return "age.born" if attribute == "age" else "alive.then"
        return "age.alive" if attribute == "age" else "alive"

    def CQS_action(self, phrase: str, answer: Answer, /) -> None:
        super().CQS_action(phrase, answer)
        self.enclosure.eyes_blink("b")

    def cqd_topic(self) -> str:
        return "the ages of Monty Python"

    def cqd_phrases(self) -> list[str]:
        return [f"how old is {name.lower()}" for name in PYTHONS]


def create_skill() -> PythonAge:
    return PythonAge()
