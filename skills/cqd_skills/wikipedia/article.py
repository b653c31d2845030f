"""An article's lead and infobox."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from cqd.values import fold

from .markup import Node, parse_html
from .prose import sentences, unbracketed

_MAX_LEAD_HTML = 400_000
_BULLETS = "•–-∟ "
# Headings that label the one cell under them, in the boxes of living things and of royalty.
_HEADING_ROWS = {"binomial name", "conservation status", "names", "type species", "official name", "tenants"}
# mwoffliner's page for an article that it could not fetch, and its stub for a redirect to a section.
_STAND_IN = re.compile(
    r"download_error_placeholder|is not available inside this ZIM|<meta [^<>]*http-equiv=[\"']?refresh", re.I
)
_STAND_IN_SIZE = 5000
# The calling in "was a French painter", which ends before "by", "of" or "in".
_CALLING = re.compile(
    r" (?:is|was) (?:an?|the) (?:(?!(?:by|of|in|from|for|on|that|about) )[\w,-]+ ){0,6}?"
    r"(?:[a-z]+(?:ist|er|or|ian|man|ess)|poet|playwright|king|queen|president|general|monk|polymath|architect)\b"
)


@dataclass(frozen=True)
class Row:
    """`key` is the folded label without its `note`, the part in brackets.

    `heading` is the folded heading or row above a row that belongs to one: "area" for "Total".
    """

    label: str
    key: str
    lines: tuple[str, ...]
    heading: str = ""
    note: str = ""


@dataclass(frozen=True)
class Article:
    """`opening` is the first paragraph as written, and `lead` the speakable sentences of them all.

    A page that `is_missing` has its title in the archive, but only a stand-in for its text.
    """

    title: str
    opening: str
    lead: tuple[str, ...]
    rows: tuple[Row, ...]
    is_missing: bool = False

    def row(self, *keys: str) -> Row | None:
        """The first row with the first of these keys that the infobox has, singular or plural."""
        for key in keys:
            forms = (key, f"{key}s", key.removesuffix("s"))
            if found := next((row for row in self.rows if row.key in forms), None):
                return found
        return None

    @property
    def has_birth_row(self) -> bool:
        return self.row("born", "baptised", "baptized", "date of birth") is not None

    @cached_property
    def is_person(self) -> bool:
        """With no infobox, a life shows in a calling and a pronoun: "was a French painter. He ..."."""
        if self.rows or not self.lead or re.match(r"(?:The|An?|In|[A-Z]{2,}) ", self.lead[0]):
            return self.has_birth_row
        verb = re.search(r" (?:is|are|was|were) ", self.lead[0])
        has_calling = verb is not None and _CALLING.match(self.lead[0], verb.start()) is not None
        text = " ".join(self.lead[:4]).lower()
        return has_calling and bool(re.search(r"\b(?:he|she|his|her)\b", text)) and ". it " not in text

    @property
    def is_office(self) -> bool:
        """Whether this is about a post, which people take for whoever holds it."""
        return self.row("appointer", "term length", "first holder", "inaugural holder") is not None

    def fits(self, feminine: bool) -> bool:
        """False if the lead mostly speaks of its subject with the other pronoun."""
        text = " ".join(self.lead).lower()
        he, she = (len(re.findall(rf"\b(?:{words})\b", text)) for words in ("he|his", "she|her"))
        return he <= 2 * she if feminine else she <= 2 * he

    @property
    def is_ambiguous(self) -> bool:
        """Whether this is a page that lists the meanings of a name."""
        return bool(
            re.search(
                r"\b(?:may|can|commonly|usually|often|also) (?:also )?refers? to\b.{0,60}:", self.opening
            )
        )

    @property
    def is_past(self) -> bool:
        return self._verb in ("was", "were")

    @property
    def is_plural(self) -> bool:
        return self._verb in ("are", "were") and self.row("kingdom") is None

    @property
    def _verb(self) -> str:
        found = re.search(r"\b(?:is|are|was|were)\b", self.lead[0] if self.lead else "")
        return found[0] if found else "is"

    @property
    def name(self) -> str:
        """The title as a sentence would have it: "the Eiffel Tower", "the lion", "oxygen"."""
        title = unbracketed(self.title)
        found = re.search(rf"(?i)\b(the (?:original )?)?({re.escape(title)})\b", self.opening[:150])
        if self.row("kingdom"):
            return f"the {found[2] if found and found[1] else title.lower()}"
        if self.is_person or not found:
            return title
        if found[1]:
            return f"the {found[2]}"
        common = title[1:].islower() and any(f" {title.lower()}" in sentence for sentence in self.lead)
        return title.lower() if common and not self.row("released") else title


def read_article(title: str, html: str) -> Article:
    """Read a page up to its first section heading."""
    if len(html) < _STAND_IN_SIZE and _STAND_IN.search(html):
        return Article(title, "", (), (), is_missing=True)
    root = parse_html(re.split(r"<h2\b|<!--htdig_noindex-->", html[:_MAX_LEAD_HTML], maxsplit=1)[0])
    blocks = list(root.find("p", "table"))
    paragraphs = [text for node in blocks if node.tag == "p" and len(text := node.text()) > 10]
    boxes = [node for node in blocks if "infobox" in node.classes]
    article = Article(
        title,
        paragraphs[0] if paragraphs else "",
        tuple(sentence for paragraph in paragraphs for sentence in sentences(paragraph)),
        # A later box is about something else, such as a cover version.
        tuple(_rows(boxes[0])) if boxes else (),
    )
    if not (article.is_person and article.lead):
        return article
    # A life opens with every given name and honour, where a listener needs the name that they asked for.
    first = re.sub(
        r"^.*?,? (?=(?:is|was) (?:an?|the) )", lambda _: f"{article.name} ", article.lead[0], count=1
    )
    surname = article.name.rpartition(" ")[2]
    return replace(article, lead=(first, *article.lead[1:])) if surname in article.opening[:100] else article


def _rows(table: Node) -> Iterator[Row]:
    heading = above = ""
    for line in table.find("tr"):
        cells = list(line.find("th", "td"))
        if len(cells) == 2 and (cells[0].tag == "th" or cells[0].text().endswith(":")):
            written = cells[0].text()
            row = _row(written, cells[1], above if written.startswith(tuple(_BULLETS)) else heading)
            if not written.startswith(tuple(_BULLETS)):
                above = fold(written)
            if row.key not in ("", "pronunciation") and row.lines:
                yield row
        elif len(cells) == 1 and (inner := list(cells[0].find("table"))) and heading not in _HEADING_ROWS:
            for nested in inner:
                yield from _rows(nested)
        elif len(cells) == 1 and cells[0].tag == "th":
            text = cells[0].text()
            heading = above = fold(text)
            if work := re.fullmatch(r"(?i)(?:single|song|.*album|ep) by (.+)", text):
                yield Row("Artist", "artist", (work[1],))
            elif work := re.fullmatch(r"from the album (.+)", text):
                yield Row("Album", "album", (work[1],))
        elif len(cells) == 1 and (emblem := _emblem(cells[0])):
            yield emblem
        elif len(cells) == 1 and heading in _HEADING_ROWS and (lines := cells[0].lines()):
            yield Row(heading.capitalize(), heading, tuple(lines if heading == "tenants" else lines[:1]))
            heading = ""


def _emblem(cell: Node) -> Row | None:
    """A place's anthem, motto and nicknames share a cell with their label, and translations follow them."""
    found = re.match(r"(Anthem|Motto|Nickname)(?:s|\(s\))?:\s*(.+)", "\n".join(cell.lines()))
    return Row(found[1], found[1].lower(), (re.sub(r'["“”]', "", found[2]),)) if found else None


def _row(written: str, cell: Node, heading: str) -> Row:
    label = unbracketed(written.lstrip(_BULLETS)).rstrip(": ")
    note = " ".join(re.findall(r"\((?!s\))([^()]*)\)", written))
    lines: list[str] = []
    for line in cell.lines():
        # A line break may fall inside one item.
        if lines and (
            line.startswith(("(", "and ", "or ", "of "))
            or lines[-1].count("(") > lines[-1].count(")")
            or lines[-1].endswith((",", "–", " and", " of", " the", "&", " to"))
        ):
            lines[-1] += f" {line}"
        else:
            lines.append(line)
    return Row(label, fold(label), tuple(lines), heading, note)
