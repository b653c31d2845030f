import pytest

# For each time zone, country, city and day: questions, and a part of each answer or None for no answer.
HOUSEHOLDS = {
    ("America/Chicago", "US", "Chicago", "2026-02-01"): {
        "is july 3 a holiday": "the day off for Independence Day",
        "when is independence day": "July 4, 2026. The day off is Friday, July 3.",
        "when is the next holiday": "in Illinois is Lincoln's Birthday",
        "when is the next federal holiday": "is Presidents' Day",
        "when is labour day in australia": "March 9 in Tasmania and Victoria",
        "how many days until labour day in australia": None,
        "is january 6 a holiday in munich": "Epiphany, a public holiday in Bavaria",
        "is october 31 a holiday in germany": "in parts of Germany",
        "what date is the friday before mother's day in the uk": "March 13",
        "when is mother's day in kenya": None,
    },
    ("Europe/London", "GB", "London", "2026-04-03"): {
        "when is the spring bank holiday": "May 25",
        "when is the spring bank holiday in the UK": "May 25",
        "when is the summer bank holiday": "in England is on Monday, August 31",
        "when is the summer bank holiday in scotland": "in Scotland is on Monday, August 3,",
        "when is the may bank holiday": "May 4",
        "when is the august bank holiday in ireland": "August 3,",
        "what date is the friday before mother's day": "March 5, 2027",
        "how many days until thanksgiving": "Thanksgiving in the United States",
        "how many bank holidays are there this year": "8 public holidays",
        "when is the next bank holiday monday": None,
        "when is the next bank holiday after easter": "April 6",
        "when is the summer holiday": None,
        "when are the easter holidays": None,
    },
    ("Europe/London", "GB", "Edinburgh", "2026-12-26"): {
        "when is the next bank holiday": "the day off for Boxing Day, on Monday, December 28",
        "is december 28 a bank holiday": "Boxing Day",
        "is easter monday a bank holiday": "not a public holiday in Scotland",
    },
    ("America/Toronto", "CA", "", "2026-02-10"): {
        "when is Family Day": "in Ontario is on Monday, February 16",
        "how long until family day": "6 days",
        "when is memorial day": "in the United States",
    },
    ("Australia/Sydney", "AU", "Sydney", "2026-06-01"): {
        "when is the King's Birthday": "in New South Wales is on Monday, June 8",
        "when is the King's Birthday in Queensland": "October 5",
        "when is the next public holiday": "June 8",
        "is october 5 a public holiday": "Labour Day",
        "what date is the friday before labour day": "October 2",
        "when is the melbourne cup": "in Victoria is on Tuesday, November 3",
        "is today a public holiday in perth": "Western Australia Day",
        "is august 12 a public holiday in brisbane": "a public holiday in Brisbane",
    },
    ("Europe/Berlin", "DE", "Munich", "2026-03-14"): {
        "is january 6 a public holiday": "Epiphany",
        "when is corpus christi": "June 4",
        "is august 15 a public holiday": "in parts of Bavaria",
    },
}


@pytest.mark.parametrize("household", HOUSEHOLDS, ids="-".join)
def test_holidays_follow_the_region(bundled, household):
    zone, country, city, day = household
    settings = f'[location]\ntimezone = "{zone}"\ncountry = "{country}"\ncity = "{city}"\n'
    ask = bundled(settings, now=f"{day}T10:00:00")
    wrong = {}
    for question, expected in HOUSEHOLDS[household].items():
        result = ask(question)
        answer = result.answer if result.skill == "clock" else None
        if (answer is not None) if expected is None else (expected not in (answer or "")):
            wrong[question] = answer
    assert not wrong
