"""The answer to "what can you do"."""

from collections.abc import Callable, Iterable
from itertools import zip_longest

from cqd.errors import InputError
from cqd.hosting.hosted import HostedSkill
from cqd.skill.resources import Resources, expanded_lines

# More than this is too much to take in by ear.
_AT_A_TIME = 3
_MOST_WORDS = 44
# The first answer shows the range: a timer, a question and a list.
_FIRST_SKILLS = ("timers", "units", "lists")


class Abilities:
    """`sample` gives sentences from the grammar of a skill. Each time of asking tells of other things."""

    def __init__(self, sample: Callable[[str], list[str]]) -> None:
        self._sample = sample
        self._examples_told = 0
        self._topics_told = 0

    def tell(self, skills: Iterable[HostedSkill]) -> str:
        loaded = [hosted for hosted in skills if hosted.skill]
        if not loaded:
            return "I have no skills loaded."
        loaded.sort(key=lambda hosted: (*_FIRST_SKILLS, hosted.skill_id).index(hosted.skill_id))
        # Every skill's first example comes before any skill's second.
        examples = [each for row in zip_longest(*map(self._examples, loaded)) for each in row if each]
        topics = [hosted.topic for hosted in loaded if hosted.topic and not hosted.examples]
        few_examples = _next_few(examples, self._examples_told)
        few_topics = _next_few(topics, self._topics_told)
        while True:
            has_more = len(few_examples) + len(few_topics) < len(examples) + len(topics)
            text = _worded(few_examples, few_topics, has_more)
            if len(text.split()) <= _MOST_WORDS or len(few_examples) + len(few_topics) == 1:
                break
            (few_topics or few_examples).pop()
        self._examples_told += len(few_examples)
        self._topics_told += len(few_topics)
        return text

    def _examples(self, hosted: HostedSkill) -> list[str]:
        if hosted.examples or hosted.topic is not None:
            return hosted.examples
        sentences = self._sample(hosted.skill_id) or _intent_sentences(Resources(hosted.folder))
        return [min(sentences, key=len)] if sentences else []


def _next_few(items: list[str], told: int) -> list[str]:
    start = told % len(items) if items else 0
    return (items[start:] + items[:start])[:_AT_A_TIME]


def _worded(examples: list[str], topics: list[str], has_more: bool) -> str:
    sentences = []
    if examples:
        quoted = [f'"{example}"' for example in examples]
        sentences.append(f"You can say {_listed(quoted, 'or')}.")
    if topics:
        sentences.append(f"I can answer questions about {_listed(topics, 'and')}.")
    if has_more:
        sentences.append("Ask again to hear more.")
    return " ".join(sentences) or "My skills give no examples, so just try asking."


def _intent_sentences(resources: Resources) -> list[str]:
    """The first wording of each .intent file that needs no slot filled."""
    sentences = []
    for path in resources.all(".intent", "vocab").values():
        try:
            wordings = [wording for _, line in expanded_lines(path) for wording in line]
        except InputError:
            continue
        sentences += [wording for wording in wordings if wording and "{" not in wording][:1]
    return sentences


def _listed(items: list[str], word: str) -> str:
    return f" {word} ".join(items) if len(items) < 3 else f"{', '.join(items[:-1])}, {word} {items[-1]}"
