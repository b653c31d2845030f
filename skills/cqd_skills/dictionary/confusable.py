"""Words that a listener could mistake for each other, and what tells them apart."""

import functools
import re
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from rapidfuzz.distance import OSA

from cqd.values import homophones

from . import lexicon, phrasing, senses
from .wordnet import Sense, WordNet

MOST_CHOICES = 3
# How often WordNet's corpus must have used a homophone for it to be asked about. An inflected form,
# such as "tacks" for "tax", is seldom the word wanted.
_LEAST_USES, _LEAST_USES_INFLECTED = 1, 20
# A recogniser that writes a word with this many slips has still heard that word.
_MOST_SLIPS = 2
_SENSES_CONSULTED = 4
_LONGEST_CUE = 10  # words
# Where a gloss may be cut short: "a basic generalization | that is accepted as true".
_CLAUSE = re.compile(r" (?=(?:that|which|who|with|in|for|by|through|used|usually|having) )")
_LITTLE = frozenset(
    {"a", "an", "the", "of", "in", "on", "to", "with", "for", "and", "or", "one", "that", "it"}
)


def competing(wordnet: WordNet | None, word: str, rivals: Sequence[str]) -> list[str]:
    """The real words that a heard one may have been: itself, its homophones and its `rivals`."""
    if wordnet and not exists(wordnet, word):
        # It was the recogniser, and not the user, that wrote "acomodate".
        word = lexicon.correction(wordnet, word) or word
    found = [word, *sound_alikes(wordnet, word)] if exists(wordnet, word) else []
    for rival in rivals:
        # Only a word with a meaning can be asked about.
        if wordnet and cue(wordnet, rival) and not any(same(wordnet, rival, each) for each in found):
            found.append(rival)
    return list(dict.fromkeys(found))


def is_guess(wordnet: WordNet | None, word: str, heard_as: Sequence[str]) -> bool:
    """True of "scissors" if it was also heard as "sizachi": the user may have said a rarer word."""
    return any(OSA.distance(each, word) > _MOST_SLIPS and not exists(wordnet, each) for each in heard_as)


def exists(wordnet: WordNet | None, term: str) -> bool:
    """Whether a dictionary has the term, or each of its words. Names count."""
    if wordnet and wordnet.entries(term.lower()):
        return True
    return all(homophones(word) or (wordnet and wordnet.entries(word)) for word in re.split("[ -]", term))


def sound_alikes(wordnet: WordNet | None, word: str) -> list[str]:
    """The everyday words that sound the same, and are not just other spellings of it."""
    return [
        other
        for other in homophones(word)[1:]
        if other in _cues() or (wordnet and _is_everyday(wordnet, other) and not same(wordnet, word, other))
    ]


def same(wordnet: WordNet, one: str, other: str) -> bool:
    """True of "gray" and "grey", and of "comet" and "comets"."""
    first, second = ({(e.part, e.offsets[0]) for e in wordnet.entries(word)} for word in (one, other))
    return bool(first & second)


def cue(wordnet: WordNet | None, word: str) -> str:
    """A few words that say which word this is, or none if it is in no dictionary."""
    if word in _cues():
        return _cues()[word][0]
    meanings = senses.meanings(wordnet, senses.look_up(wordnet, word)) if wordnet else []
    if not (wordnet and meanings):
        return ""
    gloss = re.split("[;,:]", phrasing.definition(wordnet, meanings[0].sense))[0]
    if len(gloss.split()) <= _LONGEST_CUE:
        return gloss
    starts = (gloss[: cut.start()] for cut in _CLAUSE.finditer(gloss))
    return next((start for start in starts if len(start.split()) > 2), gloss)


def named(words: Sequence[str], reply: str) -> str | None:
    """The one of `words` that a reply names. Saying "flour" again does not tell it from "flower"."""
    first = reply.lower().partition(" as in ")[0]
    alike = [word for word in words if word == first or word in homophones(first)]
    return alike[0] if len(alike) == 1 else None


def settled(wordnet: WordNet | None, words: Sequence[str], context: str) -> str | None:
    """The one of `words` that the context of an "as in" fits best, if there is one."""
    said = context.lower().split()
    # A recogniser writes "piece of cake" with either spelling, so that is no evidence.
    blanked = ["_" if word in words else word for word in said]
    scores = {word: _fit(wordnet, word, said, blanked) for word in words}
    best = [word for word in words if scores[word] and scores[word] == max(scores.values())]
    return best[0] if len(best) == 1 else None


def _fit(wordnet: WordNet | None, word: str, said: list[str], blanked: list[str]) -> int:
    """A listed cue or a set phrase outweighs any likeness to a definition, and a long cue a short one."""
    texts = [f" {' '.join(words)} " for words in (said, blanked)]
    cues = [each for each in _cues().get(word, ()) if any(f" {each} " in text for text in texts)]
    score = 10 * max((len(each.split()) for each in cues), default=0)
    if wordnet is None:
        return score
    phrase = " ".join(word if each == "_" else each for each in blanked).removeprefix("a ")
    if "_" in blanked and " " in phrase and wordnet.entries(phrase):
        score += 50
    return score + len(_stems(" ".join(blanked)) & _associations(wordnet, word))


def _associations(wordnet: WordNet, word: str) -> set[str]:
    """The words of its main senses' definitions, and the names of what those are kinds of."""
    found: list[Sense] = []
    for entry in wordnet.entries(word):
        found += islice(wordnet.senses(entry), _SENSES_CONSULTED)
    texts = [sense.gloss for sense in found] + [name for sense in found for name in sense.words]
    for sense in found:
        while links := sense.linked("@"):
            sense = wordnet.sense(links[0].part, links[0].offset)
            texts += sense.words
            # Verbs have circles of kinds.
            if sense.part != "n":
                break
    return _stems(" ".join(texts))


def _stems(text: str) -> set[str]:
    """Rough ones, so that "baking" meets "baked", and "powder" "powdery"."""
    words = set(re.findall(r"[a-z]+", text.lower())) - _LITTLE
    return {re.sub(r"(?<=...)(ing|ed|es|e|s)$", "", word)[:6] for word in words}


def _is_everyday(wordnet: WordNet, word: str) -> bool:
    entries = wordnet.entries(word)
    if len(word) < 2 or not entries or not lexicon.written(wordnet, word).islower():
        return False
    least = _LEAST_USES if entries[0].lemma == word else _LEAST_USES_INFLECTED
    return wordnet.frequency(entries[0]) >= least


@functools.cache
def _cues() -> dict[str, list[str]]:
    lines = Path(__file__).with_name("cues.txt").read_text("utf-8").splitlines()
    rows = (line.split(": ") for line in lines if not line.startswith("#"))
    return {word: cues.split("; ") for word, cues in rows}
