"""Questions that an earlier release got wrong or declined. The answers in cases.jsonl are model-labelled.

A row's `expect` is "decline", or patterns of which one must be in the answer, or in its `field`.
"""

import json
import re
from pathlib import Path

import pytest

from cqd.hosting.stage import FOLLOW_UP_SECONDS

HERE = Path(__file__).parent
SETTING = ("city", "country", "timezone", "now", "calendar", "notes", "wikipedia")


def rows_by_setting():
    """Starting an assistant takes longer than asking it, so rows with one setting share one."""
    groups = {}
    for line in (HERE / "cases.jsonl").read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        name = " ".join(row[key] for key in SETTING if key in row)
        groups.setdefault(name, []).append(row)
    return groups


GROUPS = rows_by_setting()


def settings_for(row, request):
    lines = ["[location]", *(f'{key} = "{row[key]}"' for key in ("city", "country", "timezone"))]
    lines.append("[knowledge]")
    if "calendar" in row:
        lines.append(f"calendars = ['{HERE / 'calendars' / row['calendar']}']")
    if "notes" in row:
        lines.append(f"notes = '{HERE / 'notes' / row['notes']}'")
    if "wikipedia" in row:
        archives = request.getfixturevalue("shared") / "data/zim"
        lines.append(f"wikipedia = ['{archives / row['wikipedia']}']")
    return "\n".join(lines)


def let_the_conversation_lapse(ask):
    stage = ask.__self__.skills.stage
    clock = stage.clock
    stage.clock = lambda: clock() + FOLLOW_UP_SECONDS


def is_right(answer, expect):
    if expect == "decline":
        return answer is None
    return answer is not None and any(re.search(pattern, answer, re.IGNORECASE) for pattern in expect)


@pytest.mark.parametrize("rows", GROUPS.values(), ids=GROUPS)
def test_cases(bundled, request, rows):
    ask = bundled(settings_for(rows[0], request), rows[0]["now"])
    missed = []
    for row in rows:
        let_the_conversation_lapse(ask)
        for question in row.get("before", []):
            ask(question)
        answer = ask(row["question"]).to_json()[row.get("field", "answer")]
        if not is_right(answer, row["expect"]):
            missed.append(f"{row['kind']}: {row['question']!r} got {answer!r}, not {row['expect']}")
    assert not missed, "\n".join(missed)
