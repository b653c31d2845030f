import pytest


@pytest.mark.parametrize(
    ("question", "age", "level"),
    [
        ("how old is Graham Chapman", "48", "CATEGORY"),
        ("what's Eric Idle's age", "82", "CATEGORY"),
        ("whats eric idles age", "82", "CATEGORY"),
        ("do you know how old eric idol is", "82", "CATEGORY"),
        ("How old is John Cleese from Monty Python?", "86", "EXACT"),
        ("monty python how old is terry gilliam", "85", "EXACT"),
        ("what is Monty Python's Terry Jones' age", "77", "EXACT"),
        ("how old is palin of monty python", "82", "EXACT"),
    ],
)
def test_ages(bundled, question, age, level):
    result = bundled()(question)
    assert (result.skill, result.level, result.mouth) == ("python_age", level, age)
    assert age in result.answer


@pytest.mark.parametrize(("now", "age"), [("2026-10-26T23:59:00", "86"), ("2026-10-27T00:00:00", "87")])
def test_age_turns_on_the_birthday(bundled, now, age):
    assert bundled(now=now)("how old is john cleese").answer == f"John Cleese is {age} years old."


def test_the_dead_do_not_age(bundled):
    answer = bundled(now="2060-01-01T00:00:00")("how old is graham chapman").answer
    assert answer == "Graham Chapman died in 1989, at the age of 48."


def test_an_old_table_does_not_claim_that_someone_still_lives(bundled):
    ask = bundled(now="2030-01-01T00:00:00")
    result = ask("how old is john cleese")
    assert (result.answer, result.mouth) == ("John Cleese was born on October 27, 1939, 90 years ago.", "90")
    assert ask("is he still alive").answer.startswith("As of 2026, John Cleese was alive")


def test_follow_ups(bundled):
    ask = bundled()
    assert ask("how old is he").answer is None
    ask("how old is john cleese")
    assert ask("and michael palin").answer == "Michael Palin is 82 years old."
    assert ask("when was he born").answer == "Michael Palin was born on May 5, 1943."


def test_declines_what_it_cannot_account_for(bundled):
    ask = bundled()
    for question in (
        "how old is john cleese's daughter",
        "how old was john cleese in 1969",
        "how old was john cleese in monty python",
        "how tall is john cleese",
        "how old is sarah palin",
        "how old is terry from monty python",
    ):
        assert ask(question).skill != "python_age", question


def test_unlisted_wordings_and_pronouns(bundled):
    ask = bundled()
    assert ask("what age has michael palin reached").answer == "Michael Palin is 82 years old."
    assert ask("when was she born").skill is None
    assert ask("i'd be interested to know how old cleese might be").answer == "John Cleese is 86 years old."
