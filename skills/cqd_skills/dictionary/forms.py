"""Questions about plurals, tenses and degrees. `form` is the name of the one that is wanted."""

from dataclasses import replace

from cqd.skill import Answer, answers

from . import inflections, spelling
from .inflections import COLUMNS
from .lookups import Lookups

# The forms that lead back to the plain word, with their part of speech.
_PLAIN = {"singular": "n", "present tense": "v", "base form": "v"}


class Forms(Lookups):
    @answers("dictionary.form")
    def form_of(self, form: str, word: str = "", spelled: str = "") -> Answer | None:
        word = (word or self._topic() or "").lower()
        # The table's "I" is a letter, and its "may" a month.
        if not word or (self._is_grammar_word(word) and form in ("plural", "singular")):
            return None
        answer = self._plain_form(word, form) if form in _PLAIN else self._inflected(word, form)
        if answer and spelled and isinstance(answer.value, str):
            letters = self.render("spelled", word=answer.value, letters=spelling.letters(answer.value))
            return replace(answer, text=f"{answer.text} {letters}")
        return answer

    @answers("dictionary.form")
    def both_forms(self, form: str, also: str, word: str) -> Answer | None:
        first, second = self.form_of(form, word), self.form_of(also, word)
        return replace(first, text=f"{first.text} {second.text}") if first and second else None

    def _inflected(self, word: str, form: str) -> Answer | None:
        part, column = COLUMNS[form]
        found = inflections.forms_of(self._wordnet, word, form)
        bases = inflections.bases_of(self._wordnet, word, part, column)
        if bases and (found in ([], [word]) or part != "v"):
            return self._tell_form("form.already", word, form, [word], base=bases[0])
        if not found and (bases := inflections.bases_of(self._wordnet, word, part)):
            word = bases[0]  # "the past tense of is"
            found = inflections.forms_of(self._wordnet, word, form)
        if found == [word] and part == "n" and not inflections.animal_sense(self._wordnet, word):
            return self._tell_form("form.same", word, form, found)
        return self._tell_form("form", word, form, found) if found else None

    def _plain_form(self, word: str, form: str) -> Answer | None:
        bases = inflections.bases_of(self._wordnet, word, _PLAIN[form])
        if bases == ["be"] and form == "present tense":
            return self._tell_form("form", word, form, ["am", "is", "are"])
        if bases:
            return self._tell_form("form", word, form, bases[:1])
        if form != "singular":
            is_unchanged = word in inflections.forms_of(self._wordnet, word, "past tense")
            return self._tell_form("form", word, form, [word]) if is_unchanged else None
        plurals = inflections.forms_of(self._wordnet, word, "plural")
        if word in plurals:  # "sheep" is its own singular, but "scissors" has none
            is_animal = inflections.animal_sense(self._wordnet, word)
            return self._tell_form("form", word, form, [word]) if is_animal else None
        return self._tell_form("form.singular", word, form, [word]) if plurals else None

    def _tell_form(self, dialog: str, word: str, form: str, found: list[str], base: str = "") -> Answer:
        answer = self._say(dialog, word, form=form, forms=" or ".join(found), base=base)
        return replace(answer, mouth=found[0], value=found[0], source=self.render("source.forms"))
