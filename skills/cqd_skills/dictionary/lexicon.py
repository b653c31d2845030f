"""A word's examples, synonyms and opposites, and the word that a misspelling stands for."""

import re
from collections.abc import Iterator

from rapidfuzz.distance import OSA

from cqd.values import sound_key

from .phrasing import without_asides
from .senses import is_offensive, meanings, ranked
from .wordnet import Entry, Pointer, Sense, WordNet

_SENSES_CONSULTED = 3
_MOST_LISTED = 4
_LINKS_FOLLOWED = 60
_DOUBLE = re.compile(r"(.)(?=\1)")
# In a set of three, such as early, middle and late, WordNet opposes each to both others.
_MIDDLES = frozenset({"middle", "present", "neuter", "neutral"})
_EXAMPLE = re.compile(r'"([^"]+)"')
# WordNet has only nouns, verbs, adjectives and adverbs, so it would take these for typos.
_GRAMMAR_WORDS = """although amongst against anybody anyone anything because cannot during everybody everyone
    everything herself himself itself myself oneself others ourselves should something themselves theirs
    toward towards unless versus whenever whereas whereby wherein whether whichever whilst whoever whomever
    without yourself yourselves beside"""


def example(wordnet: WordNet, entries: list[Entry]) -> str | None:
    """An example that uses the word itself, as many use only a synonym."""
    for word, sense, _ in meanings(wordnet, entries):
        stem = re.escape(word[:-1] if len(word) > 4 and word[-1] in "ey" else word)
        for sentence in _EXAMPLE.findall(sense.gloss):
            if re.search(rf"\b{stem}", sentence, re.IGNORECASE) and len(sentence.split()) <= 30:
                return without_asides(sentence).strip()
    return None


def related(wordnet: WordNet, want: str, term: str, entries: list[Entry]) -> tuple[str, list[str]]:
    """A term's base form, and its "synonyms" or else its opposites."""
    if entries and want == "synonyms":
        return entries[0].lemma, _synonyms(wordnet, entries[0])
    if wordnet.irregular_bases(term, "v"):
        # "Found" has an opposite of its own as an adjective, before that of "find".
        entries = sorted(entries, key=lambda entry: entry.part != "a")
    for entry in entries:
        if words := _opposites(wordnet, entry):
            return entry.lemma, words
    return term, []


def written(wordnet: WordNet, term: str) -> str:
    """The term with WordNet's capitals, if it has none of its own."""
    entries = wordnet.entries(term)
    return meanings(wordnet, entries)[0].word if entries and entries[0].lemma == term else term


def _synonyms(wordnet: WordNet, entry: Entry) -> list[str]:
    """Words for the everyday sense. An adjective has near words too, and a verb its manners: march."""
    found = ranked(wordnet, entry)
    for word, sense, _ in found[:_SENSES_CONSULTED]:
        # A noun's other senses are other things: a wolf is no womanizer.
        other_thing = sense.part == "n" and sense.topic != found[0].sense.topic
        if other_thing or sense.is_name or is_offensive(wordnet, sense):
            continue
        # "Domestic dog" is no other word for dog, and capitals mark the Latin name of a species.
        own = [other for other in sense.words if word not in other.split()]
        own = [other for other in own if other.islower() or not word.islower()]
        own.sort(key=lambda other: _rank(wordnet, other, sense))
        links = []
        if sense.part == "a":
            links = sense.linked("&") + sense.linked("^")
        elif sense.part == "v" and not own:
            links = sense.linked("~")
        near = sorted((_nearness(wordnet, link) for link in links[:_LINKS_FOLLOWED]), reverse=True)
        # "Smaller" is no other word for small.
        others = [other for score, other in near if score and not other.startswith(word)]
        if words := _listed([*own, *others], entry.lemma):
            return words
    return []


def _opposites(wordnet: WordNet, entry: Entry) -> list[str]:
    """Direct opposites of the main senses or, failing those, the opposites of a near word."""
    found = [meaning.sense for meaning in ranked(wordnet, entry)]
    # A noun's later senses count if they are of the same topic: the day of 24 hours has no opposite.
    later = [s for s in found[_SENSES_CONSULTED:] if s.part == "n" and s.topic == found[0].topic]
    for sense in found[:_SENSES_CONSULTED] + later[:2]:
        words = list(_opposed(wordnet, sense, entry.lemma))
        if not words and sense.part == "a":
            for link in sense.linked("&"):
                head = wordnet.sense(link.part, link.offset)
                # Past, present and future are a set, and none of them is the opposite of ancient.
                if len({pointer.offset for pointer in head.linked("!")}) == 1:
                    words += _opposed(wordnet, head)
        if words := words or list(_opposed(wordnet, sense)):
            ends = [word for word in words if word not in _MIDDLES]
            return _listed(ends or words, entry.lemma)[:2]
    return []


def correction(wordnet: WordNet, typed: str, loosely: bool = False) -> str | None:
    """The one everyday word that an unknown one is a likely misspelling of.

    It must sound the same or have the same letters. With `loosely`, any one slip in a long word will do.
    """
    if len(typed) < 6 or not typed.isalpha() or typed in _GRAMMAR_WORDS.split() or wordnet.entries(typed):
        return None
    near = []
    for word in wordnet.words_from(typed[0]):
        slips = OSA.distance(typed, word, score_cutoff=3)
        doubling = slips <= 3 and _DOUBLE.sub("", word) == _DOUBLE.sub("", typed)
        if slips == 1:
            alike = doubling or sound_key(word) == sound_key(typed) or sorted(word) == sorted(typed)
            near += [word] if alike or (loosely and len(typed) > 8) else []
        elif doubling:
            near.append(word)
    return near[0] if len(near) == 1 and written(wordnet, near[0]).islower() else None


def _opposed(wordnet: WordNet, sense: Sense, lemma: str | None = None) -> Iterator[str]:
    for pointer in sense.pointers:
        if pointer.symbol == "!" and lemma in (None, sense.words[pointer.source - 1].lower()):
            yield wordnet.sense(pointer.part, pointer.offset).words[pointer.target - 1]


def _rank(wordnet: WordNet, word: str, sense: Sense) -> int:
    """Where this sense stands among the word's own: "start" usually means begin, and "get" seldom does."""
    entry = wordnet.entry(word.lower(), sense.part)
    rank = entry.offsets.index(sense.offset) if entry and sense.offset in entry.offsets else 0
    return rank + 2 * (" " in word)


def _nearness(wordnet: WordNet, link: Pointer) -> tuple[int, str]:
    """A near word, scored by how common it is; 0 if it usually means something else."""
    sense = wordnet.sense(link.part, link.offset)
    entry = wordnet.entry(sense.words[0].lower(), sense.part)
    usual = entry is not None and entry.offsets[0] == link.offset and not is_offensive(wordnet, sense)
    return 1 + wordnet.frequency(entry) if entry and usual else 0, sense.words[0]


def _listed(words: list[str], lemma: str) -> list[str]:
    return [word for word in dict.fromkeys(words) if word.lower() != lemma][:_MOST_LISTED]
