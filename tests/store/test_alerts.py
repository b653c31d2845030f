import errno
import json
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from cqd.conversation.ringing import RING_SECONDS
from cqd.skill import AlertError
from cqd.skill.alerts import Alerts
from cqd.store import alerts_file
from cqd.store.alerts import FILE, MOST_ALERTS, SNOOZABLE_SECONDS, AlertStore
from cqd.system.clock import Trust, WallClock

MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)
WEEKDAYS = "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR"


class Device:
    """A real store and clock, on a machine whose times the test moves."""

    def __init__(self, folder, start="2026-03-06T12:00", zone="America/Chicago"):
        self.folder, self.zone, self.trust = folder, ZoneInfo(zone), Trust.BATTERY
        self.wall = datetime.fromisoformat(start).replace(tzinfo=self.zone).timestamp()
        self.uptime, self.boots = 500.0, 0
        self.restart()

    def restart(self, fixed=None):
        self.clock = WallClock(
            self.zone,
            fixed=fixed and datetime.fromisoformat(fixed),
            probe=lambda: self.trust,
            system_time=lambda: self.wall,
            uptime=lambda: self.uptime,
            boot_id=lambda: f"boot {self.boots}",
        )
        self.store = AlertStore(self.folder, self.clock)
        self.alerts = Alerts(self.store, "kitchen")

    def reboot(self, off_for):
        self.wall += off_for.total_seconds()
        self.uptime, self.boots = 20.0, self.boots + 1
        self.restart()

    def wait(self, seconds):
        self.wall += seconds
        self.uptime += seconds

    def rings(self, span):
        """Let `span` pass, and return the local time of each ring."""
        end, times = self.uptime + span.total_seconds(), []
        while (wait := self.store.seconds_to_next()) is not None and self.uptime + wait <= end:
            self.wait(wait)
            times += [self.clock.now() for _ in self.store.ring_silently()]
        self.wait(end - self.uptime)
        return times


@pytest.fixture
def device(tmp_path):
    return Device(tmp_path)


def at(text):
    return datetime.fromisoformat(text)


def clock_faces(times):
    return [f"{time:%a %H:%M}" for time in times]


def test_a_weekday_alarm_keeps_its_wall_time(device):
    alarm = device.alerts.add("Up.", at=at("2026-03-07T07:00"), repeat=WEEKDAYS)
    assert clock_faces([alarm.due]) == ["Mon 07:00"]
    days = ["Mon", "Tue", "Wed", "Thu", "Fri", "Mon"]
    assert clock_faces(device.rings(10 * DAY)) == [f"{day} 07:00" for day in days]


def test_through_summer_time_alarms_follow_the_wall_and_timers_elapsed_time(tmp_path):
    device = Device(tmp_path, "2026-03-07T23:00")
    device.alerts.add("Alarm.", at=at("2026-03-08T07:00"))
    device.alerts.add("Timer.", after=8 * HOUR)
    assert clock_faces(device.rings(DAY)) == ["Sun 07:00", "Sun 08:00"]


def test_a_skipped_time_rings_at_the_jump(device):
    device.alerts.add("Up.", at=at("2026-03-07T02:30"), repeat="FREQ=DAILY")
    assert clock_faces(device.rings(3 * DAY)) == ["Sat 02:30", "Sun 03:00", "Mon 02:30"]


def test_a_time_that_comes_twice_rings_once(tmp_path):
    device = Device(tmp_path, "2026-10-31T12:00")
    device.alerts.add("Up.", at=at("2026-11-01T01:30"), repeat="FREQ=DAILY")
    assert clock_faces(device.rings(2 * DAY)) == ["Sun 01:30", "Mon 01:30"]


def test_an_alarm_set_in_the_repeated_hour_waits_for_its_time(tmp_path):
    device = Device(tmp_path, "2026-11-01T01:10")
    device.wait(3600)
    assert device.alerts.add("Up.", at=at("2026-11-01T01:30")).left == 20 * MINUTE


@pytest.mark.parametrize("zone", ["America/Chicago", "Europe/London", "Australia/Lord_Howe"])
def test_a_year_of_repeating_alarms_rings_each_exactly_once(tmp_path, zone, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda descriptor: None)
    device = Device(tmp_path, "2026-01-01T00:00", zone)
    days = [at("2026-01-01") + n * DAY for n in range(365)]
    # The small hours are those that the three zones skip or repeat.
    alarms = {
        ("01:45", "FREQ=DAILY"): days,
        ("02:15", "FREQ=DAILY"): days,
        ("07:00", WEEKDAYS): [day for day in days if day.weekday() < 5],
        ("19:00", "FREQ=WEEKLY;INTERVAL=2"): days[::14],
        ("09:00", "FREQ=MONTHLY;BYMONTHDAY=-1"): [day for day in days if (day + DAY).day == 1],
    }
    expected = []
    for (time, rule), dates in alarms.items():
        device.alerts.add("Up.", at=at(f"2026-01-01T{time}"), repeat=rule)
        expected += [f"{day:%F} {time}" for day in dates]
    skipped, jump = {
        "America/Chicago": ("2026-03-08 02:15", "2026-03-08 03:00"),
        "Europe/London": ("2026-03-29 01:45", "2026-03-29 02:00"),
        "Australia/Lord_Howe": ("2026-10-04 02:15", "2026-10-04 02:30"),
    }[zone]
    expected[expected.index(skipped)] = jump
    rung = device.rings(180 * DAY)
    device.reboot(timedelta())
    rung += device.rings(185 * DAY)
    assert [f"{time:%F %H:%M}" for time in rung] == sorted(expected)


def test_a_jump_of_the_clock_moves_alarms_and_not_timers(device):
    device.alerts.add("Alarm.", at=at("2026-03-06T13:00"))
    device.alerts.add("Timer.", after=10 * MINUTE)
    device.wall += 7200
    assert [(each.text, each.left) for each in device.store.due()] == [("Alarm.", -HOUR)]
    assert [(each.text, each.left) for each in device.alerts.all()] == [("Timer.", 10 * MINUTE)]


@pytest.mark.parametrize("rule", ["FREQ=DAILY", "FREQ=WEEKLY;BYDAY=SA", "FREQ=MONTHLY;BYMONTHDAY=7"])
def test_a_clock_that_was_far_ahead_does_not_silence_a_repeating_alarm(device, rule):
    device.alerts.add("Up.", at=at("2026-03-07T07:00"), repeat=rule)
    device.wall += 1000 * 86400
    assert device.store.ring_silently() == ["Up."]
    device.wall -= 1000 * 86400
    assert device.store.due() == []
    assert clock_faces(device.rings(DAY)) == ["Sat 07:00"]


def test_a_small_step_back_does_not_ring_an_alarm_again(device):
    device.alerts.add("Up.", at=at("2026-03-06T12:01"), repeat="FREQ=DAILY")
    assert len(device.rings(2 * MINUTE)) == 1
    device.wall -= 600
    assert device.store.due() == [] and device.rings(HOUR) == []


def test_a_timer_outlives_a_restart_and_a_power_cut(device):
    device.alerts.add("Tea.", after=10 * MINUTE, name="tea", data={"cups": 2})
    device.wait(60)
    device.restart()
    assert device.alerts.all()[0].left == 9 * MINUTE
    device.reboot(off_for=4 * MINUTE)
    [timer] = device.alerts.all()
    assert (timer.left, timer.length, timer.name, timer.data) == (5 * MINUTE, 10 * MINUTE, "tea", {"cups": 2})


def test_a_timer_still_ends_when_the_machine_wakes_in_the_past(device):
    device.alerts.add("Tea.", after=10 * MINUTE)
    device.reboot(off_for=-400 * DAY)
    assert len(device.rings(10 * MINUTE)) == 1


def test_a_missed_alert_is_due_once_and_is_not_listed(device):
    device.alerts.add("Tea.", after=MINUTE)
    device.alerts.add("Up.", at=at("2026-03-07T07:00"), repeat="FREQ=DAILY")
    device.reboot(off_for=5 * DAY)
    assert clock_faces(each.due for each in device.alerts.all()) == ["Thu 07:00"]
    assert device.store.ring_silently() == ["Tea.", "Up."]
    device.restart()
    assert device.store.due() == []


def test_under_a_fixed_clock_alerts_ring_as_time_passes(device):
    device.restart(fixed="2026-03-14T06:59")
    device.alerts.add("Up.", at=at("2026-03-14T07:00"), repeat="FREQ=DAILY")
    device.alerts.add("Tea.", after=30 * MINUTE)
    device.wait(59)
    assert device.store.due() == []
    device.wait(1)
    assert device.store.ring_silently() == ["Up."]
    device.restart(fixed="2026-03-14T07:19")
    assert [each.left for each in device.alerts.all()] == [10 * MINUTE, DAY - 19 * MINUTE]
    assert len(device.rings(10 * MINUTE)) == 1


def test_pausing_and_adding_time(device):
    timer = device.alerts.add("Tea.", after=10 * MINUTE)
    device.wait(60)
    device.alerts.pause(timer)
    assert device.rings(HOUR) == []
    timer = device.alerts.change(timer, after=11 * MINUTE, length=12 * MINUTE)
    assert (timer.paused, timer.left, timer.length) == (True, 11 * MINUTE, 12 * MINUTE)
    device.alerts.resume(timer)
    assert clock_faces(device.rings(HOUR)) == ["Fri 13:12"]


def test_a_snoozed_alarm_keeps_its_later_times(device):
    alarm = device.alerts.add("Up.", at=at("2026-03-06T12:01"), repeat="FREQ=DAILY")
    device.wait(70)
    assert [each.id for each in device.alerts.ringing()] == [alarm.id]
    assert device.alerts.snooze(alarm, 9 * MINUTE).snoozed
    assert clock_faces(device.rings(DAY)) == ["Fri 12:10", "Sat 12:01"]


def test_a_dismissed_alert_can_be_snoozed_for_a_short_while(device):
    device.alerts.add("Tea.", after=MINUTE)
    device.rings(MINUTE + timedelta(seconds=30))
    [timer] = device.alerts.just_rang()
    assert device.alerts.all() == []
    device.alerts.snooze(timer, 5 * MINUTE)
    assert len(device.rings(5 * MINUTE)) == 1
    device.wait(SNOOZABLE_SECONDS + 1)
    assert device.alerts.just_rang() == []
    with pytest.raises(AlertError, match="already finished"):
        device.alerts.snooze(timer, MINUTE)


def test_an_alert_that_the_daemon_rings_counts_however_late_it_is(device):
    timer = device.alerts.add("Tea.", after=MINUTE)
    device.wait(RING_SECONDS + 61)
    assert device.alerts.ringing() == []
    device.store.mark_ringing([timer.id])
    assert [each.left for each in device.alerts.ringing()] == [timedelta()]


def test_changes_can_be_reversed_and_made_again(device):
    alerts = device.alerts
    tea = alerts.add("Tea.", after=10 * MINUTE)
    with alerts.recording() as edits:
        alerts.cancel(tea)
        alerts.change(alerts.add("Eggs.", after=MINUTE), after=4 * MINUTE)
    device.wait(60)
    again = alerts.reverse(edits)
    assert [(each.text, each.left) for each in alerts.all()] == [("Tea.", 9 * MINUTE)]
    alerts.reverse(again)
    assert [(each.text, each.left) for each in alerts.all()] == [("Eggs.", 3 * MINUTE)]


def test_two_processes_share_the_file_and_each_skill_sees_its_own(device):
    other = Alerts(AlertStore(device.folder, device.clock), "garden")
    device.alerts.cancel(device.alerts.add("Gone.", after=MINUTE))
    other.add("Hose.", after=MINUTE)
    device.alerts.add("Tea.", after=HOUR)
    assert [(each.id, each.text) for each in device.store.all()] == [(2, "Hose."), (3, "Tea.")]
    assert [each.text for each in other.all()] == ["Hose."]


def test_a_stopwatch_ignores_the_wall_clock_until_a_reboot(device):
    mark = json.loads(json.dumps(device.alerts.mark()))
    device.wait(60)
    device.wall += 3600
    assert device.alerts.since(mark) == MINUTE
    device.wall -= 3600
    device.reboot(off_for=MINUTE)
    assert device.alerts.since(mark) == 2 * MINUTE


def test_with_an_unset_clock_only_timers_are_taken(device):
    device.trust = Trust.NONE
    device.alerts.add("Tea.", after=MINUTE)
    with pytest.raises(AlertError, match="clock isn't set"):
        device.alerts.add("Up.", at=datetime(2026, 3, 7, tzinfo=UTC))


@pytest.mark.parametrize(
    "arguments",
    [{"after": -MINUTE}, {"after": 4000 * DAY}, {"at": datetime.max}, {"after": HOUR, "data": "x" * 2000}],
)
def test_limits_are_refused(device, arguments):
    with pytest.raises(AlertError):
        device.alerts.add("Tea.", **arguments)
    assert not (device.folder / FILE).exists()


@pytest.mark.parametrize(
    "rule",
    ["FREQ=DAILY;COUNT=3", "FREQ=SECONDLY", "FREQ=DAILY;INTERVAL=0", "daily", "FREQ=DAILY;UNTIL=20200101"],
)
def test_a_rule_that_cannot_be_followed_is_an_error(device, rule):
    with pytest.raises(ValueError, match="rule"):
        device.alerts.add("Up.", at=at("2026-03-07T07:00"), repeat=rule)


def test_the_number_of_alerts_is_bounded(device):
    for _ in range(MOST_ALERTS):
        device.alerts.add("Tea.", after=HOUR)
    with pytest.raises(AlertError, match="more than 100"):
        device.alerts.add("Tea.", after=HOUR)


def test_a_full_disk_refuses_a_new_alert_and_still_lets_a_ring_end(device, monkeypatch):
    def write_atomic(path, data):
        raise OSError(errno.ENOSPC, "No space left on device")

    device.alerts.add("Tea.", after=MINUTE)
    monkeypatch.setattr(alerts_file, "write_atomic", write_atomic)
    with pytest.raises(AlertError, match=r"I couldn't save that: the disk is full\."):
        device.alerts.add("Eggs.", after=MINUTE)
    assert len(device.rings(HOUR)) == 1


def test_a_skill_can_end_a_ring_on_a_full_disk(device, monkeypatch):
    def write_atomic(path, data):
        raise OSError(errno.ENOSPC, "No space left on device")

    alert = device.alerts.add("Tea.", after=timedelta())
    monkeypatch.setattr(alerts_file, "write_atomic", write_atomic)
    device.alerts.dismiss(alert)
    assert device.alerts.all() == []


@pytest.mark.parametrize("content", ["", "[]", '{"version": 1, "last_id": 1, "alerts": [{"id": 1}]}'])
def test_a_damaged_file_is_set_aside(device, content):
    (device.folder / FILE).write_text(content)
    assert device.alerts.add("Tea.", after=MINUTE).id == 1
    assert (device.folder / f"{FILE}.damaged-1").read_text() == content


def test_a_newer_file_is_left_alone(device):
    (device.folder / FILE).write_text('{"version": 2}')
    with pytest.raises(AlertError, match="newer version"):
        device.alerts.add("Tea.", after=MINUTE)
    assert (device.folder / FILE).read_text() == '{"version": 2}'
