import pytest

from cqd_skills._shared.gazetteer import GAZETTEER
from cqd_skills.places.states import states

ANSWERED = {
    "what is the capital of Peru": "The capital of Peru is Lima.",
    "whats the capitol of portugul": "Lisbon",
    "what's New York's capital": "Albany",
    "what is the capital of Georgia": "Atlanta. The capital of the country of Georgia is Tbilisi.",
    "what is Nairobi the capital of": "Nairobi is the capital of Kenya.",
    "how many people live in Norway": "The population of Norway is about 5.",
    "how big is Texas": "about 269,000 square miles",
    "how big is Texas in square kilometers": "about 696,000 square kilometers",
    "what do they speak in Iran": "Persian",
    "what language do Brazilians speak": "Portuguese",
    "what kind of money do they use in Kyoto": "Kyoto is in Japan, where the currency is the Japanese yen.",
    "where is Denver": "Denver is a city in Colorado, in the United States.",
    "where is Mississippi": "Mississippi is a state",
    "where is Venice": "Italy",
    "which continent is Ghana on": "Ghana is in Africa.",
    "which countries border Nepal": "Nepal borders China and India.",
    "what states border Florida": "Florida borders Alabama and Georgia.",
    "how far is Paris from London": "about 214 miles",
    "how far away is Tokyo": "about 6,300 miles from Chicago",
    "what is the biggest city in Pakistan": "Karachi",
    "which country has the most people": "India",
    "what is the second largest country": "Canada",
    "what is the largest country in Africa by population": "Nigeria",
    "what is the smallest state": "Rhode Island",
    "when did Hawaii become a state": "1959",
}


def test_answers(bundled):
    ask = bundled()
    for question, expected in ANSWERED.items():
        result = ask(question)
        assert result.skill == "places" and expected in result.answer and result.mouth, question


def test_declines(bundled):
    ask = bundled()
    for question in (
        "what was the population of Paris in 1950",
        "what is the second largest city in France",
        "what is the financial capital of Canada",
        "what is the capital of Atlantis",
        "how big is Texas in kilograms",
        "how far is the mall",
        "how far is it to drive to Denver",
        "where is the office",
        "where is my phone",
        "and of Spain",
    ):
        assert ask(question).answer is None, question


def test_follow_ups(bundled):
    ask = bundled()
    ask("what is the capital of Peru")
    assert ask("and of Spain").mouth == "Madrid"
    assert "euro" in ask("what currency do they use there").answer
    assert "Spain covers" in ask("and the area").answer
    assert "505,000 square kilometers" in ask("in square kilometers").answer
    assert "GeoNames" in ask("how do you know").answer


def test_measures_and_home_follow_the_settings(bundled):
    ask = bundled('[location]\ntimezone = "Europe/London"\ncountry = "GB"\n')
    assert "kilometers" in ask("how far is Paris from Rome").answer
    assert ask("how far is Paris").answer is None


@pytest.mark.parametrize("state", states().values(), ids=lambda state: state.abbreviation)
def test_borders_are_mutual_and_states_are_in_the_gazetteer(state):
    assert all(state.name in states()[name].neighbors for name in state.neighbors)
    assert state.name in {region.name for region in GAZETTEER.regions("US")}


def test_a_follow_up_keeps_the_other_end_of_a_distance(bundled):
    ask = bundled()
    ask("how far is paris from london")
    assert "344 kilometers from London" in ask("in kilometers").answer
    assert ask("what about berlin").answer.startswith("Berlin, Germany is about 932 kilometers from London")
    ask("how far is paris from london")
    assert ask("what about berlin").answer.startswith("Berlin, Germany is about 579 miles from London")
    assert ask("and from rome").answer.startswith("Berlin, Germany is about 736 miles from Rome")


def test_countries_are_counted_only_where_the_continent_has_agreed_bounds(bundled):
    ask = bundled()
    assert "54 countries in Africa" in ask("how many countries are there in africa").answer
    assert ask("how many countries are there in asia").skill is None


def test_an_extra_word_is_not_taken_for_a_mishearing(bundled):
    assert bundled()("what is the population of bolivia hooey").skill is None


def test_a_shortened_is_after_a_noun(bundled):
    assert bundled()("what country's Paris in").answer == "Paris is in France."


def test_the_parser_does_not_guess_at_a_follow_up(bundled):
    ask = bundled()
    ask("what currency does japan use")
    assert ask("what about in china").skill != "clock"
