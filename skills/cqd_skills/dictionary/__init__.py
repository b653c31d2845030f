"""Definitions, synonyms and opposites from WordNet, and spelling."""

import contextlib
import re
import string
from collections.abc import Iterator
from typing import Any

from cqd.skill import CommonQuerySkill, CQSMatchLevel, InputError
from cqd_skills._shared.small_talk import explained_words

from . import lexicon
from .requests import Request, is_plain_term, read_request, words_of
from .things import Thing, read_thing, sense_of
from .wordnet import Entry, WordNet, find_folder

Answer = tuple[str, dict[str, Any]]

_FIX = "install the wordnet-base package, or set knowledge.wordnet to WordNet's dict folder"
_INTENTS = ("dictionary.define", "dictionary.spell", "dictionary.related")
_MORE = re.compile(
    r"(and |please )?(tell me more|(are there |does it have )?(any )?other meanings"
    r"|(give me )?another meaning|what else (can|does) (it|that) mean)( please)?"
)
_NOT_WORDS = frozenset({"you", "me", "it", "that", "then", "now", "so", "today", "tomorrow"})
_ANOTHER_WORD = re.compile(r"(?:and|(?:and )?(?:what|how) about) (?:the word )?(\S+)")
_DETERMINED = re.compile(r"(an?|the|any|one|some\w*|either|\w+s of)\b")
_SUPERLATIVE = re.compile(r"(?:(?:larg|small|tall|long|high|bigg|fast|deep|old|heavi|bright)est|most) ")
_COMPUTED = {"calculator.sum", "units.convert", "clock.time", "clock.date", "clock.zone"}
_GLOSS_WORDS = 34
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
        entries = wordnet.entries(term.lower())
        if not entries and (meant := lexicon.correction(wordnet, term, loosely=True)):
            entries = wordnet.entries(meant)
        entries = [entry for entry in entries if entry.part == request.part] or entries
        if not entries:
            return None
        if request.kind == "define":
            return self._define(wordnet, entries, 0)
        word = entries[0].lemma
        if request.kind == "example":
            sentence = lexicon.example(wordnet, entries)
            return self._say("example", word, "example", sentence=sentence.rstrip(".")) if sentence else None
        words = (lexicon.synonyms if request.kind == "synonyms" else lexicon.opposites)(wordnet, entries)
        if not words:
            return None
        listed = " or ".join(filter(None, (", ".join(words[:-1]), words[-1])))
        return self._say(request.kind, word, request.kind, words[0], words=listed)

    def _define(self, wordnet: WordNet, entries: list[Entry], told: int) -> Answer | None:
        """Give the next meaning and, the first time, one more if it is short."""
        meanings = lexicon.meanings(wordnet, entries)[told:]
        if not meanings:
            return None
        word, sense = meanings[0]
        meaning = lexicon.definition(sense, _GLOSS_WORDS)
        dialog = "means.also" if told else "is" if sense.is_name else "means"
        text, data = self._say(dialog, word, "define", meaning=meaning)
        if not told and word.islower() and len(meanings) > 1 and meanings[1][0] == word:
            other = lexicon.definition(meanings[1][1], min(16, 38 - len(text.split())))
            if other:
                text += " " + self.dialog_renderer.render("means.also", {"word": "It", "meaning": other})
                told += 1
        return text, data | {"told": told + 1}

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
                    term = lexicon.meanings(wordnet, entries)[0][0]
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
            answer = self._define(wordnet, wordnet.entries(last["word"].lower()), last.get("told", 0))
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
        word, sense = found
        meaning = lexicon.definition(sense, _GLOSS_WORDS)
        counted = thing.article in ("a", "an") or sense.is_name
        if counted and (_SUPERLATIVE.match(meaning) or re.match(r"\d+(st|nd|rd|th) ", meaning)):
            meaning = f"the {meaning}"
        elif counted and not _DETERMINED.match(meaning):
            meaning = f"{'an' if re.match('(?!uni|eu|us)[aeiou]', meaning.lower()) else 'a'} {meaning}"
        dialog = "is" if sense.part == "n" and (counted or word.lower() == thing.term) else "means"
        name = word
        if thing.person:
            # WordNet cannot tell who is still alive.
            dialog = "was" if re.search(r"\d-\d+( BC)?\)", sense.gloss) else "known.as"
            name = next((other for other in sense.words if word in other.split() and " " in other), word)
        elif sense.is_name and not set(word.split()) & set(sense.words[0].split()):
            dialog = "is.also"
        named = f"{thing.article} {name}".strip()
        text, data = self._say(dialog, named, "describe", word, meaning=meaning, other=sense.words[0])
        # Claiming only the word lets an encyclopedia's summary win the tie.
        return thing.term, CQSMatchLevel.GENERAL, text, data | {"subject": name, "word": word, "told": 1}


def create_skill() -> Dictionary:
    return Dictionary()
