"""Decide whether a plain "what is ..." or "who was ..." asks for a definition."""

import re
from typing import NamedTuple

from cqd.skill import Reading
from cqd_skills._shared.small_talk import SMALL_TALK

from .requests import words_of
from .senses import Meaning, noun_entry, ranked
from .wordnet import Entry, Topic, WordNet

_SHAPE = re.compile(
    r"(?:^| )(?:(what|who)(?: exactly| on earth| the heck)?(?:'s|s| is| are| was| were) (.+?)"
    r"|(?:(?:describe|explain) (?:to me )?)?(what|who) (.+) (?:is|are|was)"
    r"|(explain|(?:how (?:would|do) you )?describe|tell me (?:all )?about|description of) (.+?))"
    r"(?: exactly| please| again| for me| to me)*$"
)
_MOST_WORDS = 4
_NOT_IN_GENERAL = frozenset({"my", "your", "our", "this", "that", "any", "some"})
# Without "a", these ask how things stand now, or about the user's own.
_CURRENT = """weather forecast temperature humidity time date news headline traffic balance score price rate
    cost schedule agenda calendar plan appointment meeting event alarm reminder timer list message email mail
    notification volume status location address name number password dinner lunch breakfast supper menu
    special option setting bill limit total speed battery stock trend update task chore note direction life
    thing stuff matter problem deal point pollen wind rain snow income salary mileage transaction overdue
    it he she me i us you who that this there here one"""


class Thing(NamedTuple):
    article: str
    term: str
    person: bool = False


def read_thing(text: str, reading: Reading) -> Thing | None:
    line = " ".join(words_of(text))
    found = _SHAPE.search(line) if len(line) < 200 else None
    if found and all(word.replace("'", "") in SMALL_TALK for word in line[: found.start()].split()):
        asking, words = (group for group in found.groups() if group)
    elif (
        reading.intent == "subject.describe"
        and not reading.unexplained
        and (entity := reading.entity("subject"))
    ):
        before = words_of(text[: entity.start])
        after = words_of(text[entity.end :])
        # The tagger may cut a longer name short, and "do you know any jokes" wants no definition.
        if _NOT_IN_GENERAL.intersection(before) or not SMALL_TALK.issuperset(after):
            return None
        if before and before[-1] in ("i", "we", "you", "they"):
            return None  # "what I use" ends in a verb
        article = [word for word in before[-1:] if word in ("a", "an", "the")]
        asking, words = "who" if "who" in before else "what", " ".join(article + words_of(entity.text))
    else:
        return None
    article_word, _, rest = words.partition(" ")
    if article_word in ("a", "an", "the") and rest:
        return Thing(article_word, rest, asking == "who")
    return Thing("", words, asking == "who") if words.strip() else None


def sense_of(thing: Thing, wordnet: WordNet) -> Meaning | None:
    """The sense that the question is surely about."""
    indefinite = thing.article in ("a", "an")
    *first, last = thing.term.split()
    if len(first) >= _MOST_WORDS:
        return None
    if len(thing.term) < 3 or (not indefinite and {last, last.removesuffix("s")} & set(_CURRENT.split())):
        return None
    entries = wordnet.entries(thing.term)
    noun = noun_entry(wordnet, entries)
    if noun is None:
        # A rare adjective can only be asked about for its meaning; "what is new" is another matter.
        rare = entries and entries[0].part == "a" and not any(entry.tagged for entry in entries)
        if not rare or thing.article or thing.person or not last.isalpha() or last.endswith(("ing", "ed")):
            return None
        return ranked(wordnet, entries[0])[0]
    found = ranked(wordnet, noun)
    if indefinite:
        return None if thing.person else next((kind for kind in found if not kind.sense.is_name), None)
    senses = list(wordnet.senses(noun))
    if not noun.tagged and not senses[0].is_name and any(sense.is_name for sense in senses):
        return None  # "what is amazon"
    sense = senses[0]
    word = sense.written(noun.lemma)
    if sense.is_name or thing.person or thing.article or not found[0].word.islower():
        # WordNet's order says little about which bearer of a name is the famous one.
        named = len(senses) == 1 and not word.islower() and noun.lemma == thing.term
        if not named or thing.person != (sense.topic == Topic.PERSON and sense.is_name):
            return None
        return None if thing.article and " " not in word and not sense.is_name else found[0]
    if not _is_noun(entries, thing.term) or sense.topic == Topic.TIME or _is_action(thing.term, wordnet):
        return None
    return found[0]


def _is_noun(entries: list[Entry], term: str) -> bool:
    """Tell "what is love" from "what is left" and "what's new"."""
    first = entries[0]
    both = first.part == "v" and all(entry.part in "nv" and entry.tagged for entry in entries)
    return first.part == "n" or (both and first.lemma == term)


def _is_action(term: str, wordnet: WordNet) -> bool:
    """Spot the everyday verb in "what is playing" and "what's cooking"."""
    if not term.endswith("ing"):
        return False
    verbs = (wordnet.entry(stem, "v") for stem in (term[:-3], term[:-3] + "e", term[:-4]) if stem)
    return any(verb and verb.tagged for verb in verbs)
