"""Whatever a file holds, reading and sampling it ends, with samples or an InputError."""

import contextlib

from hypothesis import given, settings
from hypothesis import strategies as st

from cqd.errors import InputError
from cqd.grammar import GraphBuilder

TOKENS = [*'{}()[],:;|?"#\n', "${", "r", "a", '"x"', '""', "0", "0.5", "declare", "import", "number", "null"]
VALID = 'import common; r:"i" { ${opening[0.5]} ("a" | ${r:"x"}[2])? ${number(1, 9, "words")}; }'
ODDS = st.sampled_from(["", "", "[0]", "[0.5]", "[40]"])
PARTS = st.builds(
    "${{{}{}{}}}".format,
    st.sampled_from(["r", "a", "b", '"x"', '"y z"', '""', "date()", '("x" | ${a})']),
    st.sampled_from(["", ':"l"', ':"l:role"']),
    ODDS,
)
ENTRIES = st.builds("{}{};".format, st.lists(PARTS, min_size=1, max_size=3).map(" ".join), ODDS)
GROUPS = st.lists(ENTRIES, min_size=1, max_size=3).map(" ".join)


def check_spans(spans, start, end):
    for span in spans:
        assert start <= span.start < span.end <= end
        check_spans(span.children, span.start, span.end)
        start = span.end


def try_grammar(text):
    with contextlib.suppress(InputError):
        graph = GraphBuilder.from_text(text).build()
        for sample in [*graph.samples("r", 2, seed=0), *graph.cover("r", seed=0)]:
            check_spans(sample.entities, 0, len(sample.text))


@settings(max_examples=300)
@given(st.text() | st.lists(st.sampled_from(TOKENS), max_size=25).map(" ".join))
def test_any_text(text):
    try_grammar(text)


@settings(max_examples=200)
@given(st.integers(0, len(VALID)), st.integers(0, 4), st.sampled_from(["", *TOKENS]) | st.text(max_size=3))
def test_any_slip_in_a_good_grammar(at, cut, put):
    try_grammar(VALID[:at] + put + VALID[at + cut :])


@settings(max_examples=100)
@given(GROUPS, GROUPS, GROUPS)
def test_any_web_of_references(r, a, b):
    try_grammar(f"r{{{r}}} a{{{a}}} b{{{b}}}")
