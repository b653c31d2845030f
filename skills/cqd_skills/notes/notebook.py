"""Read the notes file: questions, each followed by its answer."""

import re
import unicodedata
from dataclasses import dataclass, field

MOST_BYTES = 2**20
LONGEST_ANSWER = 2000

_BULLET = re.compile(r"(?:[-*•]|\d{1,4}[.)]) +(?=\S)")
_LABEL = re.compile(r"(q|question|a|answer)(?: *[:：] *|[.)] +)", re.IGNORECASE)
_RULE = re.compile(r"[-=_*~]{3,}")
_ASKS = re.compile(r"(what|where|when|who|whose|which|why|how)(['’]?s)?\b", re.IGNORECASE)
_AFTER_QUESTION = re.compile(r"([^?]{1,300}\?)[\"”]?(?:[\s=|:,;]|[-–—]+>? )+(\S.*)")
_SEPARATED = re.compile(r"([^\t=|]{1,300}?) ?(?:\t|=>?|\||: | [-–—]>? )\s*(\S.*)")


@dataclass
class Note:
    line: int
    questions: list[str]
    answer: str = ""
    one_line: bool = False
    labelled: bool = False


@dataclass
class Notebook:
    """`problems` are the lines that were left out, each with its cause."""

    notes: list[Note] = field(default_factory=list)
    problems: list[tuple[int, str]] = field(default_factory=list)


def read_notes(text: str) -> Notebook:
    notes: list[Note] = []
    book = Notebook()
    gap = True
    for number, raw in enumerate(text.split("\n"), 1):
        line = _without_markup(_cleaned(raw))
        if not line or _RULE.fullmatch(line):
            gap = True
        elif not line.startswith("#") or (line[1:2].isdigit() and notes and not notes[-1].answer):
            if not _add(notes, line, number, gap):
                book.problems.append((number, "this answer has no question above it"))
            gap = False
    for note in notes:
        note.answer = " ".join(note.answer.split())
        if not note.answer:
            book.problems.append((note.line, "no answer follows; write it on the next line"))
        elif len(note.answer) > LONGEST_ANSWER:
            book.problems.append((note.line, f"the answer is longer than {LONGEST_ANSWER:,} characters"))
        else:
            book.notes.append(note)
    return book


def _cleaned(line: str) -> str:
    """Drop invisible characters, and make every kind of space but the tab a plain one."""
    if not (line.isascii() and line.isprintable()):
        line = "".join(
            c if c == "\t" else " " if c.isspace() else "" if unicodedata.category(c) in ("Cc", "Cf") else c
            for c in unicodedata.normalize("NFC", line)
        )
    return re.sub(" {2,}", " ", line.strip())


def _without_markup(line: str) -> str:
    """Undo Markdown's bold type and a question set as its heading, and a spreadsheet's quoted cells."""
    line = re.sub(r"^#{2,6} (?=.*\?\**$)", "", line)
    line = re.sub(r"(?<!\S)\*\*(?=[^\s*])([^*]{1,300})\*\*(?![^\s:])", r"\1", line)
    cells = re.fullmatch(r'"?([^"]+\?)"?[,;]"(.+)"', line)
    return f"{cells[1]}\t" + cells[2].replace('""', '"') if cells else line


def _add(notes: list[Note], line: str, number: int, gap: bool) -> bool:
    """Add a line to the last note, or start one with it. False if it fits nowhere."""
    last = notes[-1] if notes else None
    bare = line[bullet.end() :] if (bullet := _BULLET.match(line)) else line
    role = ""
    # "A. Smith" under a bare question is a name.
    label = _LABEL.match(bare)
    if label and label[0].lower().startswith("a.") and not (last and last.labelled):
        label = None
    if label:
        role, line, bare = label[1][0].lower(), bare[label.end() :], bare[label.end() :]
    if role == "a":
        if last:
            last.answer += f" {line}"
        return last is not None
    waiting = last is not None and not last.answer
    asks = bare.rstrip('"”').endswith(("?", "？"))
    pair = None if asks else _AFTER_QUESTION.fullmatch(bare) or _SEPARATED.fullmatch(bare)
    if pair and (role or _starts_note(pair[1], last, gap)):
        answer = re.sub(r"(?i)^(?:a|answer) *[:：] *", "", pair[2])
        if last and waiting and not gap and last.questions[-1].endswith("?"):
            last.questions.append(pair[1])
            last.answer, last.one_line = answer, True
        else:
            notes.append(Note(number, [pair[1]], answer, one_line=True))
    elif role or asks:
        if last and waiting and not gap:
            last.questions.append(bare)
        else:
            notes.append(Note(number, [bare], labelled=bool(role)))
    elif last and (not gap or (waiting and _is_question(last.questions[-1]) and not _ASKS.match(bare))):
        if last.answer and _ASKS.match(bare) and not bare.endswith((".", "!")):
            notes.append(Note(number, [bare]))
        else:
            # Steps keep their numbers; other bullets go, unless they may be a minus sign.
            last.answer += f" {bare if bare[0].isalpha() and not line[0].isdigit() else line}"
    else:
        notes.append(Note(number, [bare]))
    return True


def _is_question(text: str) -> bool:
    return text.endswith("?") or _ASKS.match(text) is not None


def _starts_note(before: str, last: Note | None, gap: bool) -> bool:
    """Tell "bin day: Tuesday" as a note of its own from the same words inside an answer."""
    if last is None or _is_question(before):
        return True
    if not last.answer:
        return gap and not _is_question(last.questions[-1])
    return gap or last.one_line
