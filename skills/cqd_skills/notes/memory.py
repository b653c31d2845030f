"""Remembering and forgetting. These notes are kept in `saved`, and never in the user's own file."""

from typing import Any

from cqd.skill import Answer, GrammarSkill, acts, answers, slot

from . import told

MOST_NOTES = 200
LONGEST_NOTE = 300
_MOST_OPTIONS = 4


class Memory(GrammarSkill):
    _phrase = ""

    @property
    def remembered(self) -> list[str]:
        """The oldest first."""
        return list(self.saved.get("remembered", ()))

    def CQS_match_query_phrase(self, phrase: str, /) -> tuple[Any, ...] | None:
        self._phrase = phrase
        return super().CQS_match_query_phrase(phrase)

    @slot("fact", pronouns=False)
    def fact(self, words: str) -> str | None:
        """A note is said whole. Pieced together by a follow-up, it would be "the keys are in and eggs"."""
        return told.as_note(words) if told.is_among(words, self._phrase) else None

    @slot("told", pronouns=False)
    def notes_about(self, words: str) -> tuple[str, ...] | None:
        return tuple(told.about(words, self.remembered)) or None

    @slot("untold", pronouns=False)
    def untold(self, words: str) -> str | None:
        return None if self.notes_about(words) else words

    @acts("notes.remember")
    def remember(self, fact: str) -> Answer:
        outdated = told.outdated_by(fact, self.remembered)
        kept = [note for note in self.remembered if note not in outdated]
        if len(fact) > LONGEST_NOTE:
            return Answer(self.render("too.long", most=LONGEST_NOTE), refusal=True)
        if len(kept) >= MOST_NOTES:
            return Answer(self.render("full", most=MOST_NOTES), refusal=True)
        self.saved["remembered"] = [*kept, fact]
        if outdated and outdated != [fact]:
            return Answer(self.render("replaced", note=fact, old=" ".join(outdated)))
        return Answer(self.render("remembered", note=fact), undone=self.render("forgotten", note=fact))

    @acts("notes.forget")
    def forget(self, notes: tuple[str, ...]) -> Answer:
        if len(notes) > _MOST_OPTIONS:
            return Answer(self.render("too.many", count=len(notes)))
        chosen = self.ask_selection([note.removesuffix(".") for note in notes], self.render("which"))
        if chosen is None:
            return Answer(self.render("unchanged"))
        gone = f"{chosen}."
        self.saved["remembered"] = [note for note in self.remembered if note != gone]
        return Answer(self.render("forgotten", note=gone), undone=self.render("remembered", note=gone))

    @acts("notes.forget")
    def forget_all(self, every: str) -> Answer:
        if not self.remembered:
            return Answer(self.render("none.told"))
        if self.ask_yesno(self.render("ask.all")) != "yes":
            return Answer(self.render("unchanged"))
        self.saved["remembered"] = []
        return Answer(self.render("forgotten.all"))

    @answers("notes.told")
    def recite(self, notes: tuple[str, ...] = ()) -> Answer:
        notes = notes or tuple(self.remembered)
        if not notes:
            return Answer(self.render("none.told"))
        key = "told" if len(notes) <= _MOST_OPTIONS else "told.many"
        text = self.render(key, count=len(notes), note=" ".join(notes[-_MOST_OPTIONS:]))
        return Answer(text, source=self.render("source.told"))
