"""Which sense a plain "what is ..." or "who was ..." asks about, and the sentence that tells a sense."""

from typing import NamedTuple

from . import outdated, phrasing
from .senses import Meaning, is_always_plural, noun_entry, ranked
from .wordnet import Entry, Sense, Topic, WordNet


class Thing(NamedTuple):
    """A noun as it was asked about, perhaps in the plural."""

    article: str
    term: str

    @classmethod
    def named(cls, words: str) -> "Thing":
        first, _, rest = words.lower().partition(" ")
        return cls(first, rest) if rest and first in ("a", "an", "the") else cls("", words.lower())

    @property
    def is_indefinite(self) -> bool:
        return self.article in ("a", "an")

    def is_counted(self, wordnet: WordNet, meaning: Meaning) -> bool:
        """True of "a tiger" and "tigers"."""
        plural = self.term != meaning.word.lower() and meaning.word.lower() in wordnet.base_forms(
            self.term, "n"
        )
        return self.is_indefinite or (plural and meaning.sense.part == "n")


def sense_of(wordnet: WordNet, thing: Thing, is_person: bool) -> Meaning | None:
    """The sense that the question is surely about."""
    entries = wordnet.entries(thing.term) if len(thing.term) > 2 and not thing.term.isdigit() else []
    noun = noun_entry(wordnet, entries)
    if noun is None:
        # A rare adjective can only be asked about for its meaning; "what is new" is another matter.
        rare = entries and entries[0].part == "a" and not any(entry.tagged for entry in entries)
        plain = not (thing.article or is_person or "-" in thing.term or thing.term.endswith(("ing", "ed")))
        return ranked(wordnet, entries[0])[0] if rare and plain else None
    found = ranked(wordnet, noun)
    if thing.is_indefinite:
        return None if is_person else next((kind for kind in found if not kind.sense.is_name), None)
    first, *others = wordnet.senses(noun)
    if first.is_name and " of " in noun.lemma and first.written(noun.lemma)[0].islower():
        return None  # WordNet lists "capital of Peru" as a name of Lima, but it asks for a fact about Peru
    if not noun.tagged and not first.is_name and any(sense.is_name for sense in others):
        return None  # "what is amazon"
    if first.is_name or is_person or thing.article or not found[0].word.islower():
        # WordNet's order says little about which bearer of a name is the famous one.
        if others or first.written(noun.lemma).islower() or noun.lemma != thing.term:
            return None
        stray_article = thing.article and " " not in thing.term and not first.is_name
        return found[0] if is_person == first.is_person and not stray_article else None
    return found[0] if first.topic != Topic.TIME and _is_noun(wordnet, entries, thing.term) else None


def meaning_of(wordnet: WordNet, meaning: Meaning, again: bool = False) -> tuple[str, str]:
    """The dialog and the gloss that say what a word means."""
    said = phrasing.definition(wordnet, meaning.sense)
    usual = "is" if meaning.sense.is_name else "means"
    return _dated_dialog(meaning.sense, said) or ("means.also" if again else usual), said


def description_of(wordnet: WordNet, meaning: Meaning, thing: Thing) -> tuple[str, str, str]:
    """The dialog, the name and the gloss that say what a thing is."""
    word, sense, _ = meaning
    counted = thing.is_counted(wordnet, meaning)
    said = phrasing.definition(wordnet, sense, counted=counted)
    is_creature = sense.topic == Topic.ANIMAL and word.islower() and said.startswith(("a ", "an "))
    name = full_name(meaning)
    named = phrasing.with_article(name) if counted or is_creature else f"{thing.article} {name}".strip()
    if dated := _dated_dialog(sense, said):
        return dated, named, said
    if is_always_plural(wordnet, sense):
        return "means", thing.term, said
    if sense.part != "n" or (counted and phrasing.names_several(wordnet, said)):
        return "means", word, said
    is_other_name = sense.is_name and set(word.split()).isdisjoint(sense.words[0].split())
    return "is.also" if is_other_name else "is", named, said


def full_name(meaning: Meaning) -> str:
    """Johannes Kepler, for Kepler."""
    longer = [name for name in meaning.sense.words if " " in name and meaning.word in name.split()]
    return longer[0] if longer and meaning.sense.is_person else meaning.word


def _dated_dialog(sense: Sense, said: str) -> str | None:
    """The wording for a sense of which "is" might not be true."""
    if outdated.is_past(sense):
        return "was"
    if outdated.may_have_changed(sense, said):
        return "described.then"
    return "known.as" if sense.is_person else None


def _is_noun(wordnet: WordNet, entries: list[Entry], term: str) -> bool:
    """Tell "what is love" from "what is left", "what's new" and "what's cooking"."""
    stems = (term[:-3], term[:-3] + "e", term[:-4]) if term.endswith("ing") else ()
    if any((verb := wordnet.entry(stem, "v")) and verb.tagged for stem in stems if stem):
        return False
    both = all(entry.part in "nv" and entry.tagged for entry in entries)
    return entries[0].part == "n" or (both and entries[0].lemma == term)
