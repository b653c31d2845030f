"""What WordNet has to say about a word, in a form fit to be spoken."""

import re
from collections.abc import Iterator
from itertools import islice

from cqd.values.sound import sound_key
from cqd_skills._shared.small_talk import is_slip

from .wordnet import Entry, Pointer, Sense, WordNet

_SENSES_CONSULTED = 3
_MOST_LISTED = 4
_ASIDE = re.compile(r"\s*\([^()]*\)")
_DOUBLE = re.compile(r"(.)(?=\1)")
_COARSE = re.compile(r"\b(f(?=uck)|s(?=hit))\w+")
# The senses that WordNet's usage pointers lead to, for words that nobody should be offered unasked.
_OFFENSIVE = frozenset({"obscenity", "disparagement", "ethnic slur"})
_EXAMPLE = re.compile(r'"([^"]+)"')
# WordNet has only nouns, verbs, adjectives and adverbs, so it would take these for typos.
_GRAMMAR_WORDS = """although amongst against anybody anyone anything because cannot during everybody everyone
    everything herself himself itself myself oneself others ourselves should something themselves theirs
    toward towards unless versus whenever whereas whereby wherein whether whichever whilst whoever whomever
    without yourself yourselves beside"""


def meanings(wordnet: WordNet, entries: list[Entry]) -> list[tuple[str, Sense]]:
    """Each sense with its word: first the main one of each part of speech, and names last."""
    ranked = []
    for entry in entries:
        for rank, sense in enumerate(islice(wordnet.senses(entry), 8)):
            word = sense.written(entry.lemma)
            # A part of speech that no corpus has met comes after the everyday senses.
            rare = not entry.tagged and entry is not entries[0]
            late = rank > 0 and is_offensive(wordnet, sense)
            ranked.append(((late, not word.islower(), rank + rare), word, sense))
    return [(word, sense) for _, word, sense in sorted(ranked, key=lambda item: item[0])]


def definition(sense: Sense, most_words: int) -> str:
    """The gloss without examples and asides, cut at a clause. Empty if even one clause is too long."""
    text = re.split(r'[;:,]?\s*(?:e\.g\.,? )?"', sense.gloss)[0]
    text = re.sub(r"[()\[\]`]|(?<=\w)'(?!\w)", "", _ASIDE.sub("", _ASIDE.sub("", text)) or text)
    clauses = [" ".join(clause.replace("--", ", ").split()).strip(" ,:.") for clause in text.split(";")]
    kept: list[str] = []
    for clause in filter(None, clauses):
        if len(" ".join([*kept, clause]).split()) > most_words:
            break
        kept.append(clause)
    if not kept and most_words >= 30:
        start = " ".join(" ".join(clauses).split()[:most_words])
        kept = [re.sub(r"(.{60,})(,| and| or| that| which| who| with| in| by) .*", r"\1", start)]
    text = _COARSE.sub(r"\1-word", "; ".join(kept)).replace("e.g.", "for example")
    return f"to {text}" if text and sense.part == "v" and not text.startswith("to ") else text


def is_offensive(wordnet: WordNet, sense: Sense) -> bool:
    usages = (wordnet.sense(p.part, p.offset) for p in sense.pointers if p.symbol == ";u")
    return any(_OFFENSIVE.intersection(usage.words) for usage in usages)


def example(wordnet: WordNet, entries: list[Entry]) -> str | None:
    """An example that uses the word itself, as many use only a synonym."""
    for word, sense in meanings(wordnet, entries):
        stem = re.escape(word[:-1] if len(word) > 4 and word[-1] in "ey" else word)
        for sentence in _EXAMPLE.findall(sense.gloss):
            if re.search(rf"\b{stem}", sentence, re.IGNORECASE) and len(sentence.split()) <= 30:
                return _ASIDE.sub("", sentence).strip()
    return None


def synonyms(wordnet: WordNet, entries: list[Entry]) -> list[str]:
    """Words for the main sense, or for the next one that has any; an adjective's near words too."""
    lemma = entries[0].lemma
    for _, sense in meanings(wordnet, entries[:1])[:_SENSES_CONSULTED]:
        if sense.is_name or is_offensive(wordnet, sense):
            continue
        own = sorted(sense.words, key=lambda word: _rank(wordnet, word, sense))
        links = [p for p in sense.pointers if p.symbol in ("&", "^") and sense.part == "a"][:40]
        near = sorted((_nearness(wordnet, link) for link in links), reverse=True)
        if words := _listed([*own, *(word for score, word in near if score)], lemma):
            return words
    return []


def opposites(wordnet: WordNet, entries: list[Entry]) -> list[str]:
    """Direct opposites of the main senses or, failing those, the opposites of a near word."""
    lemma = entries[0].lemma
    senses = [sense for entry in entries for sense in islice(wordnet.senses(entry), _SENSES_CONSULTED)]
    for sense in senses:
        words = list(_opposed(wordnet, sense, lemma))
        if not words and sense.part == "a":
            heads = (wordnet.sense(p.part, p.offset) for p in sense.pointers if p.symbol == "&")
            words = [word for head in heads for word in _opposed(wordnet, head)]
        if words := words or list(_opposed(wordnet, sense)):
            return _listed(words, lemma)[:2]
    return []


def correction(wordnet: WordNet, typed: str, loosely: bool = False) -> str | None:
    """The one everyday word that an unknown one is a likely misspelling of.

    It must sound the same or have the same letters. With `loosely`, any one slip in a long word will do.
    """
    if len(typed) < 6 or not (typed.isascii() and typed.isalpha()) or typed in _GRAMMAR_WORDS.split():
        return None
    near = []
    for word in wordnet.words_from(typed[0]):
        if abs(len(word) - len(typed)) > 2:
            continue
        if is_slip(typed, word):
            alike = (
                _undoubled(word) == _undoubled(typed)
                or sound_key(word) == sound_key(typed)
                or sorted(word) == sorted(typed)
            )
            near += [word] if alike or (loosely and len(typed) > 8) else []
        elif word[-1] == typed[-1] and _undoubled(word) == _undoubled(typed):
            near.append(word)
    if len(near) != 1:
        return None
    return near[0] if meanings(wordnet, wordnet.entries(near[0]))[0][0].islower() else None


def _undoubled(word: str) -> str:
    return _DOUBLE.sub("", word)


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
