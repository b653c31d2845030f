"""Questions about the alphabet. `kind` is "vowel" or "consonant"."""

from fractions import Fraction
from string import ascii_uppercase
from typing import Literal

from cqd.skill import Answer, answers, slot
from cqd.values import homophones
from cqd_skills._shared.figures import listed
from cqd_skills._shared.time_wording import counted

from .lookups import Lookups
from .wordnet import without_accents

_VOWELS = "AEIOU"


class Alphabet(Lookups):
    @slot("letter_name:letter", pronouns=False)
    def letter_named(self, words: str) -> str | None:
        """A recogniser may write Q as "cue"."""
        names = [words] if len(words) == 1 else homophones(words)
        return next((name for name in names if len(name) == 1 and name.upper() in ascii_uppercase), None)

    @answers("dictionary.alphabet")
    def letter_beside(self, letter: str, way: str) -> Answer:
        letter = letter.upper()
        index = ascii_uppercase.index(letter) + (1 if way == "after" else -1)
        if index not in range(len(ascii_uppercase)):
            return self._about_alphabet("letter.end", "", way=way, letter=letter)
        found = ascii_uppercase[index]
        return self._about_alphabet("letter.beside", found, found=found, way=way, letter=letter)

    @answers("dictionary.alphabet")
    def letter_at(self, place: Fraction | str) -> Answer | None:
        number = len(ascii_uppercase) if place == "last" else Fraction(place)
        if number not in range(1, len(ascii_uppercase) + 1):
            return None
        letter = ascii_uppercase[int(number) - 1]
        return self._about_alphabet("letter.place", letter, letter=letter, place=number)

    @answers("dictionary.alphabet")
    def place_of(self, want: Literal["place"], letter: str) -> Answer:
        place = ascii_uppercase.index(letter.upper()) + 1
        return self._about_alphabet("letter.place", str(place), letter=letter.upper(), place=place)

    @answers("dictionary.alphabet")
    def whole_alphabet(self, want: Literal["all", "backwards", "count"]) -> Answer:
        if want == "count":
            return self._about_alphabet(
                "alphabet.count", str(len(ascii_uppercase)), count=len(ascii_uppercase)
            )
        if want == "backwards":
            return self._about_alphabet(
                "alphabet.backwards", "", letters=", ".join(reversed(ascii_uppercase))
            )
        return self._about_alphabet("alphabet", "", letters=", ".join(ascii_uppercase))

    @answers("dictionary.alphabet")
    def kind_of_letter(self, want: Literal["kind"], letter: str, kind: str = "") -> Answer:
        letter = letter.upper()
        if letter == "Y":
            return self._about_alphabet("letter.y", letter)
        verdict = self.render("part.yes" if kind == _kind(letter) else "part.no") + " " if kind else ""
        text = verdict + self.render("letter.kind", letter=letter, kind=_kind(letter))
        return Answer(text, letter, source=self.render("source.alphabet"), data=())

    @answers("dictionary.alphabet")
    def letters_of_kind(self, kind: str, word: str = "") -> Answer | None:
        if not word or self.voc_match(word, "uncounted", exact=True):
            every = [letter for letter in ascii_uppercase if _kind(letter) == kind]
            return self._about_alphabet(f"{kind}s", str(len(every)), count=len(every), letters=listed(every))
        letters = without_accents(word).upper()
        if not set(letters) <= set(ascii_uppercase):
            return None
        found = [letter for letter in letters if _kind(letter) == kind]
        dialog = "letters.in" if found else "letters.none"
        text = self.render(
            dialog, word=word, count=counted(len(found), kind), kind=kind, letters=listed(found)
        )
        if "Y" in letters:
            text += " " + self.render("letters.y")
        return Answer(text, str(len(found)), word, len(found), self.render("source.spelling"), data=())

    def _about_alphabet(self, dialog: str, mouth: str, **values: object) -> Answer:
        return Answer(self.render(dialog, **values), mouth, source=self.render("source.alphabet"), data=())


def _kind(letter: str) -> str:
    return "vowel" if letter in _VOWELS else "consonant"
