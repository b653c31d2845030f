"""What an action changed, and how to take it back without losing what has changed since."""

from dataclasses import dataclass
from typing import Any

from cqd.skill.alerts import Edit

_ABSENT: Any = object()


@dataclass(frozen=True)
class Change:
    """Two copies of a skill's `saved`."""

    before: dict[str, Any]
    after: dict[str, Any]


@dataclass(frozen=True)
class Effects:
    """All that an action did: its `changes` to `saved`, and its `edits` of alerts."""

    changes: tuple[Change, ...]
    edits: tuple[Edit, ...]

    @property
    def matter(self) -> bool:
        """`saved.setdefault("items", [])` changes nothing that a user would want undone."""
        return bool(self.edits) or any(_filled(each.before) != _filled(each.after) for each in self.changes)


def _filled(saved: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in saved.items() if value not in ([], {})}


def reverted(current: Any, before: Any, after: Any) -> Any:
    """`current` without the change from `before` to `after`. A value that was set again since is kept."""
    if current == after:
        return before
    if isinstance(current, dict) and _are(dict, before, after):
        return _reverted_dict(current, _or_empty(before, {}), _or_empty(after, {}))
    if isinstance(current, list) and _are(list, before, after):
        return _reverted_list(current, _or_empty(before, []), _or_empty(after, []))
    return current


def _are(kind: type, *values: object) -> bool:
    return all(value is _ABSENT or isinstance(value, kind) for value in values)


def _or_empty(value: Any, empty: object) -> Any:
    return empty if value is _ABSENT else value


def _reverted_dict(current: dict[str, Any], before: dict[str, Any], after: dict[str, Any]) -> dict[str, Any]:
    result = {}
    for key in before | current:
        value = reverted(current.get(key, _ABSENT), before.get(key, _ABSENT), after.get(key, _ABSENT))
        if value is not _ABSENT:
            result[key] = value
    return result


def _reverted_list(current: list[Any], before: list[Any], after: list[Any]) -> list[Any]:
    result, added, removed = list(current), list(after), []
    for place, item in enumerate(before):
        if item in added:
            added.remove(item)
        else:
            removed.append((place, item))
    for item in added:
        if item in result:
            result.remove(item)
    for place, item in removed:
        if result.count(item) < before.count(item):
            result.insert(place, item)
    return result
