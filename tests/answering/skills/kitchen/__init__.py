"""A skill with one intent of each shape, for the tests of the grammar API."""

import math
from datetime import date
from fractions import Fraction

from cqd.skill import Answer, GrammarSkill, acts, answers, slot

LEGS = {"spider": 8, "ant": 6, "horse": 4}
TOWNS = ("leeds", "york", "new york", "new london", "london", "paris", "perth", "perth in scotland", "hull")


class Kitchen(GrammarSkill):
    def initialize(self):
        self.items = []

    @slot("town")
    def town(self, words):
        return words.title() if words.lower() in TOWNS else None

    @slot("word", pronouns=False)
    def word(self, words):
        return words if words.isalpha() else None

    @slot("item")
    def item(self, words):
        return words

    @answers("legs.count")
    def legs(self, animal):
        return Answer(f"{animal} {LEGS[animal]}", mouth=str(LEGS[animal]), subject=animal, value=LEGS[animal])

    @answers("town.time")
    def time(self, town=None):
        return Answer(f"time {town or 'here'}", subject=town)

    @answers("town.route")
    def route(self, to, from_, unit="km"):
        return Answer(f"{from_} to {to} in {unit}")

    @answers("town.sun")
    def sun(self, event, town="here", date: date | None = None):
        return Answer(f"{event} {town} {date or 'today'}")

    @answers("sum.product")
    def product(self, number: list[Fraction]):
        return Answer(str(math.prod(number)), value=math.prod(number))

    @answers("word.spell")
    def spell(self, word):
        return Answer("-".join(word))

    @acts("list.add")
    def add(self, item):
        if item == "lead":
            raise OSError("the disk is full")
        self.items.append(item)
        return Answer(f"added {item}, {len(self.items)} in all", mouth=item)


def create_skill():
    return Kitchen()
