"""Questions about the lists."""

from dataclasses import replace
from fractions import Fraction

from cqd.skill import Answer, answers

from .base import ListSkill, joined

_MOST_READ = 30


class Reading(ListSkill):
    @answers("list.read")
    def read(self, name: str | None = None, count: str = "") -> Answer:
        name = name or self.the_list()
        items = self.lists.get(name)
        if not items:
            return self.nothing_on(name)
        if len(items) == 1:
            key = "holds.one" if count else "holds"
        elif len(items) > _MOST_READ:
            key = "count" if count else "holds.more"
        else:
            key = "count" if count else "holds.many"
        answer = self.say(key, name, count=len(items), read=_MOST_READ, items=joined(items[:_MOST_READ]))
        return replace(answer, mouth=str(len(items)), value=len(items))

    @answers("list.read")
    def check(self, items: str, name: str | None = None) -> Answer:
        holding = self.holding(items)
        if name is None:
            name = holding[-1] if holding and self.the_list() not in holding else self.the_list()
        there = self.lists.get(name)
        if there is None:
            return self.nothing_on(name)
        found: list[str] = []
        absent: list[str] = []
        for item in self.split(items, name):
            if similar := self.words.similar(item, there):
                found += similar
            else:
                absent.append(item)
        if not found:
            answer = self.say("not.found", name, items=joined(absent, "or"))
        elif absent:
            answer = self.say("partly", name, items=joined(found), absent=joined(absent, "or"))
        else:
            answer = self.say("found", name, items=joined(found))
        return replace(answer, subject=items)

    @answers("list.read")
    def read_at(self, place: Fraction | None = None, end: str = "", name: str | None = None) -> Answer:
        name = name or self.the_list()
        item = self.item_at(place, name)
        if item is None:
            return self.nothing_at(place, name)
        number = self.lists[name].index(item) + 1
        return replace(self.say("at.place", name, place=number, item=item), subject=item)

    @answers("list.read")
    def names(self, every: str) -> Answer:
        names = list(self.lists)
        if not names:
            return Answer(self.render("lists.none"))
        key = "lists.one" if len(names) == 1 else "lists"
        return Answer(self.render(key, count=len(names), names=joined(names)), value=len(names))
