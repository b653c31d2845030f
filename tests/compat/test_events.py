import threading
from datetime import datetime

import pytest

from cqd.skill.schedule import Due
from support.process import cqd, eventually
from support.skills import notes


def test_a_delay_ignores_the_wall_clock():
    assert Due(after=100).left(40, wall=10**9) == 60


def test_a_date_follows_the_wall_clock_when_it_jumps():
    due = Due(after=100, at=5100, seen=5000)
    assert [due.left(1, wall) for wall in (5001, 9000, 1000)] == [99, -3900, 4100]


def test_a_repeat_keeps_its_beat_through_jumps():
    due = Due(after=0, at=3600, period=3600, seen=3000)
    due.repeat(0, wall=36_010)
    assert due.left(1, 36_011) == 3589
    assert due.left(2, wall=100) == 3500


@pytest.mark.parametrize(
    "when",
    [
        "0.05",
        "self.now() + timedelta(seconds=0.05)",
        "self.now().replace(tzinfo=None) + timedelta(seconds=0.05)",
        "datetime.now() + timedelta(seconds=0.05)",
    ],
)
def test_events_run_under_a_fixed_clock_and_then_leave_no_thread(start_assistant, doing, when):
    code = f"""
    self.schedule_event(lambda: 1 / 0, 0)
    self.schedule_event(lambda: note("cancelled"), 0, name="gone")
    self.cancel_scheduled_event("gone")
    self.cancel_scheduled_event("unknown")
    self.schedule_event(lambda message: note(message.data), {when}, {{"a": 1}})
    """
    folder = doing(code, name="timed")
    start_assistant(now=datetime(2001, 3, 14, 15, 9)).ask("go")
    assert eventually(lambda: notes(folder)) == ["{'a': 1}"]
    eventually(lambda: all(thread.name != "events timed" for thread in threading.enumerate()))


def test_the_time_left_obeys_a_fixed_clock(start_assistant, doing):
    code = """
    self.schedule_event(print, datetime(2001, 3, 14, 16, 9), name="later")
    self.speak(round(self.get_scheduled_event_status("later") / 600))
    """
    doing(code)
    assert start_assistant(now=datetime(2001, 3, 14, 15, 9)).ask("go").answer == "6"


def test_a_name_repeats_once_and_can_cancel_itself(start_assistant, doing):
    more = """
    def tick(self):
        self.ticks += 1
        if self.ticks == 3:
            self.cancel_scheduled_event("tick")
            self.schedule_event(lambda: note(self.ticks), 0.3)
    """
    code = """
    self.ticks = 0
    self.schedule_repeating_event(self.tick, None, 0.05, name="tick")
    self.schedule_repeating_event(lambda: note("twin"), None, 0.05, name="tick")
    """
    folder = doing(code, more)
    start_assistant().ask("go")
    assert eventually(lambda: notes(folder)) == ["3"]


def test_background_work_follows_the_reply(bare, write):
    body = """
    def CQS_match_query_phrase(self, phrase):
        self.schedule_event(lambda: note("background"), 0)
        note("matched")
        return phrase, CQSMatchLevel.EXACT, "Yes."

    def CQS_action(self, phrase, data):
        note(data)
    """
    folder = write("busy", body, base="CommonQuerySkill")
    assert cqd("ask", "x").stdout.strip() == "Yes."
    assert notes(folder) == ["matched", "None", "background"]
