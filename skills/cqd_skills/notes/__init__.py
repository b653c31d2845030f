"""The user's own questions and answers, from one plain file, and what they have asked cqd to remember."""

import re
from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path

from cqd.skill import Answer, CQSMatchLevel, InputError, answers, read_text, slot
from cqd.values import Amount, detect

from .entries import subject_of
from .matching import Fit, Index, Match
from .memory import Memory
from .notebook import MOST_BYTES, Note, read_notes

_LONGEST_SHOWN = 40
_MOST_PROBLEMS = 10
_MOST_TOGETHER = 3
# The line of a note that is in no file.
_TOLD = 0


class Notes(Memory):
    def __init__(self) -> None:
        super().__init__()
        self._stamp: object = None
        self._notes: list[Note] = []
        self._index = Index(())
        self._told: list[Note] = []
        self._told_index = Index(())

    def initialize(self) -> None:
        self._refresh()

    @slot("question", pronouns=False)
    def question(self, words: str) -> Match | None:
        self._refresh()
        written = self._index.find(words) if self._notes else None
        told = self._find_told(words)
        # What was told aloud is likely to be newer than the file.
        return told if told and (written is None or told.fit <= written.fit) else written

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
        is_told = note.line == _TOLD
        return Answer(
            self.render("told", note=text) if is_told else text,
            mouth=_key_fact(note.answer),
            value=self._measurement(note.answer),
            source=self.render("source.told" if is_told else "source", line=note.line),
            level=_level(question),
        )

    @answers("notes.ask")
    def where(self, lost: Match) -> Answer:
        return self.ask(lost)

    @answers("notes.forget")
    def cannot_forget(self, untold: str) -> Answer:
        self._refresh()
        in_file = any(self._index.find_all(f"{asking} {untold}") for asking in ("", "where is", "when is"))
        return Answer(self.render("in.file" if in_file else "not.told"), refusal=True)

    @answers("notes.list")
    def count(self) -> Answer | None:
        notes = self._all()
        if not notes:
            return None
        count, first = len(notes), _wordings(notes[0])[0].rstrip("?:. ")
        text = self.render("list.one" if count == 1 else "list", count=f"{count:,}", question=first)
        return Answer(text, mouth=str(count), source=self.render("source.list"))

    def cqd_topic(self) -> str:
        return "your notes" if self._all() else ""

    def cqd_examples(self) -> list[str]:
        return ["remember that the passports are in the blue folder"]

    def cqd_phrases(self) -> Iterable[str]:
        return [question for note in self._all() for question in _wordings(note)]

    def _all(self) -> list[Note]:
        self._refresh()
        return self._notes + self._told

    def _find_told(self, words: str) -> Match | None:
        """A few that fit equally well are all said: Jack may be allergic to two things."""
        found = self._told_index.find_all(words) if self._told else []
        if not 0 < len(found) <= _MOST_TOGETHER:
            return None
        return found[0]._replace(note=Note(_TOLD, [], " ".join(match.note.answer for match in found)))

    def _measurement(self, text: str) -> Amount | None:
        """The answer's only quantity, for "what's that in meters"."""
        found = detect(text, self.now(), ["quantity"], country=self.config.location.country_code)
        if len(found) == 1 and isinstance(found[0].value, Fraction):
            return Amount(found[0].value, found[0].unit or "")
        return None

    def _refresh(self) -> None:
        """Read the file if it has changed. Each fault is logged once for each change."""
        if (remembered := self.remembered) != [note.answer for note in self._told]:
            self._told = [Note(_TOLD, [], text) for text in remembered]
            self._told_index = Index(self._told)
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
