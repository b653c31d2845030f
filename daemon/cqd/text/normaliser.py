"""From a question as it was said to the wordings that a grammar may know."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from cqd.grammar.index import Index
from cqd.grammar.matcher import parts_under
from cqd.grammar.nodes import Group
from cqd.grammar.words import PREPOSITIONS, Word, Words, made_up, split
from cqd.text.phrases import Phrases
from cqd.text.repairs import corrected, is_number, without_stammers
from cqd.text.typos import Vocabulary
from cqd.text.word_order import QUESTION_WORDS, direct_orders
from cqd.text.wording import Wording
from cqd.values.detection import may_start

GRAMMAR = Path(__file__).with_name("speech.grammar")
# Nobody asks a longer question in one breath, and the work grows faster than the length.
MOST_WORDS = 80
_MOST_REPHRASINGS = 24
# A shorter stray word is not tried as a place: "oh" and "hi" are states too.
_SHORTEST_NAME = 4


@dataclass(frozen=True)
class Slip:
    """A question that corrects itself: `said`, then `meant`. It is not `sure` if the cue was only a "no"."""

    said: Words
    meant: Words
    sure: bool


class Normaliser:
    """`groups` are those of speech.grammar. Thread-safe."""

    def __init__(self, groups: Mapping[str, Group]) -> None:
        self.spare = groups["spare"]
        self.harmless = groups["harmless"]
        self._groups = groups
        self._index = Index()
        # Commands, intents and skills all ask about the same question.
        self._phrases = lru_cache(maxsize=32)(self._find_phrases)
        self.wording = lru_cache(maxsize=32)(self._peel)

    def as_said(self, question: str) -> list[Wording]:
        """The question without its hesitations, and then with them: "what does um mean"."""
        words = split(question)
        if not 0 < len(words) <= MOST_WORDS:
            return []
        hesitations = {start for start, _ in self._phrases(words).spans("hesitation")}
        fluent = tuple(word for at, word in enumerate(words) if at not in hesitations)
        return [self.wording(each) for each in dict.fromkeys((fluent, words)) if each]

    def slip(self, wording: Wording) -> Slip | None:
        """The last self-correction: "in Paris, I mean London"."""
        words, phrases = wording.words, self._phrases(wording.words)
        start = wording.starts[0]
        for name in ("correction", "weak_correction"):
            cues = [span for span in phrases.spans(name) if start < span[0] and span[1] < wording.ends[0]]
            if cues:
                end = max(end for _, end in cues)
                first = min(first for first, last in cues if last == end)
                return Slip(words[start:first], words[end : wording.ends[0]], sure=name == "correction")
        return None

    def corrected(self, slip: Slip) -> list[Wording]:
        return [self.wording(words) for words in corrected(slip.said, slip.meant)]

    def rephrased(self, wording: Wording, vocabulary: Vocabulary) -> list[Wording]:
        """The wording itself, and then what it may have been meant as, the least changed first."""
        tidy = without_stammers(wording.words)
        wholes = [self.wording(words, boldly=True) for words in (wording.words, tidy, *vocabulary.mend(tidy))]
        questions = [
            *wholes,
            *(part for whole in dict.fromkeys(wholes) for part in self._questions_in(whole)),
        ]
        direct = [other for question in dict.fromkeys(questions) for other in self._direct(question)]
        return list(dict.fromkeys([*questions, *direct]))[:_MOST_REPHRASINGS]

    def texts(self, question: str, vocabulary: Vocabulary | None = None) -> list[str]:
        """Every wording as text, the likeliest first, for a skill that does its own matching.

        Without a vocabulary only courtesies, hesitations and plain self-corrections are taken out.
        """
        wordings = self.as_said(question)
        slip = self.slip(wordings[0]) if wordings else None
        if vocabulary and wordings:
            wordings += self.corrected(slip) if slip else []
            wordings += self.rephrased(wordings[0], vocabulary)
        if slip and slip.sure:
            wordings = self.corrected(slip) + wordings
        return list(dict.fromkeys(text for wording in wordings for text in wording.texts()))

    def words(self) -> set[str]:
        return {word for part in parts_under(self._groups.values()) for word in part.words}

    def starts_with(self, name: str, words: Words) -> int:
        """The length of the phrase of this group that the words start with, or 0."""
        return next(iter(self._phrases(words).ends(name, 0)), 0)

    def asking(self, wording: Wording) -> set[int]:
        """The positions of the "what is" or "how many" that the question opens with."""
        phrases = self._phrases(wording.words)
        return {
            at
            for start in wording.starts
            for end in phrases.ends("interrogative", start)
            for at in range(start, end)
        }

    def spans(self, name: str, words: Words) -> list[tuple[int, int]]:
        """The start and end of each phrase of this group among the words."""
        return self._phrases(words).spans(name)

    def _find_phrases(self, words: Words) -> Phrases:
        return Phrases(words, self._groups, self._index)

    def _peel(self, words: Words, boldly: bool = False) -> Wording:
        phrases = self._phrases(words)
        starts = [start for start in phrases.after_run("lead_in") if start < len(words)]
        if len(words) > 1 and phrases.ends("pleasantry", len(words) - 2):
            starts = [start for start in starts if start < len(words) - 1]
        ends = {len(words)}
        for start in reversed(range(1, len(words))):
            names = ["sign_off"]
            if _after_pause(words, start):
                names += ["afterthought", "address"]
            elif boldly:
                names += ["afterthought"]
            if any(not ends.isdisjoint(phrases.ends(name, start)) for name in names):
                ends.add(start)
        return Wording(words, tuple(starts), tuple(sorted(ends)))

    def _questions_in(self, wording: Wording) -> Iterator[Wording]:
        """The question without a remark before or after it, or with a phrase from its front at its end."""
        words, phrases = wording.words, self._phrases(wording.words)
        first, last = wording.starts[0], wording.ends[0]
        for cut in range(first + 1, last - 1):
            if phrases.ends("correction", cut):
                return  # What stands before it has been taken back, and is no question by itself.
            paused = _after_pause(words, cut)
            if paused or phrases.ends("question_start", cut):
                yield from self._after(wording, cut, paused)
            if phrases.ends("excuse", cut) or (paused and phrases.ends("remark", cut)):
                yield self.wording(words[:cut], boldly=True)
            if self._rules_out(words[first:cut], words[cut:last], paused):
                yield self.wording(words[:cut], boldly=True)
        if first + 2 < last and self._is_stray(words[first : first + 1]):
            rest = self.wording(words[first + 1 :], boldly=True)
            # The first word of "it is dark" is its subject, and no stray.
            asks = rest.words[0].plain in ("is", "are", "do", "does") and not phrases.ends("remark", first)
            if rest.starts[0] > 0 or asks:
                yield rest

    def _after(self, wording: Wording, cut: int, paused: bool) -> Iterator[Wording]:
        """What to make of the words before `cut`, if the question starts there."""
        front = wording.words[wording.starts[0] : cut]
        question = self.wording(wording.words[cut:], boldly=True)
        if self._phrases(front).after_run("false_start")[0] == len(front):
            if paused or question.words[0].plain in QUESTION_WORDS:
                yield question
            return
        if self.starts_with("fronted", front) or _is_value(front[0]):  # in Tokyo, what time is it
            yield self.wording(question.bare + front)
        if len(front) == 1 and self._is_stray(front):
            if len(front[0].plain) >= _SHORTEST_NAME:
                yield self.wording(question.bare + made_up("in") + front)
            yield question
        elif len(front) > 1 and self._is_remark(wording, cut, paused):
            # The remark may hold the question's place: "I'm in Paris, what time is it there".
            if place := _last_place(front):
                bare = tuple(word for word in question.bare if word.plain not in ("there", "here"))
                yield replace(self.wording(bare + made_up("in") + place), refers=False)
            yield replace(question, refers=False)

    def _rules_out(self, question: Words, rest: Words, paused: bool) -> bool:
        """Tell "in London, not Paris" from "what is the dog not allowed"."""
        if rest[0].plain != "not" or len(question) < 3 or len(rest) > 4:
            return False
        if paused or (is_number(question[-1]) and is_number(rest[1])):
            return True
        led_by = {word.plain for word in question[-3:-1]} & PREPOSITIONS
        return bool(led_by) and len(rest) <= 3 and {word.plain for word in rest} & PREPOSITIONS <= led_by

    def _is_stray(self, word: Words) -> bool:
        """Whether a first word can be a scrap of the wake word or of other talk."""
        return not (
            _is_value(word[0]) or word[0].plain in QUESTION_WORDS or self.starts_with("governing", word)
        )

    def _is_remark(self, wording: Wording, cut: int, paused: bool) -> bool:
        phrases = self._phrases(wording.words)
        if not paused and any(end == cut for _, end in phrases.spans("governing")):
            return False
        # "I need" is a lead-in, and also begins the remark "I need to leave soon".
        if any(phrases.ends("remark", start) for start in wording.starts):
            return True
        first = wording.starts[0]
        return (
            paused
            and not phrases.ends("governing", first)
            and self._is_stray(wording.words[first : first + 1])
        )

    def _direct(self, wording: Wording) -> Iterator[Wording]:
        """The direct forms of an indirect question: "tell me the time", "do you know what time it is"."""
        phrases, end = self._phrases(wording.words), wording.ends[0]
        for start in wording.starts:
            words = wording.words[start:end]
            if len(words) < 2:
                continue
            forms = list(direct_orders(words, indirect=start > 0))
            asked = any(start in phrases.ends("asking", earlier) for earlier in wording.starts)
            if asked and _is_noun_phrase(words):
                forms.append(made_up("what is") + words)
            if words[0].plain == "how" and words[1].plain == "to":
                forms.append(made_up("how do you") + words[2:])
            yield from (replace(self.wording(form), refers=wording.refers) for form in forms)
            if forms:
                return


def _after_pause(words: Words, at: int) -> bool:
    """Whether punctuation stands before this word. A full stop after a short word ends an abbreviation."""
    gap = words[at].gap
    return any(mark in gap for mark in ",;:?!—…") or (". " in gap and len(words[at - 1].plain) > 2)


def _is_value(word: Word) -> bool:
    """Whether a number or a date may start with this word. The short ones, such as "a", mostly do not."""
    return is_number(word) or (may_start(word.plain) and len(word.plain) > 3)


def _last_place(remark: Words) -> Words:
    """The few words after the remark's last "in" or "to", where a place would stand."""
    for at in reversed(range(max(len(remark) - 4, 0), len(remark) - 1)):
        if remark[at].plain in ("in", "to"):
            return remark[at + 1 :]
    return ()


def _is_noun_phrase(words: Words) -> bool:
    """Only a definite one: "give me the time" is a question, and "give me pizza" is not."""
    if words[0].plain in QUESTION_WORDS:
        return False
    return words[0].plain in ("the", "my") or is_number(words[0]) or any(word.plain == "'s" for word in words)
