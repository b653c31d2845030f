"""`cqd ctl list`: the household's lists as plain text. It reads the skill's file, and needs no daemon."""

import json

from cqd.cli.common import write_json, write_line
from cqd.errors import InputError
from cqd.files import read_text
from cqd.paths import Paths
from cqd.terminal import counted
from cqd.values import fold

_FILE = "skill-data/lists/settings.json"
# These two are there to be read before anything has been put on them.
_USUAL = ("shopping", "to-do")


def show_list(paths: Paths, name: str, as_json: bool) -> None:
    """Print one list, an item a line, or with no `name` the lists that there are."""
    lists = read_lists(paths)
    if name:
        known = {_key(each): each for each in (*_USUAL, *lists)}
        if _key(name) not in known:
            raise InputError(f"there is no list called {name!r}; `cqd ctl list` shows those that there are")
        name = known[_key(name)]
        lists = {name: lists.get(name, [])}
    if as_json:
        write_json({"lists": lists})
    elif name:
        for item in lists[name]:
            write_line(item)
    else:
        for each, items in lists.items():
            write_line(f"{each}: {counted(len(items), 'item')}")


def _key(name: str) -> str:
    """The same for "To-do list" and "todo"."""
    return "".join(filter(str.isalnum, fold(name).removesuffix(" list")))


def read_lists(paths: Paths) -> dict[str, list[str]]:
    path = paths.data / _FILE
    try:
        path.stat()
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}", path) from None
    try:
        lists = json.loads(read_text(path)).get("lists", {})
        return {name: [" ".join(item.split()) for item in items] for name, items in lists.items()}
    except (ValueError, AttributeError, TypeError, RecursionError):
        raise InputError("this file does not hold lists as cqd writes them", path) from None
