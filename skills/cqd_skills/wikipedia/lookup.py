"""Which part of an article answers one attribute of its subject."""

import re
from datetime import date

from cqd_skills._shared.topics import Question

from . import lead, life
from .dates import Dates
from .infobox import rows_for, wanted
from .library import Page
from .prose import shortened, unbracketed
from .rows import Rows
from .statement import Statement

# Where the box lacks the row asked for, one that is as good. The answer says which it is.
_STAND_INS = {
    "father": "parents",
    "mother": "parents",
    "height": "elevation",
    "population": "crew size",
    "started": "years active",
    "ended": "years active",
}


class Lookup:
    def __init__(self, page: Page, question: Question, metric: bool, today: date) -> None:
        self._article, self._question, self._today = page.article, question, today
        self._person = life.read_life(page.article)
        self._rows = Rows(page.article, question.unit, metric)
        self._dates = Dates(page.article, today)

    def statement(self) -> Statement | None:
        attribute = self._question.attribute
        if self._question.unit:
            return self._from_box(attribute)
        if self._person and attribute in life.ATTRIBUTES:
            return life.about_life(self._person, attribute, self._today)
        if self._person and attribute == "location":
            return None
        return (
            self._dated(attribute)
            or self._from_box(attribute)
            or (self._of_person(attribute, self._person) if self._person else self._of_place(attribute))
            or lead.stated(self._article, attribute)
            or self._dates.next_best(attribute)
        )

    def _dated(self, attribute: str) -> Statement | None:
        if attribute == "age":
            return None if self._article.is_office else self._dates.age()
        if attribute == "marriage date":
            return self._dates.marriages()
        if attribute == "built" and (span := self._dates.construction()):
            return span
        if attribute in ("started", "ended", "duration", "when") and not self._person:
            span = self._dates.span()
            # "When" is better answered by the row itself, where there is one.
            if span and not (attribute == "when" and self._article.rows):
                return span
        want = wanted(attribute)
        return self._dates.dated(want) if want.wording == "date" else None

    def _from_box(self, attribute: str) -> Statement | None:
        want = wanted(attribute)
        for row in () if want.wording == "date" else rows_for(self._article, want, self._question.words):
            if statement := self._rows.statement(row, want):
                return statement
        if (other := _STAND_INS.get(attribute)) and (stand_in := self._article.row(other)):
            return self._rows.statement(stand_in, wanted(other))
        return None

    def _of_person(self, attribute: str, person: life.Life) -> Statement | None:
        if attribute == "origin":
            return life.about_life(person, "birth place", self._today)
        if attribute in ("birth name", "full name", "middle name") and (born := self._article.row("born")):
            name = unbracketed(born.lines[0])
            if len(born.lines) > 1 and not re.search(r"\d|,", name):
                return Statement("born", name, {"when": name})
        return self._first_sentence() if attribute in ("occupation", "known for", "nationality") else None

    def _of_place(self, attribute: str) -> Statement | None:
        if attribute in ("country", "state", "city"):
            rows = rows_for(self._article, wanted("location"), "")
            return next(filter(None, map(self._rows.location, rows)), None)
        is_place = any(
            row.key in ("population", "area") or row.heading == "area" for row in self._article.rows
        )
        return self._first_sentence() if is_place and attribute == "location" else None

    def _first_sentence(self) -> Statement | None:
        lead = self._article.lead
        return Statement("summary", self._article.title, {"text": shortened(lead[0])}) if lead else None
