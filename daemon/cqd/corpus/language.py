"""All the skills' grammars and dictionaries, as one language."""

import json
import logging
import threading
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from cqd.corpus.shelf import Shelf, WeightedExamples
from cqd.corpus.sources import Dictionaries, SkillFiles, digest, file_digest, merged_entries
from cqd.corpus.thinning import thinned
from cqd.errors import InputError
from cqd.grammar.tree import Tree
from cqd.parser import UNKNOWN, Example, Parser
from cqd.paths import Paths

log = logging.getLogger(__name__)

# Out-of-scope sentences prime the recogniser a little, so that it need not force them into a question.
_UNKNOWN_WEIGHT = 0.25


class Language:
    """The language files of some skills, as they were when this was made. Thread-safe.

    `folders` maps each skill to its own folder, which holds `grammar/`. `key` hashes their content.
    A skill whose files are broken is left out, and `problems` has its message once any method has
    needed that skill. `patience` is the seconds that a skill's functions.py, or one call, may take.
    Grammars that have not changed are shared with the `older` language, so a reload holds no second copy.
    """

    def __init__(
        self,
        folders: Mapping[str, Path],
        paths: Paths,
        *,
        patience: float = 10.0,
        older: "Language | None" = None,
    ) -> None:
        found = {skill: SkillFiles.find(folders[skill] / "grammar") for skill in sorted(folders)}
        self._skills = {
            skill: files for skill, files in found.items() if files.grammars or files.dictionaries
        }
        self._dictionary_paths: dict[str, list[Path]] = {}
        for path in (path for files in self._skills.values() for path in files.dictionaries):
            self._dictionary_paths.setdefault(path.stem, []).append(path)
        self._keys = {skill: files.key(self._dictionary_paths) for skill, files in self._skills.items()}
        self._in_use = set(self._keys.values())
        self._cache, self._patience = paths.cache, patience
        self._shelf = Shelf(paths.cache / "grammar")
        self._unsaved: dict[str, WeightedExamples] = {}
        self._lock = threading.RLock()
        # A lock of their own, as sampling holds the other for seconds.
        self._trees_lock = threading.Lock()
        self._trees: dict[str, Tree] | None = None
        self._read: dict[str, Tree] = {}
        self._inherited = older._read if older else {}
        self.key = digest(self._keys.values())
        self.dictionaries = Dictionaries(self._dictionary_paths)
        self.problems: dict[str, str] = {}

    def parser(
        self, validated: Sequence[Example] = (), progress: Callable[[str], None] = lambda _: None
    ) -> Parser:
        """The cached parser for these grammars and validated sentences, trained first if need be."""
        from cqd.parser.cache import load_or_train

        self.trees()  # Which skills are broken is part of the key.
        unread = [skill for skill, key in self._keys.items() if not self._shelf.has(key)]
        for skill in unread:
            progress(f"Sampling the grammar of {skill}")
            self._sentences(skill)
        if unread:
            self._shelf.prune(self._in_use)
        parser = load_or_train(
            self._parser_key(validated),
            lambda: self.examples(validated, thin=True),
            self.dictionaries,
            self._cache / "parser",
            progress,
        )
        parser.set_validated(validated)
        return parser

    def cached_parser(self, validated: Sequence[Example] = ()) -> Parser | None:
        """The parser, if it needs no training."""
        from cqd.parser.cache import load

        self.trees()  # Which skills are broken is part of the key.
        if not all(self._shelf.has(key) or skill in self.problems for skill, key in self._keys.items()):
            return None
        return load(self._parser_key(validated), self.dictionaries, self._cache / "parser")

    @property
    def has_grammars(self) -> bool:
        return bool(self._skills)

    def trees(self) -> dict[str, Tree]:
        """Each skill's grammar, for matching. This runs none of its functions, and samples nothing."""
        with self._trees_lock:
            if self._trees is None:
                self._trees = {}
                for skill, files in self._skills.items():
                    try:
                        self._trees[skill] = self._tree(files, self._keys[skill])
                    except InputError as error:
                        self._leave_out(skill, error)
            return self._trees

    def own_tree(self, *paths: Path) -> Tree:
        """Some of cqd's own grammars, from one folder."""
        files = SkillFiles(paths[0].parent, paths)
        return self._tree(files, files.key({}))

    def problem(self, skill_id: str) -> str | None:
        """What is wrong with the skill's language files. Some faults show only when it is sampled."""
        self._sentences(skill_id)
        return self.problems.get(skill_id)

    def examples(self, validated: Sequence[Example] = (), thin: bool = False) -> list[Example]:
        """The labelled sentences; if `thin`, those that the parser trains on.

        A validated sentence replaces samples with the same text.
        """
        by_skill = [self._sentences(skill).examples for skill in self._skills]
        sampled = [example for own in by_skill for example in own]
        # "unknown" only says that a sentence is not that skill's: another may well claim it.
        claimed = {example.text.casefold() for example in sampled if example.intent != UNKNOWN}
        if thin:
            sampled = [example for own in by_skill for example in thinned(own)]
        sampled = [each for each in sampled if each.intent != UNKNOWN or each.text.casefold() not in claimed]
        # One sentence is too little to learn an intent from, such as that of a removed skill.
        intents = {UNKNOWN, *(example.intent for example in sampled)} if sampled else set()
        added = sorted((each for each in validated if each.intent in intents), key=lambda each: each.text)
        texts = {example.text.casefold() for example in added}
        return [example for example in sampled if example.text.casefold() not in texts] + added

    def intents(self, skill_id: str) -> list[str]:
        """The skill's intents, without "unknown"."""
        tree = self.trees().get(skill_id)
        labels = dict.fromkeys(group.label or "" for group in tree.intents) if tree else ()
        return [label for label in labels if label.lower() != UNKNOWN]

    def samples(self, skill_id: str, n: int, seed: int = 0, *, by_breadth: bool = False) -> list[Example]:
        """`n` fresh samples by the grammar's odds; none if it has no intent.

        The intents take turns or, `by_breadth`, those with more wordings come more often.
        """
        with self._lock:
            if skill_id not in self._skills:
                return []
            return [Example.from_json(row) for row in self._sample(skill_id, (n, seed, by_breadth))]

    def sentences(self) -> list[tuple[str, float]]:
        """Sentences for priming a recogniser, each once, weighted by how likely the grammars make it."""
        weights: dict[str, float] = {}
        for sentences in map(self._sentences, self._skills):
            for example, weight in zip(sentences.examples, sentences.weights, strict=True):
                scale = _UNKNOWN_WEIGHT if example.intent == UNKNOWN else 1.0
                weights[example.text] = weights.get(example.text, 0.0) + weight * scale
        return list(weights.items())

    def names(self) -> list[str]:
        """Every value and synonym of every dictionary, for priming a recogniser."""
        entries = merged_entries(path for paths in self._dictionary_paths.values() for path in paths)
        return list(dict.fromkeys(name for value, synonyms in entries.items() for name in (value, *synonyms)))

    def _tree(self, files: SkillFiles, key: str) -> Tree:
        self._in_use.add(key)
        if tree := self._inherited.get(key) or self._shelf.load_tree(key):
            self._read[key] = tree
            return tree
        tree = Tree.read(files.grammars)
        # A file that was edited since it was hashed must not be cached under the old hash.
        if files.key(self._dictionary_paths) == key:
            self._shelf.save_tree(key, tree)
            self._read[key] = tree
        return tree

    def _sentences(self, skill: str) -> WeightedExamples:
        """Read from the cache each time: a running daemon has no use for thousands of examples."""
        with self._lock:
            if skill not in self._skills:
                return WeightedExamples([], [])
            key = self._keys[skill]
            if sentences := self._unsaved.get(skill) or self._shelf.load(key):
                return sentences
            rows = self._sample(skill, None)
            sentences = WeightedExamples.from_rows(rows)
            # A file that was edited since it was hashed must not be cached under the old hash.
            folder = self._skills[skill].folder
            if skill not in self.problems and SkillFiles.find(folder).key(self._dictionary_paths) == key:
                self._shelf.save(key, rows)
            if not self._shelf.has(key):
                self._unsaved[skill] = sentences
            return sentences

    def _sample(self, skill: str, draw: tuple[int, int, bool] | None) -> list[dict[str, Any]]:
        from cqd.corpus.worker import HangError, sample_in_child

        files, key = self._skills[skill], self._keys[skill]
        if skill in self.problems:
            return []
        try:
            if cause := self._shelf.hang(key):
                raise InputError(f"{cause} (tried again after an edit, or in an hour)", files.functions)
            if files.functions:
                return sample_in_child(files, self._dictionary_paths, draw, self._patience)
            from cqd.corpus.sampling import sample_skill

            return sample_skill(files, self._dictionary_paths, draw)
        except InputError as error:
            if isinstance(error, HangError):
                self._shelf.save_hang(key, error.cause)
            self._leave_out(skill, error)
            return []

    def _leave_out(self, skill: str, error: InputError) -> None:
        if skill not in self.problems:
            self.problems[skill] = str(error)
            log.warning("The grammar of skill %s is left out: %s", skill, error)

    def _parser_key(self, validated: Sequence[Example]) -> str:
        parts = [key for skill, key in self._keys.items() if skill not in self.problems]
        # A broken skill's dictionaries still serve the others.
        for skill in sorted(self.problems):
            parts += [f"{path.stem} {file_digest(path)}" for path in self._skills[skill].dictionaries]
        return digest([*parts, *sorted(json.dumps(example.to_json()) for example in validated)])
