"""The decorators that tie methods to a grammar, and the filling of their parameters from its slots."""

from __future__ import annotations

import functools
import inspect
import keyword
import types
import typing
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeVar

from cqd.errors import InputError
from cqd.grammar.matcher import Wanted
from cqd.grammar.words import PRONOUNS
from cqd.parser import Entity
from cqd.parser.examples import role_of, type_of
from cqd.skill.answer import Answer, Meaning

Method = TypeVar("Method", bound=Callable[..., Any])
Bound = Callable[[], Answer | None]

_DECLINED = object()


def answers(*intents: str) -> Callable[[Method], Method]:
    """Make a method answer these intents. It has no effects, as it may run for a question that it loses.

        @answers("clock.time")
        def time(self, place: Place | None = None) -> Answer | None: ...

    Each slot goes to the parameter named by its role, or else its type. The method is not called if a
    slot has no parameter, or a parameter with no default has no slot. Returning None declines.
    """
    return _marking("_cqd_intents", (intents, False, False))


def acts(*intents: str, undo: bool = True) -> Callable[[Method], Method]:
    """As `answers`, for a method that does something. It runs once, after its skill has won.

        @acts("lamp.dim")
        def dim(self, number: Fraction) -> Answer: ...

    What it returns is said, so that can depend on how the action went. Without `undo`, what it
    saves is bookkeeping, such as which joke is next, and "undo that" passes it over.
    """
    return _marking("_cqd_intents", (intents, True, undo))


def replies(*intents: str) -> Callable[[Method], Method]:
    """Make a method read replies to `ask_back`. These intents never answer anything by themselves.

        @replies("timer.length")
        def length(self, duration: timedelta) -> timedelta | None: ...

    It has no effects. Returning None declines.
    """
    return _marking("_cqd_replies", intents)


def slot(*labels: str, pronouns: bool = True) -> Callable[[Method], Method]:
    """Make a method the resolver of these labels. Their slots then match whatever words it accepts.

        @slot("place")
        def place(self, words: str) -> Place | None: ...

    For "there" or "she" it gets the last answer's subject, unless `pronouns` is false.
    """
    return _marking("_cqd_slots", (labels, pronouns))


def _marking(name: str, mark: object) -> Callable[[Method], Method]:
    def decorate(method: Method) -> Method:
        setattr(method, name, mark)
        return method

    return decorate


@dataclass(frozen=True)
class _Parameter:
    """`kinds` are the classes of its annotation, and `choices` the values of a Literal."""

    required: bool
    repeats: bool
    kinds: tuple[type, ...]
    choices: tuple[object, ...]


@dataclass(frozen=True, eq=False)
class Handler:
    method: Callable[..., Answer | None]
    acts: bool
    parameters: dict[str, _Parameter]
    undoable: bool = False


class Handlers:
    """The marked methods of one object. `resolved` spares a resolver the same words twice, until cleared."""

    def __init__(self, owner: object) -> None:
        self.intents: dict[str, list[Handler]] = {}
        self.replies: dict[str, list[Handler]] = {}
        self.resolved: dict[tuple[object, str], object] = {}
        self.resolvers: dict[str, tuple[Callable[[str], object], bool]] = {}
        names = dict.fromkeys(name for cls in type(owner).__mro__ for name in vars(cls))
        for name in names:
            function = inspect.getattr_static(type(owner), name)
            if marked := getattr(function, "_cqd_intents", None):
                handler = Handler(getattr(owner, name), marked[1], _parameters(function), marked[2])
                for intent in marked[0]:
                    self.intents.setdefault(intent, []).append(handler)
            for intent in getattr(function, "_cqd_replies", ()):
                handler = Handler(getattr(owner, name), False, _parameters(function))
                self.replies.setdefault(intent, []).append(handler)
            if marked := getattr(function, "_cqd_slots", None):
                for label in marked[0]:
                    self.resolvers.setdefault(label, (getattr(owner, name), marked[1]))
        self.free = frozenset(self.resolvers)
        self._names = functools.lru_cache(maxsize=512)(_parameter_names)

    def handles(self, intent: str) -> bool:
        return intent in self.intents or intent in self.replies

    def bind(self, meaning: Meaning) -> Iterator[tuple[Bound, Handler]]:
        """Each handler that can take all the slots, with a call to it that is ready to make."""
        for handler in self.intents.get(meaning.intent, ()):
            if handler.acts and meaning.paraphrase:
                continue
            arguments = self._arguments(handler, meaning)
            if arguments is not None:
                yield functools.partial(_call, handler.method, arguments), handler

    def wanted_by(self, methods: Sequence[Callable[..., object]]) -> Wanted:
        """The intents of these @replies methods."""
        if not methods or not all(hasattr(method, "_cqd_replies") for method in methods):
            raise TypeError("ask_back() takes a prompt, and then methods that are marked with @replies")
        return {
            intent: self.free
            for intent, handlers in self.replies.items()
            if any(handler.method in methods for handler in handlers)
        }

    def read_reply(self, meaning: Meaning, methods: Sequence[Callable[..., object]]) -> object:
        """What the first of these methods to accept the meaning makes of it, or None."""
        for handler in self.replies.get(meaning.intent, ()):
            arguments = self._arguments(handler, meaning) if handler.method in methods else None
            if arguments is not None and (value := handler.method(**arguments)) is not None:
                return value
        return None

    def _arguments(self, handler: Handler, meaning: Meaning) -> dict[str, Any] | None:
        # The names come first, since resolvers can be slow.
        names = self._names(handler, tuple(mark.label for mark in meaning.marks if mark.label))
        if names is None:
            return None
        slots: dict[str, list[Entity]] = {}
        for name, entity in zip(names, meaning.entities, strict=True):
            slots.setdefault(name, []).append(entity)
        arguments: dict[str, Any] = {}
        for name, entities in slots.items():
            parameter = handler.parameters[name]
            values = [self._value(entity, parameter, meaning) for entity in entities]
            if any(value is _DECLINED for value in values):
                return None
            arguments[name] = values if parameter.repeats else values[0]
        return arguments

    def _value(self, entity: Entity, parameter: _Parameter, meaning: Meaning) -> object:
        resolver = self.resolvers.get(entity.label) or self.resolvers.get(entity.type)
        # A constant has no words to resolve, unless it is a pronoun that went unsaid: subject="it".
        words = entity.text or ("it" if entity.value == "it" else "")
        value = entity.value
        if resolver and words:
            value = self._resolve(*resolver, words, meaning)
        # The second half of "what'll" fills a slot with no letters at all.
        if resolver and value is None:
            return _DECLINED
        if Entity in parameter.kinds or (entity.children and value is None):
            return replace(entity, value=value)
        if value is None:
            value = entity.text.lower()
        return _DECLINED if parameter.choices and value not in parameter.choices else value

    def _resolve(
        self, resolver: Callable[[str], object], pronouns: bool, words: str, meaning: Meaning
    ) -> object:
        if pronouns and words.lower() in PRONOUNS:
            if not (meaning.previous and meaning.previous.subject):
                return None
            words = meaning.previous.subject
        if (resolver, words) not in self.resolved:
            self.resolved[resolver, words] = resolver(words)
        return self.resolved[resolver, words]


def intents_and_replies(*owners: Handlers) -> tuple[Wanted, Wanted]:
    """The intents that any of these answer, and those that they read as replies."""
    intents: dict[str, frozenset[str]] = {}
    replies: dict[str, frozenset[str]] = {}
    for handlers in owners:
        for intent in handlers.intents:
            intents[intent] = intents[intent] | handlers.free if intent in intents else handlers.free
        replies.update(dict.fromkeys(handlers.replies, handlers.free))
    return intents, replies


def _call(method: Callable[..., object], arguments: dict[str, Any]) -> Answer | None:
    returned = method(**arguments)
    if returned is None or isinstance(returned, Answer):
        return returned
    cause = f"{method.__name__}() returned {type(returned).__name__}, not Answer(text) or None"
    raise InputError(cause, *place_of(method))


def _parameter_names(handler: Handler, labels: tuple[str, ...]) -> list[str] | None:
    """The parameter that each slot goes to, or None if the slots do not fit the handler."""
    parameters, names = handler.parameters, []
    for label in labels:
        role = parameter_name(role_of(label))
        name = role if role in parameters else parameter_name(type_of(label))
        # A slot that nothing takes would be dropped from the question, which would then be another question.
        if name not in parameters or (name in names and not parameters[name].repeats):
            return None
        names.append(name)
    required = [name for name, parameter in parameters.items() if parameter.required]
    return names if all(name in names for name in required) else None


def parameter_name(label: str) -> str:
    """A label as a parameter's name: `from_` for "from"."""
    name = label.replace(".", "_").replace("-", "_")
    return f"{name}_" if keyword.iskeyword(name) else name


def place_of(method: Callable[..., Any]) -> tuple[str, int]:
    """The file and first line of a method, for an error that its own code did not raise."""
    code = inspect.unwrap(method).__code__
    return code.co_filename, code.co_firstlineno


def _parameters(function: Callable[..., Any]) -> dict[str, _Parameter]:
    try:
        hints = typing.get_type_hints(function)
    except (NameError, AttributeError, SyntaxError, TypeError) as error:
        cause = f"cannot resolve an annotation of {function.__name__}() when the skill loads: {error}"
        raise InputError(cause, *place_of(function)) from None
    parameters = {}
    for name, parameter in list(inspect.signature(function).parameters.items())[1:]:
        options = _options(hints.get(name))
        lists = [option for option in options if typing.get_origin(option) is list or option is list]
        options += [inner for each in lists for item in typing.get_args(each) for inner in _options(item)]
        kinds = tuple(option for option in options if isinstance(option, type))
        literals = [option for option in options if typing.get_origin(option) is Literal]
        choices = tuple(value for literal in literals for value in typing.get_args(literal))
        parameters[name] = _Parameter(parameter.default is parameter.empty, bool(lists), kinds, choices)
    return parameters


def _options(hint: object) -> list[object]:
    """The members of a union, or else the hint itself."""
    is_union = typing.get_origin(hint) in (typing.Union, types.UnionType)
    return list(typing.get_args(hint)) if is_union else [hint]
