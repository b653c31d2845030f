import shutil
import subprocess
import sys
from datetime import datetime

import pytest

from cqd.corpus import Language
from cqd.parser import Example
from cqd.paths import Paths

NOW = datetime(2026, 3, 14, 15, 9)
TRIPS = """import common;
far:"distance" { ${opening[0.2]} "how far is" ${town:"town:to"}; "mileage to" ${town:"town:to"}[0.0001]; }
town:"town" { ${entry("town")}; }
other:"unknown" { ${opening[0.2]} ("play some music" | "how tall is a giraffe"); }
"""
PETS = 'feed:"feed" { "feed the" ("cat" | "dog") "at" ${time():"time"}; }'
CALLS = 'declare pet(); walk:"walk" { "walk the" ${pet():"pet"}; }'


class Skills:
    def __init__(self, root):
        self.root = root

    def write(self, skill, name, text):
        path = self.root / skill / "grammar" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)

    def language(self, **options):
        return Language({path.name: path for path in self.root.iterdir()}, Paths.find(), **options)


@pytest.fixture
def skills(tmp_path):
    skills = Skills(tmp_path / "skills")
    skills.write("trips", "trips.grammar", TRIPS)
    skills.write("trips", "town.dictionary", "Oslo\nNew York | nyc\nLima")
    skills.write("pets", "pets.grammar", PETS)
    return skills


def texts(language, intent):
    return [example.text for example in language.examples() if example.intent == intent]


def test_a_parser_is_trained_once_and_a_warm_start_loads_no_lark(skills):
    skills.write("walks", "a.grammar", CALLS)
    skills.write("walks", "functions.py", "print('noise')\ndef pet(): return 'dog'")
    said = []
    reading = skills.language().parser([], said.append).parse("can you tell me how far is nyc", NOW)
    assert (reading.intent, reading.entity("to").value, reading.unexplained) == ("distance", "New York", ())
    assert said
    warm = f"""
import sys, pathlib, datetime
from cqd.paths import Paths
from cqd.corpus import Language
language = Language({{p.name: p for p in pathlib.Path({str(skills.root)!r}).iterdir()}}, Paths.find())
reading = language.parser([], print).parse("walk the dog", datetime.datetime.now())
print(reading.intent, language.intents("pets"), bool(language.sentences()), end=" ")
print({{"lark", "sklearn"}} & {{*sys.modules}})
"""
    done = subprocess.run([sys.executable, "-c", warm], capture_output=True, text=True, check=True)
    assert (done.stdout, done.stderr) == ("walk ['feed'] True set()\n", "")


def test_validated_sentences_of_known_intents_join_the_training(skills):
    validated = [Example("supper for the animals", "feed"), Example("hum a tune", "of_a_removed_skill")]
    language = skills.language()
    assert validated[0] in language.examples(validated)
    assert validated[1] not in language.examples(validated)


def test_rare_entries_are_learnt_but_weigh_little_in_priming(skills):
    language = skills.language()
    assert {f"mileage to {name.lower()}" for name in language.names()} <= set(texts(language, "distance"))
    weights = language.sentences()
    assert 2 * sum(w for text, w in weights if "mileage" in text) < sum(w for t, w in weights if "far" in t)
    assert language.names() == ["Oslo", "New York", "nyc", "Lima"]


def test_every_entry_is_covered_even_past_the_budget(skills):
    skills.write("big", "a.grammar", 'r:"big" {' + "".join(f'"w{i}"[0.{i:04}1];' for i in range(700)) + "}")
    assert len(set(texts(skills.language(), "big"))) == 700


def test_an_edit_leaves_other_intents_examples_alone(skills):
    before = skills.language()
    old = texts(before, "distance"), texts(before, "feed")
    skills.write("trips", "trips.grammar", 'new:"new" { "x" ${number()}; }' + TRIPS)
    after = skills.language()
    assert after.key != before.key
    assert (texts(after, "distance"), texts(after, "feed")) == old
    assert after.intents("trips") == ["new", "distance"]


def test_the_key_is_of_content_alone(skills, tmp_path):
    key = skills.language().key
    moved = Skills(shutil.copytree(skills.root, tmp_path / "moved"))
    (moved.root / "plain").mkdir()
    moved.write("pets", ".pets.grammar.swp", "x")
    moved.write("pets", "pets.grammar~", "x")
    assert moved.language().key == key


def test_edits_to_what_a_skill_borrows_are_seen(skills, tmp_path):
    outside = tmp_path / "outside.grammar"
    outside.write_text('verb { "visit"; }')
    skills.write("go", "a.grammar", 'import "../../../outside.grammar"; r:"go" { ${verb} ${entry("town")}; }')
    assert "visit oslo" in texts(skills.language(), "go")
    outside.write_text('verb { "tour"; }')
    assert "tour oslo" in texts(skills.language(), "go")
    skills.write("trips", "town.dictionary", "Quito")
    assert set(texts(skills.language(), "go")) == {"tour quito"}


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("b.grammar", "r { oops }", "b.grammar:1:5"),
        ("x.dictionary", "| no value", "x.dictionary:1"),
        ("functions.py", "import absent_module", "functions.py:1: ModuleNotFoundError"),
        ("functions.py", "def pet(): raise ValueError('no')", "ValueError: no"),
        ("functions.py", "import sys\ndef pet(): sys.exit()", "SystemExit"),
        ("functions.py", "import os\nos._exit(4)", "status 4"),
        ("functions.py", "import re\ndef pet(): re.match('(a+)+$', 'a' * 99 + 'b')", "hung"),
    ],
)
def test_a_broken_skill_costs_only_itself(skills, caplog, name, text, cause):
    skills.write("bad", "a.grammar", CALLS)
    skills.write("bad", name, text)
    for _ in range(2):
        language = skills.language(patience=1.0 if cause == "hung" else 30)
        assert {example.intent for example in language.examples()} == {"distance", "feed", "unknown"}
        assert list(language.problems) == ["bad"]
        assert cause in language.problems["bad"]
    assert ("in an hour" in language.problems["bad"]) == (cause == "hung")
    assert "skill bad" in caplog.text


def test_samples_are_seeded_and_in_scope(skills):
    language = skills.language()
    samples = language.samples("trips", 30, 1)
    assert len(samples) == 30
    assert {sample.intent for sample in samples} == {"distance"}
    assert samples == language.samples("trips", 30, 1) != language.samples("trips", 30, 2)
    assert language.samples("absent", 5, 1) == language.intents("absent") == []


def test_a_damaged_or_unwritable_cache_changes_nothing(skills):
    examples = skills.language().examples()
    cache = Paths.find().cache
    for path in (cache / "grammar").iterdir():
        path.write_bytes(path.read_bytes()[:99])
    assert skills.language().examples() == examples
    shutil.rmtree(cache)
    cache.write_text("in the way")
    assert skills.language().examples() == examples


def test_with_no_grammar_everything_is_unknown():
    assert Language({}, Paths.find()).parser().parse("anything", NOW).intent == "unknown"


def test_a_sentence_that_one_skill_turns_down_may_be_anothers(skills):
    skills.write("radio", "a.grammar", 'r:"radio" { "Play some music"; }')
    turned_down = texts(skills.language(), "unknown")
    assert "how tall is a giraffe" in turned_down
    assert "play some music" not in turned_down


def test_by_breadth_an_intent_with_more_wordings_is_sampled_more(skills):
    wordings = " ".join(f'"add {number}";' for number in range(40))
    skills.write("sums", "sums.grammar", f'add:"add" {{ {wordings} }} roman:"roman" {{ "say it in roman"; }}')
    intents = [sample.intent for sample in skills.language().samples("sums", 500, by_breadth=True)]
    assert len(intents) == 500
    assert intents.count("add") > 5 * intents.count("roman") > 0
