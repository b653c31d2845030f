import itertools
import random
import re
from collections import Counter
from pathlib import Path

import pytest
from scipy.stats import chisquare

from cqd.errors import InputError
from cqd.grammar import GraphBuilder, Span
from cqd.grammar.limits import RECURSION_DEPTH

MANUAL = Path(__file__).parents[2] / "docs/writing/grammar.md"


def build(text, **functions):
    return GraphBuilder.from_text(text).register_all(functions).build()


def outputs(text, n=200, **functions):
    return {str(sample) for sample in build(text, **functions).samples("r", n, seed=1)}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('r{${g};} g:"d"{"new york";}', {"<d>new york</d>"}),
        ('r{${g:" "};} g:" d "{"a";}', {"<d>a</d>"}),
        ('r{${g:"x"};} g{${"new"[0.5]} "york";}', {"<x>new york</x>", "<x>york</x>"}),
        ('r{${g:"x"};} g{"to"? ${"a":"in"};}', {"<x>to <in>a</in></x>", "<x><in>a</in></x>"}),
        ('r{${"a":"x"} ${"b":"x"};}', {"<x>a</x> <x>b</x>"}),
        ('r{"a" ${g:"x"} " " "b";} g{"";}', {"a b"}),
        ('r{"what" "?" "# ${x} \\";}', {"what ? # ${x} \\"}),
        ('r{"a"[0]; "b"[0];}', {"a"}),
        ('r{"a"[0]; "b"[0.001];}', {"b"}),
        ('r{${"a"[0]} ${"b"[7]};}', {"b"}),
        ('r{${1a.b_} ${1.5.2};} 1a.b_{"a";} 1.5.2{"b";}', {"a b"}),
        ('r{ # one\n"a" # two\n"b"; # three\n# four\n"c";}', {"a b", "c"}),
        ('import{"a";} number{"b";} declared{"c";} r{${import} ${number} ${declared};}', {"a b c"}),
        ('r{("a" | "b" ("c" | "d"));}', {"a", "b c", "b d"}),
        ('r{${("a" "b" | "c"[0]):"x"};}', {"<x>a b</x>"}),
    ],
)
def test_expansions(text, expected):
    assert outputs(text) == expected


def test_only_the_roots_label_is_the_intent():
    graph = build('r{${s};} s:"i"{"a" ${t};} t:"o"{"b" ${"c":"in"};}')
    assert graph.sample("r").intent is None
    assert graph.sample("s").intent == "i"
    assert graph.sample("s").entities == (Span(2, 5, "o", (Span(4, 5, "in"),)),)


def test_the_manuals_examples(capsys):
    manual = MANUAL.read_text()
    rows = re.findall(r"^\| `(r\{.*)` \| `(.*)` \|$", manual, re.MULTILINE)
    assert len(rows) == 5
    for text, expected in rows:
        assert outputs(text) == {expected}
    graph = build(re.search(r"```grammar\n(.*?)```", manual, re.DOTALL)[1])
    assert "\n".join(map(str, graph.samples("distance", 2, seed=1))) in manual
    exec(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1], {})
    assert capsys.readouterr().out.count("feed the cat") == 3


def test_frequencies_pass_a_chi_square_test():
    graph = build('r{ "a" ${"x"[0.05]} ${"y"[0.001]}[2]; ("b"[3] | "c") "z"?; "d"[0.1]; }')
    odds = {"b": 0.375, "b z": 0.375, "c": 0.125, "c z": 0.125, "d": 0.1}
    odds |= {"a": 2 * 0.95 * 0.999, "a x": 2 * 0.05 * 0.999, "a y": 2 * 0.95 * 0.001}
    n = 60_000
    counts = Counter(sample.text for sample in graph.samples("r", n, seed=7))
    counts["a x"] += counts.pop("a x y", 0)  # Too rare for a class of its own.
    odds["a x"] = 2 * 0.05
    observed = [counts[text] for text in odds]
    assert chisquare(observed, [n * weight / 3.1 for weight in odds.values()]).pvalue > 0.01
    # The test has the power to see Grammatik's bias of 0.005.
    odds["a"] -= 2 * 0.005
    odds["a y"] += 2 * 0.005
    assert chisquare(observed, [n * weight / 3.1 for weight in odds.values()]).pvalue < 1e-6


def test_a_seed_reaches_functions_and_leaves_the_global_generator_alone():
    graph = build("declare f(); r{${f()} ${number()};}", f=lambda: str(random.random()))
    state = random.getstate()
    first = list(graph.samples("r", 20, seed=3))
    assert random.getstate() == state
    assert len(set(first)) == 20
    assert list(itertools.islice(graph.samples("r", seed=3), 20)) == first
    assert list(graph.samples("r", 20, seed=4)) != first


def test_functions_get_typed_arguments_and_may_be_declared_late():
    text = "r{${f(3, 3, true)} ${f(null, 2.5, null)} ${f(false, null, false)};}"
    found = outputs(text + "declare f(string, number, boolean);", f=lambda *given: repr(given))
    assert found == {"('3', 3, True) (None, 2.5, None) ('false', None, False)"}


def test_function_results():
    text = 'declare f(); declare none(); r{${f()} ${f():"x"} ${none():"y"};}'
    assert outputs(text, f=lambda: ("a", "own"), none=lambda: None) == {"<own>a</own> <x>a</x>"}


def test_a_declaration_wins_over_a_built_in_and_a_group_is_apart():
    assert outputs('declare time(); r{${time()} ${time};} time{"g";}', time=lambda: "f") == {"f g"}


@pytest.mark.parametrize(
    ("text", "line", "column", "cause"),
    [
        ('r{\n  "a"[-1];}', 2, 7, "no sign"),
        ('r{"a":"x";}', 1, 6, "unexpected ':'"),
        ('r{${"a"[0.5]:"x"};}', 1, 13, "expected '}'"),
        ('r{"a"[.5];}', 1, 7, "expected a number"),
        ('r{"a";', 1, 7, "ends too soon"),
        ("r{}", 1, 3, "unexpected '}'"),
        ("r{hello;}", 1, 3, "in quotes"),
        ('r{"a;}', 1, 3, "no closing quote"),
        ('r{"a;\n"b";}', 2, 2, "string on line 1"),
        ("r{“a”;}", 1, 3, "straight double quotes"),
        ('r{"a";}\nr{"b";}', 2, 1, "duplicate group 'r': the first is on line 1"),
        ("declare f();\ndeclare f();", 2, 9, "duplicate function"),
        ("declare f(int);", 1, 11, "unknown type"),
        ('r{${plase};} place{"a";}', 1, 5, "did you mean 'place'"),
        ("r{${f()};}", 1, 5, "undeclared function 'f'"),
        ("declare f(); r{${f(1)};}", 1, 18, "takes 0 arguments, not 1"),
        ('declare f(number); r{${f("1")};}', 1, 24, "must be a number"),
        ("declare f(boolean); r{${f(1)};}", 1, 25, "must be a boolean"),
        ("declare f(); r{${f()};}", 1, 9, "not bound"),
        ("r{${number(5, 2)};}", 1, 5, "no whole number"),
        ('r{${quantity("joy")};}', 1, 5, "the kinds are"),
        ('r{${entry("absent")};}', 1, 5, "absent.dictionary"),
        ('r{"a"[' + "9" * 5000 + "];}", 1, 7, "digits"),
        ('import "absent.grammar";', 1, 8, "no such file"),
        ("import comon;", 1, 8, "only: common"),
        ('r{"a" ${r};}', 1, 1, "never ends"),
        ('r{${a};}\na{(${b} | "x" ${a}); "out"[0];}\nb{${a};}', 2, 1, "never ends"),
    ],
)
def test_faults_name_their_place(text, line, column, cause):
    with pytest.raises(InputError, match=re.escape(cause)) as caught:
        build(text)
    error = caught.value
    assert (error.line, error.column, error.source) == (line, column, text.split("\n")[line - 1])


@pytest.mark.parametrize(
    ("function", "cause"),
    [(lambda: 1 / 0, "ZeroDivisionError"), (exit, "SystemExit"), (dict, "returned a dict")],
)
def test_a_failing_function_is_an_input_error(function, cause):
    with pytest.raises(InputError, match=cause):
        build("declare f(); r{${f()};}", f=function).sample("r")


def test_unknown_names_from_the_caller():
    with pytest.raises(InputError, match="not declared"):
        GraphBuilder.from_text('r{"a";}').register("f", str)
    with pytest.raises(InputError, match="did you mean 'root'"):
        build('root{"a";}').samples("Root", 0)


def test_recursion_stops_at_the_depth_limit():
    assert outputs('r{"a" ${r}[1000000]; "end";}') == {"a " * RECURSION_DEPTH + "end"}
    assert {"a", "a a", "a a a"} <= outputs('r{"a" ${r[0.5]};}')
    assert max(map(len, outputs('r{${r} ${r} ${r}[99]; "a";}', 5))) < 10_000


@pytest.mark.parametrize("leaf", ['"ha"', '""'])
def test_an_explosive_grammar_is_refused_on_reading(leaf):
    text = "".join(f"g{i}{{{f'${{g{i + 1}}} ' * 10};}}" for i in range(30)) + f"g30{{{leaf};}}"
    with pytest.raises(InputError, match="100,000"):
        GraphBuilder.from_text(text)


def test_a_function_cannot_pass_the_size_limit():
    with pytest.raises(InputError, match="size limit"):
        build("declare f(); r{${f()};}", f=lambda: "x" * 200_000).sample("r")


def test_depth_does_not_overflow_the_stack():
    chain = "".join(f"g{i}{{${{g{i + 1}}};}}" for i in range(2000))
    assert outputs("r{${g0};}" + chain + 'g2000{"a";}', 1) == {"a"}
    assert outputs("r{" + "(" * 2000 + '"a"' + ")" * 2000 + ";}", 1) == {"a"}


def test_imports_are_relative_scoped_and_may_form_a_cycle(tmp_path):
    (tmp_path / "sub").mkdir()
    (tmp_path / "a.grammar").write_text('import "sub/b.grammar"; r{${w} ${b};} w{"mine";} a{"back";}')
    (tmp_path / "sub/b.grammar").write_text('import "../a.grammar"; b{${w} ${a};} w{"theirs";}')
    assert GraphBuilder.read(tmp_path / "a.grammar").build().sample("r").text == "mine theirs back"


def test_a_name_from_two_imports_is_refused(tmp_path):
    for name in "bc":
        (tmp_path / f"{name}.grammar").write_text('w{"x";}')
    (tmp_path / "a.grammar").write_text('import "b.grammar"; import "c.grammar"; r{${w};}')
    with pytest.raises(InputError, match=r"both b\.grammar and c\.grammar"):
        GraphBuilder.read(tmp_path / "a.grammar")


@pytest.mark.parametrize("seed", range(5))
def test_cover_reaches_everything_possible_however_rare(seed):
    graph = build(
        'r{ "a"[9999]; ${g[0.0001]} ${g[0.0001]} ${"b"[0.0001]}[0.0001]; "never"[0]; ${"never"[0]} "c"; }'
        'g{ "d"[9999]; ("e" | "f" ${h[0.001]}[0.001]); } h{ "g"; "h"[0.001]; "i" ${r}; }'
    )
    samples = list(graph.cover("r", seed=seed))
    assert {word for sample in samples for word in sample.text.split()} == set("abcdefghi")
    assert len(samples) < 12


def test_intents_are_the_labelled_groups_that_no_other_refers_to():
    graph = build('import common; a:"a"{("x" | ${e}) ${a[0.1]};} e:"e"{"y";} plain{"z";} b:"b"{"w";}')
    assert [group.name for group in graph.intents()] == ["a", "b"]
