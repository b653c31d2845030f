"""One transcript, and the meanings that it may have, from the surest to the boldest."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from itertools import combinations, islice

from cqd.answering.follow_ups import Rewrite, corrections, fits
from cqd.answering.paraphrases import marks_of, offsets
from cqd.answering.parsing import Parse
from cqd.answering.understanding import Understanding
from cqd.grammar.matcher import Match, Wanted, unmarked
from cqd.grammar.sentence import Mark, Sentence, Setting
from cqd.grammar.words import Words, as_said, made_up, split
from cqd.parser import Entity, Example
from cqd.skill.answer import Exchange, Meaning
from cqd.text import Wording

# A wording with free slots can be cut up in very many ways, and each costs a skill a look-up.
_MOST_MEANINGS = 120
# How many of a question's meanings a correction is tried on, when no answer has settled which it had.
_MOST_CORRECTED = 3
# How many words that the grammar knows may be left out of a validated sentence.
_MOST_DROPPED = 3
_LEAST_PROBABILITY = 0.5
# Fewer words than this are too easily all an intent's own: "you got it".
_SHORTEST_PARAPHRASE = 4


@dataclass(frozen=True)
class Context:
    """`wanted` has the intents that some skill handles, and `recent` the questions before this one."""

    now: datetime
    country: str
    wanted: Wanted
    previous: Exchange | None = None
    recent: Sequence[Meaning] = ()
    # The intents that are matched only against a reply, or a follow-up to one.
    replies: Wanted = field(default_factory=dict)


class Question:
    def __init__(self, text: str, understanding: Understanding, context: Context) -> None:
        self.text = text
        self.parse = Parse(understanding.training, text, context.now, context.country)
        self.training = understanding.training
        self._understanding = understanding
        self._normaliser = understanding.normaliser
        self._matcher = understanding.matcher
        self._context = context
        self._wordings = self._normaliser.as_said(text)
        self._slip = self._normaliser.slip(self._wordings[0]) if self._wordings else None
        self._validated = understanding.validated(split(text))

    def rounds(self) -> Iterator[list[Meaning]]:
        """The meanings to offer the skills, a round at a time. Only an unanswered round costs the next."""
        if self._validated:
            yield from self._as_validated(self._validated)
            return
        if not self._wordings:
            yield []
            return
        if self._slip and self._slip.sure:
            yield self._corrected()
        if self._is_correction:
            yield self._rewritten(self._rewrites, same_intent=True)
        yield self.as_said
        if not self._is_correction:
            yield self._rewritten(self._rewrites, same_intent=True)
        yield self._rewritten(self._rewrites, same_intent=False)
        if self._slip and not self._slip.sure:
            yield self._corrected()
        yield self._meanings(self._rephrased, loose=True, wanted=self._guessable)

    @cached_property
    def as_said(self) -> list[Meaning]:
        """The exact matches of the question, with only its courtesies and hesitations taken off."""
        return self._meanings(self._wordings)

    @property
    def likeliest(self) -> list[Meaning]:
        """What the question most likely meant, for a correction if it finds no answer."""
        return (
            [] if self._validated else [each for each in self.as_said[:_MOST_CORRECTED] if each.has_wording]
        )

    @cached_property
    def bare(self) -> "Question | None":
        """The question without its courtesies, hesitations and slips, if it has any."""
        texts = self._normaliser.texts(self.text)
        if not texts or len(split(texts[0])) == len(split(self.text)):
            return None
        return Question(texts[0], self._understanding, self._context)

    def after(self, recent: Sequence[Meaning]) -> "Question":
        """The same words, as a follow-up to these meanings alone."""
        return Question(self.text, self._understanding, replace(self._context, recent=recent))

    def corrections(self) -> list[Meaning]:
        """The recent question as these words would put it right, if they are worded as a correction."""
        rewrites = [each for each in self._rewrites if each.corrects] if self._wordings else []
        return self._rewritten(rewrites, same_intent=True)

    def meanings_among(self, wanted: Wanted) -> list[Meaning]:
        """What the words may mean as a reply, of these intents alone."""
        if not self._wordings:
            return []
        reply = Question(self.text, self._understanding, replace(self._context, wanted=wanted, recent=()))
        corrected = reply._corrected() if self._slip else []
        rephrased = reply._meanings(reply._rephrased, loose=True)
        if self._slip and self._slip.sure:
            return corrected + reply.as_said + rephrased
        return reply.as_said + corrected + rephrased

    @property
    def opens_as_question(self) -> bool:
        return any(self._normaliser.starts_with("question_start", each.bare) for each in self._wordings[:1])

    @property
    def requests(self) -> list[Meaning]:
        """What the words would ask for by themselves, when they might also be a reply."""
        # Until its resolver has spoken, "X in Y" fits "the cake in the oven". Its own first word is surer.
        return [each for each in self.as_said if each.has_wording and 0 not in each.guessed]

    @cached_property
    def agrees(self) -> bool | None:
        """None unless it is a plain yes, or opens with a no."""
        return self._understanding.follow_ups.agrees(self._wordings[0]) if self._wordings else None

    @property
    def may_correct(self) -> bool:
        """Whether it is worded as a correction of a recent question."""
        return bool(self._wordings) and self._is_correction

    def intents_of(self, skill: str) -> list[str]:
        return self._understanding.language.intents(skill)

    def fits_any(self, intents: Iterable[str]) -> bool:
        """Whether the question has the shape of one of these intents, whatever fills its slots."""
        wanted = {intent: self._matcher.labels(intent) for intent in intents}
        return bool(self._meanings(self._wordings, wanted=wanted))

    @property
    def may_be_paraphrase(self) -> bool:
        """False when the parser could not be believed, whatever it said."""
        if self._validated or not self._wordings:
            return False
        bare = self._wordings[0].bare
        return len(bare) >= _SHORTEST_PARAPHRASE and not self._normaliser.starts_with("going_on", bare)

    def paraphrases(self) -> list[Meaning]:
        """The parser's reading, if every slot fits and no word is unexplained. It may have to wait."""
        words, context = self._wordings[0].bare, self._context
        text = as_said(words)
        reading = (
            self.parse if text == self.text else Parse(self.training, text, context.now, context.country)
        ).get()
        if reading.intent not in self._guessable or reading.probability < _LEAST_PROBABILITY:
            return []
        sentence = self._sentence(words, context.previous)
        free = context.wanted[reading.intent]
        marks = marks_of(reading.intent, reading.entities, sentence, offsets(words), self._matcher, free)
        if marks is None or self._matcher.unexplained(
            reading.intent, sentence, marks, self._normaliser.harmless
        ):
            return []
        meaning = Meaning(reading.intent, words, marks, context.previous, paraphrase=True)
        return [meaning] if meaning.has_wording else []

    @cached_property
    def _rewrites(self) -> list[Rewrite]:
        return self._understanding.follow_ups.rewrites(self._wordings[0], self._context.recent)

    @property
    def _is_correction(self) -> bool:
        """After "no", words that would go on from the last answer take the place of its question's."""
        wording = self._wordings[0]
        if wording.starts[0] == 0 or self._normaliser.starts_with("question_start", wording.bare):
            return False
        return bool(self._rewrites) and self._rewrites[0].corrects

    @cached_property
    def _guessable(self) -> Wanted:
        """The intents that may be guessed at. The clock's may not for "what is a year", which it disowns."""
        wording = self._wordings[0]
        disowned = self._understanding.disowned(self._sentence(wording.words, None), wording)
        return {intent: free for intent, free in self._context.wanted.items() if intent not in disowned}

    @cached_property
    def _rephrased(self) -> list[Wording]:
        return self._normaliser.rephrased(self._wordings[0], self._understanding.vocabulary)

    def _corrected(self) -> list[Meaning]:
        """The slots of the part before the slip show best which words the correction replaces."""
        assert self._slip
        said = self._meanings([self._normaliser.wording(self._slip.said)], loose=True)[:_MOST_CORRECTED]
        rewrites = [rewrite for meaning in said for rewrite in corrections(self._slip.meant, meaning)]
        by_words = self._meanings(self._normaliser.corrected(self._slip), loose=True)
        # A whole new question after the slip replaces the old one.
        if self._normaliser.starts_with("question_start", self._slip.meant):
            return by_words
        return self._rewritten(rewrites, same_intent=True) + by_words

    def _rewritten(self, rewrites: Sequence[Rewrite], same_intent: bool) -> list[Meaning]:
        meanings = []
        for rewrite in rewrites:
            intent = rewrite.earlier.intent
            wanted = {
                name: free for name, free in self._context.wanted.items() if (name == intent) == same_intent
            }
            if intent in self._context.replies:
                wanted = {intent: self._context.replies[intent]} if same_intent else {}
            # A correction takes the place of its question, and so goes on from what that went on from.
            previous = rewrite.earlier.previous if rewrite.corrects else self._context.previous
            whole = Wording(rewrite.words, (0,), (len(rewrite.words),))
            found = self._match(whole, wanted, previous, loose=same_intent)
            meanings += [
                replace(meaning, follows=rewrite.earlier, corrects=rewrite.corrects)
                for meaning in found
                if fits(rewrite, meaning)
            ]
        return meanings[:_MOST_MEANINGS]

    def _as_validated(self, example: Example) -> Iterator[list[Meaning]]:
        """The user has settled the intent. The grammar may still know the slots better than the labels do."""
        if example.intent not in self._context.wanted or not self._wordings:
            yield []
            return
        intent, previous = example.intent, self._context.previous
        wanted = {intent: self._context.wanted[intent]}
        words = split(self.text)
        sentence = self._sentence(words, previous)
        entities = [Entity(span.start, span.end, span.label, "") for span in example.entities]
        starts = [word.start for word in split(example.text)]
        marks = marks_of(intent, entities, sentence, starts, self._matcher, wanted[intent])
        labelled = [] if marks is None else [Meaning(intent, words, marks, previous)]
        # Whatever the grammar does not know, the user has said to be part of the wording.
        strange = self._matcher.strange(intent, sentence, marks or ())
        known = self._without(words, strange)
        matched = self._meanings([*self._rephrased, known], loose=True, wanted=wanted)
        yield _agreeing(matched, labelled) + labelled + matched
        if not labelled:
            return
        # Labels cannot give constants, such as event="sunset" in "when does sunset roll around".
        # The nearest wording can: leave out as few more words as will make one match.
        droppable = [at for at in unmarked(sentence, marks or ()) if at not in strange]
        for count in range(1, _MOST_DROPPED + 1):
            choices = islice(combinations(droppable, count), _MOST_MEANINGS)
            shorter = (self._without(words, [*strange, *dropped]) for dropped in choices)
            yield _agreeing(self._meanings(shorter, loose=True, wanted=wanted), labelled)

    def _without(self, words: Words, dropped: Sequence[int]) -> Wording:
        return self._normaliser.wording(tuple(word for at, word in enumerate(words) if at not in dropped))

    def _meanings(
        self, wordings: Iterable[Wording], loose: bool = False, wanted: Wanted | None = None
    ) -> list[Meaning]:
        meanings = []
        wanted = self._context.wanted if wanted is None else wanted
        for wording in wordings:
            previous = self._context.previous if wording.refers else None
            meanings += self._match(wording, wanted, previous, loose)
            if previous and previous.subject and (spelled := _spelled_out(wording.words)) != wording.words:
                meanings += self._match(self._normaliser.wording(spelled), wanted, previous, loose)
        return meanings[:_MOST_MEANINGS]

    def _match(
        self, wording: Wording, wanted: Wanted, previous: Exchange | None, loose: bool
    ) -> list[Meaning]:
        sentence = self._sentence(wording.words, previous)
        spare = self._normaliser.spare if loose else None
        # Most wordings that start with a free slot would fit any question. The loose round still finds
        # the rare name that opens like one: "When Harry Met Sally's director".
        asking = () if loose else self._normaliser.asking(wording)
        matches = self._matcher.match(sentence, wording.starts, wording.ends, wanted, spare, asking)
        return [_meaning(match, wording.words, previous) for match in matches[:_MOST_MEANINGS]]

    def _sentence(self, words: Words, previous: Exchange | None) -> Sentence:
        setting = Setting(self._context.now, self._context.country, self._understanding.language.dictionaries)
        if previous:
            setting = replace(setting, subject=previous.subject, value=previous.value)
        return Sentence(words, setting)


def _agreeing(meanings: list[Meaning], labelled: list[Meaning]) -> list[Meaning]:
    """Those that fill every slot that the user labelled, with the same words."""
    slots = {(each.label, each.text) for meaning in labelled for each in meaning.entities}
    return [each for each in meanings if slots <= {(one.label, one.text) for one in each.entities}]


def _meaning(match: Match, words: Words, previous: Exchange | None) -> Meaning:
    """A meaning holds only the words that matched, so that a follow-up can add to their end."""

    def moved(mark: Mark) -> Mark:
        children = tuple(map(moved, mark.children))
        return replace(mark, start=mark.start - match.start, end=mark.end - match.start, children=children)

    marks = tuple(map(moved, match.marks)) if match.start else match.marks
    return Meaning(match.intent, words[match.start : match.end], marks, previous)


def _spelled_out(words: Words) -> Words:
    """Put "there" as "in there" and "his" as "he's", so that a grammar's own slot can take the pronoun."""
    forms = {"his": "he", "her": "she", "its": "it", "their": "they"}
    spelled: Words = ()
    for at, word in enumerate(words):
        before = words[at - 1].plain if at else ""
        if word.plain == "there" and before not in ("in", "is", "are", "from", "to", "of"):
            spelled = (*(spelled[:-1] if before == "over" else spelled), *made_up("in"), word)
        elif word.plain in forms and at + 1 < len(words):
            spelled += (
                word._replace(plain=forms[word.plain], said=forms[word.plain]),
                word._replace(plain="'s", said="'s", gap=""),
            )
        else:
            spelled += (word,)
    return spelled
