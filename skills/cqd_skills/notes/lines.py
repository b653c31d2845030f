"""Tell what one line of the notes file looks like. What it is also depends on the lines around it."""

import re
import unicodedata
from dataclasses import dataclass
from enum import Enum, auto

_BULLET = re.compile(r"(?:[-*+•]|\d{1,4}[.)]) +(?:\[[ xX]\] +)?(?=\S)")
_LABEL = re.compile(r"(q|question|a|answer)(?: *[:：] *|[.)] +)", re.IGNORECASE)
_RULE = re.compile(r"[-=_*~]{3,}|\|[-:| ]+\||```\w*")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_ASKS = re.compile(r"(what|where|when|who|whose|which|why|how)(['’]?s)?\b", re.IGNORECASE)
# "Where is the key? Under the pot."
_AFTER_QUESTION = re.compile(r"([^?]{1,300}\?)[\"”]?(?:[\s=|:,;]|[-–—]+>? )+(\S.*)")
# "Bin day: Tuesday" or "Bin day - Tuesday", but not "8:10" or "http://".
_SEPARATED = re.compile(r"([^\t=|]{1,300}?) ?(?:\t|=>?|\||: |(?<=[^\W\d]):(?!/)| [-–—]>? )\s*(\S.*)")


class Kind(Enum):
    QUESTION = auto()  # "Where is the key?", or "Q: the key"
    ANSWER = auto()  # "A: under the pot"
    PAIR = auto()  # a question or topic with its answer
    HASH = auto()  # a comment, a heading, or an answer such as "#1234"
    TEXT = auto()


@dataclass
class Line:
    """`text` has no bullet or label. Of a pair, `title` and `value` are the halves."""

    number: int
    kind: Kind
    text: str
    after_gap: bool
    indent: int
    bullet: str = ""
    title: str = ""
    value: str = ""

    @property
    def in_answer(self) -> str:
        """Steps keep their numbers; other bullets go, unless they may be a minus sign or a key to press."""
        if self.bullet[:1].isdigit() or not self.text[:1].isalpha():
            return self.bullet + self.text
        return self.text


def is_question(text: str) -> bool:
    return text.endswith("?") or _ASKS.match(text) is not None


def read_lines(text: str) -> list[Line]:
    """Return the lines that are not blank."""
    lines: list[Line] = []
    after_gap = True
    labelled = False
    for number, raw in enumerate(text.split("\n"), 1):
        plain = _without_markup(_cleaned(raw))
        if not plain or _RULE.fullmatch(plain):
            after_gap = True
            continue
        line = Line(number, Kind.TEXT, plain, after_gap, indent=len(raw) - len(raw.lstrip()))
        if bullet := _BULLET.match(plain):
            line.bullet, line.text = bullet[0], plain[bullet.end() :]
        label = _LABEL.match(line.text)
        role = ""
        # "A. Smith" is a name, unless the questions have labels too.
        if label and (labelled or not label[0].lower().startswith("a.")):
            role, line.text, line.bullet = label[1][0].lower(), line.text[label.end() :], ""
        _classify(line, role)
        if line.kind is Kind.QUESTION:
            labelled = role == "q"
        lines.append(line)
        after_gap = False
    return lines


def _classify(line: Line, role: str) -> None:
    asks = line.text.rstrip('"”').endswith(("?", "？"))
    pair = _AFTER_QUESTION.fullmatch(line.text) or _SEPARATED.fullmatch(line.text)
    # "Password: really?" holds an answer, but "Car: where is it?" does not.
    if pair and asks and (" " in pair[2] or is_question(pair[1])):
        pair = None
    if role == "a":
        line.kind = Kind.ANSWER
    elif line.text.startswith("#") and not line.bullet and not role:
        line.kind = Kind.HASH
    elif pair:
        line.kind, line.title = Kind.PAIR, pair[1]
        line.value = re.sub(r"(?i)^(?:a|answer) *[:：] *", "", pair[2])
    elif asks or role:
        line.kind = Kind.QUESTION


def _cleaned(line: str) -> str:
    """Drop invisible characters, and make every kind of space but the tab a plain one."""
    if not (line.isascii() and line.isprintable()):
        line = _TERMINAL_COLOUR.sub("", line)
        line = "".join(map(_visible, unicodedata.normalize("NFC", line)))
    return re.sub(" {2,}", " ", line.strip())


def _visible(character: str) -> str:
    if character.isspace():
        return character if character == "\t" else " "
    return "" if unicodedata.category(character) in ("Cc", "Cf") else character


def _without_markup(line: str) -> str:
    """Undo Markdown's bold type, code, table rows and questions as headings, and a spreadsheet's quotes."""
    if _RULE.fullmatch(line):
        return line
    line = re.sub(r"^#{2,6} (?=.*\?\**$)", "", line)
    line = re.sub(r"(?<!\S)\*\*(?=[^\s*])([^*]{1,300})\*\*(?![^\s:.,])", r"\1", line)
    line = re.sub(r"(?<!\S)`([^`]{1,300})`(?![^\s:.,])", r"\1", line)
    if row := re.fullmatch(r"\|([^|]+\|.+)\|", line):
        return row[1].strip()
    if cells := re.fullmatch(r'"?([^"]+\?)"?[,;]"(.+)"', line):
        return f"{cells[1]}\t" + cells[2].replace('""', '"')
    return line
