"""Group the lines of the notes file into notes."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from . import words
from .gist import gist_of
from .lines import Kind, Line, is_question, read_lines

MOST_BYTES = 2**20
LONGEST_ANSWER = 2000
_MOST_TITLE_WORDS = 6
# The end of a sentence, but not of "Dr." or "Mrs.".
_SENTENCE_END = re.compile(r"(?:(?<=[a-z]{3}[.!])|(?<=\d[.!])) (?=[A-Z])")


@dataclass
class Note:
    """A plain sentence is a note with no questions. `section` is the heading that it stands under."""

    line: int
    questions: list[str]
    answer: str = ""
    section: str = ""


@dataclass
class Notebook:
    """`problems` are the lines that were left out, each with its cause."""

    notes: list[Note] = field(default_factory=list)
    problems: list[tuple[int, str]] = field(default_factory=list)


def read_notes(text: str) -> Notebook:
    reader = _Reader(read_lines(text))
    reader.read()
    book = Notebook(problems=reader.problems)
    for note in reader.notes:
        note.answer = " ".join(note.answer.split())
        if not note.answer:
            book.problems.append((note.line, "no answer follows; write it on the next line"))
        elif len(note.answer) > LONGEST_ANSWER:
            book.problems.append((note.line, f"the answer is longer than {LONGEST_ANSWER:,} characters"))
        else:
            book.notes.append(note)
    return book


class _Reader:
    """Takes lines from the front: each `_read` method starts at a note's first line and takes all of it."""

    def __init__(self, lines: list[Line]) -> None:
        self._lines = lines
        self._at = 0
        self._crowded = _crowded_lines(lines)
        self._section = ""
        self.notes: list[Note] = []
        self.problems: list[tuple[int, str]] = []

    def read(self) -> None:
        while self._at < len(self._lines):
            line = self._take()
            if line.kind is Kind.HASH:
                self._read_heading(line)
            elif line.kind is Kind.ANSWER:
                self.problems.append((line.number, "this answer has no question above it"))
            elif line.kind is Kind.PAIR:
                self._read_rest(self._start(line, [line.title], line.value), line)
            elif line.kind is Kind.QUESTION or _asks(line):
                self._read_question(line)
            elif not self._is_file_title(line):
                self._read_text(line)

    def _take(self) -> Line:
        self._at += 1
        return self._lines[self._at - 1]

    def _peek(self, ahead: int = 0) -> Line | None:
        index = self._at + ahead
        return self._lines[index] if index < len(self._lines) else None

    def _start(self, line: Line, questions: list[str], answer: str = "") -> Note:
        self.notes.append(Note(line.number, questions, answer, self._section))
        return self.notes[-1]

    def _is_file_title(self, line: Line) -> bool:
        """A first line such as "Family notes", right above notes like "Alarm code: 4471"."""
        following = self._peek()
        if line is not self._lines[0] or line.number not in self._crowded or following is None:
            return False
        is_own_note = " " in following.title and not _is_detail(following.title)
        return is_own_note and following.indent <= line.indent and not _is_statement(line.text)

    def _read_heading(self, line: Line) -> None:
        """A short comment may be a Markdown heading: of the notes below it, or of an answer."""
        title = line.text.lstrip("#").strip(" :")
        if not re.fullmatch(r"#+ [^:=]+:?", line.text) or len(title.split()) > _MOST_TITLE_WORDS:
            return
        first, second = self._peek(), self._peek(1)
        if first and first.kind is Kind.TEXT and not _asks(first) and not _is_statement(first.text):
            is_alone = second is None or second.after_gap or second.kind is Kind.HASH
            if is_alone or first.bullet or first.text.endswith("."):
                self._section = ""
                self._read_answer(self._start(line, [title]), line)
        elif first and _is_hash_value(first):
            self._read_answer(self._start(line, [title]), line)
        self._section = title

    def _read_question(self, line: Line) -> None:
        note = self._start(line, [line.text])
        while (following := self._peek()) and not self._is_hash_answer(note):
            if following.kind is Kind.HASH and not following.after_gap:
                self._take()
            elif following.kind is Kind.QUESTION and not following.after_gap:
                note.questions.append(self._take().text)
            elif following.kind is Kind.PAIR and is_question(following.title):
                if not following.after_gap:
                    note.questions.append(self._take().title)
                    note.answer = following.value
                    self._read_rest(note, following)
                return
            else:
                break
        self._read_answer(note, line)

    def _read_text(self, line: Line) -> None:
        """Read a topic with its answer below it, or else plain sentences."""
        following = self._peek()
        is_sentence = _is_statement(line.text) or line.text.endswith((".", "!"))
        is_sibling = following and line.bullet and following.bullet and following.indent <= line.indent
        has_answer = following and (not following.after_gap or line.text.endswith(":"))
        if following and has_answer and not is_sentence and not is_sibling:
            self._read_answer(self._start(line, [line.text.removesuffix(":")]), line)
        elif is_sentence or len(line.text.split()) > 2:
            sentences = _SENTENCE_END.split(line.text)
            if not all(map(_is_statement, sentences)):
                sentences = [line.text]
            notes = [self._start(line, [], sentence) for sentence in sentences]
            self._read_rest(notes[-1], line)
        else:
            self._start(line, [line.text])

    def _is_hash_answer(self, note: Note) -> bool:
        """Whether the next line starts with "#" and is the only answer that the note can have."""
        line, following = self._peek(), self._peek(1)
        if line is None or line.kind is not Kind.HASH:
            return False
        if line.after_gap and not _is_hash_value(line):
            return False
        if following is None:
            return True
        if _could_answer(note, following, self._peek(2)):
            return False
        # A remark between two wordings of a question is in words; a code is not.
        return following.after_gap or _is_hash_value(line) or _has_digit(line.text)

    def _read_answer(self, note: Note, head: Line) -> None:
        while (line := self._peek()) and line.kind is Kind.HASH and not self._is_hash_answer(note):
            if line.after_gap:
                return
            self._take()
        if line is None or line.kind is Kind.QUESTION or is_question(line.title):
            return
        if line.after_gap and _asks(line):
            return
        note.answer = self._take().in_answer
        self._add_detail(note, line)
        self._read_rest(note, head)

    def _read_rest(self, note: Note, head: Line) -> None:
        """Add the further lines of an answer."""
        while (line := self._peek()) and self._continues(note, head, line):
            note.answer += f" {self._take().in_answer}"
            self._add_detail(note, line)

    def _add_detail(self, note: Note, line: Line) -> None:
        """Let "Password: otter" under the topic "Wifi" be asked for by itself."""
        if line.kind is Kind.PAIR and note.questions and not is_question(note.questions[0]):
            self.notes.append(Note(line.number, [line.title], line.value, note.questions[0]))

    def _continues(self, note: Note, head: Line, line: Line) -> bool:
        """Whether `line` belongs to the answer of the note that began at `head`."""
        if line.kind is Kind.ANSWER:
            return True
        if line.after_gap or line.kind is Kind.QUESTION or is_question(line.title) or _asks(line):
            return False
        if line.kind is Kind.HASH:
            return self._skip_comment() and self._continues(note, head, self._lines[self._at])
        if line.indent > head.indent or (line.bullet and not head.bullet and head.kind is not Kind.PAIR):
            return True
        if line.bullet and head.bullet:
            return False
        previous = self._lines[self._at - 1]
        crowded = line.number in self._crowded
        if line.kind is Kind.PAIR:
            if head.kind is Kind.PAIR or not note.questions:
                return False
            # "Children: 5 ml" goes with "Adults: 10 ml", and "Phone: 555 0147" with a name.
            in_series = previous.kind is Kind.PAIR and len(line.title.split()) == 1
            return in_series or _is_detail(line.title)
        if previous.text.endswith((",", ":")):
            return True
        if not note.questions and previous.text.endswith((".", "!")):
            return words.first_word(line.text) in words.CONTINUING
        if crowded or head.kind is Kind.PAIR or not note.questions:
            return not _is_statement(line.text) and not _is_topic(line, self._peek(1))
        return not _is_topic(line, self._peek(1))

    def _skip_comment(self) -> bool:
        """Step over a comment in the middle of an answer. A heading stays, and ends the answer."""
        following = self._peek(1)
        if following is None or following.after_gap or following.kind is not Kind.TEXT:
            return False
        comment = self._lines[self._at].text
        if comment.startswith("##") or (comment[2:3].isupper() and len(comment.split()) < 4):
            return False
        self._take()
        return True


def _crowded_lines(lines: list[Line]) -> set[int]:
    """The numbers of the lines in paragraphs of several notes, where no blank line will end an answer."""
    paragraphs: list[list[Line]] = []
    for line in lines:
        if line.after_gap:
            paragraphs.append([])
        paragraphs[-1].append(line)
    crowded: set[int] = set()
    for paragraph in paragraphs:
        for previous, line in pairwise(paragraph[1:]):
            is_pair = line.kind is Kind.PAIR and not _is_detail(line.title)
            starts_note = line.kind is Kind.QUESTION or _asks(line) or is_pair
            # One file may be a single paragraph, with nothing but sentences after its first note.
            is_sentence = len(paragraphs) == 1 and _is_statement(line.text)
            if previous.kind is not Kind.QUESTION and (starts_note or is_sentence):
                crowded.update(member.number for member in paragraph)
                break
    return crowded


def _asks(line: Line) -> bool:
    """A question with no question mark, unlike "When it is dark." """
    return line.kind is Kind.TEXT and is_question(line.text) and not line.text.endswith((".", "!"))


def _is_statement(text: str) -> bool:
    """A sentence with a subject of its own, unlike "It is blue" or "Then wait until the light is green"."""
    said = text.lower().split()
    if not said or words.first_word(text) in words.CONTINUING:
        return False
    return not words.VERBS.isdisjoint(said[1:-1][:_MOST_TITLE_WORDS])


def _is_topic(line: Line, following: Line | None) -> bool:
    """A line such as "Wifi password", with its answer below."""
    if following is None or following.after_gap or following.kind in (Kind.QUESTION, Kind.PAIR):
        return False
    said = line.text.lower().removesuffix(":").split()
    if not 0 < len(said) <= 4 or said[0] in words.CONTINUING or said[0] in words.PREPOSITIONS:
        return False
    return said[-1] in words.LOOKED_UP and "the" not in said[1:]


def _could_answer(note: Note, line: Line, following: Line | None) -> bool:
    """Whether the line reads as this note's answer, and not as the start of another note."""
    if line.kind is Kind.PAIR:
        return not line.after_gap and _is_detail(line.title)
    if line.kind is not Kind.TEXT:
        return line.kind is Kind.ANSWER
    if _is_statement(line.text):
        asked = {word.text for word in gist_of(note.questions[0]).words}
        return asked <= {word.text for word in gist_of(line.text).words}
    return not _asks(line) and not _is_topic(line, following)


def _is_detail(title: str) -> bool:
    return words.DETAILS.issuperset(re.findall(r"[^\W\d]+", title.lower()))


def _is_hash_value(line: Line) -> bool:
    """A line such as "#Summer2024" or "# 42", which reads as no comment or heading."""
    return line.kind is Kind.HASH and re.match(r"#+[^#\s]|# \d", line.text) is not None


def _has_digit(text: str) -> bool:
    return any(character.isdigit() for character in text)
