"""The user's own questions and answers, from one plain file."""

import re
from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path

from cqd.skill import Answer, CQSMatchLevel, GrammarSkill, InputError, answers, read_text, slot
from cqd.values import Amount, detect

from .entries import subject_of
from .matching import Fit, Index, Match
from .notebook import MOST_BYTES, Note, read_notes

_LONGEST_SHOWN = 40
_MOST_PROBLEMS = 10


class Notes(GrammarSkill):
    def __init__(self) -> None:
        super().__init__()
        self._stamp: object = None
        self._notes: list[Note] = []
        self._index = Index(())

    def initialize(self) -> None:
        self._refresh()

    @slot("question", pronouns=False)
    def question(self, words: str) -> Match | None:
        self._refresh()
        return self._index.find(words) if self._notes else None

    @slot("lost", pronouns=False)
    def lost(self, words: str) -> Match | None:
        return self.question(f"where is {words}")

    @answers("notes.ask")
    def ask(self, question: Match) -> Answer:
        """A note may be a secret, so only a measurement is passed on for another skill to restate."""
        note, text = question.note, question.note.answer
        # Name a note that is worded otherwise, so that a wrong match is heard. A sentence names itself.
        if question.fit is not Fit.SAME and question.title:
            fields = {"title": question.title.rstrip("?:. "), "answer": note.answer}
            text = self.dialog_renderer.render("named", fields)
        return Answer(
            text,
            mouth=_key_fact(note.answer),
            value=self._measurement(note.answer),
            source=self.render("source", line=note.line),
            level=_level(question),
        )

    @answers("notes.ask")
    def where(self, lost: Match) -> Answer:
        return self.ask(lost)

    @answers("notes.list")
    def count(self) -> Answer | None:
        self._refresh()
        if not self._notes:
            return None
        count, first = len(self._notes), _wordings(self._notes[0])[0].rstrip("?:. ")
        text = self.render("list.one" if count == 1 else "list", count=f"{count:,}", question=first)
        return Answer(text, mouth=str(count), source=self.render("source.list"))

    def cqd_topic(self) -> str:
        self._refresh()
        return "your notes" if self._notes else ""

    def cqd_phrases(self) -> Iterable[str]:
        self._refresh()
        return [question for note in self._notes for question in _wordings(note)]

    def _measurement(self, text: str) -> Amount | None:
        """The answer's only quantity, for "what's that in meters"."""
        found = detect(text, self.now(), ["quantity"], country=self.config.location.country_code)
        if len(found) == 1 and isinstance(found[0].value, Fraction):
            return Amount(found[0].value, found[0].unit or "")
        return None

    def _refresh(self) -> None:
        """Read the file if it has changed. Each fault is logged once for each change."""
        path = self.config.knowledge.notes
        if path is None:
            return
        try:
            status = path.stat()
            stamp: object = (path, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
        except OSError as error:
            stamp = (path, error.errno)
        if stamp != self._stamp:
            self._stamp = stamp
            self._notes = self._read(path)
            self._index = Index(self._notes)
            for note in self._index.repeated[:_MOST_PROBLEMS]:
                self.log.warning("%s:%d: a later note has the same question, and is used", path, note.line)

    def _read(self, path: Path) -> list[Note]:
        try:
            if not path.is_file():
                # Most people keep no notes, so only a file that was asked for is missed.
                if path.name == "notes.txt" and path.parent.name == "cqd" and not path.exists():
                    return []
                raise InputError("there is no such file", path)
            text = read_text(path, limit=MOST_BYTES)
            if text.startswith("{\\rtf"):
                raise InputError("this is rich text", path)
        except (InputError, OSError) as error:
            self.log.warning("%s. Save your notes there as plain text, or change knowledge.notes", error)
            return []
        book = read_notes(text)
        for line, cause in book.problems[:_MOST_PROBLEMS]:
            self.log.warning("%s:%d: %s", path, line, cause)
        return book.notes


def _level(found: Match) -> CQSMatchLevel:
    """A loose match yields to a skill that understood the whole question."""
    if found.fit is Fit.SHORTER:
        return CQSMatchLevel.GENERAL
    if found.fit is Fit.MENDED or not found.title:
        return CQSMatchLevel.CATEGORY
    return CQSMatchLevel.EXACT


def _wordings(note: Note) -> list[str]:
    """A note's questions, or a sentence's subject. These are shown and cached, so they hold no answer."""
    return note.questions or [subject_of(note.answer)]


def _key_fact(answer: str) -> str:
    """A short answer whole; of a long one, its code or number, or else its first words."""
    if len(answer) <= _LONGEST_SHOWN:
        return answer.removesuffix(".")
    code = re.search(r"\S*\d(?:\S| (?=\d))*", answer)
    return (code[0] if code else answer[:_LONGEST_SHOWN].rsplit(" ", 1)[0]).rstrip(".,;")


def create_skill() -> Notes:
    return Notes()
