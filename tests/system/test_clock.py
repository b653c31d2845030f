from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from cqd.answering.moments import read_moment
from cqd.system.clock import Trust, WallClock, unsynchronised_trust

NOON = datetime(2026, 3, 14, 12, tzinfo=UTC)


class Machine:
    def __init__(self, folder):
        self.trust, self.time, self.uptime, self.boot = Trust.NONE, 1000.0, 50.0, "first"
        self.file = folder / "clock.json"

    def clock(self, fixed=None):
        return WallClock(
            UTC,
            self.file,
            fixed,
            probe=lambda: self.trust,
            system_time=lambda: self.time,
            uptime=lambda: self.uptime,
            boot_id=lambda: self.boot,
        )


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path)


def test_a_time_set_by_hand_runs_on_through_restarts_and_jumps_until_a_reboot(machine):
    assert not machine.clock().is_set()
    assert machine.clock().set(NOON)
    machine.uptime += 60
    machine.time += 30 * 86400
    assert (machine.clock().now(), machine.clock().is_set()) == (NOON + timedelta(minutes=1), True)
    machine.boot = "second"
    assert not machine.clock().is_set()


def test_synchronisation_takes_over_and_is_remembered(machine):
    clock = machine.clock()
    clock.set(NOON)
    machine.trust = Trust.SYNCHRONISED
    assert clock.now().timestamp() == machine.time
    machine.trust = Trust.NONE
    assert (clock.is_set(), clock.set(NOON)) == (True, False)


def test_a_fixed_clock_counts_as_synchronised(machine):
    clock = machine.clock(fixed=datetime(2026, 3, 14, 12))
    assert (clock.now(), clock.trust()) == (NOON, Trust.SYNCHRONISED)


@pytest.mark.parametrize("content", ["", "[]", '{"version": 1, "boot": "first", "booted_at": "x"}'])
def test_a_damaged_record_means_not_set(machine, content):
    machine.file.write_text(content)
    assert not machine.clock().is_set()


@pytest.mark.parametrize(
    ("words", "moment"),
    [
        ("three fifteen p m", "2026-03-14T15:15"),
        ("2027-01-02T08:30", "2027-01-02T08:30"),
        ("2027-01-02T08:30+02:00", "2027-01-02T06:30"),
        ("june first 2027", "2027-06-01T12:00"),
        ("9:05 am on june 1 2027", "2027-06-01T09:05"),
        ("bananas", None),
    ],
)
def test_reading_the_time_that_the_user_gives(words, moment):
    assert read_moment(words, NOON) == (moment and datetime.fromisoformat(moment).replace(tzinfo=UTC))


TREE, CHIP = "sys/firmware/devicetree/base/compatible", "sys/class/rtc/rtc0/since_epoch"
PI = {TREE: "raspberrypi,3-model-b\0brcm,bcm2837\0"}


@pytest.mark.parametrize(
    ("files", "trust"),
    [
        pytest.param(PI, Trust.NONE, id="a Pi 3"),
        pytest.param(PI | {CHIP: "40"}, Trust.NONE, id="a Pi 5 with no battery"),
        pytest.param(PI | {CHIP: "1773489600"}, Trust.BATTERY, id="a Pi with a clock module"),
        pytest.param(PI | {"run/.containerenv": ""}, Trust.HOST, id="a container on a Pi"),
        pytest.param({}, Trust.HOST, id="a container"),
        pytest.param({CHIP: "1773489600"}, Trust.HOST, id="a laptop"),
        pytest.param({TREE: "linux,dummy-virt\0"}, Trust.HOST, id="an ARM virtual machine"),
    ],
)
def test_only_a_board_with_no_battery_clock_is_doubted(tmp_path, files, trust):
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(content)
    assert unsynchronised_trust(tmp_path, NOON.timestamp()) is trust


def test_advancing_moves_both_times_through_a_change_to_summer_time():
    clock = WallClock(ZoneInfo("Europe/London"), fixed=datetime(2026, 3, 29, 0, 30), uptime=lambda: 100.0)
    seen = []
    clock.listeners.append(lambda: seen.append((clock.now().strftime("%H:%M"), clock.elapsed())))
    clock.advance(3600)
    assert seen == [("02:30", 3700.0)]


def test_another_fixed_time_counts_as_another_boot():
    boots = [WallClock(ZoneInfo("UTC"), fixed=datetime(2026, 1, day)).boot for day in (1, 1, 2)]
    assert boots[0] == boots[1] != boots[2]
