"""The decorators of skills' methods, and calling the methods that they mark."""

import functools
import inspect
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])


def _mark(kind: str, *details: object) -> Callable[[F], F]:
    def mark(method: F) -> F:
        # In the function's dict, which functools.wraps carries over to a wrapper.
        vars(method)["_cqd_marks"] = (*getattr(method, "_cqd_marks", ()), (kind, details))
        return method

    return mark


def marked(skill: object, kind: str) -> Iterator[tuple[Any, ...]]:
    """Each marked method with its details. It looks at the class, so that no property runs."""
    members = {name: value for cls in reversed(type(skill).__mro__) for name, value in vars(cls).items()}
    for name, value in members.items():
        for found, details in inspect.getattr_static(value, "_cqd_marks", ()):
            if found == kind:
                yield getattr(skill, name), *details


def call_with(handler: Callable[..., object], *arguments: object) -> Any:
    """Call `handler` with as many of the arguments as it takes."""
    signature = inspect.signature(handler)
    for count in range(len(arguments), 0, -1):
        try:
            signature.bind(*arguments[:count])
        except TypeError:
            continue
        return handler(*arguments[:count])
    return handler()


def intent_handler(intent_parser: object, voc_blacklist: Sequence[str] | None = None) -> Callable[[F], F]:
    return _mark("intent", intent_parser, voc_blacklist)


def fallback_handler(priority: int = 50) -> Callable[[F], F]:
    return _mark("fallback", priority)


def common_query(callback: Callable[..., object] | None = None) -> Callable[[F], F]:
    return _mark("query", callback)


def adds_context(context: str, words: str = "") -> Callable[[Any], Any]:
    return _afterwards(lambda skill: skill.set_context(context, words))


def removes_context(context: str) -> Callable[[Any], Any]:
    return _afterwards(lambda skill: skill.remove_context(context))


def _afterwards(step: Callable[[Any], object]) -> Callable[[Any], Any]:
    def decorate(method: Callable[..., object]) -> Callable[..., object]:
        @functools.wraps(method)
        def wrapper(skill: object, *args: object, **kwargs: object) -> object:
            result = method(skill, *args, **kwargs)
            step(skill)
            return result

        return wrapper

    return decorate


def unchanged(method: F) -> F:
    return method


def ignored(*args: object, **kwargs: object) -> Callable[[F], F]:
    """For decorators that ask for a screen, or for a way to stop that every handler here has."""
    return unchanged
