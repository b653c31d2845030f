"""When a thing was founded, built or opened, and how long it lasted."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from cqd_skills._shared.figures import years_between

from .article import Article
from .cells import DATE, When, phrase, read_date
from .infobox import Wanted, rows_for, wanted
from .prose import unbracketed
from .statement import Statement

_SYNONYMS = {
    "founded": "founded|formed|established",
    "started": "founded|formed|established|began",
    "built": "built|completed",
    "released": "released|published",
    "created": "created|invented|written|painted",
}
# Where the box lacks the date asked for, one that is as good. The answer says which it is.
_NEXT_BEST = {
    **dict.fromkeys(("when signed", "when adopted", "when approved", "when passed"), "when ratified"),
    "founded": "independence",
    "built": "construction start",
    "ended": "when destroyed",
    "created": "released",
}
# Between a verb and its date: "formed in Liverpool in 1960", "launched into orbit by the Soviet Union on".
_HOW = r"(?: in [A-Z][\w ,]+?|(?: into [\w ]+?)? by (?:the )?[A-Z]\w+(?: (?:and )?[A-Z]\w+)*)"
_ACTIVE_VERBS = {"opened", "landed", "started"}


@dataclass(frozen=True)
class Dates:
    article: Article
    today: date

    def dated(self, want: Wanted) -> Statement | None:
        for when, part in self._dates(want):
            dialog = "date.active" if want.verb in _ACTIVE_VERBS else "date"
            dialog = "independent" if want.verb == "independent" else dialog
            return Statement(dialog, when.mouth, {"verb": want.verb, "when": when.phrase + part}, when.day)
        return None

    def first(self, want: Wanted) -> When | None:
        """The date for the whole subject, and not for one part of it."""
        return next((when for when, part in self._dates(want) if not part), None)

    def next_best(self, attribute: str) -> Statement | None:
        return self.dated(wanted(_NEXT_BEST[attribute])) if attribute in _NEXT_BEST else None

    def span(self) -> Statement | None:
        """The first and last days of a war or another event."""
        row = self.article.row("date")
        found = re.fullmatch(rf"(.+?) ?– ?({DATE})", unbracketed(row.lines[0])) if row else None
        if not (found or self.article.rows or self.article.is_person) and self.article.lead:
            # "World War I (28 July 1914 – 11 November 1918) was", or "... that lasted from 1337 to 1453".
            bracketed = rf"[^()]{{1,80}}\(({DATE}) ?– ?({DATE})\)[^.]*? was (?:an?|the) "
            lasted = rf"[^,]+? (?:lasted|lasting|fought|took place) from ({DATE}),? (?:to|until) ({DATE})"
            found = re.match(bracketed, self.article.opening) or re.match(lasted, self.article.lead[0])
        return Statement("lasted", found[2][-4:], {"start": found[1], "end": found[2]}) if found else None

    def marriages(self) -> Statement | None:
        row = self.article.row("spouse")
        found = [m for line in (row.lines if row else ()) if (m := re.match(r"(.+?) ?\(m\. ?(\d{4})", line))]
        value = [f"{unbracketed(m[1]).split(',')[0]} in {m[2]}" for m in found]
        return Statement("married", found[0][2], {"value": phrase(value)}) if found else None

    def construction(self) -> Statement | None:
        rows = (
            self.article.row("construction began", "construction started", "broke ground"),
            self.article.row("completed", "construction finished", "construction end", "opening date"),
        )
        start, end = (read_date(row.lines[0]) if row else None for row in rows)
        if start and end and start.year and end.year and start.year < end.year:
            return Statement("date", end.mouth, {"verb": "built", "when": f"from {start.year} to {end.year}"})
        return None

    def age(self) -> Statement | None:
        for attribute in ("founded", "opened", "built", "created", "released"):
            want = wanted(attribute)
            for when, part in self._dates(want):
                values = {"verb": want.verb, "when": when.phrase + part}
                if when.year is None:
                    return Statement("date", when.mouth, values)
                years = (
                    f"{years_between(when.day, self.today) if when.day else self.today.year - when.year:,}"
                )
                return Statement("date.ago", years, values | {"years": years})
        return None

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
            found = re.match(
                rf"{subject}(?:first )?(?:{verb}){_HOW}? (?:in|on) ({DATE})(?! (?:and|to) \d)", sentence
            )
            own = index == 0 or sentence.lower().startswith(("it ", "they ", self.article.name.lower()))
            if found and own and (when := read_date(found[1])):
                yield when, ""
        for line, part in zip(lines, parts, strict=True):
            if part and (when := read_date(line[part.end() :])):
                yield when, f", for {part[1]}"
