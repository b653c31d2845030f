"""What the dictionary's topics share: WordNet, the word last asked about, and the form of an answer."""

from functools import cached_property

from cqd.skill import Answer, GrammarSkill, InputError

from . import lexicon, senses
from .wordnet import Entry, WordNet, find_folder, without_accents

_FIX = "install the wordnet-base package, or set knowledge.wordnet to WordNet's dict folder"


class Lookups(GrammarSkill):
    _problem = ""

    @cached_property
    def _wordnet(self) -> WordNet:
        """Raises InputError until it is found, so installing it needs no restart."""
        return WordNet(find_folder(self.config.knowledge.wordnet))

    def _report(self, error: InputError) -> None:
        vars(self).pop("_wordnet", None)  # Its files are read afresh, in case they are replaced.
        if str(error) != self._problem:
            self._problem = str(error)
            self.log.warning("%s. For definitions, %s", error, _FIX)

    def _topic(self) -> str | None:
        """The word last asked about. After the time in Paris, "what does that mean" is not about Paris."""
        last = self._own_answer()
        return last.subject if last else None

    def _answered_name(self) -> str | None:
        """The word that the last answer came to: Nairobi, for the capital of Kenya."""
        return self.previous.value if self.previous and isinstance(self.previous.value, str) else None

    def _own_answer(self) -> Answer | None:
        return self.previous.data if self.previous and self.previous.skill == self.skill_id else None

    def _look_up(self, word: str | None, part: str = "") -> list[Entry]:
        """The entries of the word or of what it is a typo for; only those of `part`, if it has any."""
        # WordNet knows "me" as Maine, and "he" as helium.
        if not word or self.voc_match(word, "person", exact=True):
            return []
        word = without_accents(word.lower())
        entries = senses.look_up(self._wordnet, lexicon.correction(self._wordnet, word, loosely=True) or word)
        return [entry for entry in entries if entry.part == part] or entries

    def _say(self, dialog: str, word: str, **values: object) -> Answer:
        """An answer's `data` holds the senses that have been told so far."""
        return Answer(
            self.render(dialog, word=word, **values), word, word, source=self.render("source"), data=()
        )

    def _is_grammar_word(self, word: str) -> bool:
        """WordNet has no pronouns, prepositions or conjunctions: its "in" is an inch."""
        return self.voc_match(word, "closed", exact=True)
