from cqd.hearing.expectations import ANY_WORD
from cqd.hearing.hints import SkillHints, slot_kinds, weighted_sentences, with_kinds
from cqd.hearing.opinions import FAMILIAR
from cqd.parser import Example
from cqd.parser.examples import Span
from support.skills import write_skill


def asking(*values):
    return [Example(f"find {value} now", "find", (Span(5, 5 + len(value), "thing:to"),)) for value in values]


def test_a_slot_takes_the_longest_list_that_holds_its_examples():
    names = {"few": ["Oslo", "Lima"], "many": ["Oslo", "Netherlands", "Quito"], "other": ["a", "b", "c", "d"]}
    examples = asking("oslo", "the netherlands", "oslo's")
    kinds = slot_kinds(examples, names, "few")
    assert [with_kinds(example, kinds, 0) for example in examples] == [
        "find {many} now",
        "find the {many} now",
        "find oslo's now",
    ]


def test_a_skills_own_names_fill_its_slot_though_its_grammar_has_none_of_them():
    names = {"films": ["Alien"]}
    assert slot_kinds(asking("vertigo"), names, "films") == {"thing": ["films", ANY_WORD]}
    assert slot_kinds(asking("vertigo"), names, "another") == {}


def test_a_slot_of_many_single_words_takes_any_word():
    assert slot_kinds(asking(*(f"w{n}" for n in range(120))), {}, "words") == {"thing": [ANY_WORD]}


def test_words_that_take_longer_than_a_question_may_are_waited_for(start_assistant, user_skills):
    write_skill(user_skills, "birds", cqd_words="time.sleep(0.5); return ['owl']")
    hints = SkillHints(start_assistant(deadline=0.1))
    hints.key()
    assert (hints.words(), hints.complete()) == ({"owl"}, True)


def test_a_stuck_skill_keeps_its_words_and_hints_that_never_had_them_are_incomplete(
    start_assistant, user_skills
):
    write_skill(user_skills, "birds", "hang()", cqd_words="return ['owl']")
    assistant = start_assistant(deadline=0.1)
    early, late = SkillHints(assistant), SkillHints(assistant)
    key = early.key()
    (birds,) = assistant.skills
    while birds.state != "stuck":
        assistant.ask("who hoots")
    assert (early.key(), early.words(), early.complete()) == (key, {"owl"}, True)
    assert (late.key() == key, late.words(), late.complete()) == (False, set(), False)


def test_numbers_and_another_skills_vocabulary_fill_no_slot():
    names = {"lists/food.voc": ["two", "eggs"]}
    assert slot_kinds(asking("eggs"), names, "lists") == {"thing": ["lists/food.voc"]}
    assert slot_kinds(asking("eggs"), names, "timers") == {}
    assert slot_kinds([Example("roll two", "roll", (Span(5, 8, "number"),))], names, "lists") == {}


def test_a_skill_that_lists_words_takes_any_in_its_widest_slot():
    (example,) = examples = asking("an owl")
    assert with_kinds(example, slot_kinds(examples, {}, "words", has_words=True), 0) == "find an {*} now"


def test_a_transcript_is_known_only_if_a_skill_can_resolve_its_slot(bundled):
    ask = bundled()
    hints = SkillHints(ask.__self__)
    real, unreal = hints.sense("what is the capital of peru"), hints.sense("what is the capital of blorp")
    assert (real.known, real.acts) == (1, False)
    assert unreal.known < FAMILIAR
    assert hints.sense("set a timer for ten minutes").acts
    assert "no timer" in ask("how long is left on my timer").answer.lower()


def test_a_dictionary_widens_a_slot_and_the_grammars_own_word_stays_likeliest():
    weights = weighted_sentences(asking(*["capital"] * 9), {"thing": ["facts.dictionary"]})
    assert weights["find capital now"] > weights["find {facts.dictionary} now"] > 0


def test_a_skill_with_few_sentences_weighs_less():
    few, many = (weighted_sentences(asking(*words), {}) for words in ("aaaaaaaa", "abcdefgh"))
    assert sum(many.values()) > 2 * sum(few.values()) > 0
