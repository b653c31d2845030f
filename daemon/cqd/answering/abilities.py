"""The answer to "what can you do"."""

from collections.abc import Callable, Iterable
from itertools import zip_longest

from cqd.errors import InputError
from cqd.hosting.hosted import HostedSkill
from cqd.skill.resources import Resources, expanded_lines

# More than this many examples, or topics, is too much to take in by ear.
_AT_A_TIME = 4


class Abilities:
    """`sample` gives sentences from the grammar of a skill. Each time of asking tells of other things."""

    def __init__(self, sample: Callable[[str], list[str]]) -> None:
        self._sample = sample
        self._times_asked = 0

    def tell(self, skills: Iterable[HostedSkill]) -> str:
        loaded = [hosted for hosted in skills if hosted.skill]
        if not loaded:
            return "I have no skills loaded."
        # Every skill's first example comes before any skill's second.
        examples = [each for row in zip_longest(*map(self._examples, loaded)) for each in row if each]
        topics = [hosted.topic for hosted in loaded if hosted.topic and not hosted.examples]
        sentences = []
        if examples:
            quoted = [f'"{example}"' for example in self._next_few(examples)]
            sentences.append(f"You can say {_listed(quoted, 'or')}.")
        if topics:
            sentences.append(f"I can answer questions about {_listed(self._next_few(topics), 'and')}.")
        if max(len(examples), len(topics)) > _AT_A_TIME:
            sentences.append("Ask again to hear more.")
        self._times_asked += 1
        return " ".join(sentences) or "My skills give no examples, so just try asking."

    def _examples(self, hosted: HostedSkill) -> list[str]:
        if hosted.examples or hosted.topic is not None:
            return hosted.examples
        sentences = self._sample(hosted.skill_id) or _intent_sentences(Resources(hosted.folder))
        return [min(sentences, key=len)] if sentences else []

    def _next_few(self, items: list[str]) -> list[str]:
        if len(items) <= _AT_A_TIME:
            return items
        start = self._times_asked * _AT_A_TIME % len(items)
        return (items + items)[start : start + _AT_A_TIME]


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
