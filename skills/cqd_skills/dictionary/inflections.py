"""A word's plural, tenses and degrees, from the table that comes with LemmInflect.

A row there is "swim,verb,swam,swum,swimming,swims". It lists rare variants too, which WordNet weeds out.
"""

import gzip
from functools import lru_cache
from typing import NamedTuple

from .files import package_file
from .senses import ranked
from .wordnet import Sense, Topic, WordNet

# The part of speech that has each form, and the form's column.
COLUMNS = {
    "plural": ("n", 0),
    "past tense": ("v", 0),
    "past participle": ("v", 1),
    "present participle": ("v", 2),
    "comparative": ("a", 0),
    "superlative": ("a", 1),
}
_PARTS = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}
# Rows to use instead. It lacks auxiliaries and forms from another root, and has "flied" and "waked".
_AMENDED = (
    "be,verb,was/were,been,being,is/am/are",
    "can,verb,could,-,-,can",
    "will,verb,would,-,-,will",
    "fly,verb,flew,flown,flying,flies",
    "wake,verb,woke,woken,waking,wakes",
    "person,noun,people",
    "many,adj,more,most",
    "little,adj,less/littler,least/littlest",
)
_COMMON = 5  # uses in WordNet's corpus, for a word whose plural would surely be in some gloss


class Row(NamedTuple):
    """Each column holds the variants of one form."""

    lemma: str
    part: str
    columns: tuple[tuple[str, ...], ...]


@lru_cache(16)
def rows_with(word: str) -> tuple[Row, ...]:
    """The rows that have the word as their lemma or as a form."""
    path = package_file("lemminflect", "resources/infl_lu.csv.gz")
    with gzip.open(path, "rt", encoding="utf-8") as file:
        lines = [line.strip() for line in file if word in line]
    rows = {(row.lemma, row.part): row for row in map(_row, [*lines, *_AMENDED])}
    return tuple(
        row for row in rows.values() if word == row.lemma or any(word in each for each in row.columns)
    )


def forms_of(wordnet: WordNet, lemma: str, form: str) -> list[str]:
    """The usual variants of a form: ["dreamed", "dreamt"]. Empty if the word has none, or is not known."""
    part, column = COLUMNS[form]
    rows = {row.part: row for row in rows_with(lemma) if row.lemma == lemma}
    if part == "a":
        return _degree(wordnet, rows.get("a") or rows.get("r"), column)
    if part not in rows:
        return wordnet.irregular_plurals(lemma) if part == "n" else []
    if part == "n":
        return _plurals(wordnet, rows[part])
    variants = rows[part].columns[column]
    if form == "past participle":
        # The table leaves out a participle that is also the past tense, and so "lied" beside "lain".
        past = rows[part].columns[0]
        variants = (*variants, *(each for each in past if each.endswith("ed"))) if variants else past
    return [each for each in _usual(wordnet, variants) if each != "-"]


def bases_of(wordnet: WordNet, word: str, part: str, column: int | None = None) -> list[str]:
    """The other words that this is a form of, the commonest first: ["leaf", "leave"] for "leaves"."""
    uses = {}
    for row in rows_with(word):
        columns = row.columns if column is None else row.columns[column : column + 1]
        entry = wordnet.entry(row.lemma, part)
        if entry and row.part == part and row.lemma != word and any(word in each for each in columns):
            uses[row.lemma] = wordnet.frequency(entry)
    if not rows_with(word) and part == "n":
        return [base for base in wordnet.irregular_bases(word, part) if base != word]
    return sorted(uses, key=lambda lemma: -uses[lemma])


def animal_sense(wordnet: WordNet, noun: str) -> Sense | None:
    """The noun's everyday sense, if that is an animal."""
    entry = wordnet.entry(noun, "n")
    sense = ranked(wordnet, entry)[0].sense if entry else None
    return sense if sense and sense.topic == Topic.ANIMAL else None


def _row(line: str) -> Row:
    lemma, part, *columns = line.split(",")
    return Row(
        lemma, _PARTS.get(part, part), tuple(tuple(each.split("/")) if each else () for each in columns)
    )


def _usual(wordnet: WordNet, variants: tuple[str, ...]) -> list[str]:
    """The first variant, and the others that WordNet lists as irregular plurals or uses itself."""
    distinct = list(dict.fromkeys(variants))
    others = [each for each in distinct[1:] if wordnet.irregular_bases(each, "n") or wordnet.is_used(each)]
    return distinct[:1] + others


def _plurals(wordnet: WordNet, row: Row) -> list[str]:
    """The table lists a noun as its own plural both for "two sheep" and for "some potato"."""
    variants = row.columns[0]
    changed = tuple(each for each in variants if each != row.lemma)
    if row.lemma not in variants:
        return _usual(wordnet, variants)
    animal = animal_sense(wordnet, row.lemma)
    if not changed or (animal and variants[0] == row.lemma):
        return [row.lemma]
    if animal and _is_fish(wordnet, animal):
        return [row.lemma, *_usual(wordnet, changed)]
    entry = wordnet.entry(row.lemma, "n")
    if entry and wordnet.frequency(entry) >= _COMMON and not any(map(wordnet.is_used, changed)):
        return [row.lemma]  # "informations"
    return _usual(wordnet, changed)


def _is_fish(wordnet: WordNet, sense: Sense) -> bool:
    kinds = (wordnet.sense(link.part, link.offset) for link in sense.linked("@"))
    return "fish" in sense.words or any(_is_fish(wordnet, kind) for kind in kinds)


def _degree(wordnet: WordNet, row: Row | None, column: int) -> list[str]:
    if row is None:
        return []
    if row.columns[column]:
        return _usual(wordnet, row.columns[column])
    # The table has rows for "house" and "dental" too, but nothing is more so.
    entry = wordnet.entry(row.lemma, row.part)
    if entry is None or (row.part == "a" and next(wordnet.senses(entry)).linked("\\")):
        return []
    return [f"{('more', 'most')[column]} {row.lemma}"]
