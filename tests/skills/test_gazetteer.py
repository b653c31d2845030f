import logging
from zoneinfo import ZoneInfo

import pytest

from cqd_skills._shared.gazetteer import GAZETTEER, TABLE, Gazetteer, Near


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("paris", "Paris, France"),
        ("paris texas", "Paris, Texas"),
        ("Paris, TX", "Paris, Texas"),
        ("london, canada", "London, Ontario"),
        ("london in ontario canada", "London, Ontario"),
        ("london", "London, England"),
        ("new york", "New York City"),
        ("the state of new york", "New York"),
        ("washington d c", "Washington, D.C."),
        ("bangalore", "Bengaluru, India"),
        ("SAO PAULO", "São Paulo, Brazil"),
        ("st louis", "St. Louis, Missouri"),
        ("the u.s.a.", "the United States"),
        ("holland", "the Netherlands"),
        ("the ukraine", "Ukraine"),
        ("valencia", "Valencia, Spain"),
    ],
)
def test_names_and_qualifiers(text, name):
    found = GAZETTEER.find(text)
    assert (GAZETTEER.full_name(found.place), found.exact) == (name, True)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("tokio", "Tokyo"),
        ("pheonix arizona", "Phoenix"),
        ("phillipines", "Philippines"),
        ("dallas texis", "Dallas"),
    ],
)
def test_slips_are_repaired_on_request(text, name):
    assert GAZETTEER.find(text).place.name == name


@pytest.mark.parametrize(
    "text",
    [
        "",
        "the",
        "in",
        "narnia",
        "paris japan",
        "my kitchen",
        "parish",
        "x" * 2000,
        "'; DROP",
        "\ud800",
        "state of",
    ],
)
def test_other_texts_name_no_place(text):
    assert GAZETTEER.find(text) is None


def test_guessing_can_be_refused():
    assert not GAZETTEER.find("phillipines").exact
    assert GAZETTEER.find("phillipines", guess=False) is None


def test_home_and_kind_choose_among_namesakes():
    assert GAZETTEER.find("georgia", near=Near("US")).place.kind == "region"
    assert GAZETTEER.find("georgia", near=Near("GB")).place.kind == "country"
    assert GAZETTEER.find("new york", kinds=["region"]).place.capital == "Albany"


def test_everyday_words_are_flagged():
    assert all(GAZETTEER.find(word).ordinary for word in ("nice", "reading", "turkey"))
    assert GAZETTEER.find("normal").doubtful
    assert not any(GAZETTEER.find(text).doubtful for text in ("turkey", "normal illinois", "oslo"))


def test_stale_facts_are_corrected():
    country = GAZETTEER.country
    assert (country("KZ").capital, country("BG").currency) == ("Astana", "euro")
    assert country("IN").population > 1.4e9
    assert country("IN").year >= 2024


def test_every_country_and_state_is_whole():
    states = [place for place in GAZETTEER.regions("US") if place.noun == "state"]
    assert len(states) == 50
    for place in [*states, *(c for c in GAZETTEER.countries if c.noun == "country")]:
        assert place.population and place.area_km2 and place.longitude, place
        assert place.capital and [ZoneInfo(zone) for zone in place.zones], place
    assert all(GAZETTEER.get(state.capital_id).region_id == state.id for state in states)


def test_largest_cities_and_distance():
    texas = GAZETTEER.find("texas").place
    assert GAZETTEER.cities(texas)[0].name == "Houston"
    assert GAZETTEER.cities(texas, zone="America/Denver")[0].name == "El Paso"
    london, paris = (GAZETTEER.find(name).place for name in ("london", "paris"))
    assert london.distance_km(paris) == pytest.approx(344, abs=3)


@pytest.mark.parametrize("size", [None, 0, 9000])
def test_a_damaged_table_is_logged_once(tmp_path, caplog, size):
    path = tmp_path / "places.sqlite"
    if size is not None:
        path.write_bytes(TABLE.read_bytes()[:size])
    gazetteer = Gazetteer(path)
    with caplog.at_level(logging.ERROR):
        assert gazetteer.find("paris") is None
        assert gazetteer.country("FR") is None
    assert [str(path) in message for message in caplog.messages] == [True]


@pytest.mark.parametrize(
    ("text", "subdivision"),
    [
        ("chicago", "IL"),
        ("toronto", "ON"),
        ("new south wales", "NSW"),
        ("glasgow", "SCT"),
        ("bavaria", "BY"),
        ("thuringia", "TH"),
        ("berlin", "BE"),
        ("zurich", "ZH"),
        ("tyrol", "7"),
        ("catalonia", "CT"),
        ("tenerife", "CN"),
        ("dunedin new zealand", "OTA"),
        ("mumbai", "MH"),
        ("minas gerais", "MG"),
        ("tokyo", ""),
        ("germany", ""),
    ],
)
def test_subdivisions(text, subdivision):
    assert GAZETTEER.find(text).place.subdivision == subdivision
