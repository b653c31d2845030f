"""Finds the likeliest sentences among the words that PocketSphinx's search left standing.

Its own list of alternatives forgets the words before a pause, and takes only one language model.
"""

import os
import tempfile
from collections import defaultdict
from dataclasses import dataclass
from typing import IO, Any

from cqd.hearing.engines.sphinx.language_model import LOG_STEP, LanguageModel
from cqd.hearing.engines.sphinx.ngrams import END, START
from cqd.hearing.priming import Words

# Scores by the sound count this many times less than the language model's, as frames repeat each other.
LANGUAGE_WEIGHT = 11.0
# What is followed from any one moment: within this of the best score, so many in all, and for a word.
BEAM, MOST_PATHS, MOST_FOR_A_WORD = 14.0, 40, 8


@dataclass(frozen=True)
class Lattice:
    """Each node is a word that starts at a frame. `links` give the nodes after it, with its score."""

    words: list[str]
    frames: list[int]
    links: dict[int, list[tuple[int, float]]]
    first: int
    last: int

    @classmethod
    def parse(cls, text: str) -> "Lattice":
        """Read the Sphinx lattice format. Raises ValueError."""
        head, _, edges = text.partition("\nEdges ")
        rows = [line.split() for line in head.partition("\nNodes ")[2].splitlines()[1:]]
        nodes = [row for row in rows if row[0].isdigit()]
        ends = {row[0]: int(row[1]) for row in rows if row[0] in ("Initial", "Final")}
        if len(ends) < 2 or not edges.endswith("End\n"):
            raise ValueError("the lattice is cut short")
        numbers = list(map(int, edges.partition("\n")[2].split()[:-1]))
        links = defaultdict(list)
        for source, target, score in zip(numbers[::3], numbers[1::3], numbers[2::3], strict=True):
            links[source].append((target, score * LOG_STEP / LANGUAGE_WEIGHT))
        words = [row[1].partition("(")[0] for row in nodes]
        return cls(words, [int(row[2]) for row in nodes], links, ends["Initial"], ends["Final"])

    def sentences(self, language: LanguageModel) -> dict[Words, float]:
        """Return the likeliest sentences, each with its log probability but for a constant."""
        step = language.step
        # By the frame at which its next node starts: each path's node and words, and its score.
        waiting: dict[int, dict[tuple[int, Words], float]] = defaultdict(dict)
        waiting[self.frames[self.first]][self.first, (START,)] = 0.0
        for frame in sorted(set(self.frames)):
            paths = []
            for (node, words), score in waiting.pop(frame, {}).items():
                if (word := self.words[node])[0] not in "<[":
                    score, words = score + step(word, words[:-3:-1]), (*words, word)
                paths.append((score, node, words))
            if frame == self.frames[self.last]:
                ended = ((score, words) for score, node, words in paths if node == self.last)
                return {words[1:]: score + step(END, words[:-3:-1]) for score, words in ended}
            for score, node, words in _promising(paths):
                for target, sound in self.links.get(node, ()):
                    later, key = waiting[self.frames[target]], (target, words)
                    if score + sound > later.get(key, -1e30):
                        later[key] = score + sound
        return {}


def _promising(paths: list[tuple[float, int, Words]]) -> list[tuple[float, int, Words]]:
    kept: list[tuple[float, int, Words]] = []
    counts: dict[int, int] = defaultdict(int)
    for path in sorted(paths, reverse=True):
        if len(kept) == MOST_PATHS or (kept and path[0] < kept[0][0] - BEAM):
            break
        counts[path[1]] += 1
        if counts[path[1]] <= MOST_FOR_A_WORD:
            kept.append(path)
    return kept


def lattice_of(decoder: Any) -> Lattice | None:
    """Return a decoder's last lattice, if it has one. Raises OSError, RuntimeError or ValueError."""
    if (lattice := decoder.get_lattice()) is None:
        return None
    with _scratch_file() as file:
        lattice.write(f"/dev/fd/{file.fileno()}")
        file.seek(0)
        return Lattice.parse(file.read().decode())


def _scratch_file() -> IO[bytes]:
    """PocketSphinx only gives its lattice as a file, and what was said should stay off the disk."""
    if hasattr(os, "memfd_create"):
        return os.fdopen(os.memfd_create("lattice"), "w+b")
    return tempfile.TemporaryFile()
