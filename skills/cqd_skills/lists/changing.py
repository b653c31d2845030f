"""Adding to a list, taking things off it, and clearing it.

Every question is asked before anything is changed, as another process may change the lists meanwhile.
"""

from dataclasses import replace
from fractions import Fraction

from cqd.skill import Answer, acts, replies

from .base import ListSkill, joined

MOST_LISTS = 20
MOST_ITEMS = 100
LONGEST_ITEM = 120


class Changing(ListSkill):
    @replies("list.items")
    def which_items(self, items: str) -> str:
        return items

    @replies("list.name")
    def which_name(self, name: str) -> str:
        return name

    @acts("list.add")
    def start(self, fresh: str, name: str | None = None, items: str | None = None) -> Answer:
        name = name or self.ask_back(self.render("ask.name"), self.which_name)
        if not name:
            return self._unchanged()
        if items:
            return self._add(items, name)
        if name in self.lists:
            return self.say("exists", name)
        return self._refusal(name, []) or self._keep(name, [], self.say("started", name))

    @acts("list.add")
    def add(self, items: str | None = None, name: str | None = None) -> Answer:
        name = name or self.the_list()
        items = items or self.ask_back(self.render("ask.add", name=name), self.which_items)
        return self._add(items, name) if items else self._unchanged()

    @acts("list.remove")
    def remove(self, items: str | None = None, name: str | None = None, new: str = "") -> Answer:
        holding = self.holding(items) if items else []
        if name is None and holding and self.spoken_of() not in holding:
            name = holding[0] if len(holding) == 1 else self._ask_which_list(holding)
            if name is None:
                return self._unchanged()
        name = name or self.the_list()
        if not self.lists.get(name) and not new:
            return self.nothing_on(name)
        items = items or self.ask_back(self.render("ask.remove", name=name), self.which_items)
        answer = items and self._remove(items, name)
        if not answer:
            return self._unchanged()
        if not new:
            return answer
        added = self._add(new, name)
        return added if added.refusal else _both(answer, added)

    @acts("list.remove")
    def remove_at(self, place: Fraction | None = None, end: str = "", name: str | None = None) -> Answer:
        name = name or self.the_list()
        item = self.item_at(place, name)
        return self._take_off([item], name) if item else self.nothing_at(place, name)

    @acts("list.remove")
    def remove_all_but(self, all_but: str, items: str, name: str | None = None) -> Answer:
        name = name or self.the_list()
        there = self.lists.get(name)
        if not there:
            return self.nothing_on(name)
        kept: list[str] = []
        for item in self.split(items, name):
            if not (similar := self.words.similar(item, there)):
                return self.say("absent", name, items=item)
            kept += similar
        others = [item for item in there if item not in kept]
        return self._take_off(others, name) if others else self._unchanged()

    @acts("list.clear")
    def clear(self, name: str | None = None) -> Answer:
        name = name or self.the_list()
        there = self.lists.get(name)
        if there is None:
            return self.nothing_on(name)
        if there:
            key = "ask.clear.one" if len(there) == 1 else "ask.clear"
            if self.ask_yesno(self.render(key, name=name, count=len(there), item=there[0])) != "yes":
                return self._unchanged()
        self.saved["lists"] = {other: items for other, items in self.lists.items() if other != name}
        return replace(self.say("cleared", name), undone=self.render("restored", name=name))

    @acts("list.clear")
    def clear_all(self, every: str) -> Answer:
        if not self.lists:
            return Answer(self.render("lists.none"))
        if self.ask_yesno(self.render("ask.clear.all", names=joined(list(self.lists)))) != "yes":
            return self._unchanged()
        self.saved["lists"] = {}
        return Answer(self.render("cleared.all"))

    def _add(self, words: str, name: str) -> Answer:
        there = self.lists.get(name, [])
        new: list[str] = []
        old: list[str] = []
        for item in self.split(words, name):
            if same := self.words.same(item, there):
                old.append(same)
            elif not self.words.same(item, new):
                new.append(item)
        if not new:
            return replace(self.say("already", name, items=joined(old)), subject=words)
        if old:
            answer = self.say("added.some", name, items=joined(new), old=joined(old))
        else:
            answer = self.say("added", name, items=joined(new))
        undone = self.render("removed", name=name, items=joined(new))
        answer = replace(answer, subject=words, undone=undone)
        return self._refusal(name, there + new) or self._keep(name, there + new, answer)

    def _remove(self, words: str, name: str) -> Answer | None:
        """None if the user thought better of it."""
        there = self.lists.get(name, [])
        found: list[str] = []
        absent: list[str] = []
        for item in self.split(words, name):
            if same := self.words.same(item, there):
                found.append(same)
            elif not (similar := self.words.similar(item, there)):
                absent.append(item)
            elif chosen := self._ask_which_item(similar, name):
                found.append(chosen)
            else:
                return None
        if not found:
            return self.say("absent", name, items=joined(absent, "or"))
        answer = self._take_off(list(dict.fromkeys(found)), name)
        return _both(answer, self.say("absent.too", name, items=joined(absent, "or"))) if absent else answer

    def _take_off(self, items: list[str], name: str) -> Answer:
        undone = self.render("put.back", name=name, items=joined(items))
        answer = self.say("removed", name, items=joined(items))
        answer = replace(answer, subject=", ".join(items), undone=undone)
        return self._keep(name, [item for item in self.lists.get(name, []) if item not in items], answer)

    def _ask_which_item(self, similar: list[str], name: str) -> str | None:
        if len(similar) == 1:
            agreed = self.ask_yesno(self.render("ask.similar", item=similar[0], name=name)) == "yes"
            return similar[0] if agreed else None
        words = self.ask_back(self.render("ask.which", options=joined(similar, "or")), self.which_items)
        if not words:
            return None
        fitting = self.words.similar(words, similar)
        return fitting[0] if len(fitting) == 1 else self.words.same(words, similar)

    def _ask_which_list(self, names: list[str]) -> str | None:
        return self.ask_back(self.render("ask.list", options=joined(names, "or")), self.which_name)

    def _refusal(self, name: str, items: list[str]) -> Answer | None:
        """Why the list cannot hold these, if it cannot."""
        if name not in self.lists and len(self.lists) >= MOST_LISTS:
            return Answer(self.render("too.many", most=MOST_LISTS), refusal=True)
        if len(items) > MOST_ITEMS:
            return Answer(self.render("full", most=MOST_ITEMS), refusal=True)
        if any(len(item) > LONGEST_ITEM for item in items):
            return Answer(self.render("too.long", most=LONGEST_ITEM), refusal=True)
        return None

    def _keep(self, name: str, items: list[str], answer: Answer) -> Answer:
        lists = self.lists
        lists.pop(name, None)
        self.saved["lists"] = lists | {name: items}
        return answer

    def _unchanged(self) -> Answer:
        return Answer(self.render("unchanged"))


def _both(first: Answer, second: Answer) -> Answer:
    undone = " ".join(filter(None, (first.undone, second.undone)))
    return replace(first, text=f"{first.text} {second.text}", undone=undone)
