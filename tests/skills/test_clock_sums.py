"""Sums with times, ages and working days. It is 3:09 PM on Saturday, March 14, 2026 in Chicago."""

ANSWERS = {
    "what's ninety minutes before six": "before 6:00 is 4:30.",
    "what's 11 pm plus two hours": "is 1:00 AM.",
    "what time is 45 minutes after 3 pm": "45 minutes after 3:00 PM is 3:45 PM.",
    "what time is half an hour after sunset": "30 minutes after sunset is 7:26 PM.",
    "what's two weeks before christmas": "before Christmas is Friday, December 11",
    "if i put it in at 4:15 for 50 minutes when is it done": "is 5:05.",
    "the bread needs 35 minutes, when will it be ready": "it will be 3:44 PM.",
    "dinner is at six and the pie takes two hours, when do i put it in": "before 6:00 is 4:00.",
    "how long is it from nine to five thirty": "8 hours and 30 minutes",
    "how many hours from 10 pm to 6": "8 hours from 10:00 PM to 6:00 AM",
    "how long is it from 7 to 7": "12 hours",
    "how many minutes between 10:40 and noon": "80 minutes",
    "add 25 minutes and 50 minutes and an hour": "is 2 hours and 15 minutes.",
    "take 90 seconds from 5 minutes": "is 3 minutes and 30 seconds.",
    "what's 3 times 40 minutes": "is 2 hours.",
    "what time is seventeen forty five": "17:45 is 5:45 PM.",
    "what's 12:30 in 12 hour time": "12:30 PM",
    "what's seven thirty in military time": "7:30 AM is 07:30, and 7:30 PM is 19:30",
    "how old am i if i was born in 1985": "40 or 41",
    "how old is someone born on march 14 2016": "is 10 years old",
    "how old is someone born on march 15 2016": "is 9 years old",
    "what year was i born if i'm 42": "1983 or 1984",
    "when will i be 18 if i was born in 2014": "turns 18 in 2032",
    "i was born on may 5 1990, what day was that": "Saturday",
    "how long until the weekend": "It's the weekend now.",
    "how many working days until march 27": "10 working days",
    "how many working days are in july": "22 working days",  # the Fourth's day off is Friday the 3rd
    "how many weekdays are in july": "23 weekdays",
}
DECLINED = [
    "how long from 1914 to 1918",
    "what time is dinner time",
    "how old is someone born on june 3",
    "how old is someone born in 2090",
    "how many working days between march 3 2020 and march 3 2090",
    "the flight to paris leaves at 3 pm and takes 8 hours, when does it arrive",
]


def test_answers(bundled):
    ask = bundled()
    answers = {question: ask(question).answer or "" for question in ANSWERS}
    assert {question: answer for question, answer in answers.items() if ANSWERS[question] not in answer} == {}


def test_declines_what_the_question_does_not_settle(bundled):
    ask = bundled()
    assert [question for question in DECLINED if ask(question).skill == "clock"] == []


def test_a_british_working_week(bundled):
    ask = bundled('[location]\ntimezone = "Europe/London"\ncountry = "GB"\n', "2026-04-01T09:00:00")
    assert "3 days until the weekend" in ask("how long until the weekend").answer
    answer = ask("how many working days are in april").answer
    assert "20 working days" in answer
    assert "leaves out 2 public holidays" in answer
