"""Writing small skills for a test, and settings that leave the bundled ones out."""

import json
import textwrap
from pathlib import Path

import cqd_skills

BUNDLED = sorted(path.parent.name for path in Path(cqd_skills.__file__).parent.glob("[a-z]*/__init__.py"))

HEADER = """
import sys, threading, time
from pathlib import Path
from cqd.skill import CommonQuerySkill, CQSMatchLevel as Level, CQSVisualMatchLevel as Visual
from cqd.skill.host import Route

HERE = Path(__file__).parent

def note(text):
    with (HERE / "notes").open("a") as file:
        print(text, file=file)

def hang():
    "Block until the test opens the gate, or has gone."
    give_up = time.monotonic() + 230
    while not (HERE / "gate").exists() and time.monotonic() < give_up:
        time.sleep(0.02)
"""


def write_skill(parent, name, match="return None", *, top="", **methods):
    """Write a skill from method bodies. `action` is CQS_action's; others take no arguments."""
    bodies = {"CQS_match_query_phrase(self, utt)": match}
    for method, body in methods.items():
        bodies["CQS_action(self, utt, data)" if method == "action" else f"{method}(self)"] = body
    source = f"{HEADER}\n{textwrap.dedent(top)}\nclass Sample(CommonQuerySkill):\n"
    for signature, body in bodies.items():
        source += f"    def {signature}:\n{textwrap.indent(textwrap.dedent(body), ' ' * 8)}\n"
    folder = parent / name
    folder.mkdir(parents=True, exist_ok=True)
    draft = folder / "draft"
    draft.write_text(f"{source}\ndef create_skill():\n    return Sample()\n")
    draft.replace(folder / "__init__.py")
    return folder


def notes(folder):
    """What a skill has passed to note()."""
    path = folder / "notes"
    return path.read_text().splitlines() if path.exists() else []


def without_bundled(deadline=60, more=""):
    return f"[skills]\ndisabled = {json.dumps(BUNDLED)}\n[query]\ndeadline = {deadline}\n{more}\n"
