"""Which of a word's senses a household means.

WordNet orders senses by their counts in a small corpus, and arbitrarily where it has none. So its first
tiger is a person, and its first battery a group of guns. Here the counts are weighed with its other data.
"""

import re
from itertools import islice
from math import log2
from typing import NamedTuple

from .phrasing import is_plural
from .wordnet import Entry, Sense, Topic, WordNet

_SENSES_WEIGHED = 12
_MOST_MEANINGS = 8
_CLOSE = 1.5  # in weight, where 1 is a doubling of the count
# What can be seen and touched is asked about before what cannot.
_TOPIC_WEIGHTS: dict[int, float] = {
    Topic.BASIC: 2.0,
    Topic.ANIMAL: 1.5,
    Topic.FOOD: 1.5,
    Topic.SHAPE: 1.5,
    Topic.BODY: 2.0,
    Topic.ARTIFACT: 1.0,
    Topic.FEELING: 1.0,
    Topic.OBJECT: 1.0,
    Topic.PLANT: 0.5,
}
_SCHOOL_SUBJECTS = frozenset(
    {"mathematics", "arithmetic", "geometry", "biology", "astronomy", "physics", "chemistry", "grammar"}
)
_SCHOOL_TERMS = re.compile(r"\b(arithmetic|quotient|integers?|punctuation mark|closed surface)\b")
# The senses that WordNet's usage pointers lead to, for words that nobody should be offered unasked.
_OFFENSIVE = frozenset({"obscenity", "disparagement", "ethnic slur"})
_MARKED = _OFFENSIVE | {"slang", "colloquialism", "archaism", "trope", "trade name"}
_MEAT = re.compile(r"\b(flesh|meat|as food|for food|edible)\b")
# A corpus of novels has more people ducking than ducks. This many uses are added for a creature or a food.
_USES_OF_A_THING = 10
# How many times commoner a verb must be to take over a form with its own entry: "said", but not "tired".
_VERB_OVER_ADJECTIVE, _VERB_OVER_NOUN = 20, 50


class Meaning(NamedTuple):
    """A sense of a word, which has WordNet's capitals. The higher the weight, the more everyday it is."""

    word: str
    sense: Sense
    weight: float


def look_up(wordnet: WordNet, term: str) -> list[Entry]:
    """The word in each part of speech, the everyday one first. "Said" leads to "say"."""
    entries = sorted(wordnet.entries(term), key=lambda entry: -_uses(wordnet, entry))
    if not entries or entries[0].lemma != term:
        return entries
    own = 1 + sum(wordnet.frequency(entry) for entry in entries)
    if all(entry.part == "a" for entry in entries):
        forms, needed = wordnet.base_forms(term, "v"), own * _VERB_OVER_ADJECTIVE
    else:
        # Endings alone would take "seed" for a form of "see".
        forms, needed = wordnet.irregular_bases(term, "v"), own * _VERB_OVER_NOUN
    for form in forms:
        verb = wordnet.entry(form, "v")
        if verb and wordnet.frequency(verb) > needed:
            return [verb, *entries]
    return entries


def noun_entry(wordnet: WordNet, entries: list[Entry]) -> Entry | None:
    """The noun among a word's entries. Tigers are animals before they are the name of a group."""
    noun = next((entry for entry in entries if entry.part == "n"), None)
    if noun is None:
        return None
    word, sense, _ = ranked(wordnet, noun)[0]
    if sense.topic == Topic.GROUP and not word.islower() and " " not in word:
        for form in wordnet.base_forms(noun.lemma, "n"):
            if (singular := wordnet.entry(form, "n")) and singular.tagged:
                return singular
    return noun


def ranked(wordnet: WordNet, entry: Entry) -> list[Meaning]:
    """The senses of a word in one part of speech, the everyday one first."""
    senses = list(islice(wordnet.senses(entry), _SENSES_WEIGHED))
    counts = wordnet.counts(entry)
    found = []
    for number, sense in enumerate(senses, start=1):
        word = sense.written(entry.lemma)
        weight = log2(1 + counts.get(number, 0)) - 0.5 * log2(number)
        if not word.islower():
            # Names come late, and the Latin name of a genus last.
            weight += -4 if sense.topic == Topic.ANIMAL else _TOPIC_WEIGHTS.get(sense.topic, 0) - 3
        elif sense.part == "n":
            weight += _standing(wordnet, word, sense) + _noun_weight(wordnet, word, sense)
            weight -= 5 if _is_borrowed(sense, senses) else 0
        else:
            weight += _standing(wordnet, word, sense)
        found.append(Meaning(word, sense, weight))
    return sorted(found, key=lambda meaning: -meaning.weight)


def meanings(wordnet: WordNet, entries: list[Entry]) -> list[Meaning]:
    """All the senses: first the main one of each part of speech, and names last."""
    found = []
    for entry in entries:
        # A part of speech that no corpus has met comes after the everyday senses.
        rare = not entry.tagged and entry is not entries[0]
        for rank, meaning in enumerate(ranked(wordnet, entry)[:_MOST_MEANINGS]):
            late = rank > 0 and is_offensive(wordnet, meaning.sense)
            found.append(((late, not meaning.word.islower(), rank + rare), meaning))
    return [meaning for _, meaning in sorted(found, key=lambda item: item[0])]


def rival(wordnet: WordNet, meaning: Meaning) -> Meaning | None:
    """Another kind of thing that the noun is nearly as likely to mean: a bat flies, or hits a ball."""
    entry = wordnet.entry(meaning.word.lower(), "n")
    for other in ranked(wordnet, entry) if entry else []:
        if other.weight < meaning.weight - _CLOSE:
            break
        distinct = other.sense.topic != meaning.sense.topic and other.word == meaning.word
        familiar = other.sense.topic in _TOPIC_WEIGHTS or other.sense.linked("~")
        if distinct and familiar and not other.sense.is_name and not is_offensive(wordnet, other.sense):
            return other
    return None


def in_field(wordnet: WordNet, found: list[Meaning], field: str) -> list[Meaning]:
    """The meanings that WordNet files under a field such as "cooking". A word's only meaning holds in any."""
    return [each for each in found if len(found) == 1 or field in _labels(wordnet, each.sense, ";c")]


def is_always_plural(wordnet: WordNet, sense: Sense) -> bool:
    """Whether WordNet says that nobody speaks of one: trousers, scissors."""
    return "plural" in _labels(wordnet, sense, ";u") or "in the plural)" in sense.gloss


def is_offensive(wordnet: WordNet, sense: Sense) -> bool:
    return bool(_OFFENSIVE & _labels(wordnet, sense, ";u"))


def _uses(wordnet: WordNet, entry: Entry) -> int:
    uses = wordnet.frequency(entry)
    if entry.part == "n":
        word, sense, _ = ranked(wordnet, entry)[0]
        if sense.topic in (Topic.ANIMAL, Topic.FOOD) and sense.words[0] == word:
            uses += _USES_OF_A_THING
    return uses


def _standing(wordnet: WordNet, word: str, sense: Sense) -> float:
    """Whether this word is the sense's usual name, in plain use."""
    weight = 0.0
    if sense.words[0] == word:
        weight += 1 if sense.part == "n" else 0.4
    if _MARKED & _labels(wordnet, sense, ";u"):
        weight -= 1.5
    # An adjective with an opposite of its own is the centre of a cluster, and the others are its shades.
    if sense.part == "a" and sense.linked("!"):
        weight += 0.5
    return weight


def _noun_weight(wordnet: WordNet, word: str, sense: Sense) -> float:
    # Familiar things come in many kinds: WordNet has seven hammers to hit nails with, and one in a gun.
    weight = min(log2(1 + len(sense.linked("~"))), 3.5) + _TOPIC_WEIGHTS.get(sense.topic, 0)
    if _SCHOOL_TERMS.search(sense.gloss):
        weight += 4
    elif _SCHOOL_SUBJECTS & _labels(wordnet, sense, ";c"):
        weight += 2
    # "Buildings for industry" and "coins made of gold" are collective uses of a word for something else.
    opening = sense.gloss.split()[0]
    if sense.topic not in (Topic.ANIMAL, Topic.PLANT) and is_plural(wordnet, opening):
        weight -= 2
    # A whole group of species under its own name, as the seals are and the queen bees are not.
    if sense.topic == Topic.ANIMAL and sense.words[0] == word and len(sense.linked("~")) > 1:
        weight += 2
    return weight


def _is_borrowed(sense: Sense, senses: list[Sense]) -> bool:
    """Whether the sense takes its name from another sense of the word."""
    animals = [other for other in senses if other.topic == Topic.ANIMAL]
    match sense.topic:
        case Topic.PERSON:  # a fierce person is a tiger
            return bool(animals) and not sense.linked("~")
        case Topic.FOOD:  # chicken is the flesh of a chicken
            return bool(animals) and bool(_MEAT.search(sense.gloss))
        case Topic.PLANT:  # a mango grows on a mango
            parts = {pointer.offset for pointer in sense.linked("%p")}
            foods = [other for other in senses if other.topic == Topic.FOOD]
            return any(food.offset in parts or sense.words[0] == food.words[0] for food in foods)
        case Topic.ANIMAL:  # a queen bee is no species, and a porcupine is only loosely called a hedgehog
            is_role = not sense.linked("#m") and len(sense.linked("~")) <= 1
            people = [other for other in senses if other.topic == Topic.PERSON and len(other.linked("~")) > 2]
            usual_names = [other.words[0] for other in animals if other is not sense and other.linked("#m")]
            return (is_role and bool(people)) or any(name in sense.words[1:] for name in usual_names)
    return False


def _labels(wordnet: WordNet, sense: Sense, symbol: str) -> set[str]:
    return {word for link in sense.linked(symbol) for word in wordnet.sense(link.part, link.offset).words}
