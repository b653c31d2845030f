"""Definitions, synonyms and opposites from WordNet, and spelling. Other topics have a module each."""

import string
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, Literal

from cqd.skill import Answer, CQSMatchLevel, InputError, answers, replies, slot
from cqd.values.spoken import spoken_form

from . import confusable, lexicon, phrasing, senses, spelling, things
from .alphabet import Alphabet
from .forms import Forms
from .senses import Meaning
from .sounds import Sounds
from .things import Thing
from .usage import Usage
from .wordnet import PARTS, WordNet, find_folder

_POINTING = ("it", "that", "this", "that one", "that word", "this word")
_LONGEST_TERM = 4  # words


class Dictionary(Forms, Sounds, Usage, Alphabet):
    _choices: tuple[str, ...] = ()

    @slot("word", "word:other", pronouns=False)
    def term(self, words: str) -> str | None:
        """Any one word, or a phrase such as "ice cream". "My name" only describes the word wanted."""
        if words.lower() in _POINTING:
            return self._answered_name() or self._topic()
        if len(words.split()) > _LONGEST_TERM:
            return None
        if words[0].isdigit() and " " not in words:
            return spoken_form(words) if spelling.is_number(words) else words
        if " " in words and self.voc_match(words, "function"):
            return words if any(self._wordnet.entry(words.lower(), part) for part in PARTS) else None
        return words

    @slot("subject", pronouns=False)
    def thing(self, words: str) -> Thing | None:
        thing = Thing.named(words)
        parts = thing.term.split()
        if not 0 < len(parts) <= _LONGEST_TERM or self.voc_match(parts[0], "function", exact=True):
            return None
        forms = (parts[-1], parts[-1].removesuffix("s"))
        is_current = any(self.voc_match(form, "current", exact=True) for form in forms)
        return None if is_current and not thing.is_indefinite else thing

    @slot("word:context", pronouns=False)
    def context(self, words: str) -> str:
        return words

    @answers("dictionary.define")
    def define(
        self,
        word: str = "",
        part: str = "",
        field: str = "",
        context: str = "",
        doubt: list[str] | None = None,
    ) -> Answer | None:
        """The grammar explains each `doubt`."""
        doubt = doubt or []
        if ("purpose" in doubt and word.lower() == "life") or ("thing" in doubt and self._own_answer()):
            return None
        words = [each for each in self._meant(word, context) if self._look_up(each or self._topic())]
        return self._about(word, words, lambda meant: self._definition(meant, part, field))

    def _definition(self, word: str, part: str, field: str) -> Answer | None:
        meanings = senses.meanings(self._wordnet, self._look_up(word or self._topic(), part))
        if field:
            meanings = senses.in_field(self._wordnet, meanings, field)
        if not meanings:
            return None
        answer = self._tell(meanings[0], *things.meaning_of(self._wordnet, meanings[0]))
        if len(meanings) > 1 and meanings[0].word.islower() and meanings[1].word.islower():
            return self._with_second(answer, meanings[1], counted=False)
        return answer

    @answers("dictionary.define")
    def define_more(self, want: Literal["more"], word: str = "") -> Answer | None:
        last = self._own_answer()
        if not (word or last):
            return None
        told = last.data if last else ()
        meanings = senses.meanings(self._wordnet, self._look_up(word or self._topic()))
        for meaning in meanings:
            if meaning.sense not in told:
                again = meaning is not meanings[0]
                answer = self._tell(meaning, *things.meaning_of(self._wordnet, meaning, again=again))
                return replace(answer, data=(*told, meaning.sense))
        return None

    @answers("dictionary.define")
    def example(self, want: Literal["example"], word: str = "") -> Answer | None:
        entries = self._look_up(word or self._topic())
        sentence = lexicon.example(self._wordnet, entries)
        return self._say("example", entries[0].lemma, sentence=sentence.rstrip(".")) if sentence else None

    @answers("dictionary.related")
    def related(self, want: Literal["synonyms", "opposite"], word: str = "", part: str = "") -> Answer | None:
        word = word or self._topic() or ""
        lemma, words = lexicon.related(self._wordnet, want, word.lower(), self._look_up(word, part))
        if not words:
            return None
        listed = f"{', '.join(words[:-1])} or {words[-1]}" if len(words) > 1 else words[0]
        return replace(self._say(want, lemma, words=listed), mouth=words[0], value=words[0])

    @answers("subject.describe")
    def describe(self, subject: Thing, seeking: Literal["thing", "person"]) -> Answer | None:
        meaning = things.sense_of(self._wordnet, subject, is_person=seeking == "person")
        if meaning is None:
            return None
        dialog, named, said = things.description_of(self._wordnet, meaning, subject)
        answer = self._tell(meaning, dialog, said, named)
        if subject.is_counted(self._wordnet, meaning) and (rival := senses.rival(self._wordnet, meaning)):
            answer = self._with_second(answer, rival, counted=True)
        # An encyclopedia's summary has this level too, and is the better answer.
        return replace(answer, subject=things.full_name(meaning), level=CQSMatchLevel.GENERAL, modest=True)

    @answers("dictionary.spell")
    def spell(
        self, word: str = "", last: str = "", context: str = "", letter: list[str] | None = None
    ) -> Answer | None:
        if not word and self.previous:
            word = self._answered_name() or self.previous.subject or ""
        return self._about_letters(word, context, self._spelling) if spelling.can_spell(word) else None

    def _spelling(self, word: str) -> Answer:
        """Spell the word as given, unless it is plainly a typo. A name with its capital is never one."""
        dialog = "spelled"
        try:
            if word.islower() and (meant := lexicon.correction(self._wordnet, word)):
                word, dialog = meant, "spelled.instead"
            word = lexicon.written(self._wordnet, word)
        except InputError as error:
            self._report(error)
        answer = self._say(dialog, word, letters=spelling.letters(word))
        return replace(answer, mouth=word.upper(), source=self.render("source.spelling"))

    @answers("dictionary.spell")
    def count(self, want: Literal["count"], word: str, letter: str = "") -> Answer | None:
        if not spelling.can_spell(word) or " " in word or self.voc_match(word, "uncounted", exact=True):
            return None
        return self._about_letters(word, "", lambda meant: self._letter_count(meant, letter))

    def _letter_count(self, word: str, letter: str) -> Answer:
        count = word.lower().count(letter[0]) if letter else sum(map(str.isalpha, word))
        dialog = ("count.letter" if letter else "count") + (".one" if count == 1 else "")
        text = self.render(dialog, word=word, count=count, letter=letter[:1].upper())
        if len(word) < spelling.LONG_WORD:
            text += " " + self.render("spelled", word=word, letters=spelling.letters(word))
        return Answer(text, str(count), word, count, self.render("source.spelling"), data=())

    @replies("dictionary.which")
    def which(self, place: str = "", context: str = "") -> str | None:
        """One of the words that were offered, or "" for none of them."""
        choices = self._choices
        if not place:
            named = confusable.named(choices, context)
            return named or confusable.settled(self._wordnet_if_any, choices, context)
        places = {"none": "", "first": choices[0], "last": choices[-1]}
        if len(choices) == 1:
            places["only"] = choices[0]
        else:
            places["second"] = choices[1]
        return places.get(place)

    def CQS_match_query_phrase(self, phrase: str, /) -> tuple[Any, ...] | None:
        try:
            return super().CQS_match_query_phrase(phrase)
        except InputError as error:
            self._report(error)
            return None

    def cqd_topic(self) -> str:
        try:
            find_folder(self.config.knowledge.wordnet)
        except InputError as error:
            self._report(error)
            return "spelling"
        return "the meaning and spelling of words"

    def cqd_words(self) -> Iterator[str]:
        try:
            for letter in string.ascii_lowercase:
                yield from self._wordnet.words_from(letter)
        except InputError as error:
            self._report(error)

    @property
    def _wordnet_if_any(self) -> WordNet | None:
        """Spelling works without it."""
        try:
            self._wordnet.entries("word")
        except InputError as error:
            self._report(error)
            return None
        return self._wordnet

    def _meant(self, word: str, context: str) -> list[str]:
        """The words that the user may mean. There is one, unless the question was spoken."""
        wordnet, spoken = self._wordnet_if_any, self.spoken
        if word and spoken and spoken.holds(word):
            words = confusable.competing(wordnet, word, spoken.rivals(word))
            settled = confusable.settled(wordnet, words, context)
        else:
            words = [word]
            alike = confusable.sound_alikes(wordnet, word) if context else []
            settled = confusable.settled(wordnet, [word.lower(), *alike], context) if alike else None
        return [settled] if settled else words

    def _about_letters(self, word: str, context: str, answer: Callable[[str], Answer]) -> Answer | None:
        if words := self._meant(word, context):
            return self._about(word, words, answer)
        return Answer(self.render("which.unheard"), refusal=True)

    def _about(self, heard: str, words: list[str], answer: Callable[[str], Answer | None]) -> Answer | None:
        """Answer about the one word that is meant, after asking which that is if need be."""
        if not words:
            return None
        heard_as = [heard, *self.spoken.rivals(heard)] if self.spoken and self.spoken.holds(heard) else []
        if len(words) == 1 and not confusable.is_guess(self._wordnet_if_any, words[0], heard_as):
            return answer(words[0])

        def ask() -> Answer | None:
            self._choices = tuple(words[: confusable.MOST_CHOICES])
            choices = ", or ".join(map(self._choice, self._choices))
            meant = self.ask_back(self.render("which", choices=choices), self.which)
            if meant == "":
                return Answer(self.render("which.unheard"), refusal=True)
            return answer(meant) if meant else None

        return self.after_asking(ask)

    def _choice(self, word: str) -> str:
        cue = confusable.cue(self._wordnet_if_any, word)
        return self.dialog_renderer.render("which.choice", {"word": word, "cue": cue}) if cue else word

    def _tell(self, meaning: Meaning, dialog: str, said: str, named: str = "") -> Answer:
        answer = self._say(dialog, named or meaning.word, meaning=said, other=meaning.sense.words[0])
        return replace(answer, mouth=meaning.word, data=(meaning.sense,))

    def _with_second(self, answer: Answer, second: Meaning, counted: bool) -> Answer:
        said = phrasing.second_definition(self._wordnet, second.sense, answer.text, counted)
        if not said:
            return answer
        also = self.render(
            "means.also", word="it" if second.word == answer.mouth else second.word, meaning=said
        )
        return replace(answer, text=f"{answer.text} {also}", data=(*answer.data, second.sense))


def create_skill() -> Dictionary:
    return Dictionary()
