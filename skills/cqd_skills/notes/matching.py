"""Match a question to a note by the words that carry its meaning."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from cqd.values.dictionary import fold
from cqd.values.numbers import read_number
from cqd.values.sound import sound_key
from cqd.values.tokens import Phrases, Tokens
from cqd_skills._shared.small_talk import is_slip

from .notebook import Note

_ASKING = Phrases(
    {
        "what|whats|which": "what",
        "where|wheres|whereabouts": "where",
        "when|whens|what time|what day|which day|what date": "when",
        "who|whos|whom": "who",
        "how|hows": "how",
        "why": "why",
    }
)
_OPENING = """hey hi hello ok okay so um well please can could would will you u tell me remind do know i id
    want need like to wonder was wondering show give let say remember forgot forget excuse mycroft"""
_LIGHT = """a an the is are am be do does i we me my our us of for to s please again thanks exactly it there
    can should"""
_PLACING = "keep kept put find located stored leave left have hidden hide"
_OPENING_WORDS, _LIGHT_WORDS, _PLACING_WORDS = (
    frozenset(text.split()) for text in (_OPENING, _LIGHT, _PLACING)
)
_LOST = re.compile(r"(?:i|we) (?:cant|cannot|can not|need to) find (.+?)(?:\W+where (?:is it|are they))?\W*")
_FOR_A_TOPIC = ("", "what", "where", "when")


class Gist(NamedTuple):
    """The question word, if any, and the words that matter."""

    asking: str
    words: tuple[str, ...]


def gist_of(text: str) -> Gist:
    text = fold(text.replace("'", "").replace("’", ""))
    tokens = Tokens(f"where {lost[1]}" if (lost := _LOST.fullmatch(text)) else text)
    # "Where did I put the key" is about the key, but "where did I park" is not about the park.
    placing = _PLACING_WORDS | {"did"} if _PLACING_WORDS.intersection(tokens.words) else _PLACING_WORDS
    index = 0
    while tokens[index] in _OPENING_WORDS:
        index += 1
    asking = ""
    if found := _ASKING.read(tokens, index):
        index, asking = found
    elif (
        tokens[index - 1] not in ("me", "know", "please", "need", "forgot")
        and "me" not in tokens.words[:index]
    ):
        index = 0  # "can you swim" opens with no courtesy
    words = []
    while index < len(tokens):
        if number := read_number(tokens, index, operators=False):
            index = number.end
            words.append(f"{number.value}{'th' * number.ordinal}")
            continue
        word = tokens[index]
        index += 1
        if word not in _LIGHT_WORDS and not (asking == "where" and word in placing):
            words.append(word)
    return Gist(asking, tuple(words))


class Index:
    """The notes by their questions. Of two notes with one question, the later stands."""

    def __init__(self, notes: Iterable[Note]) -> None:
        self._by_key: dict[str, dict[str, Note]] = {}
        self._by_size: dict[int, list[tuple[Gist, Note]]] = {}
        self.repeated: list[Note] = []
        for note in notes:
            for gist in dict.fromkeys(map(gist_of, note.questions)):
                if not gist.words:
                    continue
                earlier = self._by_key.get(_keys(gist)[0], {}).get(gist.asking)
                if earlier and earlier.answer != note.answer:
                    self.repeated.append(earlier)
                for key in _keys(gist):
                    self._by_key.setdefault(key, {})[gist.asking] = note
                self._by_size.setdefault(len(gist.words), []).append((gist, note))

    def find(self, question: str) -> tuple[Note, bool] | None:
        """The note, and whether its words matched with no slip."""
        asked = gist_of(question)
        if not asked.words:
            return None
        for key in _keys(asked):
            notes = self._by_key.get(key, {})
            fitting = [note for asking, note in notes.items() if _fits(asked.asking, asking)]
            if note := notes.get(asked.asking) or (fitting[0] if len(fitting) == 1 else None):
                return note, True
        near = {
            note.line: note
            for gist, note in self._by_size.get(len(asked.words), ())
            if _fits(asked.asking, gist.asking) and _one_slip(asked.words, gist.words)
        }
        return (near.popitem()[1], False) if len(near) == 1 else None


def _keys(gist: Gist) -> list[str]:
    """The words run together, as "wi-fi" is "wifi"; then in any order, unless order carries meaning."""
    stems = [word.removesuffix("s") if len(word) > 3 else word for word in gist.words]
    if len(stems) > 3 or "from" in stems or gist.asking not in ("what", "where", "when", ""):
        return ["".join(stems)]
    return ["".join(stems), "".join(sorted(stems))]


def _fits(asked: str, written: str) -> bool:
    return asked == written or (not written and asked in _FOR_A_TOPIC) or (not asked and written == "what")


def _one_slip(asked: tuple[str, ...], written: tuple[str, ...]) -> bool:
    """One word may be mistyped or misheard, if another word confirms the note."""
    if len(asked) < 2 or (asked[0] != written[0] and asked[-1] != written[-1]):
        return False
    different = [(a, b) for a, b in zip(asked, written, strict=True) if a != b]
    if len(different) != 1:
        return False
    a, b = different[0]
    # Short names such as Tim and Tom, or Maria and Marie, are different people.
    if min(len(a), len(b)) > 6:
        return is_slip(a, b) or (a.isalpha() and sound_key(a) == sound_key(b))
    return sorted(a) == sorted(b) and is_slip(a, b)
