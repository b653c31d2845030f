"""The ages of the members of Monty Python, from their dates of birth and death."""

import re
from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from typing import Any

from cqd.skill import CQSMatchLevel
from cqd.values import Dictionary
from cqd_skills._shared.subject_names import resolve
from cqd_skills._shared.subject_questions import FEMININE, Question, read_questions
from cqd_skills._shared.subject_sentence import MAX_QUESTION
from cqd_skills._shared.subject_skill import Answer, SubjectSkill
from cqd_skills._shared.subject_wording import written_date, years_between

# Model-compiled.
PYTHONS: dict[str, tuple[date, date | None]] = {
    "Graham Chapman": (date(1941, 1, 8), date(1989, 10, 4)),
    "John Cleese": (date(1939, 10, 27), None),
    "Terry Gilliam": (date(1940, 11, 22), None),
    "Eric Idle": (date(1943, 3, 29), None),
    "Terry Jones": (date(1942, 2, 1), date(2020, 1, 21)),
    "Michael Palin": (date(1943, 5, 5), None),
}
# The last year in which the table is taken to know who is alive.
CHECKED = 2026
# The others share their surnames with someone as well known.
_ONLY_SURNAMES = {"John Cleese": ("Cleese",), "Terry Gilliam": ("Gilliam",)}
_ATTRIBUTES = {"age", "age at death", "birth date", "death date", "alive"}
_ROLE = r"(?:member|star|actor|comedian|guy|legend|founder|writer)"
_TROUPE = (
    rf"(?:\b(?:the {_ROLE} )?(?:from|of|in|off) )?(?:\bthe )?\bmont(?:y|e|ie)[ -]?python(?:['’]?s)?\b"
    rf"(?: flying circus)?(?: (?:cast|crew|troupe|group|team|fame))?(?: {_ROLE})?"
)


class PythonAge(SubjectSkill):
    def initialize(self) -> None:
        self._names = Dictionary(dict.fromkeys(PYTHONS, ()) | _ONLY_SURNAMES)
        self._short_names = Dictionary({name: name.split() for name in PYTHONS})

    def CQS_match_query_phrase(self, phrase: str, /) -> tuple[Any, ...] | None:
        # "How old was he in Monty Python" asks about another time.
        if len(phrase) > MAX_QUESTION or re.search(r"(?i)\bwas .* in mont", phrase):
            return None
        rest, troupe = re.subn(_TROUPE, " ", phrase, flags=re.IGNORECASE)
        if not troupe:
            return super().CQS_match_query_phrase(phrase)
        for question in read_questions(rest, self.parse, self.previous):
            # Within the troupe one name is enough, unless it is Terry.
            short = self._short_names.best(question.subject)
            if short and short.score == 1 and len(short.candidates) == 1:
                question = replace(question, subject=short.value)
            if answer := self.answer(question):
                return replace(answer, level=CQSMatchLevel.EXACT).bid(phrase, question)
        return None

    def answer(self, question: Question) -> Answer | None:
        if question.attribute not in _ATTRIBUTES or (question.unit and question.unit.name != "year"):
            return None
        person = resolve(self._names, re.sub(r"^(?:sir|mr|mister) ", "", question.subject))
        if person is None or question.pronoun in FEMININE:
            return None
        born, died = PYTHONS[person]
        age = years_between(born, died or self.now().date())
        country = self.config.location.country_code
        if question.attribute == "birth date" or age < 0:
            dialog, day, mouth = "born", born, born.year
        elif died and question.attribute in ("death date", "alive"):
            dialog, day, mouth = "died", died, died.year
        elif died:
            dialog, day, mouth = "age.dead", died, age
        elif self.now().year > CHECKED:
            dialog, day, mouth = "age.born" if question.attribute == "age" else "alive.then", born, age
        else:
            dialog, day, mouth = "age.alive" if question.attribute == "age" else "alive", born, age
        text = self.say(
            dialog, person=person, age=age, date=written_date(day, country), year=day.year, checked=CHECKED
        )
        answer = Answer(text, str(mouth), person, self.say("source"), CQSMatchLevel.CATEGORY)
        return answer if died or dialog == "born" else self.as_of_today(answer)

    def CQS_action(self, phrase: str, data: Any, /) -> None:
        super().CQS_action(phrase, data)
        self.enclosure.eyes_blink("b")

    def cqd_topic(self) -> str:
        return "the ages of Monty Python"

    def cqd_phrases(self) -> Iterable[str]:
        return [f"how old is {name.lower()}" for name in PYTHONS]


def create_skill() -> PythonAge:
    return PythonAge()
