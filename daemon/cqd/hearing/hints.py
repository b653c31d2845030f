"""What the recogniser is told to expect."""

import contextlib
import functools
import hashlib
import itertools
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from cqd.answering import commands
from cqd.answering.assistant import Assistant
from cqd.corpus.sources import SkillFiles, merged_entries
from cqd.errors import InputError
from cqd.grammar import GraphBuilder
from cqd.grammar.words import ARTICLES
from cqd.hearing.endings import Endings
from cqd.hearing.expectations import ANY_WORD, Sense
from cqd.parser import UNKNOWN, Example, Reading
from cqd.parser.examples import type_of
from cqd.parser.reading import leaves
from cqd.skill.answer import Action, Answer, Meaning
from cqd.skill.resources import Resources, read_vocabulary
from cqd.values import TYPES

# The weight of a sentence that was given whole, where a grammar's sample has about 1.
_GIVEN_WEIGHT = 10.0
_MOST_GIVEN_WEIGHT = 4000.0
# What a skill's sample weighs if no two of them are alike, and at the least.
_VARIED_WEIGHT, _LEAST_WEIGHT = 2.0, 0.5
# One sample in so many stands for every word of a dictionary or a vocabulary file.
_WHOLE_LIST_TURN = 3
_EXPANSIONS_PER_LINE = 50
_MOST_PHRASES, _MOST_WORDS = 20_000, 100_000
# Samples of each skill's grammar, and of all together.
_SAMPLES, _MOST_SAMPLES = 3000, 30_000
# A list of names fills a slot when it holds this share of the slot's sampled values.
_OVERLAP = 0.2
# A slot with this many different single words takes any word.
_OPEN_SLOT = 100
# How known a question counts as if it has the shape of one, but no skill can make anything of its slots.
_DECLINED = 0.1
_QUESTION = re.compile(r"(what|who|when|where|why|how|which|is|are|do|does|can|tell)('s)? \S+ ", re.I)

Names = dict[str, list[str]]


class _Lists:
    """What one method of each skill last returned. A skill that is busy now keeps its earlier list."""

    def __init__(self, assistant: Assistant, method: str, limit: int) -> None:
        self._ask = functools.partial(assistant.skills.listed, method, limit)
        # As JSON, which takes a seventh of the memory of 100,000 strings.
        self._kept: dict[str, str] | None = None
        self.complete = False

    def refresh(self) -> dict[str, str]:
        lists, earlier = self._ask(), self._kept or {}
        kept = {skill: earlier[skill] for skill in lists if skill in earlier}
        kept |= {skill: json.dumps(listed) for skill, listed in lists.items() if listed is not None}
        self._kept, self.complete = dict(sorted(kept.items())), len(kept) == len(lists)
        return self._kept

    def by_skill(self) -> Names:
        kept = self.refresh() if self._kept is None else self._kept
        return {skill: json.loads(listed) for skill, listed in kept.items()}


class SkillHints:
    """The Hints of cqd.hearing, from the skills that are loaded now."""

    def __init__(self, assistant: Assistant) -> None:
        self._assistant = assistant
        self._learnt = ("", Endings(()))
        self._phrases = _Lists(assistant, "cqd_phrases", _MOST_PHRASES)
        self._words = _Lists(assistant, "cqd_words", _MOST_WORDS)

    def key(self) -> str:
        """Ask the skills afresh. The other methods go by those replies, so a key always fits its hints."""
        self._phrases.refresh()
        self._words.refresh()
        parts = [self._assistant.plan.language.key, self._given(), sorted(self.words())]
        return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]

    def complete(self) -> bool:
        return self._phrases.complete and self._words.complete

    def sentences(self) -> Iterator[tuple[str, float]]:
        language = self._assistant.plan.language
        given, names = self._given()
        yield from ((text, min(_GIVEN_WEIGHT, _MOST_GIVEN_WEIGHT / len(given))) for text in given)
        names |= self._dictionaries()
        # The training sentences cover every word, but are too few to show which follows which.
        yield from language.sentences()
        sources = self._assistant.plan.sources
        count = min(_SAMPLES, _MOST_SAMPLES // max(len(sources), 1))
        with_words = {skill for skill, words in self._words.by_skill().items() if words}
        for source in sources:
            samples = language.samples(source.skill_id, count, by_breadth=True)
            kinds = slot_kinds(samples, names, source.skill_id, source.skill_id in with_words)
            yield from weighted_sentences(samples, kinds).items()

    def names(self) -> Names:
        return self._given()[1] | self._dictionaries()

    def words(self) -> set[str]:
        return set().union(*self._words.by_skill().values())

    def sense(self, text: str) -> Sense:
        assistant = self._assistant
        question = assistant.understand(text)
        if command := assistant.commands.propose(question.as_said):
            return _sense_of(command.meaning, acts=bool(command.meaning.entities))
        # Either may be a reply. A no is often the start of a correction.
        if question.agrees or (question.agrees is False and len(set(text.split())) == 1):
            return Sense(1.0, question.agrees, unfinished=not question.agrees)
        matches = [meaning for meaning in question.as_said if meaning.has_wording]
        reading = question.parse.get() if question.parse.ready else None
        unfinished = reading is not None and self._endings().unfinished(reading)
        sense_of = functools.partial(_sense_of, unfinished=unfinished)
        # Only the skill knows whether a slot names anything: "what is vertigo", "what is way to go".
        bid = assistant.probe(question) if matches else None
        if bid and isinstance(bid.data, Action):
            return sense_of(bid.data.meaning, acts=bool(bid.data.meaning.entities))
        if bid and isinstance(bid.data, Answer) and bid.data.meaning:
            return sense_of(bid.data.meaning, answer=bid.data.text)
        # The parser never saw the rare wordings, so a match outranks it where no slot is guessed.
        if matches and not matches[0].guessed:
            return sense_of(matches[0])
        if reading is None:
            return sense_of(matches[0], _DECLINED) if matches else Sense(0.0, text)
        if reading.intent == UNKNOWN:
            return Sense(0.0, text, unfinished)
        if any(meaning.intent == reading.intent for meaning in matches):
            return sense_of(reading, _DECLINED)
        known = reading.probability * 0.5 ** len(reading.unexplained)
        # "Set of time for ten minutes" must wait for a better transcript: only the first asked may act.
        return sense_of(reading, known, acts=self._acts(reading.intent))

    def _acts(self, intent: str) -> bool:
        owners = (hosted.handlers for hosted in self._assistant.skills if hosted.handlers)
        return any(handler.acts for owner in owners for handler in owner.intents.get(intent, ()))

    def _endings(self) -> Endings:
        language = self._assistant.plan.language
        if self._learnt[0] != language.key:
            self._learnt = (language.key, Endings(language.examples()))
        return self._learnt[1]

    def _given(self) -> tuple[list[str], Names]:
        """Return the sentences and the names that come from anywhere but a grammar."""
        sentences = [
            "yes",
            "no",
            *_commands(),
            *(example.text for example in self._assistant.validated.all()),
        ]
        for lines in self._files(".intent").values():
            sentences += [re.sub(r"\{.*?\}+", f"{{{ANY_WORD}}}", line) for line in lines]
        names = self._files(".voc") | self._files(".entity")
        for skill, phrases in self._phrases.by_skill().items():
            sentences += filter(_QUESTION.match, phrases)
            names[skill] = list(itertools.filterfalse(_QUESTION.match, phrases))
        return sentences, names

    def _dictionaries(self) -> Names:
        """Return each dictionary's values and synonyms."""
        paths = [
            path
            for s in self._assistant.plan.sources
            for path in SkillFiles.find(s.folder / "grammar").dictionaries
        ]
        entries = {path.stem: merged_entries(p for p in paths if p.stem == path.stem) for path in paths}
        return {
            f"{name}.dictionary": [text for value, synonyms in found.items() for text in (value, *synonyms)]
            for name, found in entries.items()
        }

    def _files(self, suffix: str) -> Names:
        """Return the lines of each such file, by a name such as "lists/groceries.voc"."""
        files = {}
        for source in self._assistant.plan.sources:
            for path in dict.fromkeys(Resources(source.folder).all(suffix, "vocab").values()):
                # The skill that owns a broken file reports it.
                with contextlib.suppress(InputError):
                    lines = [line for each in read_vocabulary(path) for line in each[:_EXPANSIONS_PER_LINE]]
                    files[f"{source.skill_id}/{path.name}"] = lines
        return files


@functools.cache
def _commands() -> list[str]:
    """The usual wordings of the built-in commands."""
    graph = GraphBuilder.read(*commands.GRAMMARS).build()
    return sorted({sample.text for group in graph.intents() for sample in graph.samples(group, 60, seed=0)})


def _sense_of(
    meaning: Meaning | Reading,
    known: float = 1.0,
    unfinished: bool = False,
    acts: bool = False,
    answer: str = "",
) -> Sense:
    values = [entity.text if entity.value is None else entity.value for entity in leaves(meaning.entities)]
    return Sense(known, (meaning.intent, *map(str, values)), unfinished, acts, bool(values), answer)


def slot_kinds(
    examples: Sequence[Example], names: Mapping[str, Sequence[str]], skill: str, has_words: bool = False
) -> Names:
    """Return the kinds of name that fill each of a skill's slots. One that `has_words` has `cqd_words`."""
    values: dict[str, set[str]] = defaultdict(set)
    for example in examples:
        for span in leaves(example.entities):
            # A list that holds "two" or "Friday" is not all that a number or a date can be.
            if type_of(span.label) not in TYPES:
                values[type_of(span.label)].add(_bare(example.text[span.start : span.end]))
    # Dictionaries and phrases are shared, but a vocabulary file is its skill's own.
    usable = [kind for kind in names if "/" not in kind or kind.startswith(f"{skill}/")]
    listed = {kind: set(map(_bare, names[kind])) for kind in usable}
    kinds: Names = {}
    for slot, sampled in values.items():
        fitting = [kind for kind in listed if len(listed[kind] & sampled) >= _OVERLAP * len(sampled)]
        if len(sampled) >= _OPEN_SLOT and sum(" " in value for value in sampled) < len(sampled) / 10:
            kinds[slot] = [ANY_WORD]
        elif fitting:
            kinds[slot] = [max(fitting, key=lambda kind: len(listed[kind]))]
    # A skill's own names, such as an archive's titles, need not be among its grammar's examples.
    spare = [slot for slot in values if slot not in kinds]
    unplaced = listed.get(skill, set()).difference(*(listed.get(kind, ()) for (kind,) in kinds.values()))
    widest = max(spare, key=lambda slot: len(values[slot]), default=None)
    if widest and len(unplaced) > len(listed.get(skill, ())) / 2:
        kinds[widest] = [skill, ANY_WORD]
    elif widest and has_words:
        kinds[widest] = [ANY_WORD]
    return kinds


def weighted_sentences(samples: Sequence[Example], kinds: Names) -> dict[str, float]:
    """Return a skill's samples for priming. A skill with few sentences is seldom asked, and weighs less."""
    variety = len({sample.text for sample in samples}) / max(len(samples), 1)
    weight = max(_VARIED_WEIGHT * variety, _LEAST_WEIGHT)
    # A list cannot tell that "capital" is asked far more than "motto". The grammar's own choice does.
    named = {slot: each for slot, each in kinds.items() if not each[0].endswith((".dictionary", ".voc"))}
    counts = Counter(
        with_kinds(sample, named if turn % _WHOLE_LIST_TURN else kinds, turn)
        for turn, sample in enumerate(samples)
    )
    return {text: count * weight for text, count in counts.items()}


def with_kinds(example: Example, kinds: Names, turn: int) -> str:
    """Return the example's text with `{kind}` in each slot that has any. Its kinds take turns."""
    text = example.text
    for span in sorted(leaves(example.entities), key=lambda span: -span.start):
        value = text[span.start : span.end]
        if (fitting := kinds.get(type_of(span.label))) and not value.endswith("'s"):
            first = value.lower().partition(" ")[0]
            article = f"{first} " if " " in value and first in ARTICLES else ""
            text = f"{text[: span.start]}{article}{{{fitting[turn % len(fitting)]}}}{text[span.end :]}"
    return text


def _bare(name: str) -> str:
    return name.lower().removeprefix("the ")
