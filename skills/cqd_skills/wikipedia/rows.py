"""An infobox row as a statement: which dialog says it, and with what values."""

import re
from dataclasses import dataclass

from cqd.values import Unit
from cqd_skills._shared.figures import figure, for_mouth

from .article import Article, Row
from .cells import DATE, converted, items, phrase
from .infobox import Wanted
from .prose import unbracketed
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
# A cell starts with a capital even where it holds no name. "Irish folk" and "Addison's disease" keep theirs.
_COMMON_NOUNS = re.compile(
    r"(?:cause|manner) of death|(?:occupation|genre|instrument|symptom|cause)s?|material|conservation status"
    r"|purpose|treatment|risk factors|government|type of \w+"
)
_CAPITALISED = re.compile(r"^[A-Z][a-z]+(?<!an|sh|se|ch|in)(?=$|[,-]| [a-z])")
_SINGULAR = {"children": "child", "demonyms": "demonym", "tenants": "tenant"}
_TAXA = {"kingdom", "phylum", "class", "order", "genus"}
_LISTS_OF_PEOPLE = {"children", "issue", "issue detail", "spouse", "spouses", "members", "past members"}
_GROUPS = {"starring": "cast", "past members": "members.past"}


@dataclass(frozen=True)
class Rows:
    """`unit` is the one that was asked for."""

    article: Article
    unit: Unit | None
    metric: bool

    def statement(self, row: Row, want: Wanted) -> Statement | None:
        if unit := self.unit:
            amount = next(filter(None, (converted(line, unit) for line in row.lines)), None)
            entries = [amount] if amount else []
        else:
            # Of a list of holders with their years, only those still in place answer a question about now.
            current = [line for line in row.lines if re.search(r"\(.*– ?present\)", line)]
            entries = items(current or row.lines, self.metric)
        if want.wording in ("origin", "buried", "where", "by"):
            undated = (re.sub(rf"^{DATE}(?:$|[,;]? in |[,;] )", "", entry) for entry in entries)
            entries = list(filter(None, undated))
        if not entries:
            return None
        match want.wording:
            case "location":
                return self.location(row)
            case "population":
                return self._population(row)
            case "count":
                return self._count(row, want.verb, entries)
            case "members" if entries[0][0].isdigit():
                return self._count(row, "members", entries)
            case "government":
                # A line break may fall inside it: "Federal parliamentary", "constitutional monarchy".
                return government(" ".join(entries)) or self._worded(row, Wanted("row", "", ()), entries)
            case "religion" if re.search(r"\d%", entries[0]):
                return Statement("religions", entries[0].split()[-1], {"value": phrase(entries[:3])})
            case "religion":
                want = Wanted("row", "", ())
            case "buried" | "based" | "origin" | "where":
                entries = [", ".join(entries[:3])]
            case "by" if row.key == "discovery" and re.search(DATE, entries[0]):
                return None
        return self._worded(row, want, entries)

    def _worded(self, row: Row, want: Wanted, entries: list[str]) -> Statement:
        label = " ".join(word if word[1:] != word[1:].lower() else word.lower() for word in row.label.split())
        label = "children" if row.key.startswith("issue") else label
        if row.heading == "reservoir" and row.key != "creates":
            label = f"reservoir {label}"
        entries = self._tidied(row, want, label, entries)
        value, dialog = phrase(entries) + "%" * (row.note == "%"), want.wording
        values = {"label": label.replace("no. of", "number of"), "value": value, "verb": want.verb}
        plural = label not in ("series", "species") and bool(
            re.search(r"(?:[^sui]s|children)$", label.split(" of ")[0])
        )
        if len(entries) == 1 and label in _SINGULAR and not re.search(r"\d|,| and ", value):
            values["label"], plural = _SINGULAR[label], False
        # In a person's box, an office is that of someone who served beside them.
        office = _OFFICE.fullmatch(row.key)
        past = self.article.is_past or bool(office and self.article.is_person)
        if dialog == "row" and office and not past:
            dialog = "row.dated"
        elif dialog == "row" and re.search(r"ed by$| (?:to|in|for|of)$", label):
            dialog = "row.verb"
        elif dialog == "row" and label == "years active":
            dialog, values["value"] = "active", value.replace("–present", " onward").replace("–", " to ")
        elif dialog == "row" and label == "reign" and " to " in value and self.article.is_past:
            dialog = "reign"
        elif dialog == "row" and label == "children" and value[0].isdigit():
            return self._count(row, "children", entries) or Statement(dialog, value, values)
        elif dialog == "spouse" and not (
            self.article.is_past or re.search(r"div\.|died|ann\.", row.lines[-1])
        ):
            dialog = "spouse.now" if len(entries) == 1 else dialog
        elif dialog == "origin" and row.key == "founded":
            dialog, values["verb"] = "where", "founded"
        elif dialog == "members":
            dialog = "crew" if row.heading == "crew" else _GROUPS.get(row.key, dialog)
            dialog = "members.now" if dialog == "members" and not past else dialog
        elif dialog == "speakers" and "speaker" not in value:
            values["value"] += " speakers"
        values["is"] = (("is", "are"), ("was", "were"))[past][plural]
        return Statement(dialog, _key_fact(entries[0]), values)

    def _tidied(self, row: Row, want: Wanted, label: str, entries: list[str]) -> list[str]:
        if _COMMON_NOUNS.fullmatch(row.key):
            entries = [re.sub(_CAPITALISED, lambda word: word[0].lower(), entry) for entry in entries]
        if _ONE_VALUE.fullmatch(label) or want.wording == "height":
            entries = [self._own_measure(entries)]
        if label in _TAXA and self.article.row("kingdom"):
            # The naturalist who named it may follow.
            entries = entries[0].split()[:1]
        if time := re.fullmatch(r"(\d+):(\d\d)", entries[0]):
            entries = [f"{time[1]} minutes" + (f" {int(time[2])} seconds" if int(time[2]) else "")]
        return entries

    def _own_measure(self, entries: list[str]) -> str:
        """Some cells give a line to each system of measures."""
        customary = [entry for entry in entries[:2] if re.search(r"\b(?:miles?|feet|pounds)\b", entry)]
        return customary[0] if customary and not self.metric else entries[0]

    def location(self, row: Row) -> Statement | None:
        # Australian towns give their distances from others.
        lines = [line.replace("/", " and ") for line in row.lines if not re.match(r"\d.*\) from ", line)]
        entries = items(lines, self.metric)
        values = {"is": "was" if self.article.is_past else "is"}
        return (
            Statement("location", _key_fact(entries[0]), values | {"value": phrase(entries)})
            if entries
            else None
        )

    def _population(self, row: Row) -> Statement | None:
        text = unbracketed(row.lines[0])
        if self.unit or not re.fullmatch(r"[\d,.]+(?: million| to [\d,]+)?", text):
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


def government(form: str) -> Statement | None:
    """The form of government that these words start with, if any."""
    found = re.match(r"(?i)(?:[\w-]+,? ){0,7}?(?:republic|monarchy|democracy|dictatorship|theocracy)\b", form)
    if not found:
        return None
    form = re.sub(r"^(?!Islamic|Marxist)\w", lambda initial: initial[0].lower(), found[0])
    article = "an" if form[0].lower() in "aeio" else "a"
    return Statement("government", form.split()[-1], {"value": f"{article} {form}"})


def _key_fact(entry: str) -> str:
    fact = re.split(r", | for ", entry)[0]
    return for_mouth(fact) if re.match(r"-?\d", fact) else fact
