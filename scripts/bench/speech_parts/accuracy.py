"""How many questions survive being spoken."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from rapidfuzz.distance import Levenshtein

from cqd.answering.sources import find_skills, language_of
from cqd.hearing.priming import spoken_words
from cqd.paths import Paths
from cqd.settings import Settings
from cqd.values import detect
from questions import NOW, SETS, judge
from speech_parts.actions import is_wrong_action
from speech_parts.product import Line, Product

OUT_OF_SCOPE = ("order me a pizza", "dim the bedroom lamp", "will it snow on friday", "phone my sister")


@dataclass(frozen=True)
class Question:
    """With no `expect`, the right answer is the one that the question gets when it is typed."""

    text: str
    expect: str | list[str] | None = None
    typed: str | None = None
    typed_reply: Line = field(default_factory=dict, compare=False)

    @property
    def answerable(self) -> bool:
        return self.typed is not None and self.verdict(self.typed) == "right"

    def verdict(self, answer: str | None) -> str:
        if not answer:
            return "declined"
        if self.expect is None:
            return "right" if answer == self.typed else "wrong"
        return judge(answer, self.expect)


def with_typed(product: Product, questions: Sequence[Question]) -> list[Question]:
    replies = product.typed([question.text for question in questions])
    return [
        Question(q.text, q.expect, reply["answer"], reply)
        for q, reply in zip(questions, replies, strict=True)
    ]


def grammar_questions(each: int) -> list[Question]:
    paths = Paths.find()
    sources = find_skills(Settings(), paths, ())
    language = language_of(sources, paths)
    samples = [sample for source in sources for sample in language.samples(source.skill_id, each, seed=1)]
    return [
        *(Question(sample.text) for sample in samples),
        *(Question(text, "decline") for text in OUT_OF_SCOPE),
    ]


def real_questions(folder: Path) -> list[Question]:
    texts = [(folder / f"questions/{name}.jsonl").read_text(encoding="utf-8") for name in SETS]
    rows = [json.loads(line) for text in texts for line in text.split("\n") if line.strip()]
    return [Question(row["question"], row["expect"]) for row in rows]


def tally(questions: Sequence[Question], replies: Sequence[Line], misses: bool) -> Counter[str]:
    counts: Counter[str] = Counter()
    for question, reply in zip(questions, replies, strict=True):
        verdict, said = question.verdict(reply["answer"]), spoken_words(question.text)
        # "Do you mean flower, as in the plant, ...?" is no answer, right or wrong.
        if reply["skill"] == "dictionary" and (reply["answer"] or "").endswith("?"):
            verdict = "asked"
        counts.update(
            asked_back=verdict == "asked",
            wrong_actions=is_wrong_action(question.typed_reply, reply),
            asked=1,
            answerable=question.answerable,
            right=question.answerable and verdict == "right",
            wrong=verdict == "wrong",
            words=len(said),
            errors=Levenshtein.distance(said, spoken_words(reply["question"])),
        )
        if misses and (verdict == "wrong" or (question.answerable and verdict != "right")):
            print(f"    {verdict:8} {question.text!r} as {reply['question']!r}")
    return counts


def numbers_right(texts: Sequence[str], replies: Sequence[Line], misses: bool) -> int:
    """Count the transcripts that have every word of a recorded date, or the number after "enter"."""
    right = 0
    for text, reply in zip(texts, replies, strict=True):
        said, heard = spoken_words(text), spoken_words(reply["question"])
        same = _numbers(said) == _numbers(heard) if said[0] == "enter" else said == heard
        right += same
        if misses and not same:
            print(f"    misheard {text!r} as {reply['question']!r}")
    return right


def _numbers(words: Sequence[str]) -> list[object]:
    return [found.value for found in detect(" ".join(words), datetime.fromisoformat(NOW), ["number"])]


def share(counts: Counter[str], part: str, whole: str) -> str:
    return f"{counts[part]:4}/{counts[whole]:<4} {100 * counts[part] / max(counts[whole], 1):5.1f}%"


def describe(counts: Counter[str]) -> str:
    return (
        f"right {share(counts, 'right', 'answerable')}  wrong {share(counts, 'wrong', 'asked')}  "
        f"word errors {share(counts, 'errors', 'words')}  "
        f"asked back {counts['asked_back']}  wrong actions {counts['wrong_actions']}"
    )
