"""Mycroft's and OpenVoiceOS's names for the skill API."""

import sys
from types import ModuleType

import cqd.skill
from cqd.skill import Skill


def install() -> None:
    """Make the `mycroft` modules importable."""
    for name in ("mycroft", "mycroft.skills"):
        sys.modules.setdefault(name, ModuleType(name))
    sys.modules.setdefault("mycroft.skills.common_query_skill", cqd.skill)


def create(target: object) -> Skill:
    """Make a skill from its module, or from the class or function that its entry point names."""
    factory = getattr(target, "create_skill", None) if isinstance(target, ModuleType) else target
    if not callable(factory):
        raise TypeError("the skill has no create_skill()")
    skill = factory()
    if not isinstance(skill, Skill):
        raise TypeError(f"create_skill() returned {type(skill).__name__}, which is not a skill")
    return skill
