"""What reading and changing share: the saved lists, their names, and the slots."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction

from cqd.skill import Answer, GrammarSkill, slot

from .items import Items

SHOPPING, TO_DO = "shopping", "to-do"

_MOST_NAME_WORDS = 4
_LONGEST_NAME = 40


class ListSkill(GrammarSkill):
    def __init__(self) -> None:
        super().__init__()
        self.words = Items(lambda text, kind: self.voc_match(text, kind, exact=True))

    @property
    def lists(self) -> dict[str, list[str]]:
        """A copy of each list, by name. The one that was changed last comes last."""
        return {name: list(items) for name, items in self.saved.get("lists", {}).items()}

    @slot("items")
    def items(self, words: str) -> str | None:
        """Any words can be an item. They are split later, as that depends on the list."""
        said = re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", words).split()
        if not re.search(r"\w", words) or self.words.starts_with("not.item", said):
            return None
        # "The to-do list" in a correction is another list, and "milk and add tea" two requests.
        if self.voc_match(words, "not.in.item") or self.voc_match(said[-1], "not.last", exact=True):
            return None
        return " ".join(said)

    @slot("groceries", pronouns=False)
    def groceries(self, words: str) -> str | None:
        items = self.items(words) and self.words.split(words)
        return self.items(words) if items and all(map(self.words.is_grocery, items)) else None

    @slot("listed")
    def listed(self, words: str) -> str | None:
        return words if self.holding(words) else None

    @slot("list_title", pronouns=False)
    def title(self, words: str) -> str | None:
        """The words before "list". Their only "to" is that of "books to read"."""
        said = words.lower().split()
        ends_in_verb = said[-2:-1] == ["to"] and self.voc_match(said[-1], "task")
        if "to" in (said[:-2] if ends_in_verb else said) or self.voc_match(words, "not.name"):
            return None
        return self.topic(words)

    @slot("list_topic", pronouns=False)
    def topic(self, words: str) -> str | None:
        """The words after "list of" or "list for"."""
        said = re.findall(r"[\w'’-]+", words.lower())
        if said and self.voc_match(said[0], "light"):
            said = said[1:]
        name = " ".join(said)
        if not 0 < len(said) <= _MOST_NAME_WORDS or len(name) > _LONGEST_NAME:
            return None
        if self.voc_match(name, "foreign.list") or self.voc_match(name, "not.topic"):
            return None
        return self.words.same(name, self.lists) or name

    @slot("kept_list", pronouns=False)
    def kept(self, words: str) -> str | None:
        return self.words.same(words, self.lists)

    @slot("that_list", pronouns=False)
    def that_list(self, words: str) -> str | None:
        return self.spoken_of() if self.voc_match(words, "it", exact=True) else None

    def the_list(self) -> str:
        """What "the list" is: the one just spoken of, else the shopping list, else the last one changed."""
        if spoken_of := self.spoken_of():
            return spoken_of
        in_use = [name for name, items in self.lists.items() if items] or list(self.lists)
        return in_use[-1] if in_use and SHOPPING not in in_use else SHOPPING

    def spoken_of(self) -> str | None:
        if self.previous and self.previous.skill == self.skill_id and isinstance(self.previous.data, Answer):
            name: str | None = self.previous.data.data
            return name
        return None

    def split(self, words: str, name: str) -> list[str]:
        """The items that the words name on this list. One that is there already stays whole."""
        if self.words.same(words, self.lists.get(name, ())):
            return [words]
        return self.words.split(words, tasks=name != SHOPPING)

    def holding(self, words: str) -> list[str]:
        """The names of the lists that have one of these items."""
        return [
            name
            for name, items in self.lists.items()
            if any(self.words.same(item, items) for item in self.split(words, name))
        ]

    def item_at(self, place: Fraction | None, name: str) -> str | None:
        """Places count from 1. With none, it is the last item."""
        items = self.lists.get(name, [])
        if place is None:
            place = Fraction(len(items))
        return items[int(place) - 1] if place.denominator == 1 and 1 <= place <= len(items) else None

    def say(self, key: str, name: str, **values: object) -> Answer:
        """An answer about one list, which "the list" will then stand for."""
        article = "an" if name[0] in "aeiou" else "a"
        text = self.render(key, name=name, a=article, **values)
        return Answer(text, source=self.render("source"), data=name)

    def nothing_on(self, name: str) -> Answer:
        exists = name in self.lists or name in (SHOPPING, TO_DO)
        return self.say("empty" if exists else "missing", name)

    def nothing_at(self, place: Fraction | None, name: str) -> Answer:
        return self.say("no.place", name, place=place) if self.lists.get(name) else self.nothing_on(name)

    def cqd_phrases(self) -> Iterable[str]:
        return [phrase for name, items in self.lists.items() for phrase in (f"{name} list", *items)]


def joined(items: Sequence[str], last: str = "and") -> str:
    """The comma keeps "tea, and mac and cheese" apart."""
    if len(items) < 3 and not any(" and " in item for item in items):
        return f" {last} ".join(items)
    return f", {last} ".join(filter(None, [", ".join(items[:-1]), items[-1]]))
