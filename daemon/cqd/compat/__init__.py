"""Mycroft's and OpenVoiceOS's names for the skill API. docs/writing/compatibility.md says what is covered.

Only this module, `finder` and `names` are imported until a skill asks for one of those names.
"""

import inspect
from types import ModuleType

from cqd.compat.finder import install
from cqd.skill import Skill

__all__ = ["create", "install"]


def create(target: object) -> Skill:
    """Make a skill from its module, or from the class or function that its entry point names."""
    if isinstance(target, ModuleType):
        target = getattr(target, "create_skill", None) or _most_derived(target)
    factory = getattr(target, "_cqd_construct", target)
    if not callable(factory):
        raise TypeError("the skill has no create_skill()")
    skill = factory()
    if not isinstance(skill, Skill):
        raise TypeError(f"create_skill() returned {type(skill).__name__}, which is not a skill")
    return skill


def _most_derived(module: ModuleType) -> type | None:
    """OpenVoiceOS skills have no create_skill(). A class imported from another package is not the one."""
    classes = [
        value
        for value in vars(module).values()
        if inspect.isclass(value)
        and hasattr(value, "_cqd_construct")
        and f"{value.__module__}.".startswith(f"{module.__name__}.")
    ]
    leaves = [cls for cls in classes if not any(cls in other.__mro__[1:] for other in classes)]
    return min(leaves, key=lambda cls: cls.__module__ != module.__name__, default=None)
