import os
import sys
from pathlib import Path

import pytest

from support.process import cqd, eventually, json_lines
from support.skills import notes

INSTALLED = Path(sys.prefix) / "test-data/ovos-skills"
TOP = """
from ovos_workshop.decorators import common_query, fallback_handler, intent_handler
from ovos_workshop.skills import OVOSSkill
from ovos_workshop.skills.common_query_skill import CommonQuerySkill
from ovos_workshop.skills.fallback import FallbackSkill
"""


@pytest.fixture
def ovos(write):
    return lambda body, files=None, base="OVOSSkill": write(
        "o", body, files, base=base, top=TOP, factory=False
    )


@pytest.mark.parametrize("through", ["entry points", "folders"])
def test_published_skills_answer_unchanged(bare, through):
    if not INSTALLED.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            f"{INSTALLED} is absent: scripts/test fills it"
        )
    # The level is None when an intent answered.
    cases = [
        ("What's twelve times 3?", "calculator", None, "36"),
        ("what is 1 divided by zero", "calculator", None, "zero"),
        ("what is 2 and 3", "calculator", "CATEGORY", "5"),
        ("what is the capital of Peru, please", "geography", None, "Lima"),
        ("um, what's the capital of South Africa, I mean Chile", "geography", None, "Santiago"),
        ("I'm doing my homework, what is the sqaure root of 81", "calculator", None, "9"),
        ("Tell me about Kenya.", "geography", "CATEGORY", "Nairobi"),
    ]
    options = ["--skills", INSTALLED] if through == "folders" else []
    env = os.environ | ({} if options else {"PYTHONPATH": str(INSTALLED)})
    results = json_lines(cqd("ask", "--json", *options, stdin="\n".join(case[0] for case in cases), env=env))
    for (_, skill, level, word), result in zip(cases, results, strict=True):
        assert result["skill"] == (f"ovos_skill_{skill}" if options else f"ovos-skill-{skill}.andlo")
        assert result["level"] == level
        assert word in result["answer"]


def test_confidences_become_levels(start_assistant, ovos):
    body = """
    def won(self, phrase, answer, lang):
        note((self.skill_id, phrase, answer, lang))

    @common_query(callback=won)
    def answer(self, phrase, lang):
        return None if phrase == "none" else "nonsense" if phrase == "bad" else ("Yes", float(phrase))
    """
    folder = ovos(body)
    ask = start_assistant().ask
    levels = [ask(text).level for text in ("1?", "0.9", "0.6", "0.5", "0.49", "nan", "none")]
    assert levels == ["EXACT", "EXACT", "CATEGORY", "GENERAL", None, None, None]
    assert "not (answer, confidence)" in ask("bad").candidates[0].error
    assert eventually(lambda: notes(folder))[0] == "('o', '1', 'Yes', 'en-US')"


def test_initialize_runs_once_inside_the_base_constructor(start_assistant, ovos):
    body = """
    def __init__(self, *args, **kwargs):
        note("before")
        super().__init__(*args, **kwargs)
        note("after")

    def initialize(self):
        note(self.resources.load_dialog_file("hi", {"to": "you"}))
        note(self.voc_match("x", "missing"))
    """
    folder = ovos(body, {"locale/en-US/sub/hi.dialog": "Hi {to}\nHello {to}"})
    start_assistant()
    assert notes(folder) == ["before", "['Hi you', 'Hello you']", "False", "after"]


def test_the_action_always_gets_the_answer(start_assistant, ovos):
    body = """
    def CQS_match_query_phrase(self, phrase):
        return (phrase, CQSMatchLevel.EXACT, "Yes", {"a": 1})[: int(phrase)]

    def CQS_action(self, phrase, data):
        note(data)
    """
    folder = ovos(body, base="CommonQuerySkill")
    ask = start_assistant().ask
    assert [ask("3").answer, ask("4").answer] == ["Yes", "Yes"]
    assert notes(folder) == ["{'answer': 'Yes'}", "{'answer': 'Yes', 'a': 1}"]


def test_blacklists_fallbacks_and_sessions(start_assistant, ovos):
    body = """
    echo = False

    @intent_handler("echo.intent", voc_blacklist=["Other"])
    def start(self):
        self.echo = True

    def can_converse(self, message):
        return self.echo

    def converse(self, message):
        self.speak(message.data["utterance"])

    def stop_session(self, session):
        self.echo = False

    def can_answer(self, message):
        return "not" not in message.data["utterance"]

    @fallback_handler(priority=90)
    def last(self, message):
        if "pass" not in message.data["utterance"]:
            self.speak("fallback")
    """
    ovos(body, {"echo.intent": "echo {what}", "Other.voc": "park"}, base="FallbackSkill")
    ask = start_assistant().ask
    asked = [ask(text).answer for text in ("echo park", "echo me", "hello", "stop", "not this", "pass")]
    assert asked == ["fallback", "", "hello", "", None, None]
