import json

import pytest

from support.process import cqd, json_lines
from support.skills import write_skill

pytestmark = pytest.mark.usefixtures("bare")

GRAMMAR = 'tide:"tide" { "when is" ("high" | "low") "tide in" ("dover" | "oban" | "zzyzxhaven" | "hull"); }'
MATCH = """
if "hull" in utt:
    return None
if "high tide in oban" in utt:
    time.sleep(0.08)
    return utt, Level.GENERAL, self.dialog_renderer.render("tide" + ".late")
if "never" in utt:
    self.speak_dialog("unreached")
return utt, Level.CATEGORY, self.dialog_renderer.render("tide")
"""


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def test_the_report(tmp_path, user_skills, private_folders):
    files = {"grammar/tide.grammar": GRAMMAR, "locale/en-us/tide.dialog": "Soon."}
    folder = write(
        write_skill(tmp_path, "tides", MATCH, action="assert 'low tide in oban' not in utt"), files
    )
    write_skill(user_skills, "rival", "return 'dover' in utt and (utt, Level.CATEGORY, 'Mine.')")
    write_skill(user_skills, "greedy", "return 'oban' in utt and (utt, Level.GENERAL, 'Mine.')")
    done = cqd("skill", "check", folder, "--json", "--strict", "--skills", user_skills)
    report = json.loads(done.stdout)
    assert done.returncode == 1 and not report["ok"]
    # The folder that is checked comes first, and so wins ties.
    assert (report["samples"], report["won"], report["unanswered"]) == (8, 6, 2)
    assert report["missing_dialogs"] == ["tide.late", "unreached"]
    assert [row["question"] for row in report["slow_matches"]] == ["when is high tide in oban"]
    assert report["unknown_words"] == {"pocketsphinx": ["oban", "zzyzxhaven"]}
    assert "CQS_action" in report["errors"][0] and "AssertionError" in report["errors"][0]

    write_skill(user_skills, "rival", "return 'dover' in utt and (utt, Level.EXACT, 'Mine.')")
    text = cqd("skill", "check", ".", "--min-won", 90, cwd=folder).stdout
    for wanted in ("4 of 8 (50%)", "2 to rival", "EXACT beats", "2 unanswered", "won less than 90%"):
        assert wanted in text
    assert "unreached.dialog (__init__.py:" in text
    assert not list((private_folders / "state").rglob("*.*"))


def test_a_skill_with_no_grammar(user_skills):
    folder = write_skill(user_skills, "plain", "return 'tea' in utt and (utt, Level.EXACT, 'Yes.')")
    [report] = json_lines(cqd("skill", "check", folder, "--json"))
    assert report["share"] is None and "--question" in report["notes"][0]
    files = {"ask.intent": "is the {drink} (hot|cold)\nwho is {anyone}", "drink.entity": "tea"}
    write(folder / "locale/en-us", files)
    [report] = json_lines(
        cqd("skill", "check", "plain", "--json", "--question", "is the milk off", "--min-won", 60)
    )
    assert (report["won"], report["lost"][0]["question"]) == (2, "is the milk off")


def test_a_hanging_skill_ends_the_check(user_skills, bare):
    bare(deadline=0.5)
    folder = write_skill(user_skills, "stuck", "hang()")
    done = cqd("skill", "check", folder, "--strict", "--question", "one", "--question", "two")
    assert done.returncode == 1
    assert 'missed the deadline on "one"' in done.stdout and "stopped after 1 of 2" in done.stdout


def test_what_cannot_be_checked(user_skills, tmp_path):
    broken = write_skill(user_skills, "broken", top="import no_such_module")
    for target, cause in ((broken, "no_such_module"), (tmp_path, "no __init__.py"), ("brokn", "mean broken")):
        done = cqd("skill", "check", target)
        assert (done.returncode, done.stdout) == (2, "")
        assert done.stderr.count(cause) == 1


def test_the_list_gives_each_state_and_why(user_skills):
    write_skill(user_skills, "good", top="print('noise')", cqd_topic="return 'tea \\x1b[2J'")
    write_skill(user_skills, "broken", top="import no_such_module")
    write(write_skill(user_skills, "garbled"), {"grammar/x.grammar": 'a:"a" { "open'})
    rows = {row["skill"]: row for row in json_lines(cqd("skill", "list", "--json"))}
    states = [rows[name]["state"] for name in ("good", "broken", "garbled", "python_age")]
    assert states == ["ready", "failed", "impaired", "disabled"]
    assert "x.grammar:1:" in rows["garbled"]["problem"]
    text = cqd("skill", "list").stdout
    assert "no_such_module" in text and "tea \\x1b[2J" in text and "noise" not in text
    done = cqd("skill", "check", "garbled")
    assert done.returncode == 2 and "x.grammar:1:" in done.stderr
