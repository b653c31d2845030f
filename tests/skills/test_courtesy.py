import re
from pathlib import Path

import pytest

import cqd_skills

pytestmark = pytest.mark.cqd(skill=Path(cqd_skills.__file__).parent / "courtesy")

SMALL_TALK = {
    "Hello.": "Hello.",
    "hey Mycroft, good afternoon": "Good afternoon.",
    "hi, how are you doing today": "I'm fine",
    "okay, thanks very much": "You're welcome.",
    "no thank you": "Okay.",
    "thanks, bye": "Goodbye.",
    "night night Mycroft": "Good night.",
    "who are you": "I'm cqd",
    "are you a robot": "I'm cqd, a computer program",
    "who built you": "I come from",
    "can you hear me": "Yes",
}
REFUSED = {
    "will it snow on Friday": "weather",
    "what's the forecast for Leeds": "weather",
    "read me the headlines": "news",
    "play the news": "news",
    "play something cheerful": "music",
    "switch the hall light on": "home",
    "text Sam that we're late": "messages",
}


def test_small_talk_among_all_the_skills(bundled):
    ask = bundled()
    answers = {words: ask(words).answer or "" for words in SMALL_TALK}
    assert {words: said for words, said in answers.items() if not said.startswith(SMALL_TALK[words])} == {}


def test_a_greeting_does_not_answer_for_the_question_after_it(bundled):
    ask = bundled()
    assert ask("good morning, what time is it, thanks").skill == "clock"
    assert ask("hello, how do zebras sleep").answer is None
    assert ask("what does hello mean").skill != "courtesy"


def test_refusals_give_their_reason_and_no_answer(bundled):
    ask = bundled()
    for request, topic in REFUSED.items():
        result = ask(request).to_json()
        assert result["answer"] is None, request
        assert re.match(rf"I can't .*{topic}", result["spoken"]), request


def test_refused_words_can_be_a_reply(ask):
    assert [ask(words).answer for words in ("knock knock", "call Grandma")] == [
        "Who's there?",
        "Call grandma who?",
    ]
    assert ask("what big ears you have").answer.startswith("Ha!")


def test_says_how_it_listens_by_default(ask):
    answer = ask("are you always listening").answer
    assert "all the time" in answer
    assert answer.endswith("stays on this device, and I don't keep it. I keep the words for 7 days.")


@pytest.mark.cqd(
    settings='[listen]\nwake_word = false\nwyoming = "tcp://localhost:10300"\n[log]\nenabled = false'
)
def test_says_how_it_listens_under_other_settings(ask):
    answer = ask("are you recording us").answer
    assert re.fullmatch(r"I listen .* button.* speech server .* I keep no log\.", answer)


@pytest.mark.parametrize(
    ("words", "outcomes"),
    [
        ("toss a coin", {"It's heads.", "It's tails."}),
        ("roll a d2", {"I rolled 1 out of 2.", "I rolled 2 out of 2."}),
        ("pick a number from 8 to 7", {"From 7 to 8, I pick 7.", "From 7 to 8, I pick 8."}),
    ],
)
def test_chance_gives_every_outcome_and_no_other(bundled, words, outcomes):
    ask = bundled()
    assert {ask(words).answer for _ in range(40)} == outcomes


def test_dice_are_added_up_and_bounded(ask):
    answer = ask("throw a pair of dice").answer
    first, second, total = map(
        int, re.fullmatch(r"I rolled ([1-6]) and ([1-6]), which makes (\d+)\.", answer).groups()
    )
    assert first + second == total
    assert ask("roll a million dice").answer is None


def test_another_one_is_a_joke_only_after_a_joke(ask):
    assert ask("another one").answer is None
    assert len({ask(words).answer for words in ("tell us a joke", "another one", "one more")} - {None}) == 3


def test_call_me_is_not_always_a_phone_call(bundled):
    ask = bundled()
    assert "by name" in ask("call me Sarah").refusal
    assert "make calls" in ask("call me a taxi").refusal
    assert ask("call me at six am").intent == "alarm.set"


def test_what_can_you_do_is_short_and_shows_the_range(bundled):
    ask = bundled()
    answers = [ask("what can you do").answer for _ in range(8)]
    assert max(len(answer.split()) for answer in answers) < 45
    assert "arithmetic" in " ".join(answers)
    assert [ask(example).skill for example in answers[0].split('"')[1::2]] == ["timers", "units", "lists"]
