"""All that is needed to understand a question: the grammars, the normaliser and the parser."""

from collections.abc import Sequence
from functools import cached_property

from cqd.answering import commands, follow_ups
from cqd.answering.parsing import Training
from cqd.corpus import Language
from cqd.grammar.matcher import Matcher
from cqd.grammar.sentence import Sentence
from cqd.grammar.words import Words, as_plain, split
from cqd.parser import Example
from cqd.parser.examples import UNKNOWN
from cqd.text import GRAMMAR, Normaliser, Wording
from cqd.text.typos import Vocabulary
from cqd.values.detection import value_words


class Understanding:
    """Made anew when the skills change. Thread-safe."""

    def __init__(
        self, language: Language, validated: Sequence[Example], older: "Understanding | None" = None
    ) -> None:
        self.language = language
        self.normaliser = Normaliser(language.own_tree(GRAMMAR).named)
        self.follow_ups = follow_ups.FollowUps(language.own_tree(follow_ups.GRAMMAR))
        self.matcher = Matcher([language.own_tree(*commands.GRAMMARS), *language.trees().values()])
        self._own_matchers = {skill: Matcher([tree]) for skill, tree in language.trees().items()}
        self.training: Training = Training(language, validated, older.training if older else None)
        self.set_validated(validated)

    def set_validated(self, examples: Sequence[Example]) -> None:
        self._validated = {as_plain(split(example.text)): example for example in examples}
        self.training.set_validated(examples)

    def validated(self, words: Words) -> Example | None:
        """The sentence with these words whose reading the user has settled."""
        return self._validated.get(as_plain(words)) if self._validated else None

    def disowned(self, sentence: Sentence, wording: Wording) -> set[str]:
        """The intents of each skill whose grammar lists this very question as "unknown"."""
        return {
            intent
            for skill, matcher in self._own_matchers.items()
            if matcher.match(sentence, wording.starts, wording.ends, {UNKNOWN: frozenset()})
            for intent in self.language.intents(skill)
        }

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.matcher.words() | self.normaliser.words() | value_words())
