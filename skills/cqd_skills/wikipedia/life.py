"""A person's birth, death and age."""

import re
from dataclasses import dataclass
from datetime import date

from cqd_skills._shared.figures import years_between

from .article import Article
from .cells import DATE, When, read_date
from .prose import unbracketed
from .statement import Statement

ATTRIBUTES = frozenset(
    {"age", "age at death", "alive", "birth", "birth date", "birth place", "death date", "death place"}
)
_OLDEST = 110


@dataclass(frozen=True)
class Event:
    when: When | None = None
    place: str = ""


@dataclass(frozen=True)
class Life:
    """`alive` is what the article believed when it was written."""

    birth: Event
    death: Event
    baptism: When | None
    alive: bool
    stated_age: str = ""  # at death, for when the dates are too vague to work it out


def read_life(article: Article) -> Life | None:
    """From the infobox, or else from the dates in brackets after the name."""
    birth = _event(article, "born", "date of birth", "place of birth")
    death = _event(article, "died", "date of death", "place of death")
    if not article.has_birth_row:
        dates = re.match(rf"[^()]{{1,80}}\([^()]*?(?:born ({DATE})|({DATE}) ?– ?({DATE}))\)", article.opening)
        # Wars and voyages have dates too.
        if not dates or not (dates[1] or re.search(r"\b(?:[Hh]e|[Ss]he|[Hh]is|[Hh]er)\b", article.opening)):
            return Life(Event(), Event(), None, not article.is_past) if article.is_person else None
        birth, death = Event(read_date(dates[1] or dates[2])), Event(read_date(dates[3] or ""))
    alive = not (article.row("died", "date of death", "disappeared") or death.when or article.is_past)
    aged = re.search(
        r"\(aged (?:c\. ?)?(\d+(?:–\d+)?)\)", " ".join(row.lines) if (row := article.row("died")) else ""
    )
    stated_age = f"about {aged[1].replace('–', ' to ')}" if aged else ""
    return Life(birth, death, _event(article, "baptised", "baptized").when, alive, stated_age)


def about_life(life: Life, attribute: str, today: date) -> Statement | None:
    if attribute in ("birth", "birth date", "birth place"):
        return _birth(life, attribute)
    born, died = life.birth.when or life.baptism, life.death.when
    if life.alive:
        age = _age(born, When("", today.year, today), life)
        if born is None or age is None or not 0 <= int(age.split()[-1]) <= _OLDEST:
            return _birth(life, "birth date") if attribute == "age" else None
        # The person may have died since the archive was made, so the years are counted from the birth.
        values = {"age": age, "when": born.phrase}
        return Statement("age" if attribute == "age" else "alive", age.split()[-1], values)
    if attribute == "death place":
        place = life.death.place
        return Statement("died", place.split(",")[0], {"when": f"in {place}"}) if place else None
    if died is None:
        return None
    age = _age(born, died, life)
    if age is None:
        age = life.stated_age
    if not age:
        return (
            None
            if attribute.startswith("age")
            else Statement("died", died.mouth, {"when": died.phrase}, died.day)
        )
    values = {"when": died.phrase, "age": age}
    if attribute.startswith("age"):
        return Statement("died.aged", age.split()[-1], values)
    return Statement("died.aged", died.mouth, values, died.day)


def _birth(life: Life, attribute: str) -> Statement | None:
    when, place = life.birth.when, life.birth.place
    if attribute == "birth place":
        return Statement("born", place.split(",")[0], {"when": f"in {place}"}) if place else None
    if when:
        where = f" in {place}" if place and attribute == "birth" else ""
        return Statement("born", when.mouth, {"when": when.phrase + where}, when.day)
    return Statement("baptized", life.baptism.mouth, {"when": life.baptism.phrase}) if life.baptism else None


def _age(born: When | None, then: When, life: Life) -> str | None:
    if born is None or born.year is None or then.year is None:
        return None
    if born.day and then.day and life.birth.when:
        return str(years_between(born.day, then.day))
    return f"about {then.year - born.year}"


def _event(article: Article, *keys: str) -> Event:
    """A cell gives a name, a date and a place in that order, and any of them may be missing."""
    lines = [unbracketed(line) for key in keys if (row := article.row(key)) for line in row.lines]
    for index, line in enumerate(lines):
        if when := read_date(line):
            rest = [line.partition(when.text)[2], *lines[index + 1 :]]
            places = [part.strip(", ") for part in rest if re.match(r"[, ]*[^\W\d_a-z]", part)]
            return Event(when, ", ".join(place for place in places if not read_date(place)))
    return Event(None, lines[-1] if lines and ("," in lines[-1] or article.row(keys[-1])) else "")
