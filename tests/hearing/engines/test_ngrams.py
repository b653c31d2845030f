import pytest

from cqd.hearing.engines.sphinx.ngrams import END, START, Background, TrigramModel

SENTENCES = {("time", "in", "{city}"): 9, ("two", "cups"): 9, ("define", "{*}"): 3, ("the", "time"): 1}
SLOTS = {"{city}": {"oslo": 3, "lima": 1, "cat": 1}, "{*}": {"zeal": 1, "oslo": 1}}
BACKGROUND = Background({"the": 0.5, "cat": 0.2, END: 0.3}, {"the": {"cat": 0.4}, "cat": {"the": 0.3}})


@pytest.fixture(scope="module")
def grams():
    """The ARPA file's entries: a probability and a back-off weight for each."""
    lines = list(TrigramModel(SENTENCES, SLOTS, BACKGROUND, (("two", "six"),)).arpa())
    found, order = {}, 0
    for line in lines:
        if line.endswith("-grams:\n"):
            order += 1
        elif line[0] in "-0":
            p, *rest = line.split()
            found[tuple(rest[:order])] = 10 ** float(p), 10 ** float(rest[order] if rest[order:] else 0)
    assert len(found) == sum(int(line.partition("=")[2]) for line in lines if line.startswith("ngram"))
    return found


def chance(grams, *words):
    if words in grams:
        return grams[words][0]
    return grams.get(words[:-1], (0, 1))[1] * chance(grams, *words[1:])


def test_every_context_sums_to_one(grams):
    words = [gram[0] for gram in grams if len(gram) == 1]
    for context in [(), *(gram for gram in grams if len(gram) < 3), (START, "zeal")]:
        assert sum(chance(grams, *context, word) for word in words) == pytest.approx(1, abs=0.01), context


def test_every_name_and_number_fits_where_any_of_its_kind_was_seen(grams):
    assert chance(grams, "in", "oslo") > chance(grams, "in", "lima") > 4 * chance(grams, "the", "lima")
    assert chance(grams, "lima", END) > 0.7
    assert chance(grams, "define", "zeal") > 2 * chance(grams, "zeal")
    assert chance(grams, START, "six") == pytest.approx(chance(grams, START, "two"), rel=0.1)
    assert chance(grams, "six", "cups") > 0.5
