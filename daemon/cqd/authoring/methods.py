"""Whether a skill's methods and the grammars fit each other. No method is called."""

import difflib
from collections.abc import Iterable, Iterator, Sequence

from cqd.answering import commands
from cqd.answering.assistant import Assistant
from cqd.corpus.sources import SkillFiles
from cqd.grammar.matcher import parts_under
from cqd.grammar.nodes import Group, Part
from cqd.grammar.tree import Tree
from cqd.hosting.discovery import Source
from cqd.parser import UNKNOWN
from cqd.parser.examples import role_of, type_of
from cqd.skill.answer import Meaning
from cqd.skill.handlers import Handler, Handlers, parameter_name, place_of


def mistakes(assistant: Assistant, source: Source) -> list[str]:
    """Each with its file and line. The skill's grammar must have loaded."""
    hosted = next((each for each in assistant.skills if each.source == source), None)
    found: list[str] = []
    if hosted and hosted.handlers:
        groups = _intent_groups(assistant)
        found += _method_mistakes(hosted.handlers, groups)
        found += _resolver_mistakes(hosted.handlers, groups)
    if hosted is None or not hosted.asks_itself:
        # Read afresh, as a cached tree has no line numbers.
        tree = Tree.read(SkillFiles.find(source.folder / "grammar").grammars)
        for group in tree.intents:
            found += _wording_mistakes(group, assistant)
    return list(dict.fromkeys(found))


def has_method(assistant: Assistant, intent: str) -> bool:
    return bool(_methods(assistant, intent))


def why_declined(assistant: Assistant, meaning: Meaning) -> str:
    """Why no method answered a meaning that was offered."""
    labels = [entity.label for entity in meaning.entities]
    misfits = [_misfit(handler, labels) for handler in _methods(assistant, meaning.intent)]
    if misfits and all(misfits):
        return "; ".join(misfits)
    free = {label for handlers in _all_handlers(assistant) for label in handlers.free}
    resolved = [f'"{each.text}"' for each in meaning.entities if each.text and free & {each.label, each.type}]
    if resolved:
        return f"a resolver refused {' or '.join(resolved)}, or the method declined"
    return "the method declined"


def _misfit(handler: Handler, labels: Sequence[str]) -> str:
    """Why the method cannot take these slots, or nothing if it can."""
    method, parameters = handler.method.__name__, handler.parameters
    names = [_parameter(label, handler) for label in labels]
    for label, name in zip(labels, names, strict=True):
        if name not in parameters:
            return f"{method}() has no parameter for the slot {label}"
        if names.count(name) > 1 and not parameters[name].repeats:
            return f"{method}() takes one {name}, not a list"
    missing = [name for name, parameter in parameters.items() if parameter.required and name not in names]
    return f"{method}() needs {missing[0]}, which this wording lacks" if missing else ""


def _method_mistakes(handlers: Handlers, groups: dict[str, list[Group]]) -> Iterator[str]:
    for intent, methods in (handlers.intents | handlers.replies).items():
        labels = [part.slot or "" for part in _slots(groups.get(intent, ()))]
        for handler in methods:
            method = "{}:{}: {}()".format(*place_of(handler.method), handler.method.__name__)
            if intent not in groups:
                yield f'{method} is for the intent "{intent}", which no grammar has{_near(intent, groups)}'
                continue
            filled = [_parameter(label, handler) for label in labels]
            for name, parameter in handler.parameters.items():
                if parameter.required and name not in filled:
                    slots = ", ".join(dict.fromkeys(labels)) or "none"
                    yield f"{method} needs {name}, which no slot of {intent} fills; its slots: {slots}"


def _resolver_mistakes(handlers: Handlers, groups: dict[str, list[Group]]) -> Iterator[str]:
    roots = [group for intent in handlers.intents | handlers.replies for group in groups.get(intent, ())]
    labels = {part.slot for part in parts_under(roots) if part.slot}
    known = labels | {type_of(label) for label in labels}
    # With no intent every label is unknown, which says nothing more.
    for label in sorted(handlers.free - known) if roots else ():
        resolver, _ = handlers.resolvers[label]
        method = "{}:{}: {}()".format(*place_of(resolver), resolver.__name__)
        yield f'{method} resolves "{label}", which labels no slot of its intents{_near(label, known)}'


def _wording_mistakes(group: Group, assistant: Assistant) -> Iterator[str]:
    intent = group.label or ""
    if intent.lower() == UNKNOWN or _is_read_by_hand(assistant, intent):
        return
    methods = _methods(assistant, intent)
    if not methods:
        handled = [name for handlers in _all_handlers(assistant) for name in handlers.intents]
        yield f'{_line(group)}: no skill has a method for the intent "{intent}"{_near(intent, handled)}'
        return
    for part in _slots([group]):
        label = part.slot or ""
        if not any(_parameter(label, handler) in handler.parameters for handler in methods):
            takes = ", ".join(f"{each.method.__name__}({', '.join(each.parameters)})" for each in methods)
            yield f'{_line(part)}: no parameter takes the slot "{label}" of {intent}; its methods: {takes}'


def _slots(roots: Iterable[Group]) -> Iterator[Part]:
    """The parts whose labels reach a method: those that are inside no other slot."""
    groups = list(roots)
    for group in groups:  # Grows as inner groups are found.
        for part in (part for entry in group.entries for part in entry.parts):
            if part.slot and not _is_alias(part):
                yield part
            elif isinstance(part.target, Group) and part.target not in groups:
                groups.append(part.target)


def _is_alias(part: Part) -> bool:
    """A label over nothing but single labelled parts gives way to theirs, unless it adds a role."""
    if not isinstance(part.target, Group) or any(len(entry.parts) != 1 for entry in part.target.entries):
        return False
    inner = [entry.parts[0].slot for entry in part.target.entries]
    return all(label and not (part.slot or "").startswith(f"{label}:") for label in inner)


def _parameter(label: str, handler: Handler) -> str:
    by_role = parameter_name(role_of(label))
    return by_role if by_role in handler.parameters else parameter_name(type_of(label))


def _intent_groups(assistant: Assistant) -> dict[str, list[Group]]:
    language = assistant.plan.language
    groups: dict[str, list[Group]] = {}
    for tree in (language.own_tree(*commands.GRAMMARS), *language.trees().values()):
        for group in tree.intents:
            groups.setdefault(group.label or "", []).append(group)
    return groups


def _all_handlers(assistant: Assistant) -> list[Handlers]:
    return [assistant.commands.handlers, *(each.handlers for each in assistant.skills if each.handlers)]


def _methods(assistant: Assistant, intent: str) -> list[Handler]:
    return [
        method
        for handlers in _all_handlers(assistant)
        for method in (handlers.intents | handlers.replies).get(intent, ())
    ]


def _is_read_by_hand(assistant: Assistant, intent: str) -> bool:
    """Whether a skill that reads questions itself has this intent, and so needs no method for it."""
    language = assistant.plan.language
    return any(each.asks_itself and intent in language.intents(each.skill_id) for each in assistant.skills)


def _line(node: Group | Part) -> str:
    return f"{node.position.source.path}:{node.position.line}"


def _near(name: str, known: Iterable[str]) -> str:
    near = difflib.get_close_matches(name, list(known), 1, cutoff=0.75)
    return f'; did you mean "{near[0]}"?' if near else ""
