"""The wordings under which a note can be asked for."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from . import words
from .gist import Word, gist_of, singular
from .notebook import Note

_MOST_SENTENCE_WORDS = 12
_PHONE_NUMBER = re.compile(r"\d(?:[-. ()]{0,2}\d){6}")


class Entry(NamedTuple):
    """`askings` are the question words that it answers; "" stands for none."""

    note: Note
    title: str
    askings: frozenset[str]
    words: tuple[Word, ...]
    is_question: bool = False
    needs_title: bool = False  # the words are only a part of the title, so the answer must say all of it

    @property
    def has_phone_number(self) -> bool:
        return _PHONE_NUMBER.search(self.note.answer) is not None


def entries_of(note: Note) -> Iterator[Entry]:
    if not note.questions:
        yield from _of_sentence(note)
    for question in note.questions:
        asking, said = gist_of(question)
        if asking:
            askings = {asking, ""} if asking == "what" else {asking}
            yield Entry(note, question, frozenset(askings), said, is_question=True)
        else:
            yield from _of_topic(note, question, said)


def _of_topic(note: Note, topic: str, said: tuple[Word, ...]) -> Iterator[Entry]:
    """Under the heading "Guest wifi", the topic "Password" is also "Guest wifi password"."""
    askings = _for_a_topic(note.answer)
    # "Pickup time" answers "when is pickup".
    if len(said) > 1 and said[-1].text in ("time", "day", "date"):
        yield Entry(note, topic, frozenset({"when"}), said[:-1], needs_title=True)
    written = {word.text for word in said}
    heading = [word for word in gist_of(note.section).words if word.text not in written]
    if not heading or not said:
        yield Entry(note, topic, askings, said)
        return
    title = f"{note.section}, {topic}"
    heading[-1] = heading[-1]._replace(after=said[0].text)
    yield Entry(note, title, askings, (*heading, *said))
    # "Password" or "Shoe size" could be anybody's.
    if said[-1].text in words.GENERIC or written <= words.LOOKED_UP:
        yield Entry(note, title, askings, said, needs_title=True)
    else:
        yield Entry(note, topic, askings, said)


def subject_of(sentence: str) -> str:
    """The words before a sentence's verb, or else its first two."""
    said = sentence.split()
    for index, word in enumerate(said):
        if index and word.lower() in words.VERBS:
            return " ".join(said[:index])
    return " ".join(said[:2])


def _for_a_topic(answer: str) -> frozenset[str]:
    askings = {"", "what", "where", "when"}
    if re.search(r"[^\W\d]", answer):
        askings.add("who")
    if re.search(r"\d", answer):
        askings.add("how much")
    return frozenset(askings)


def _of_sentence(note: Note) -> Iterator[Entry]:
    """A question repeats the start of a sentence and asks for the rest, or asks who its subject is."""
    asking, said = gist_of(note.answer)
    if asking or len(said) < 2:
        return
    yield Entry(note, "", frozenset({""}), said)
    yield from _of_statement(note, said)
    # "I parked on level 3" answers "where did I park". The verb may have lost its "e", as "moved" has.
    verb = said[0]
    if verb.before in ("i", "we") and verb.text.endswith("ed"):
        for stem in (verb.text[:-2], verb.text[:-1]):
            yield from _of_statement(note, (Word("did", after="i"), verb._replace(text=stem), *said[1:]), 2)


def _of_statement(note: Note, said: tuple[Word, ...], fewest: int = 1) -> Iterator[Entry]:
    for end in range(fewest, min(len(said), _MOST_SENTENCE_WORDS)):
        start, rest = said[:end], said[end:]
        last = start[-1]
        has_verb = any(word.text in words.VERBS or word.before in words.COPULAS for word in start)
        # "The garage code is 0419" says nothing of the garage, nor "the key to the shed is ..." of the key.
        in_subject = any(word.after in words.COPULAS for word in rest) and last.after not in words.COPULAS
        if (in_subject or last.is_modifier) and not has_verb and not rest[0].text[0].isdigit():
            continue
        if last.text in words.PREPOSITIONS or last.text in words.NEGATIONS:
            continue
        askings = _answered_by(rest)
        yield Entry(note, "", askings, start)
        unplaced = tuple(word for word in start if word.text not in words.PLACING)
        if "where" in askings and unplaced != start:
            yield Entry(note, "", frozenset({"where"}), unplaced)
    for index, word in enumerate(said[:_MOST_SENTENCE_WORDS]):
        if index and (said[index - 1].after in words.COPULAS or word.text in words.VERBS):
            yield Entry(note, "", frozenset({"who"}), said[index:])
            break


def _answered_by(rest: tuple[Word, ...]) -> frozenset[str]:
    """The question words that the end of a sentence can answer."""
    texts = {singular(word.text) for word in rest} | {word.text for word in rest}
    has_number = any(text[0].isdigit() for text in texts)
    askings = {"", "what"}
    if has_number:
        askings.add("how much")
    if has_number or texts & words.TIMES:
        askings.add("when")
    if (texts & words.PLACES and not texts & words.TIMES) or texts & {"upstairs", "downstairs"}:
        askings.add("where")
    if rest[0].capital and not texts & words.TIMES:
        askings.add("who")
    return frozenset(askings)
