"""The app under Textual's pilot, with the real daemon, driver and emulator behind it."""

import asyncio
import html
import logging
import re
import time

import pytest

from cqd.paths import Paths
from cqd.service.options import Options
from cqd.settings import load_settings
from cqd.simulator.drawing import draw, scale_for
from cqd.simulator.feed import Feed
from cqd.simulator.run import logging_to
from cqd.simulator.runner import Runner
from cqd.simulator.screen import Simulator
from support.process import PATIENCE, cqd
from support.skills import write_skill

ECHO = "return utt, Level.CATEGORY, f'You said {utt}.'"
SVG_TEXT = re.compile(r'<text [^>]*? x="([\d.]+)" y="([\d.]+)" textLength[^>]*>([^<]*)</text>')
SVG_CELL = 12.2


class User:
    def __init__(self, app, pilot, runner):
        self.app, self.pilot, self.runner = app, pilot, runner

    @property
    def screen(self):
        """What is visible, a line for each row."""
        rows = {}
        for x, y, text in SVG_TEXT.findall(self.app.export_screenshot()):
            words = html.unescape(text).replace("\xa0", " ").strip("\n")
            rows[y] = rows.get(y, "").ljust(round(float(x) / SVG_CELL)) + words
        return "\n".join(rows.values())

    async def until(self, condition):
        give_up = time.monotonic() + PATIENCE
        pause = 0.05
        while not condition():
            assert time.monotonic() < give_up, self.screen
            await asyncio.sleep(pause)
            # Reading the screen holds the interpreter, which on a busy machine starves the daemon's thread.
            pause = min(pause * 1.3, 1)

    async def sees(self, pattern):
        await self.until(lambda: re.search(pattern, self.screen, re.DOTALL))

    async def asks(self, text):
        self.app.query_one("#question").value = text
        await self.pilot.press("enter")


@pytest.fixture
def simulate(bare, tmp_path, caplog):
    caplog.set_level(logging.INFO, "cqd")

    def run(script, size=(80, 24), **options):
        paths, feed = Paths.find(), Feed()
        options = Options(simulate=True, audio_out=tmp_path / "out.wav", **options)
        runner = Runner(load_settings(None, paths), paths, options, feed)

        async def use():
            app = Simulator(runner)
            async with app.run_test(size=size) as pilot:
                await script(User(app, pilot, runner))

        with logging_to(feed):
            try:
                asyncio.run(use())
            finally:
                runner.stop()
                runner.join(PATIENCE)
        assert runner.failure is None

    return run


def test_a_question_shows_the_face_the_answer_and_eleven_bids(simulate, user_skills):
    action = (
        "self.enclosure.mouth_text('42'); self.enclosure.eyes_color(255, 0, 0); self.speak('On and on. ' * 3)"
    )
    write_skill(user_skills, "winner", "return utt, Level.CATEGORY, 'Forty-two.'", action=action)
    write_skill(user_skills, "second", "return utt, Level.GENERAL, 'Six.'")
    write_skill(user_skills, "faulty", "return 1 / 0")
    for number in range(8):
        write_skill(user_skills, f"a{number}")

    async def script(user):
        await user.sees("ready")
        await user.pilot.press(*"why", "enter")
        await user.sees(r"> why.*Forty-two")
        bids = re.findall(r"(\w+) +(CATEGORY|GENERAL|error|declined) +[\d.]+ m?s", user.screen)
        assert bids[:3] == [("winner", "CATEGORY"), ("second", "GENERAL"), ("faulty", "error")], user.screen
        assert len(bids) == 11 and "ZeroDivisionError" in user.screen
        await user.until(lambda: user.runner.emulator.snapshot().text == "42")
        frame = user.runner.emulator.snapshot()
        mouth = draw(frame.screen_eyes, frame.bitmap, scale_for(78, 6)).plain.splitlines()[2].strip()
        await user.until(lambda: mouth in user.screen and "#ff0000" in user.app.export_screenshot())
        assert "Ctrl-C quit" in user.screen

        await user.pilot.resize_terminal(140, 44)
        await user.until(lambda: user.app.query_one("#face").size.height == 12)

    simulate(script)


def test_text_is_never_markup_and_history_brings_back_bids(simulate, user_skills):
    write_skill(user_skills, "[red]echo", f"if 'x' not in utt: return None\n{ECHO}")

    async def script(user):
        await user.asks("[b]x[/] [/y] \x1b[2J")
        await user.asks("nothing")
        await user.sees(r"Sorry, I don't know")
        assert r"You said [b]x[/] [/y] \x1b[2J." in user.screen
        assert re.search(r"\[red\]echo +declined", user.screen)
        await user.pilot.press("up", "up")
        await user.sees(r"\[red\]echo +CATEGORY")
        assert user.app.query_one("#question").value.startswith("[b]x")

    simulate(script)


def test_typing_and_the_button_cut_a_reply_short(simulate, user_skills):
    write_skill(
        user_skills, "bore", "return utt, Level.EXACT, utt.upper()", action="self.speak('on ' * 3000)"
    )

    async def script(user):
        await user.asks("one")
        await user.sees("speaking")
        await user.asks("two")
        await user.until(lambda: "TWO" in [entry.plain for entry in user.app.history.entries])
        await user.sees("speaking")
        await user.pilot.press("f2")
        await user.sees("ready +microphone")

    simulate(script)


def test_the_wheel_and_the_long_press_go_through_the_board(simulate):
    async def script(user):
        await user.sees(r"volume \d")
        await user.until(lambda: not user.runner.emulator.snapshot().moving)
        volume = user.runner.status().volume
        await user.pilot.press("pagedown")
        await user.sees(f"volume {volume - 1}")
        await user.pilot.press("f3")
        await user.sees("menu +microphone")
        assert user.runner.emulator.snapshot().menu_open

    simulate(script)


def test_a_broken_edit_shows_its_error_and_a_mended_one_answers(simulate, user_skills):
    write_skill(user_skills, "mine")

    async def script(user):
        await user.sees("ready")
        write_skill(user_skills, "mine", "return (")
        await user.sees("SyntaxError")
        write_skill(user_skills, "mine", ECHO)
        await user.sees("reloaded skill mine")
        await user.asks("hello")
        await user.sees("You said hello")

    simulate(script, size=(200, 40))


def test_with_a_port_no_face_is_drawn(simulate, emulator, user_skills):
    write_skill(user_skills, "echo", ECHO, action="self.enclosure.mouth_text('hi')")

    async def script(user):
        await user.sees("none is drawn")
        await user.pilot.press("f2", "f3", "pageup")
        await user.asks("hello")
        await user.until(lambda: "mouth.text=hi" in emulator.lines)
        assert "F2" not in user.screen

    simulate(script, size=(200, 24), port=emulator.port)


def test_a_flood_of_prints_loses_no_answer_and_no_error():
    feed = Feed()
    feed.event({"event": "answer"})
    feed.handle(logging.makeLogRecord({"name": "skill.x", "msg": "%d", "args": ("a",), "levelno": 40}))
    for number in range(10_000):
        feed.printed(str(number))
    answer, error, *prints = feed.take()
    assert (answer, error.level, len(prints), prints[-1].text) == ({"event": "answer"}, 40, 100, "9999")


def test_each_led_has_its_place():
    scale, dark = scale_for(78, 6), [(0, 0, 0)] * 24
    blank = ["." * 32] * 8

    def lit(eyes, bitmap):
        text = draw(eyes, bitmap, scale)
        width = scale.columns + 1
        return {divmod(span.start, width) for span in text.spans if max(span.style.color.triplet) > 200}

    places = [lit([*dark[:led], (255, 0, 0), *dark[led + 1 :]], blank) for led in range(24)]
    assert all(places) and len(set(map(frozenset, places))) == 24
    assert min(places[0])[0] == 0 and max(places[5])[0] == 5 and max(x for _, x in places[14]) == 11
    assert lit(dark, ["#" + "." * 31, *blank[1:-1], "." * 31 + "#"]) == {(1, 17), (4, 48)}


def test_pending_alerts_show_until_they_are_gone(simulate, user_skills):
    action = "self.alerts.add('Done.', after=timedelta(hours=2), name='[b]tea')"
    write_skill(user_skills, "timer", ECHO, action=action, top="from datetime import timedelta")

    async def script(user):
        await user.sees("ready")
        await user.asks("go")
        await user.sees(r"\[b\]tea timer, 1:5\d:\d\d left")
        await asyncio.to_thread(cqd, "ctl", "cancel", "all")
        await user.until(lambda: "tea timer" not in user.screen)

    simulate(script)


def test_it_opens_with_things_to_try_and_no_advice_for_services(simulate):
    async def script(user):
        await user.sees("ready")
        assert user.app.history.entries[0].plain.startswith("Three things to try")
        assert "what can you do" in user.screen and "ALSA" not in user.screen

    simulate(script)
