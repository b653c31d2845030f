"""All the skills' grammars and dictionaries, as one language."""

from __future__ import annotations

import json
import logging
import threading
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from cqd.corpus.shelf import Sentences, Shelf
from cqd.corpus.sources import Dictionaries, SkillFiles, digest, file_digest, merged_entries
from cqd.errors import InputError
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
    """

    def __init__(self, folders: Mapping[str, Path], paths: Paths, *, patience: float = 10.0) -> None:
        found = {skill: SkillFiles.find(folders[skill] / "grammar") for skill in sorted(folders)}
        self._skills = {
            skill: files for skill, files in found.items() if files.grammars or files.dictionaries
        }
        self._dictionary_paths: dict[str, list[Path]] = {}
        for path in (path for files in self._skills.values() for path in files.dictionaries):
            self._dictionary_paths.setdefault(path.stem, []).append(path)
        self._keys = {skill: files.key(self._dictionary_paths) for skill, files in self._skills.items()}
        self._cache, self._patience = paths.cache, patience
        self._shelf = Shelf(paths.cache / "grammar")
        self._unsaved: dict[str, Sentences] = {}
        self._lock = threading.RLock()
        self.key = digest(self._keys.values())
        self.dictionaries = Dictionaries(self._dictionary_paths)
        self.problems: dict[str, str] = {}

    def parser(
        self, validated: Sequence[Example] = (), progress: Callable[[str], None] = lambda _: None
    ) -> Parser:
        """The cached parser for these grammars and validated sentences, trained first if need be."""
        from cqd.parser.cache import load_or_train

        unread = [skill for skill, key in self._keys.items() if not self._shelf.has(key)]
        for skill in unread:
            progress(f"Sampling the grammar of {skill}")
            self._sentences(skill)
        if unread:
            self._shelf.prune(set(self._keys.values()))
        parts = [key for skill, key in self._keys.items() if skill not in self.problems]
        # A broken skill's dictionaries still serve the others.
        for skill in sorted(self.problems):
            parts += [f"{path.stem} {file_digest(path)}" for path in self._skills[skill].dictionaries]
        parts += sorted(json.dumps(example.to_json()) for example in validated)
        parser = load_or_train(
            digest(parts),
            lambda: self.examples(validated),
            self.dictionaries,
            self._cache / "parser",
            progress,
        )
        parser.set_validated(validated)
        return parser

    def examples(self, validated: Sequence[Example] = ()) -> list[Example]:
        """What the parser trains on. A validated sentence replaces samples with the same text."""
        sampled = [example for skill in self._skills for example in self._sentences(skill).examples]
        # "unknown" only says that a sentence is not that skill's: another may well claim it.
        claimed = {example.text.casefold() for example in sampled if example.intent != UNKNOWN}
        sampled = [each for each in sampled if each.intent != UNKNOWN or each.text.casefold() not in claimed]
        # One sentence is too little to learn an intent from, such as that of a removed skill.
        intents = {UNKNOWN, *(example.intent for example in sampled)} if sampled else set()
        added = sorted((each for each in validated if each.intent in intents), key=lambda each: each.text)
        texts = {example.text.casefold() for example in added}
        return [example for example in sampled if example.text.casefold() not in texts] + added

    def intents(self, skill_id: str) -> list[str]:
        """The skill's intents, without "unknown"."""
        names = dict.fromkeys(example.intent for example in self._sentences(skill_id).examples)
        return [name for name in names if name != UNKNOWN]

    def samples(self, skill_id: str, n: int, seed: int = 0) -> list[Example]:
        """`n` fresh samples by the grammar's odds, from each intent in turn; none if it has no intent."""
        with self._lock:
            if skill_id not in self._skills:
                return []
            return [Example.from_json(row) for row in self._sample(skill_id, (n, seed))]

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

    def _sentences(self, skill: str) -> Sentences:
        """Read from the cache each time: a running daemon has no use for thousands of examples."""
        with self._lock:
            if skill not in self._skills:
                return Sentences([], [])
            key = self._keys[skill]
            if sentences := self._unsaved.get(skill) or self._shelf.load(key):
                return sentences
            rows = self._sample(skill, None)
            sentences = Sentences.from_rows(rows)
            # A file that was edited since it was hashed must not be cached under the old hash.
            folder = self._skills[skill].folder
            if skill not in self.problems and SkillFiles.find(folder).key(self._dictionary_paths) == key:
                self._shelf.save(key, rows)
            if not self._shelf.has(key):
                self._unsaved[skill] = sentences
            return sentences

    def _sample(self, skill: str, draw: tuple[int, int] | None) -> list[dict[str, Any]]:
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
            self.problems[skill] = str(error)
            log.warning("The grammar of skill %s is left out: %s", skill, error)
            return []
