"""What an article says about one attribute of its subject."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from cqd_skills._shared.subject_questions import Question
from cqd_skills._shared.subject_wording import figure, for_mouth

from . import life
from .article import Article, Row
from .cells import DATE, When, converted, items, phrase, read_date
from .infobox import Wanted, rows_for, wanted
from .library import Page
from .prose import shortened, unbracketed
from .statement import Statement

# Rows that go out of date, and so are said with the archive's year.
_OFFICE = re.compile(
    r"(?:.* )?(?:president|minister|monarch|king|queen|chancellor|mayor|governor|governor general|pope|ceo"
    r"|commissioner|leader|speaker|justice|executive|manager|coach|chairman|editor|incumbent|champion|premier)"
)
_ONE_VALUE = re.compile(
    r"height|length|area|size|mass|weight|elevation|depth|width|.*density|.* point|speakers|gini|hdi"
    r"|.*(?:kingdom|phylum|class|order|family|genus|species)"
)
_LISTS_OF_PEOPLE = {"children", "issue", "spouse", "spouses", "members", "past members"}
_SYNONYMS = {"founded": "founded|formed|established", "started": "founded|formed|established|began"}
_ACTIVE_VERBS = {"opened", "landed", "started"}


@dataclass(frozen=True)
class Lookup:
    """`today` is None while the clock cannot be trusted."""

    page: Page
    question: Question
    metric: bool
    today: date | None

    @property
    def article(self) -> Article:
        return self.page.article

    def statement(self) -> Statement | None:
        attribute, person = self.question.attribute, life.read_life(self.article)
        if person and attribute in life.ATTRIBUTES:
            return None if self.question.unit else life.about_life(person, attribute, self.today)
        if person and attribute == "location":
            return None
        if attribute == "age":
            return None if self.question.unit else self._age()
        if attribute == "built" and (span := self._construction()):
            return span
        want = wanted(attribute)
        if want.wording == "date":
            return self._dated(want)
        for row in rows_for(self.article, want, self.question.words):
            if statement := self._from_row(row, want):
                return statement
        return None if self.question.unit else self._otherwise(attribute, person)

    def _otherwise(self, attribute: str, person: life.Life | None) -> Statement | None:
        """Answers that the box gives under another name, or that the first sentence gives."""
        if person and attribute == "origin":
            return life.about_life(person, "birth place", self.today)
        if attribute == "birth name" and person and (born := self.article.row("born")):
            name = unbracketed(born.lines[0])
            if len(born.lines) > 1 and not re.search(r"\d|,", name):
                return Statement("born", name, {"when": name})
        if attribute in ("father", "mother") and (parents := self.article.row("parents")):
            return self._from_row(parents, wanted("parents"))
        if attribute == "population" and (crew := self.article.row("crew size")):
            return self._from_row(crew, wanted("crew size"))
        if attribute == "ended" and (active := self.article.row("years active")):
            return self._from_row(active, wanted("years active"))
        if attribute in ("country", "state", "city") and not person:
            return next(
                filter(None, map(self._location, rows_for(self.article, wanted("location"), ""))), None
            )
        is_place = any(
            row.key in ("population", "area") or row.heading == "area" for row in self.article.rows
        )
        if (person and attribute in ("occupation", "known for")) or (is_place and attribute == "location"):
            first = shortened(self.article.lead[0]) if self.article.lead else ""
            return Statement("summary", self.article.title, {"text": first}) if first else None
        return None

    def _from_row(self, row: Row, want: Wanted) -> Statement | None:
        if unit := self.question.unit:
            amount = next(filter(None, (converted(line, unit) for line in row.lines)), None)
            entries = [amount] if amount else []
        else:
            # Of a list of holders with their years, only those still in place answer a question about now.
            current = [line for line in row.lines if re.search(r"\(.*– ?present\)", line)]
            entries = items(current or row.lines, self.metric)
        if want.wording in ("origin", "buried", "where", "by"):
            entries = [entry for entry in entries if not re.fullmatch(DATE, entry)]
        if not entries:
            return None
        match want.wording:
            case "location":
                return self._location(row)
            case "population":
                return self._population(row)
            case "count":
                return self._count(row, want.verb, entries)
            case "members" if entries[0][0].isdigit():
                return self._count(row, "members", entries)
            case "buried" | "based" | "origin" | "where":
                entries = [", ".join(entries[:3])]
            case "by" if row.key == "discovery" and re.search(DATE, entries[0]):
                return None
        return self._worded(row, want, entries)

    def _worded(self, row: Row, want: Wanted, entries: list[str]) -> Statement:
        label = " ".join(word if word[1:] != word[1:].lower() else word.lower() for word in row.label.split())
        if _ONE_VALUE.fullmatch(label) or want.wording == "height":
            entries = [self._own_measure(entries)]
        if time := re.fullmatch(r"(\d+):(\d\d)", entries[0]):
            entries = [f"{time[1]} minutes" + (f" {int(time[2])} seconds" if int(time[2]) else "")]
        value, dialog = phrase(entries) + "%" * (row.note == "%"), want.wording
        values = {"label": label.replace("no. of", "number of"), "value": value, "verb": want.verb}
        plural = re.search(r"(?:[^sui]s|children)$", label.split(" of ")[0]) and label not in (
            "series",
            "species",
        )
        if dialog == "row" and _OFFICE.fullmatch(row.key) and not self.article.is_past:
            dialog, values["year"] = "row.dated" if self.page.year else "row.undated", str(self.page.year)
        elif dialog == "row" and re.search(r"ed by$| (?:to|in|for|of)$", label):
            dialog = "row.verb"
        elif dialog == "row" and label == "years active":
            dialog, values["value"] = "active", value.replace("–present", " onward").replace("–", " to ")
        elif dialog == "row" and label in ("children", "issue") and value[0].isdigit():
            return self._count(row, "children", entries) or Statement(dialog, value, values)
        elif dialog == "spouse" and not (
            self.article.is_past or re.search(r"div\.|died|ann\.", row.lines[-1])
        ):
            dialog = "spouse.now" if len(entries) == 1 else dialog
        elif dialog == "members" and row.key == "past members":
            dialog = "members.past"
        elif dialog == "speakers" and "speaker" not in value:
            values["value"] += " speakers"
        values["is"] = (("is", "are"), ("was", "were"))[self.article.is_past][bool(plural)]
        return Statement(dialog, _key_fact(entries[0]), values)

    def _own_measure(self, entries: list[str]) -> str:
        """Some cells give a line to each system of measures."""
        customary = [entry for entry in entries[:2] if re.search(r"\b(?:miles?|feet|pounds)\b", entry)]
        return customary[0] if customary and not self.metric else entries[0]

    def _location(self, row: Row) -> Statement | None:
        # Australian towns give their distances from others.
        lines = [line.replace("/", " and ") for line in row.lines if not re.match(r"\d.*\) from ", line)]
        entries = items(lines, self.metric)
        return Statement("location", _key_fact(entries[0]), {"value": phrase(entries)}) if entries else None

    def _population(self, row: Row) -> Statement | None:
        text = unbracketed(row.lines[0])
        if self.question.unit or not re.fullmatch(r"[\d,.]+(?: million| to [\d,]+)?", text):
            return None
        if re.fullmatch(r"\d[\d,]*", text):
            text = figure(int(text.replace(",", "")))
        return Statement("population", for_mouth(text), {"value": text})

    def _count(self, row: Row, things: str, entries: list[str]) -> Statement | None:
        if number := re.fullmatch(r"(\d[\d,.]*(?: [mb]illion)?)((?:, including .*)?)", entries[0]):
            return Statement("count", number[1], {"value": f"{number[1]} {things}{number[2]}"})
        if things in entries[0] and entries[0][0].isdigit():
            return Statement("count", entries[0].split()[0], {"value": entries[0]})
        if row.key in _LISTS_OF_PEOPLE and len(entries) > 1 and not re.search(r"\d", "".join(entries)):
            values = {"count": str(len(entries)), "things": things, "value": phrase(entries)}
            return Statement("count.listed", str(len(entries)), values)
        counts = entries[0][0].isdigit() or row.key in _LISTS_OF_PEOPLE
        return self._worded(row, Wanted("row", "", ()), entries) if counts else None

    def _dates(self, want: Wanted) -> Iterator[tuple[When, str]]:
        """Dates for the whole subject, from the box and then the lead, and last those of one part."""
        lines = [row.lines[0] for row in rows_for(self.article, want, "")]
        parts = [re.match(r"([^:]{1,30}): ", line) for line in lines]
        for line, part in zip(lines, parts, strict=True):
            if not part and (when := read_date(unbracketed(line)) or read_date(line)):
                yield when, ""
        verb = _SYNONYMS.get(want.verb, re.escape(want.verb))
        named = rf"(?:It|They|(?i:{re.escape(self.article.name)})) (?:was |were )?"
        subject = rf"(?:{named}|[^,]+ (?:is|are|was|were) [^,]+?,? (?<!ly ))"
        for index, sentence in enumerate(self.article.lead[:6]):
            found = re.match(rf"{subject}(?:{verb})(?: in [A-Z][\w ,]+?)? (?:in|on) ({DATE})", sentence)
            own = index == 0 or sentence.lower().startswith(("it ", "they ", self.article.name.lower()))
            if found and own and (when := read_date(found[1])):
                yield when, ""
        for line, part in zip(lines, parts, strict=True):
            if part and (when := read_date(line[part.end() :])):
                yield when, f", for {part[1]}"

    def _dated(self, want: Wanted) -> Statement | None:
        for when, part in () if self.question.unit else self._dates(want):
            dialog = "date.active" if want.verb in _ACTIVE_VERBS else "date"
            dialog = "independent" if want.verb == "independent" else dialog
            return Statement(dialog, when.mouth, {"verb": want.verb, "when": when.phrase + part})
        return None

    def _construction(self) -> Statement | None:
        rows = (
            self.article.row("construction began", "construction started", "broke ground"),
            self.article.row("completed", "construction finished", "construction end", "opening date"),
        )
        start, end = (read_date(row.lines[0]) if row else None for row in rows)
        if start and end and start.year and end.year and start.year < end.year:
            return Statement("date", end.mouth, {"verb": "built", "when": f"from {start.year} to {end.year}"})
        return None

    def _age(self) -> Statement | None:
        for attribute in ("founded", "opened", "built", "created", "released"):
            want = wanted(attribute)
            for when, part in self._dates(want):
                values = {"verb": want.verb, "when": when.phrase + part}
                if when.year is None or self.today is None:
                    return Statement("date", when.mouth, values)
                years = str(self.today.year - when.year)
                return Statement("date.ago", years, values | {"years": years})
        return None


def _key_fact(entry: str) -> str:
    fact = re.split(r", | for ", entry)[0]
    return for_mouth(fact) if re.match(r"-?\d", fact) else fact
