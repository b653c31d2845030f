"""Definitions, synonyms and opposites from WordNet, and spelling."""

import contextlib
import re
import string
from collections.abc import Iterator
from typing import Any

from cqd.skill import CommonQuerySkill, CQSMatchLevel, InputError
from cqd_skills._shared.small_talk import explained_words

from . import lexicon, outdated, phrasing, senses
from .requests import Request, is_plain_term, read_request, words_of
from .senses import Meaning
from .things import Thing, read_thing, sense_of
from .wordnet import Entry, Sense, Topic, WordNet, find_folder

Answer = tuple[str, dict[str, Any]]

_FIX = "install the wordnet-base package, or set knowledge.wordnet to WordNet's dict folder"
_INTENTS = ("dictionary.define", "dictionary.spell", "dictionary.related")
_MORE = re.compile(
    r"(and |please )?(tell me more|(are there |does it have )?(any )?other meanings"
    r"|(give me )?another meaning|what else (can|does) (it|that) mean)( please)?"
)
_NOT_WORDS = frozenset({"you", "me", "it", "that", "then", "now", "so", "today", "tomorrow"})
_ANOTHER_WORD = re.compile(r"(?:and|(?:and )?(?:what|how) about) (?:the word )?(\S+)")
_COMPUTED = {"calculator.sum", "units.convert", "clock.time", "clock.date", "clock.zone"}
_GLOSS_WORDS = 32
_SECOND_GLOSS_WORDS = 16
_ANSWER_WORDS = 38
_LONGEST_SPELLING = 60


class Dictionary(CommonQuerySkill):
    _problem = ""

    def initialize(self) -> None:
        self._wordnet()

    def CQS_match_query_phrase(self, phrase: str) -> tuple[Any, ...] | None:
        taught = frozenset().union(*(explained_words(self.parse, intent) for intent in _INTENTS))
        try:
            if (request := read_request(phrase, taught)) and (answer := self._answer(request, phrase)):
                return phrase, CQSMatchLevel.EXACT, *answer
            return self._follow_up(phrase) or self._describe(phrase)
        except InputError as error:
            self._report(error)
            return None

    def CQS_action(self, phrase: str, data: Any) -> None:
        self.enclosure.mouth_text(data["mouth"])

    def cqd_topic(self) -> str:
        return "the meaning and spelling of words" if self._wordnet() else "spelling"

    def cqd_words(self) -> Iterator[str]:
        # A missing WordNet is reported when a question needs it.
        with contextlib.suppress(InputError):
            wordnet = WordNet(find_folder(self.config.knowledge.wordnet))
            for letter in string.ascii_lowercase:
                yield from wordnet.words_from(letter)

    def _wordnet(self) -> WordNet | None:
        """Looked for at each use, so installing it needs no restart."""
        try:
            return WordNet(find_folder(self.config.knowledge.wordnet))
        except InputError as error:
            self._report(error)
            return None

    def _report(self, error: InputError) -> None:
        if str(error) != self._problem:
            self._problem = str(error)
            self.log.warning("%s. For definitions, %s", error, _FIX)

    def _say(self, dialog: str, word: str, kind: str, mouth: str = "", **fields: object) -> Answer:
        text = self.dialog_renderer.render(dialog, {"word": word, **fields})
        source = self.dialog_renderer.render("source.spelling" if kind in ("spell", "count") else "source")
        data = {"mouth": mouth or word, "subject": word, "word": word, "kind": kind, "source": source}
        return text[0].upper() + text[1:], data

    def _answer(self, request: Request, phrase: str) -> Answer | None:
        term = request.term or self._last_word(request.kind)
        if not term:
            return None
        if request.kind == "count":
            return self._count(term, request.letter)
        if request.kind == "spell":
            return self._spell(term, trusted=not request.term or term.capitalize() in phrase.split()[1:])
        wordnet = self._wordnet()
        if wordnet is None:
            return None
        entries = senses.look_up(wordnet, term.lower())
        if not entries and (meant := lexicon.correction(wordnet, term, loosely=True)):
            entries = senses.look_up(wordnet, meant)
        entries = [entry for entry in entries if entry.part == request.part] or entries
        if not entries:
            return None
        if request.kind == "define":
            return self._define(wordnet, entries, [])
        if request.kind == "example":
            word, sentence = entries[0].lemma, lexicon.example(wordnet, entries)
            return self._say("example", word, "example", sentence=sentence.rstrip(".")) if sentence else None
        if request.kind == "synonyms":
            return self._list("synonyms", entries[0].lemma, lexicon.synonyms(wordnet, entries[0]))
        if wordnet.irregular_bases(term.lower(), "v"):
            # "Found" has an opposite of its own as an adjective, before that of "find".
            entries.sort(key=lambda entry: entry.part != "a")
        for entry in entries:
            if words := lexicon.opposites(wordnet, entry):
                return self._list("opposite", entry.lemma, words)
        return None

    def _list(self, kind: str, word: str, words: list[str]) -> Answer | None:
        if not words:
            return None
        listed = " or ".join(filter(None, (", ".join(words[:-1]), words[-1])))
        return self._say(kind, word, kind, words[0], words=listed)

    def _define(self, wordnet: WordNet, entries: list[Entry], told: list[int]) -> Answer | None:
        """Give the next meaning and, the first time, one more if it is short. `told` has senses' offsets."""
        left = [meaning for meaning in senses.meanings(wordnet, entries) if meaning.sense.offset not in told]
        if not left:
            return None
        word, sense, _ = left[0]
        said = phrasing.definition(wordnet, sense, _GLOSS_WORDS)
        dialog = _dated_dialog(sense, said) or ("means.also" if told else "is" if sense.is_name else "means")
        text, data = self._say(dialog, word, "define", meaning=said)
        answer = text, data | {"told": [*told, sense.offset]}
        if not told and word.islower() and len(left) > 1 and left[1].word.islower():
            return self._with_second(wordnet, answer, left[1])
        return answer

    def _with_second(self, wordnet: WordNet, answer: Answer, second: Meaning) -> Answer:
        text, data = answer
        room = min(_SECOND_GLOSS_WORDS, _ANSWER_WORDS - len(text.split()))
        said = phrasing.definition(wordnet, second.sense, room, counted=data["kind"] == "describe")
        if not said:
            return answer
        word = "It" if second.word == data["word"] else second.word.capitalize()
        also = self.dialog_renderer.render("means.also", {"word": word, "meaning": said})
        return f"{text} {also}", data | {"told": [*data["told"], second.sense.offset]}

    def _spell(self, term: str, trusted: bool) -> Answer | None:
        """Spell the word as given, unless it is plainly a typo. A name with its capital is never one."""
        if len(term) > _LONGEST_SPELLING or not all(c.isalpha() or c in " '-." for c in term):
            return None
        known, meant = False, None
        try:
            if not trusted and (wordnet := self._wordnet()):
                entries = wordnet.entries(term)
                known = bool(entries)
                if entries and entries[0].lemma == term:
                    term = senses.meanings(wordnet, entries)[0].word
                meant = None if known else lexicon.correction(wordnet, term)
        except InputError as error:
            self._report(error)
        if not (known or trusted or is_plain_term(term)):
            return None
        word = meant or term
        # Hyphens keep a very long spelling within the length of an answer; the voice reads both alike.
        comma = ", " if len(word) < 35 else "-"
        names = {"'": "apostrophe", "-": "hyphen", ".": "dot"}
        letters = "; ".join(comma.join(names.get(c, c.upper()) for c in part) for part in word.split())
        return self._say(
            "spelled.instead" if meant else "spelled", word, "spell", word.upper(), letters=letters
        )

    def _count(self, term: str, letter: str) -> Answer | None:
        count = sum(c == letter if letter else c.isalpha() for c in term.lower())
        spelled = self._spell(term, trusted=True)
        if spelled is None:
            return None
        dialog = ("count.letter" if letter else "count") + (".one" if count == 1 else "")
        text, data = self._say(dialog, term, "count", str(count), count=count, letter=letter.upper())
        return f"{text} {spelled[0]}" if len(term) < 25 else text, data

    def _last_word(self, kind: str) -> str | None:
        """What "that" means: the key fact of the last answer if it is a word, or else its subject."""
        previous = self.previous
        if previous is None or not isinstance(previous.data, dict):
            return None
        mouth = str(previous.data.get("mouth", ""))
        said = re.search(rf"\b{re.escape(mouth)}\b", previous.answer, re.IGNORECASE)
        if said and len(mouth) > 2 and mouth.replace(" ", "").isalpha():
            return said[0]
        return previous.subject if kind in ("spell", "count") or previous.skill == self.skill_id else None

    def _follow_up(self, phrase: str) -> tuple[Any, ...] | None:
        previous = self.previous
        if previous is None or previous.skill != self.skill_id or not isinstance(previous.data, dict):
            return None
        line, last = " ".join(words_of(phrase)), previous.data
        answer = None
        if _MORE.fullmatch(line) and (wordnet := self._wordnet()):
            answer = self._define(
                wordnet, senses.look_up(wordnet, last["word"].lower()), last.get("told", [])
            )
        elif (found := _ANOTHER_WORD.fullmatch(line)) and last["kind"] not in ("count", "describe"):
            answer = None if found[1] in _NOT_WORDS else self._answer(Request(last["kind"], found[1]), phrase)
        return (phrase, CQSMatchLevel.CATEGORY, *answer) if answer else None

    def _is_computed(self, thing: Thing) -> bool:
        """Whether "what is ..." is plainly a sum or the time: a phrase that is slow to look for in vain."""
        parse = self.parse
        phrase = " " in thing.term and thing.article not in ("a", "an")
        return phrase and parse.intent in _COMPUTED and parse.probability >= 0.6

    def _describe(self, phrase: str) -> tuple[Any, ...] | None:
        thing = read_thing(phrase, self.parse)
        if thing is None or self._is_computed(thing):
            return None
        if not (wordnet := self._wordnet()) or not (found := sense_of(thing, wordnet)):
            return None
        # Claiming only the word lets an encyclopedia's summary win the tie.
        return thing.term, CQSMatchLevel.GENERAL, *self._what_is(wordnet, found, thing.article, thing.term)

    def _what_is(self, wordnet: WordNet, meaning: Meaning, article: str, term: str) -> Answer:
        """Say what a thing is. `article` and `term` are as they were asked, perhaps in the plural."""
        word, sense, _ = meaning
        is_plural = (
            sense.part == "n" and term != word.lower() and word.lower() in wordnet.base_forms(term, "n")
        )
        counted = article in ("a", "an") or is_plural
        said = phrasing.definition(wordnet, sense, _GLOSS_WORDS, counted)
        name = word
        if sense.is_name and sense.topic == Topic.PERSON:
            name = next((other for other in sense.words if word in other.split() and " " in other), word)
        is_creature = sense.topic == Topic.ANIMAL and word.islower() and said.startswith(("a ", "an "))
        named = phrasing.with_article(name) if counted or is_creature else f"{article} {name}".strip()
        if dated := _dated_dialog(sense, said):
            dialog = dated
        elif senses.is_always_plural(wordnet, sense):
            dialog, named = "means", term
        elif sense.part != "n" or (counted and phrasing.names_several(wordnet, said)):
            dialog, named = "means", word
        elif sense.is_name and not set(word.split()) & set(sense.words[0].split()):
            dialog = "is.also"
        else:
            dialog = "is"
        text, data = self._say(dialog, named, "describe", word, meaning=said, other=sense.words[0])
        answer = text, data | {"subject": name, "word": word, "told": [sense.offset]}
        rival = senses.rival(wordnet, meaning) if counted else None
        return self._with_second(wordnet, answer, rival) if rival else answer


def _dated_dialog(sense: Sense, said: str) -> str | None:
    """The wording for a sense of which "is" might not be true."""
    if outdated.is_past(sense):
        return "was"
    if outdated.may_have_changed(sense, said):
        return "described.then"
    return "known.as" if sense.is_name and sense.topic == Topic.PERSON else None


def create_skill() -> Dictionary:
    return Dictionary()
