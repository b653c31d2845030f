"""The bundled grammars decide what the bundled skills understand."""

import ast
import re
from pathlib import Path

import pytest

import cqd_skills
from cqd.answering.question import Question
from cqd.grammar.words import as_plain, split
from cqd.parser import UNKNOWN
from cqd.parser.reading import leaves

SKILLS = sorted(path.parent.name for path in Path(cqd_skills.__file__).parent.glob("*/grammar"))
QUESTIONS = [
    "what time is it in Tokyo",
    "when is Easter",
    "what is twelve times twelve",
    "how many feet are in a mile",
    "what does frugal mean",
    "how do you spell rhythm",
    "what is the capital of Peru",
    "what is the atomic number of gold",
    "how old is John Cleese",
    "when is the dentist",
    "what is the wifi password",
]
CALENDAR = """BEGIN:VCALENDAR
VERSION:2.0
BEGIN:VEVENT
UID:1
DTSTART:20260316T090000
SUMMARY:Dentist
END:VEVENT
END:VCALENDAR
"""


@pytest.fixture
def assistant(bundled, tmp_path, shared):
    """Every bundled skill, each with some data, as one without any is asked nothing."""
    (tmp_path / "notes.txt").write_text("What is the wifi password?\nswordfish\n")
    (tmp_path / "home.ics").write_text(CALENDAR)
    archive = shared / "data/zim/wikipedia_en_100_mini_2022-10.zim"
    ask = bundled(f'[knowledge]\nnotes = "notes.txt"\ncalendars = ["home.ics"]\nwikipedia = ["{archive}"]\n')
    ask.__self__.skills.await_data()
    return ask.__self__


def slots(text, entities):
    """The labels and words of the slots that have words."""
    found = [(each.label, as_plain(split(text[each.start : each.end]))) for each in leaves(entities)]
    return sorted(pair for pair in found if pair[1])


@pytest.mark.parametrize("skill", SKILLS)
def test_every_sample_matches_back_to_its_intent_and_slots(assistant, skill):
    language = assistant.plan.language
    samples = [sample for sample in language.samples(skill, 300, seed=7) if sample.intent != UNKNOWN]
    assert {sample.intent for sample in samples} <= set(language.intents(skill))
    assert samples
    handlers = next(hosted.handlers for hosted in assistant.skills if hosted.skill_id == skill)
    unmatched = []
    for sample in samples:
        question = assistant.understand(sample.text)
        is_reply = sample.intent in handlers.replies
        meanings = question.meanings_among({sample.intent: handlers.free}) if is_reply else question.as_said
        found = [(meaning.intent, slots(sample.text, meaning.entities)) for meaning in meanings]
        if (sample.intent, slots(sample.text, sample.entities)) not in found:
            unmatched.append((sample.text, sample.intent, slots(sample.text, sample.entities)))
    assert unmatched == []


def test_with_the_match_blanked_every_bundled_skill_declines(assistant, monkeypatch):
    assert [question for question in QUESTIONS if assistant.ask(question).answer is None] == []
    monkeypatch.setattr(Question, "rounds", lambda self: iter([[]]))
    monkeypatch.setattr(Question, "paraphrases", lambda self: [])
    assert [question for question in QUESTIONS if assistant.ask(question).answer is not None] == []


def test_bundled_skills_import_only_what_the_manual_documents():
    folder = Path(cqd_skills.__file__).parent
    manual = "".join(path.read_text() for path in (folder.parents[1] / "docs").rglob("*.md"))
    code = " ".join(re.findall(r"```.*?```|`[^`]+`", manual, re.DOTALL))
    documented = set(re.findall(r"\w+", code)) | set(re.findall(r"cqd[\w.]*\w", code))
    documented |= {name.rpartition(".")[0] for name in documented}
    imported = set()
    for path in folder.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.ImportFrom) and (node.module or "").partition(".")[0] == "cqd":
                imported |= {node.module, *(alias.name for alias in node.names)}
    assert "GrammarSkill" in imported
    assert imported - documented == set()
