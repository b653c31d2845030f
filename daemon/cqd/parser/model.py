"""A trained model: one zip file of JSON, NumPy arrays and crfsuite models.

model.json             the format's version, and each intent's profile
classifier.json        intents, terms and calibration
idf.npy, weights.npy   the classifier's numbers
NAME.json, NAME.crf    a tagger, named by the hash of what it was trained on
"""

import io
import json
import logging
import threading
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from cqd.parser.classifier import Classifier, Features
from cqd.parser.tagger import Lexicon, Tagger

log = logging.getLogger(__name__)

# Raise this with any change to tokens, features, training or the layout above.
VERSION = 3

# What zipfile, json and NumPy raise for a file with wrong bytes in it.
DAMAGE = (OSError, EOFError, ValueError, KeyError, RuntimeError, zipfile.BadZipFile, zlib.error)


@dataclass(frozen=True, slots=True)
class Profile:
    """What an intent's training sentences show about it.

    `words` occur outside entities. `types` are the labels' types, and `disputed` those value types
    whose detections disagree with the labelling. `taggers` names the tagger for the inside of
    each label, and under "" the one for the whole sentence.
    """

    labels: tuple[str, ...]
    repeatable: tuple[str, ...]
    types: tuple[str, ...]
    disputed: tuple[str, ...]
    words: frozenset[str]
    taggers: dict[str, str]


class Model:
    """Checks the whole file at once, then loads taggers as they are needed. Thread-safe.

    The file stays open, so another process may replace or delete it. Raises one of DAMAGE.
    """

    def __init__(self, source: Path | bytes) -> None:
        self._archive = open_archive(source)
        self._lock = threading.Lock()
        self._taggers: dict[str, Tagger | None] = {}
        self.profiles = {
            intent: Profile(
                tuple(fields["labels"]),
                tuple(fields["repeatable"]),
                tuple(fields["types"]),
                tuple(fields["disputed"]),
                frozenset(fields["words"]),
                fields["taggers"],
            )
            for intent, fields in self._json("model.json")["intents"].items()
        }
        for profile in self.profiles.values():
            for name in profile.taggers.values():
                self._archive.getinfo(f"{name}.crf")
                self._archive.getinfo(f"{name}.json")
        fields = self._json("classifier.json")
        self.classifier = Classifier(
            fields["intents"],
            Features(fields["terms"], self._array("idf.npy")),
            self._array("weights.npy"),
            fields["slope"],
            fields["offset"],
            fields["threshold"],
        )

    def tagger(self, name: str) -> Tagger | None:
        """The tagger of that name, or None if the disk has lost it since the check."""
        with self._lock:
            if name not in self._taggers:
                self._taggers[name] = self._load_tagger(name)
            return self._taggers[name]

    def _load_tagger(self, name: str) -> Tagger | None:
        try:
            fields = self._json(f"{name}.json")
            lexicon = Lexicon(fields["words"], fields["phrases"])
            return Tagger(self._archive.read(f"{name}.crf"), fields["labels"], lexicon)
        except DAMAGE as error:
            log.error("The parser's cache is damaged (%s); a restart rebuilds it", error)
            return None

    def _json(self, name: str) -> Any:
        return json.loads(self._archive.read(name))

    def _array(self, name: str) -> Any:
        with self._archive.open(name) as member:
            return np.lib.format.read_array(member, allow_pickle=False)


def open_archive(source: Path | bytes) -> zipfile.ZipFile:
    """Open a model whose version is this one and whose checksums all hold, or raise."""
    archive = zipfile.ZipFile(io.BytesIO(source) if isinstance(source, bytes) else source)
    if damaged := archive.testzip():
        raise zipfile.BadZipFile(f"wrong checksum for {damaged}")
    if json.loads(archive.read("model.json"))["version"] != VERSION:
        raise ValueError("written by another version of cqd")
    return archive
