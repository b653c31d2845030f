import json
import re
import subprocess
import sys
from pathlib import Path

README = (Path(__file__).parents[2] / "README.md").read_text()


def test_the_readmes_skill_answers_as_it_says(tmp_path, bare):
    grammar, code = re.findall(r"```(?:grammar|python)\n(.*?)```", README, re.DOTALL)
    assert len((grammar + code).splitlines()) <= 20
    (tmp_path / "bins/grammar").mkdir(parents=True)
    (tmp_path / "bins/grammar/bins.grammar").write_text(grammar)
    (tmp_path / "bins/__init__.py").write_text(code)
    questions = re.search(r'It now answers "(.*?)", and then "(.*?)"', README).groups()
    ask = [sys.executable, "-m", "cqd", "ask", "--json", "--skills", str(tmp_path)]
    output = subprocess.check_output(ask, input="\n".join(questions), text=True)
    answers = [json.loads(line)["answer"] for line in output.splitlines()]
    assert answers == ["The recycling goes out on Tuesday.", "The compost goes out on Friday."]
