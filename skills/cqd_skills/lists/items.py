"""Cutting what was said into items, and telling when two items are the same thing."""

import re
from collections.abc import Callable, Iterable

from cqd.values import fold

# Whether some words are an entry of the named .voc file.
IsEntry = Callable[[str, str], bool]

_COMMA = re.compile(r"[,;](?!\d)")  # but not that of "1,000"
_JOINERS = ("and", "&", "plus")
_LONGEST_ENTRY = 5  # words


class Items:
    def __init__(self, is_entry: IsEntry) -> None:
        self._is_entry = is_entry

    def split(self, text: str, tasks: bool = False) -> list[str]:
        """The items of "milk, mac and cheese and eggs". Among `tasks`, "call Mum and Dad" is one."""
        items: list[str] = []
        for phrase in _COMMA.split(text):
            parts = self._between_joiners(phrase.split())
            if tasks:
                parts = self._whole_tasks(parts)
            items += [item for part in parts for item in self._staples(part) or [" ".join(part)]]
        return items

    def key(self, item: str) -> tuple[str, ...]:
        """What "some Tomatoes" and "the tomato" have in common."""
        words = re.findall(r"\w+", fold(item.replace("&", " and ")))
        telling = [word for word in words if not self._is_entry(word, "light")]
        return tuple(_stem(word) for word in telling or words)

    def same(self, wanted: str, items: Iterable[str]) -> str | None:
        key = self.key(wanted)
        return next((item for item in items if self.key(item) == key), None)

    def similar(self, wanted: str, items: Iterable[str]) -> list[str]:
        """The items that have all its words: "oat milk" for "milk"."""
        words = set(self.key(wanted))
        return [item for item in items if words <= set(self.key(item))]

    def is_grocery(self, item: str) -> bool:
        words = [word for word in item.split() if not self._is_entry(word, "light")]
        return any(self._is_entry(" ".join(words), kind) for kind in ("staple", "grocery"))

    def starts_with(self, kind: str, words: list[str]) -> bool:
        return any(self._is_entry(" ".join(words[:end]), kind) for end in range(1, _LONGEST_ENTRY + 1))

    def _between_joiners(self, words: list[str]) -> list[list[str]]:
        parts: list[list[str]] = [[]]
        for at, word in enumerate(words):
            if word.lower() in _JOINERS and not self._is_inside_a_name(words, at):
                parts.append([])
            else:
                parts[-1].append(word)
        return [part for part in parts if part]

    def _is_inside_a_name(self, words: list[str], at: int) -> bool:
        if words[at] == "&" and 0 < at < len(words) - 1:
            words = [*words[:at], "and", *words[at + 1 :]]
        for start in range(max(0, at - _LONGEST_ENTRY + 1), at + 1):
            for end in range(at + 2, start + _LONGEST_ENTRY + 1):
                if self._is_entry(" ".join(words[start:end]), "together"):
                    return True
        return False

    def _whole_tasks(self, parts: list[list[str]]) -> list[list[str]]:
        """Join again what shares a verb ("buy stamps and tape") or an object ("wash and dry the car")."""
        tasks: list[list[str]] = []
        for part in parts:
            before = tasks[-1] if tasks else []
            if before and self._is_entry(before[0], "task"):
                has_verb = self._is_entry(part[0], "task")
                shares_verb = len(before) > 1 and not has_verb
                shares_object = len(before) == 1 and has_verb and len(part) > 1
                if shares_verb or shares_object:
                    before += ["and", *part]
                    continue
            tasks.append(part)
        return tasks

    def _staples(self, words: list[str]) -> list[str]:
        """The staples of "milk eggs olive oil"; none unless they account for every word."""
        staples: list[str] = []
        while words:
            for length in range(min(len(words), _LONGEST_ENTRY), 0, -1):
                name = " ".join(words[:length])
                if self._is_entry(name, "staple") or self._is_entry(name, "together"):
                    break
            else:
                return []
            staples.append(name)
            words = words[length:]
        return staples


def _stem(word: str) -> str:
    """The same for a singular and its plural: "berry" and "berries", "cookie" and "cookies"."""
    if len(word) <= 3:
        return word
    if not word.endswith("ss"):
        word = word.removesuffix("s")
    return re.sub("y$", "i", word.removesuffix("e"))
