"""One normaliser and one way to follow up, for a skill that has written neither."""

import pytest


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Hey Mycroft, could you please tell me what time it is? Thanks!", "time here"),
        ("just wondering, what's the time in Leeds real quick", "time Leeds"),
        ("sorry to bother you but do you happen to know how many legs a spider has", "spider 8"),
        ("i was wondering if you could give me the time in york", "time York"),
        ("would you mind telling me how far Leeds is from York", "York to Leeds in km"),
        ("what's the, er, time in um New York", "time New York"),
        ("how many, how many legs does a a horse have", "horse 4"),
        ("what's the how many legs do ants have", "ant 6"),
        ("how many legs does a spider actually have in total", "spider 8"),
        ("what's a spider's leg count", "spider 8"),
        ("what's time in Leeds", "time Leeds"),
        ("ow what time is it", "time here"),
        ("Paris what time is it", "time Paris"),
        ("in Paris, what time is it", "time Paris"),
        ("tomorrow when is sunset", "set here 2026-03-15"),
        ("I left my watch in the car, what's the time", "time here"),
        ("my son wants to know how many legs an ant has", "ant 6"),
        ("I'm flying to Paris, what time is it there", "time Paris"),
        ("what time is it, I'm late", "time here"),
        ("how do you spell weird because i always forget", "w-e-i-r-d"),
        ("good day, what's the time in York please and thank you", "time York"),
        ("since you're so clever what time is it at this point", "time here"),
        ("my aunt is on the phone and she needs the time in York", "time York"),
        ("waht tiem is it", "time here"),
        ("how many lges does a spider have", "spider 8"),
        ("when is sunset tomorow", "set here 2026-03-15"),
        ("what time is it in Paris, I mean London", "time London"),
        ("what time is it in new york i mean london", "time London"),
        ("what time is it in London not Paris", "time London"),
        ("what's fifteen, sorry, fifty times four", "200"),
        ("what is twenty five i mean thirty five times two", "70"),
        ("what's five times no wait six times nine", "54"),
        ("how far is Paris I mean London from York", "York to London in km"),
        ("what time is it, no wait, when is sunrise", "rise here today"),
        ("what is two times two times two", "8"),
        ("spell please", "p-l-e-a-s-e"),
        ("how do you spell um", "u-m"),
        ("spell recieve please", "r-e-c-i-e-v-e"),
    ],
)
def test_a_known_question_as_people_say_it(kitchen, question, answer):
    assert kitchen.ask(question).answer == answer


@pytest.mark.parametrize(
    "question",
    [
        "play what time is it",
        "text mum what time is it",
        "i want to hear the song called what time is it",
        "in Narnia what time is it",
        "yesterday what time is it",
        "what tide is it",
        "what time is it in Leeds, I mean Narnia",
        "how many legs does a horse have not counting two",
        "what time is it in Narnia",
        "what time is it when i land",
        "how many eyes does a spider have",
        "how many broken legs does a horse have",
        "what time is it there",
        "and in Paris",
        "what is that times two",
    ],
)
def test_words_that_matter_are_never_dropped(kitchen, question):
    assert kitchen.ask(question).answer is None


@pytest.mark.parametrize(
    ("questions", "answer"),
    [
        (["what time is it in Leeds", "and in Paris"], "time Paris"),
        (["what time is it in Leeds", "what about New York", "and Hull?"], "time Hull"),
        (["what time is it please", "how about Paris"], "time Paris"),
        (["what time is it", "in Paris"], "time Paris"),
        (["what time is it in Leeds", "no, I said Perth"], "time Perth"),
        (["what time is it in Perth", "the one in Scotland"], "time Perth In Scotland"),
        (["what time is it in Leeks", "no, Leeds"], "time Leeds"),
        (["what time is it in Leeds", "mumble mumble", "and in York"], "time York"),
        (["what time is it in Leeds", "repeat that", "and in York"], "time York"),
        (["what time is it in Leeds", "when is sunset there"], "set Leeds today"),
        (["how far is Leeds from York", "and Hull"], "York to Hull in km"),
        (["how far is Leeds from York", "and from Hull"], "Hull to Leeds in km"),
        (["how far is Leeds from York", "no, in miles"], "York to Leeds in miles"),
        (["how far is Leeds from York in miles", "what's that in leagues"], "York to Leeds in leagues"),
        (["how far is Leeds from York", "not York, Paris"], "Paris to Leeds in km"),
        (["when is sunset in York", "and tomorrow"], "set York 2026-03-15"),
        (["when is sunset in York", "and sunrise"], "rise York today"),
        (["what's fifteen times four", "no I meant fifty"], "200"),
        (["what's 15 times four", "fifty, not fifteen"], "200"),
        (["what's six times seven", "and eight"], "48"),
        (["how many legs does a spider have", "what about an ant"], "ant 6"),
        (["how many legs does a spider have", "what's that times three"], "24"),
        (["how many legs does a spider have", "what's that times three", "no, times four"], "32"),
        (["how many legs does a spider have", "what is its leg count"], "spider 8"),
        (["what is six times seven", "are you sure"], "Yes. 42 That came from the kitchen skill."),
        (["set the volume to five", "no, nine"], "Volume 9."),
        (["spell cat", "no thanks"], None),
        (["spell cat", "no way"], None),
        (["spell cat", "dog"], None),
        (["what time is it in Leeds", "and the weather"], None),
        (["what time is it in Leeds", "I left my keys at work, when is sunset there"], None),
    ],
)
def test_follow_ups_and_corrections(kitchen, questions, answer):
    assert [kitchen.ask(question).answer for question in questions][-1] == answer
