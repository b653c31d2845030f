import re
from pathlib import Path

from cqd.values.spoken import spoken_form

PAGE = Path(__file__).parents[2] / "docs/writing/values.md"


def test_the_examples_run():
    examples = re.findall(r"```python\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)
    assert examples
    for example in examples:
        exec(example, {})


def test_the_spoken_forms_are_true():
    table = PAGE.read_text(encoding="utf-8").partition("| Written | Spoken |")[2].partition("\n\n")[0]
    rows = re.findall(r"^\| (.*) \| (.*) \|$", table, re.MULTILINE)
    assert rows
    assert [(written, spoken_form(written)) for written, _ in rows] == rows
