import os
import subprocess

import pytest

from support.process import CQD, Running, cqd, json_lines
from support.skills import write_skill


@pytest.mark.parametrize("stream", ["stdin", "stdout", "stderr"])
def test_a_skill_that_closes_a_stream_costs_only_its_own_answer(bare, user_skills, stream):
    write_skill(user_skills, "closer", f"sys.{stream}.close(); 1 / 0")
    write_skill(user_skills, "sound", 'print("noise"); return utt, Level.GENERAL, utt')
    done = cqd("ask", "--json", stdin="one\ntwo\n")
    assert [line["answer"] for line in json_lines(done)] == ["one", "two"]
    assert "skill closer failed" in done.stderr


def test_a_skill_that_reads_standard_input_takes_no_question(bare, user_skills):
    write_skill(user_skills, "reader", "return utt, Level.GENERAL, repr(sys.stdin.read())")
    with Running("--simulate") as daemon:
        assert [daemon.ask(text)["answer"] for text in ("one", "two")] == ["''", "''"]


def test_closed_descriptors_are_no_fault(bare):
    assert subprocess.run(["sh", "-c", '"$@" <&- >&- 2>&-', "sh", *CQD, "ask", "louder"]).returncode == 0


def test_a_result_is_escaped_for_a_terminal_that_lacks_its_letters(tmp_path):
    done = cqd(
        "skill", "new", "legs", "--skills", tmp_path / "Zoë", env=os.environ | {"PYTHONIOENCODING": "ascii"}
    )
    assert (done.returncode, done.stdout) == (0, f"{tmp_path}/Zo\\xeb/legs\n")
