"""OpenVoiceOS's skills from PyPI, unchanged, on their READMEs' examples. scripts/test installs them."""

import os
import re
import sys
from pathlib import Path

import pytest

from support.process import cqd, json_lines

INSTALLED = Path(sys.prefix) / "test-data/more-ovos-skills"
# One conversation: what is said, the skill that must take it, and a pattern for its answer.
CASES = [
    ("Hello world", "hello-world", r"\w"),
    ("Thank you", "hello-world", r"\w"),
    ("Who made you?", "personal", r"\w"),
    ("Say Goodnight, Gracie", "parrot", "gracie"),
    ("How do you spell aardvark?", "spelling", r"A\W+A\W+R\W+D"),
    ("Flip a coin", "randomness", "heads|tails"),
    ("Roll a 20 sided die", "randomness", r"\d"),
    ("Count to 3", "count", "one two three"),
    ("Start dictation", "dictation", r"\w"),
    ("Dear Sir", "dictation", ""),
    ("Stop dictation", "dictation", r"\w"),
    ("Tell me a joke.", "icanhazdadjokes", r"\w"),
    ("Laugh like Alexa", "laugh", ""),
    ("Set volume to 75 percent", "volume", "75"),
    ("Turn up the volume", "volume", "85"),
    ("Go to sleep", "naptime", "wake up"),
    ("Flip a coin", "naptime", "^$"),
    ("Wake up", "naptime", r"\w"),
    ("How do I make my guava blue?", "fallback-unknown", r"\w"),
]


def test_published_skills_take_their_examples(bare, tmp_path):
    if not INSTALLED.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            f"{INSTALLED} is absent: scripts/test fills it"
        )
    questions = "".join(f"{question}\n" for question, _, _ in CASES)
    env = os.environ | {"PYTHONPATH": str(INSTALLED), "HOME": str(tmp_path)}
    done = cqd("ask", "--json", stdin=questions, env=env)
    for (question, skill, pattern), result in zip(CASES, json_lines(done), strict=True):
        assert skill in str(result["skill"]), question
        assert re.search(pattern, result["answer"], re.IGNORECASE), question
    assert [path.read_text() for path in tmp_path.glob("Documents/dictations/*")] == ["Dear Sir"]
    assert "failed" not in done.stderr
