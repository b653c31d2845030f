import dataclasses
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cqd.errors import InputError
from cqd.paths import Paths
from cqd.settings import Settings, load_settings

CLEAN = """[location]
timezone = "America/New_York"
city = "Montréal"
country = "CA"
[query]
deadline = 2.5
[listen]
engine = "pocketsphinx"
[knowledge]
calendars = ["home.ics"]
"""
DOCS = Path(__file__).parents[2] / "docs/running"


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "cqd.toml").write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_settings(tmp_path / "cqd.toml", Paths.find())

    return read


def test_values_and_relative_paths(read, tmp_path):
    settings = read(CLEAN)
    assert (settings.location.zone.key, settings.location.metric) == ("America/New_York", True)
    assert (settings.query.deadline, settings.knowledge.calendars) == (2.5, (tmp_path / "home.ics",))


def test_defaults_need_no_file_but_a_named_file_must_exist(tmp_path):
    assert load_settings(None, Paths.find()).query.deadline == 5
    with pytest.raises(InputError, match=r"gone\.toml: cannot read it"):
        load_settings(tmp_path / "gone.toml", Paths.find())


def test_a_pasted_no_break_space_is_a_space(read):
    assert read('location.city = "New\u00a0York"').location.city == "New York"


def test_the_country_follows_the_time_zone(read):
    assert read('location.timezone = "Europe/Berlin"').location.country_code == "DE"
    assert not read('location.timezone = "America/Denver"').location.metric


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", " \r\n  "),
        CLEAN.replace("[query]", "[ Query ]").replace("engine", "ENGINE").replace("sphinx", "Sphinx "),
        CLEAN.replace("America/New_York", " america/new york").replace('"CA"', '"canada"'),
        CLEAN.replace('["home.ics"]', '"home.ics"'),
        CLEAN.replace(" = ", "\u00a0=\u00a0").replace('"CA"', "\u201cCA\u201d"),
        "version = 1\n" + CLEAN,
    ],
)
def test_a_file_as_people_save_it_reads_the_same(read, saved):
    assert read(saved) == read(CLEAN)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[query]\n\ndedline = 1", r':3: unknown key "dedline" in \[query\]; did you mean deadline\?'),
        ("[locaton]", r":1: .*did you mean location\?"),
        ("[query]\ncity = 'Rome'", r":2: .*belongs under \[location\]"),
        ("[query]\ndeadline = -1", r":2: query.deadline is -1, but must be a number from"),
        ("[query]\ndeadline = nan", r":2: .* must be a number"),
        ("[query]\ndeadline = true", r":2: .* must be a number"),
        ("[listen]\nengine = 'siri'", r":2: .*one of auto, vosk"),
        ("[location]\ntimezone = 'Chicago'", r':2: .*such as "America/Chicago"'),
        ("[location]\ncountry = 'XX'", r":2: .*country code"),
        ("[knowledge]\ncalendars = [3]", r":2: .*a list, with each item a path"),
        ("[faceplate]\neye_color = 'loud'", r":2: .*a colour's name"),
        ("[gpio]\nbutton = 4\nled = 4", r":1: .*pin of its own"),
        ("[faceplate]\nmark1 = true\n[gpio]\nled = 22", r":4: gpio.led is 22, but a Mark-1"),
        ("[location]\nlatitude = 4", r":1: .*both or neither"),
        ("[location]\ncity = Rome", r":2:8: not valid TOML.*straight quotes"),
        ("[location]\ncity = 'a'\nCity = 'b'", r"city is set twice"),
        ("query = 5", r":1: query is a section"),
        ("version = 2", r":1: .*version 1, not 2"),
        ("#" * 300_000, r"larger than the limit"),
    ],
    ids=lambda text: text[:30],
)
def test_an_error_names_the_file_the_line_and_the_cause(read, text, message):
    with pytest.raises(InputError, match=f"cqd.toml.*{message}"):
        read(text)


KEYS = [
    (s.name, key.name) for s in dataclasses.fields(Settings) for key in dataclasses.fields(s.default_factory)
]
VALUES = st.sampled_from(
    ["1", "-1e999", "9" * 5000, "[[]]", "{a=1}", "1979-05-27", "true", '"\\u0000"', '"~x/y"']
)
LINES = st.builds(
    lambda key, value: f"{key[0]}.{key[1]} = {value}", st.sampled_from(KEYS), VALUES | st.text()
)


@given(st.binary() | st.lists(LINES | st.text(), max_size=3).map("\n".join))
def test_arbitrary_content_is_read_or_refused(read, content):
    try:
        assert isinstance(read(content), Settings)
    except InputError as error:
        assert "cqd.toml" in str(error)


def test_the_manual_lists_every_setting_and_its_example_reads(read):
    page = (DOCS / "settings.md").read_text()
    elsewhere = dict(re.findall(r"\| `\[(\w+)\]` \| \[.*?\]\(([\w-]+\.md)", page))
    for section, key in KEYS:
        text = (DOCS / elsewhere.get(section, "settings.md")).read_text()
        assert re.search(rf"`({section}\.)?{key}`|^{key} = ", text, re.M), f"{section}.{key}"
    assert read(re.search(r"```toml\n(.*?)```", page, re.S)[1]).location.city


def test_folders_under_systemd_and_for_a_user():
    unit = Paths.find({"HOME": "/h", "STATE_DIRECTORY": "/var/lib/cqd", "RUNTIME_DIRECTORY": "/run/cqd"})
    assert (unit.data, unit.runtime) == (Path("/var/lib/cqd"), Path("/run/cqd"))
    user = Paths.find({"HOME": "/h", "STATE_DIRECTORY": "/var/lib/other", "XDG_CACHE_HOME": "relative"})
    assert (user.runtime, user.cache) == (Path("/h/.local/state/cqd"), Path("/h/.cache/cqd"))
