import pytest

from cqd.settings import LocationSettings
from cqd_skills._shared.gazetteer import GAZETTEER
from cqd_skills.clock.zones import place_named

LEEDS = LocationSettings(timezone="Europe/London", city="Leeds")
EDINBURGH = LocationSettings(timezone="Europe/London", city="Edinburgh")
BRITAIN = LocationSettings(timezone="Europe/London")
YORKSHIRE_DALES = LocationSettings(timezone="Europe/London", latitude=54.07, longitude=-2.0)
PORTLAND = LocationSettings(timezone="America/Los_Angeles", city="Portland")
WEST_COAST = LocationSettings(timezone="America/Los_Angeles")
CHICAGO = LocationSettings(timezone="America/Chicago", city="Chicago")
DALLAS = LocationSettings(timezone="America/Chicago", city="Dallas")
MELBOURNE = LocationSettings(timezone="Australia/Melbourne", city="Melbourne")


def find(text, location):
    return GAZETTEER.find(text, near=GAZETTEER.near(location))


@pytest.mark.parametrize(
    ("location", "text", "name"),
    [
        (LEEDS, "halifax", "Halifax, England"),
        (LEEDS, "whitby", "Whitby, England"),
        (LEEDS, "bath", "Bath, England"),
        (LEEDS, "grassington", "Grassington, England"),
        (LEEDS, "richmond", "Richmond, North Yorkshire"),
        (LEEDS, "richmond in greater london", "Richmond, Greater London"),
        (LEEDS, "halifax canada", "Halifax, Nova Scotia"),
        (LEEDS, "wales", "Wales"),
        (LEEDS, "washington", "the state of Washington"),
        (LEEDS, "melbourne", "Melbourne, Australia"),
        (EDINBURGH, "perth", "Perth, Scotland"),
        (BRITAIN, "whitby", "Whitby, England"),
        (BRITAIN, "boston", "Boston, Massachusetts"),
        (YORKSHIRE_DALES, "richmond", "Richmond, North Yorkshire"),
        (PORTLAND, "springfield", "Springfield, Oregon"),
        (PORTLAND, "springfield in illinois", "Springfield, Illinois"),
        (PORTLAND, "london", "London, England"),
        (PORTLAND, "florence", "Florence, Italy"),
        (PORTLAND, "damascus", "Damascus, Syria"),
        (PORTLAND, "lebanon", "Lebanon"),
        (WEST_COAST, "springfield", "Springfield, Oregon"),
        (CHICAGO, "springfield", "Springfield, Illinois"),
        (DALLAS, "paris", "Paris, France"),
        (MELBOURNE, "richmond", "Richmond, Victoria"),
    ],
)
def test_nearness_is_weighed_against_size(location, text, name):
    found = find(text, location)
    assert (GAZETTEER.distinct_name(found.place), found.doubtful) == (name, False)


@pytest.mark.parametrize("location", [LEEDS, PORTLAND, BRITAIN])
@pytest.mark.parametrize("text", ["hope", "key", "minutes", "church", "home", "alice"])
def test_small_towns_take_no_words_or_names(location, text):
    found = find(text, location)
    assert found is None or found.doubtful


def test_the_namesakes_passed_over_are_kept():
    assert "Springfield, Illinois" in map(GAZETTEER.full_name, find("springfield", PORTLAND).others)


@pytest.mark.parametrize(
    ("settings", "name"),
    [
        (("Halifax", "GB", "Europe/London"), "Halifax, England"),
        (("Portland", "US", "America/New_York"), "Portland, Maine"),
        (("Grassington", "GB", "Europe/London"), "Grassington, England"),
        (("Hope", "CA", "America/Vancouver"), "Hope, British Columbia"),
        (("Springfield", "US", "America/Chicago", (39.8, -89.6)), "Springfield, Illinois"),
        (("", "GB", "Europe/London", (54.07, -2.0)), "Grassington, England"),
        (("", "GB", "Europe/London"), None),
        (("Kalamazoo", "GB", "Europe/London"), None),
    ],
)
def test_home(settings, name):
    town = GAZETTEER.home(*settings)
    assert (town and GAZETTEER.full_name(town)) == name


def test_the_time_is_asked_of_the_far_city_and_the_sunset_of_the_near_town():
    where = place_named("perth", GAZETTEER.near(EDINBURGH))
    assert (where.zone.key, where.nearer.name) == ("Australia/Perth", "Perth, Scotland")
    assert "Australia" in where.name


def test_answers_say_which_place_was_taken(bundled):
    ask = bundled('[location]\ntimezone = "Europe/London"\ncountry = "GB"\ncity = "Leeds"\n')
    answers = {
        "how far is Halifax": "Halifax, England is about 22 kilometers",
        "how far is Bath": "Bath, England is about",
        "where is Whitby": "Whitby is a town in England",
        "how far is Halifax from Toronto": "Halifax, Nova Scotia is about",
        "how far is Boston from New York": "Boston, Massachusetts is about",
        "what time is it in Halifax": "in Halifax, England",
        "what time is it in Boston": "in Boston, Massachusetts",
        "when is sunset in Boston": "in Boston, England",
        "what time is it in Georgia": "in the country of Georgia",
    }
    for question, expected in answers.items():
        assert expected in ask(question).answer, question
    for question in ("where is Hope", "where is the key", "where is Leslie", "how far is church"):
        assert ask(question).skill != "places", question
