import textwrap

import pytest

from support.skills import HEADER

MYCROFT = """
from datetime import datetime, timedelta
from adapt.intent import IntentBuilder
from mycroft import FallbackSkill, Message, MycroftSkill, intent_handler
from mycroft.skills.common_query_skill import CommonQuerySkill, CQSMatchLevel
"""


@pytest.fixture
def write(user_skills):
    """`write(name, body, files)` writes a Mycroft skill from its class body and its English files."""

    def write_skill(name, body="pass", files=None, *, base="MycroftSkill", top="", factory=True):
        folder = user_skills / name
        folder.mkdir(parents=True, exist_ok=True)
        for file, text in (files or {}).items():
            path = folder / (file if "/" in file else f"locale/en-us/{file}")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
        source = f"{HEADER}{MYCROFT}{textwrap.dedent(top)}\nclass SampleSkill({base}):\n"
        source += textwrap.indent(textwrap.dedent(body), "    ")
        source += "\ndef create_skill():\n    return SampleSkill()\n" * factory
        (folder / "__init__.py").write_text(source)
        return folder

    return write_skill


@pytest.fixture
def doing(write):
    """`doing(code)` writes a skill that runs `code` as the handler of "go"."""

    def write_skill(code, more="", files=None, name="doer", **options):
        handler = '@intent_handler("go.intent")\ndef go(self, message):\n'
        body = handler + textwrap.indent(textwrap.dedent(code), "    ") + "\n" + textwrap.dedent(more)
        return write(name, body, {"go.intent": "go", **(files or {})}, **options)

    return write_skill
