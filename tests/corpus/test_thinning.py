from cqd.corpus.thinning import thinned
from cqd.parser.examples import UNKNOWN, Example, Span


def flights(intent, count):
    return [Example(f"fly to {n:04}", intent, (Span(7, 11, "city"),)) for n in range(count)]


def test_a_small_skill_keeps_all_its_sentences():
    examples = flights("book", 150) + flights("cancel", 300) + flights(UNKNOWN, 900)
    assert thinned(examples) == examples


def test_a_large_skill_keeps_every_word_and_label():
    rare = [
        Example("jet to 0001", "i0", (Span(7, 11, "city"),)),
        Example("fly to LHR", "i0", (Span(7, 10, "port"),)),
    ]
    examples = [example for n in range(20) for example in flights(f"i{n}", 151)] + rare
    kept = thinned(examples)
    assert len(kept) < len(examples) / 4
    assert kept[-2:] == rare
