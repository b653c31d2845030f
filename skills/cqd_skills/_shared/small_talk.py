"""The words round a request that change nothing in it, and the repair of small typos."""

from collections.abc import Iterable
from functools import lru_cache

from cqd.skill import Reading
from cqd.values.numbers import FIRST_WORDS as NUMBER_WORDS

# In lower case and without apostrophes, as cqd.values.tokens gives them.
_SMALL_TALK = """
    hey hi hello ok okay so um uh well now then just quick quickly question excuse sorry please pls plz
    kindly thanks thank again exactly actually really mycroft computer assistant ai alexa siri olly
    i id im ive me we you u can could would will do does did is are be am was the a an to for of out up
    what whats wat tell give show say let know knew find figure look check get provide need needs want wanna
    like love wonder wondering curious help with if happen any idea by chance have able mind telling
    remind forgot forget dont cant cannot remember trying try understand explain learn assist some
    wish lets hear share heck gotta inform advise assistance since because
    , . ? ! : ; " ' “ ” ‘ ’
"""
SMALL_TALK = frozenset(_SMALL_TALK.split())


class Vocabulary:
    """Words that a typo may have been meant for."""

    def __init__(self, words: Iterable[str]) -> None:
        self._words = frozenset(words)
        self._by_initial: dict[str, list[str]] = {}
        for word in sorted(self._words):
            self._by_initial.setdefault(word[0], []).append(word)
        self.mend = lru_cache(maxsize=1024)(self._mend)

    def _mend(self, word: str) -> str:
        """Return the word that is one slip away, or this one if it is known or nothing is that near."""
        if word in self._words or len(word) < 4 or word in NUMBER_WORDS:
            return word
        near = [known for known in self._by_initial.get(word[0], ()) if is_slip(word, known)]
        return near[0] if near else word


def is_slip(typed: str, meant: str) -> bool:
    """Whether two neighbours are swapped or, in a longer word, one letter is extra, missing or wrong."""
    if abs(len(typed) - len(meant)) > 1 or typed == meant or not (typed + meant).isalpha():
        return False
    same = next((i for i, (a, b) in enumerate(zip(typed, meant, strict=False)) if a != b), None)
    longest = max(len(typed), len(meant))
    if same is None:
        return longest >= 5
    a, b = typed[same:], meant[same:]
    if a[:2] == b[1::-1] and a[2:] == b[2:]:
        return longest >= 4
    return longest >= 6 and (a[1:] == b or a == b[1:] or a[1:] == b[1:])


def explained_words(reading: Reading, intent: str) -> frozenset[str]:
    """The words outside entities, if `cqd validate` has recorded the question as this intent."""
    if reading.intent != intent or not reading.validated:
        return frozenset()
    text = reading.text
    for entity in reading.entities:
        text = text[: entity.start] + " " * (entity.end - entity.start) + text[entity.end :]
    return frozenset(word.strip(",.?!") for word in text.lower().replace("'", "").split())
