"""Notes as households write and ask for them. The expected answers are model-labelled."""

import pytest

from cqd_skills.notes.matching import Index
from cqd_skills.notes.notebook import read_notes

ALIKE = """When is the bus Leeds to York?
8:10

When is the bus York to Leeds?
5:40

What is the euro to pound rate? 0.86
What is Daniela's number? 555 0103
What is the dose for Michael? 5 ml
what is the dose for luca? 2 ml
what is christina's shoe size? 4
What is the emergency number? 999
Train from Bath to Bristol: 7:02
Ferry to Dover: noon
Who is Jack's teacher's husband? Tom
How much does Ann owe Ben? £5
Vitamin D dose: one drop
Painter's number: 555 0190
Jack's school number: 555 0111
Where is the key to the shed? On the hook
"""
CROWDED = """What is the guest password?
#Summer2024
What is the alarm code?
4471
Where is the spare key?
Under the flowerpot.
Garage door code: 0419
Plumber's phone number: 312-555-0147
Car license plate: CK 48213
Jack is allergic to peanuts.
The stopcock is under the sink.
Bins go out on Tuesday night.
We keep the passports in the desk.
Bike lock combination
7310
Vet: 01632 960123
Dr Patel is our dentist.
The safe code is 9921. Mum's birthday is 3 May.
Rent = £900
School pickup time: 3:15
Paris is lovely in spring.
What is the gate code?
# then 55
The pool opens at 7am
"""
MARKDOWN = """# House

## Guest wifi
- **Name:** Visitors
- **Password:** `otter42`

## Office wifi
- Name: Work
- Password: heron7

## Bin day
Tuesday

## Boiler reset

1. Hold the red button.
2. Wait.

## Family
* Ella takes 5 ml of Calpol
* Grandma lives at 4 Mill Lane
* Sam likes pizza

| Thing | Place |
|---|---|
| Torch | Hall drawer |

Library
  Card number: 2231
  PIN: 8080
"""
RELEASED = """# Kitchen things
tin opener
second drawer

How do I reset the boiler?
# checked in May
Hold the red button.
The light is green when it is done.

Who is the doctor?
# or the other way to ask
Who is our GP?
Dr Lee
Phone: 555 0122
Opening hours: 9 to 5

What is the dose?
Adults: 10 ml
Children: 5 ml

What is the shed code?
#1111
2222

# What is the old code? 1234
# Loft code: 77
"""
CASES = {
    ALIKE: {
        "when is the bus leeds to york": "8:10",
        "when is the bus from york to leeds": "5:40",
        "when is the bus to york from leeds": "8:10",
        "when is the leeds to york bus": "8:10",
        "when is the bus to york": "8:10",
        "when is the bus": None,
        "what is the euro to pound rate": "0.86",
        "what is the pound to euro rate": None,
        "when is the train from bristol to bath": None,
        "when is the train to bath": None,
        "when is the train to bristol": "7:02",
        "when is the ferry from dover": None,
        "what is daniel's number": None,
        "what is daniels number": None,
        "what is danielas number": "555 0103",
        "what is daniela's phone number": "555 0103",
        "what is my number": None,
        "what is my phone number": None,
        "what is the dose for michaela": None,
        "what is the dose for micheal": None,
        "what is michael's dose": "5 ml",
        "what is the dose for lucas": None,
        "what is lucas's dose": None,
        "what is the dose": None,
        "what is christine's shoe size": None,
        "what is my shoe size": None,
        "what is the us emergency number": None,
        "what is the emergancy number": "999",
        "who is jack's husband's teacher": None,
        "who is jack's teacher": None,
        "how much does ben owe ann": None,
        "what is the vitamin a dose": None,
        "what is the printer's number": None,
        "what is jack's number": None,
        "where is the shed": None,
        "where is the shed key": "On the hook",
    },
    CROWDED: {
        "what is the guest password": "#Summer2024",
        "what is the alarm code": "4471",
        "where is the spare key": "Under the flowerpot.",
        "what is the garage code": "0419",
        "what is the garage": None,
        "what is the code": None,
        "what's the plumber's number": "312-555-0147",
        "what's my license plate": "CK 48213",
        "what is jack allergic to": "Jack is allergic to peanuts.",
        "who is allergic to peanuts": "Jack is allergic to peanuts.",
        "is jack allergic to peanuts": "Jack is allergic to peanuts.",
        "is jack allergic to eggs": None,
        "what is jake allergic to": None,
        "where is jack": None,
        "where's the stopcock": "The stopcock is under the sink.",
        "where is the sink": None,
        "when do the bins go out": "Bins go out on Tuesday night.",
        "where are the bins": None,
        "where are the passports": "We keep the passports in the desk.",
        "what is the combination for the bike lock": "7310",
        "what is the vet's phone number": "01632 960123",
        "who is our dentist": "Dr Patel is our dentist.",
        "what is the code for the safe": "The safe code is 9921.",
        "what is the safe": None,
        "when is mum's birthday": "Mum's birthday is 3 May.",
        "when is my birthday": None,
        "what time is school pickup": "3:15",
        "what is paris": None,
        "how much is the rent": "£900",
        "what is the gate code": "# then 55",
        "what time does the pool open": "The pool opens at 7am",
        "what time does the pool close": None,
    },
    MARKDOWN: {
        "what is the guest wifi password": "otter42",
        "what is the password for the office wifi": "heron7",
        "what is the guest password": "otter42",
        "what is the wifi password": None,
        "what is the password": None,
        "what is my name": None,
        "when is bin day": "Tuesday",
        "what is the boiler reset": "1. Hold the red button. 2. Wait.",
        "how much does ella take": "Ella takes 5 ml of Calpol",
        "where does grandma live": "Grandma lives at 4 Mill Lane",
        "what does sam like": "Sam likes pizza",
        "where is the torch": "Hall drawer",
        "what is my library card number": "2231",
        "what is the library pin": "8080",
    },
    RELEASED: {
        "where is the tin opener": "second drawer",
        "how do i reset the boiler": "Hold the red button. The light is green when it is done.",
        "who is the doctor": "Dr Lee Phone: 555 0122 Opening hours: 9 to 5",
        "what is the dose": "Adults: 10 ml Children: 5 ml",
        "what is the shed code": "2222",
        "what is the old code": None,
        "what is the loft code": None,
    },
}


@pytest.mark.parametrize("text", CASES, ids=["alike", "crowded", "markdown", "released"])
def test_each_question_gets_its_own_answer_or_none(text):
    index = Index(read_notes(text).notes)
    answers = {}
    for question in CASES[text]:
        found = index.find(question)
        answers[question] = found and found.note.answer
    assert answers == CASES[text]


def test_an_answer_names_its_note_when_the_wording_differs(bundled, tmp_path):
    (tmp_path / "mine.txt").write_text(CROWDED)
    ask = bundled('[knowledge]\nnotes = "mine.txt"')
    assert ask("what's the alarm code").answer == "4471"
    assert ask("what is the code for the alarm").answer == 'Your note "What is the alarm code" says: 4471'
    assert ask("what is the alram code").answer == 'Your note "What is the alarm code" says: 4471'
    plate = ask("what's my license plate")
    assert (plate.answer, plate.mouth) == ('Your note "Car license plate" says: CK 48213', "CK 48213")
    assert ask("what is jack allergic to").answer == "Jack is allergic to peanuts."


def test_a_title_takes_no_note_as_its_answer():
    book = read_notes("Family notes\nAlarm code: 4471\nBin day: Tuesday")
    assert [note.questions for note in book.notes] == [["Alarm code"], ["Bin day"]]


def test_a_part_of_a_section_is_named_with_its_heading(bundled, tmp_path):
    (tmp_path / "mine.txt").write_text("## Jack\n- Shoe size: 4\n- Password: otter")
    ask = bundled('[knowledge]\nnotes = "mine.txt"')
    assert ask("what is the password").answer == 'Your note "Jack, Password" says: otter'
    assert ask("what is jack's shoe size").answer == "4"
    assert ask("what is my shoe size").answer == 'Your note "Jack, Shoe size" says: 4'
