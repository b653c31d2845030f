"""Questions about rhymes and syllables."""

from dataclasses import replace
from itertools import islice

from cqd.skill import Answer, answers
from cqd_skills._shared.figures import listed
from cqd_skills._shared.time_wording import counted

from . import pronouncing, senses
from .lookups import Lookups
from .wordnet import without_accents

_MOST_RHYMES = 5


class Sounds(Lookups):
    @answers("dictionary.syllables")
    def syllables(self, word: str) -> Answer | None:
        ways = pronouncing.pronunciations(without_accents(word))
        counts = sorted({pronouncing.syllables(way) for way in ways})
        if not counts or not counts[0]:
            return None
        dialog = "syllables" if len(counts) == 1 else "syllables.either"
        answer = self._by_sound(dialog, word, fewer=counts[0], count=counted(counts[-1], "syllable"))
        usual = pronouncing.syllables(ways[0])
        return replace(answer, mouth=str(usual), value=usual)

    @answers("dictionary.rhyme")
    def rhymes(self, word: str) -> Answer | None:
        ways = pronouncing.pronunciations(without_accents(word))
        if not ways:
            return None
        found = list(islice(filter(self._is_decent, self._rhymes_in_order(ways[0])), _MOST_RHYMES))
        if not found:
            # If the stress was only guessed, the search may have been for the wrong sounds.
            answer = self._by_sound("rhymes.none", word)
            return replace(answer, refusal=not pronouncing.is_stress_plain(ways[0]))
        return replace(self._by_sound("rhymes", word, words=listed(found)), mouth=found[0])

    @answers("dictionary.rhyme")
    def do_rhyme(self, word: str, other: str) -> Answer | None:
        first, second = pronouncing.pronunciations(word), pronouncing.pronunciations(other)
        verdict = pronouncing.do_rhyme(first, second) if first and second else None
        if verdict is None:
            return None
        answer = self._by_sound("rhyme.yes" if verdict else "rhyme.no", word, other=other)
        return replace(answer, mouth="Yes" if verdict else "No")

    def _rhymes_in_order(self, phones: pronouncing.Phones) -> list[str]:
        """Those that WordNet knows: common words first, and among them those of the same length."""
        ranks = {}
        for word, other in pronouncing.rhyming_words(phones):
            entries = self._wordnet.entries(word) if len(word) > 2 else []
            # Endings alone take the name Frieder for "more fried".
            if entries and (entries[0].lemma == word or entries[0].part in "nv"):
                uses = sum(map(self._wordnet.frequency, entries))
                extra = abs(pronouncing.syllables(other) - pronouncing.syllables(phones))
                ranks[word] = (uses == 0, extra, entries[0].lemma != word, -uses)
        return sorted(ranks, key=ranks.__getitem__)

    def _is_decent(self, word: str) -> bool:
        """Whether the word is no mere name or slang, and has no coarse sense: children ask for rhymes."""
        if self.voc_match(word, "coarse", exact=True):
            return False
        entries = self._wordnet.entries(word)
        found = [(entry.lemma, sense) for entry in entries for sense in self._wordnet.senses(entry)]
        # A usage label marks slang and the like.
        is_plain = any(sense.written(lemma).islower() and not sense.linked(";u") for lemma, sense in found)
        return is_plain and not any(senses.is_offensive(self._wordnet, sense) for _, sense in found)

    def _by_sound(self, dialog: str, word: str, **values: object) -> Answer:
        return replace(self._say(dialog, word, **values), source=self.render("source.sounds"))
