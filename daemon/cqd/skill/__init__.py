"""All that a skill imports from cqd. docs/writing/skill-api.md is the reference."""

from cqd.errors import InputError
from cqd.files import read_text
from cqd.parser import Entity, Reading
from cqd.skill.alerts import Alert, AlertError
from cqd.skill.answer import Answer, Exchange
from cqd.skill.base import Skill
from cqd.skill.common_query import CommonQuerySkill
from cqd.skill.grammar_skill import GrammarSkill
from cqd.skill.handlers import acts, answers, replies, slot
from cqd.skill.levels import CQSMatchLevel, CQSVisualMatchLevel
from cqd.skill.outcome import SpeechOutcome
from cqd.skill.spoken import Spoken

__all__ = [
    "Alert",
    "AlertError",
    "Answer",
    "CQSMatchLevel",
    "CQSVisualMatchLevel",
    "CommonQuerySkill",
    "Entity",
    "Exchange",
    "GrammarSkill",
    "InputError",
    "Reading",
    "Skill",
    "SpeechOutcome",
    "Spoken",
    "acts",
    "answers",
    "read_text",
    "replies",
    "slot",
]
