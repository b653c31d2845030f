import pytest

from cqd.store.preferences import Preferences, volume_level


def test_version_1_opens_whole(tmp_path):
    path = tmp_path / "preferences.json"
    path.write_text('{"version": 1, "volume": 3, "muted": true, "eye_colour": "red", "eye_setting": "blue"}')
    stored = Preferences(path)
    assert (stored.volume, stored.muted, stored.eye_colour("blue")) == (3, True, "red")
    assert (stored.pace, stored.eye_level, stored.eyes_dark) == (1.0, 30, False)
    assert stored.eye_colour("green") == "green", "a new setting replaces the colour asked for by voice"


@pytest.mark.parametrize("damage", ['{"vol', "[" * 99_999], ids=["cut", "deep"])
def test_a_damaged_file_is_set_aside(tmp_path, damage):
    path = tmp_path / "preferences.json"
    path.write_text(damage)
    Preferences(path).set(volume=2)
    assert Preferences(path).volume == 2
    assert (tmp_path / "preferences.json.damaged-1").read_text() == damage


def test_a_newer_file_is_left_alone(tmp_path):
    path = tmp_path / "preferences.json"
    path.write_text('{"version": 2}')
    Preferences(path).set(volume=2)
    assert path.read_text() == '{"version": 2}'


def test_a_change_holds_when_it_cannot_be_written(tmp_path, caplog):
    (tmp_path / "file").touch()
    preferences = Preferences(tmp_path / "file/preferences.json")
    preferences.set(volume=2)
    assert preferences.volume == 2
    assert "until cqd restarts" in caplog.text


def test_a_percentage_is_scaled_once():
    assert [volume_level(number, percent=True) for number in (5, 50, 100, 150)] == [1, 5, 10, None]
    assert [volume_level(number) for number in (5, 50, 150)] == [5, 5, None]
