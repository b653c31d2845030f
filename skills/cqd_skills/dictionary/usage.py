"""Parts of speech, whether something is a word, abbreviations, two words compared, and names for animals."""

import re
from collections import Counter
from dataclasses import replace
from typing import Literal

from cqd.skill import Answer, CQSMatchLevel, answers, slot
from cqd.values import detect

from . import abbreviations, inflections, phrasing, senses
from .lookups import Lookups
from .senses import Meaning
from .wordnet import PARTS, Topic, without_accents

_PART_NAMES = {"n": "a noun", "v": "a verb", "a": "an adjective", "r": "an adverb"}
_USUALLY = 4  # how many times commoner one part of speech is than all the others
_MOST_NAMES = 3
_LONGEST_ABBREVIATION = 8


class Usage(Lookups):
    @answers("dictionary.part")
    def part_of_speech(self, word: str, claim: list[str] | None = None) -> Answer | None:
        """`claim` holds the parts that the question offers: one for a yes or no, or two to choose from."""
        uses = self._uses_by_part(word.lower())
        if not uses or self._is_grammar_word(word):
            return None
        first, *others = [part for part, _ in uses.most_common()]
        names = [_PART_NAMES[part] for part in others]
        if not others:
            answer = self._say("part", word, part=_PART_NAMES[first])
        elif uses[first] > _USUALLY * (1 + uses.total() - uses[first]):
            answer = self._say("part.usually", word, part=_PART_NAMES[first], parts=" or ".join(names))
        else:
            answer = self._say("part.several", word, parts=" or ".join([_PART_NAMES[first], *names]))
        # A use that is only possible gets neither a yes nor a no: "dog" as a verb.
        if claim and len(claim) == 1 and (claim[0] == first or claim[0] not in uses):
            verdict = self.render("part.yes" if claim[0] == first else "part.no")
            return replace(answer, text=f"{verdict} {answer.text}")
        return answer

    @answers("dictionary.exists")
    def is_a_word(self, word: str) -> Answer | None:
        plain = without_accents(word.lower())
        if not plain.isalpha():
            return None
        if self._is_grammar_word(plain) or self._uses_by_part(plain):
            return self._say("word.yes", word)
        return self._say("word.unknown", word)

    @slot("abbreviation", pronouns=False)
    def abbreviation(self, words: str) -> str | None:
        """Its bare letters. A recogniser writes "f b i"."""
        parts = words.lower().replace(".", " ").split()
        letters = "".join(parts)
        is_one = len(parts) in (1, len(letters))
        return letters if is_one and letters.isalpha() and 1 < len(letters) <= _LONGEST_ABBREVIATION else None

    @answers("dictionary.abbreviation")
    def stands_for(self, abbreviation: str) -> Answer | None:
        written, names = abbreviations.expansions(self._wordnet, abbreviation)
        if not names:
            return None
        # Two letters stand for many things that WordNet lacks.
        dialog = "stands" if len(names) == 1 and len(abbreviation) > 2 else "stands.several"
        answer = self._say(dialog, written, names=", or ".join(names[:_MOST_NAMES]))
        return replace(answer, modest=True)  # Fe is the periodic table's

    @answers("dictionary.contrast")
    def contrast(self, word: str, other: str, part: str = "") -> Answer | None:
        shared = part or self._shared_part(word, other)
        first, second = self._main_meaning(word, shared), self._main_meaning(other, shared)
        # WordNet has one entry for frogs and toads, which does not make them the same.
        if first is None or second is None or first.sense == second.sense:
            return None
        dialog = "contrast" if first.sense.part == second.sense.part else "contrast.part"
        sentences = [
            self.render(
                dialog,
                word=each.word,
                part=_PART_NAMES[each.sense.part],
                meaning=phrasing.definition(self._wordnet, each.sense, counted=bool(part)),
            )
            for each in (first, second)
        ]
        source = self.render("source")
        return Answer(" ".join(sentences), source=source, level=CQSMatchLevel.CATEGORY, modest=True, data=())

    @answers("dictionary.animal")
    def young_animal(self, want: Literal["young"], word: str) -> Answer | None:
        animal = self._animal(word)
        # WordNet's "young cow" is a heifer, since its cow is the female.
        if animal is None or {"female", "male"} & set(animal.sense.gloss.split()[:3]):
            return None
        pattern = f"(?:a )?young (?:domestic )?{re.escape(animal.word)}"
        return self._animal_name("young", animal.word, pattern, Topic.ANIMAL)

    @answers("dictionary.animal")
    def animal_group(self, want: Literal["group"], word: str) -> Answer | None:
        if self._animal(word) is None:
            return None
        pattern = rf"a (?:large )?(?:group|flock) of {re.escape(word.lower())}(?: or \w+)?"
        return self._animal_name("group", word, pattern, Topic.GROUP)

    def _animal(self, word: str) -> Meaning | None:
        for noun in [*inflections.bases_of(self._wordnet, word.lower(), "n"), word.lower()]:
            if sense := inflections.animal_sense(self._wordnet, noun):
                return Meaning(noun, sense, 0)
        return None

    def _animal_name(self, dialog: str, animal: str, gloss: str, topic: Topic) -> Answer | None:
        names = [sense.words[0] for sense in self._wordnet.nouns_glossed(gloss) if sense.topic == topic]
        if len(names) != 1:
            return None
        answer = self._say(dialog, animal, name=phrasing.with_article(names[0]))
        return replace(answer, mouth=names[0], value=names[0])

    def _shared_part(self, word: str, other: str) -> str:
        """A part of speech that is usual for both: beside "dessert", "desert" is the noun."""
        both = (self._uses_by_part(word.lower()), self._uses_by_part(other.lower()))
        for part in PARTS:
            if all(part in uses and uses[part] * _USUALLY >= max(uses.values()) for uses in both):
                return part
        return ""

    def _main_meaning(self, word: str, part: str) -> Meaning | None:
        """The everyday sense of an ordinary word. No gloss tells how names, numbers or dates differ."""
        if self._is_grammar_word(word) or detect(word, self.now(), ["number", "date"]):
            return None
        found = senses.meanings(self._wordnet, self._look_up(word, part))
        if not found or found[0].sense.is_name or found[0].sense.topic == Topic.QUANTITY:
            return None
        return found[0] if found[0].word.islower() else None

    def _uses_by_part(self, word: str) -> Counter[str]:
        """How often WordNet's corpus has the word as each part of speech that it can be."""
        uses: Counter[str] = Counter()
        for part in PARTS:
            for lemma in [word, *inflections.bases_of(self._wordnet, word, part)]:
                if entry := self._wordnet.entry(lemma, part):
                    uses[part] += self._wordnet.frequency(entry)
        return uses
