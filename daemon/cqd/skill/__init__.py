"""All that a skill imports from cqd. docs/skill-api.md is the reference."""

from cqd.errors import InputError
from cqd.files import read_text
from cqd.parser import Entity, Reading
from cqd.skill.base import Skill
from cqd.skill.common_query import CommonQuerySkill, CQSMatchLevel, CQSVisualMatchLevel
from cqd.skill.host import Exchange

__all__ = [
    "CQSMatchLevel",
    "CQSVisualMatchLevel",
    "CommonQuerySkill",
    "Entity",
    "Exchange",
    "InputError",
    "Reading",
    "Skill",
    "read_text",
]
