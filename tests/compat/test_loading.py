import json
import os
import subprocess
import sys
import threading

import pytest

from cqd import compat
from cqd.compat.names import MODULES
from support.process import cqd, eventually, json_lines
from support.skills import notes, write_skill


def test_every_listed_name_imports():
    compat.install()
    for module, names in MODULES.items():
        scope = {}
        exec(f"from {module} import *", scope)
        assert set(names) <= set(scope)
    from mycroft.skills import common_query_skill

    from cqd.skill import CQSMatchLevel

    assert common_query_skill.CQSMatchLevel is CQSMatchLevel


def test_native_skills_leave_the_layer_unloaded(bare, user_skills):
    write_skill(user_skills, "a", 'return utt, 1, str(sorted(m for m in sys.modules if "cqd.compat." in m))')
    (result,) = json_lines(cqd("ask", "--json", "x"))
    assert result["answer"] == "['cqd.compat.finder', 'cqd.compat.names']"


def test_an_installed_framework_is_passed_over(tmp_path):
    (tmp_path / "mycroft").mkdir()
    (tmp_path / "mycroft/__init__.py").write_text("MycroftSkill = 'real'")
    code = "import mycroft, cqd.compat; cqd.compat.install(); from mycroft import MycroftSkill as M; print(M)"
    env = os.environ | {"PYTHONPATH": str(tmp_path)}
    assert "cqd.compat" in subprocess.check_output([sys.executable, "-c", code], env=env, text=True)


def test_a_name_that_cqd_lacks_comes_from_the_real_library(tmp_path):
    files = {
        "__init__.py": "from .log import LOG, log_deprecation\nextra = 1",
        "log.py": "from .other import prefix\nLOG = 'real'\ndef log_deprecation(): return prefix + __name__",
        "other.py": "from ovos_utils import words\nprefix = words.FROM",
        "words.py": "FROM = 'from '",
    }
    (tmp_path / "ovos_utils").mkdir()
    for name, text in files.items():
        (tmp_path / "ovos_utils" / name).write_text(text)
    (tmp_path / "alsaaudio.py").write_text("Mixer = 'real'")
    code = """
import cqd.compat; cqd.compat.install()
from ovos_utils.log import LOG, log_deprecation
from ovos_utils import extra, other
from alsaaudio import Mixer
print(LOG == 'real', log_deprecation(), extra, other.prefix.strip(), Mixer)
"""
    env = os.environ | {"PYTHONPATH": str(tmp_path)}
    printed = subprocess.check_output([sys.executable, "-c", code], env=env, text=True)
    assert printed == "False from ovos_utils.log 1 from real\n"


def test_the_list_shows_why_a_slow_skill_failed(bare, write):
    write("slow", top="time.sleep(4)\nraise OSError('no such server')")
    bare(deadline=1)
    done = cqd("skill", "list", "--json")
    slow = next(each for each in json_lines(done) if each["skill"] == "slow")
    assert (slow["state"], "OSError: no such server" in slow["problem"]) == ("failed", True)
    assert "is back" not in done.stderr


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"top": "import ovos_utils.nope"}, "cqd does not provide ovos_utils.nope"),
        ({"top": "from mycroft.api import Api"}, "cqd does not provide mycroft.api"),
        ({"top": "from mycroft.util import record"}, "cqd does not provide mycroft.util.record"),
        (
            {"top": "import mycroft.util\nmycroft.util.parse.nope"},
            "cqd does not provide mycroft.util.parse.nope",
        ),
        ({"body": "def initialize(self): self.audio_service"}, "audio_service"),
        ({"body": '@intent_handler("gone.intent")\ndef go(self): pass'}, "there is no gone.intent"),
        (
            {
                "body": '@intent_handler(IntentBuilder().require("A"))\ndef go(self): pass',
                "files": {"a.rx": "\n("},
            },
            "a.rx:2: this is not a regular expression",
        ),
    ],
)
def test_a_refusal_names_what_is_missing(start_assistant, write, options, named):
    write("needy", **options)
    (hosted,) = start_assistant().skills
    assert named in hosted.problem


def test_resources_and_surroundings_work_in_the_constructor(bare, write):
    body = """
    def __init__(self):
        super().__init__("Named")
        self.gui["a"] = 1
        self.gui.show_page("a.qml", override_idle=True)
        with self.file_system.open("kept", "w") as file:
            file.write("é")
        self.seen = [
            self.translate_list("verbs", {"x": 1}), self.translate_list("none"),
            self.translate_template("page"),
            self.translate_namedvalues("pairs"), self.translate_namedvalues("none"),
            self.translate("no.such"),
            Path(self.find_resource("verbs.list", "locale")).name, self.find_resource("none"),
            self.file_system.exists("kept"), "a" in self.gui, self.gui.connected, self.lang, self.name,
            self.config_core["system_unit"], self.location["timezone"]["code"], self.location["city"]["name"],
            round(self.location["coordinate"]["latitude"]), self.remove_noise("what is the sun"),
            now_local().isoformat(), Configuration.get()["lang"], Configuration().get("lang"),
        ]

    def CQS_match_query_phrase(self, phrase):
        return phrase, CQSMatchLevel.EXACT, json.dumps(self.seen)
    """
    files = {"verbs.list": " is\n{{x}}\n\n", "page.template": "a\nb", "pairs.value": '# a,b\nk,"v,w"\nodd\n'}
    top = """
    import json
    from mycroft.configuration import Configuration
    from mycroft.util.time import now_local
    """
    write("reader", body, files, base="CommonQuerySkill", top=top)
    bare(more='[location]\ntimezone = "Europe/Paris"\ncity = "Lyon"')
    (result,) = json_lines(cqd("ask", "--json", "--now", "2026-03-14T15:09:00", "x"))
    assert json.loads(result["answer"]) == [
        *([" is", "1"], None, ["a", "b"], {"k": "v,w"}, {}, "no such", "verbs.list", None, True, True, False),
        *(
            "en-us",
            "Named",
            "metric",
            "Europe/Paris",
            "Lyon",
            46,
            "sun",
            "2026-03-14T15:09:00+01:00",
            "en-us",
            "en-us",
        ),
    ]


BUSY = """
def initialize(self):
    self.schedule_repeating_event(lambda: note("tick"), None, 3600)
    self.add_event("ping", lambda: note("pinged"))
    {}

def shutdown(self):
    note("shutdown")
    self.settings["closed"] = True
    raise ValueError

def stop(self):
    note("stop")
"""


def threads_of(name):
    return [thread for thread in threading.enumerate() if thread.name.endswith(f" {name}")]


def test_a_reload_leaves_nothing_behind(start_assistant, write, doing):
    folder = write("reloaded", BUSY.format('note(self.settings.get("closed"))'))
    doing('self.bus.emit(Message("ping"))')
    assistant = start_assistant()
    assistant.adopt(assistant.plan, ["reloaded"])
    eventually(lambda: len(notes(folder)) == 4)
    assistant.ask("go")
    eventually(lambda: "pinged" in notes(folder) and len(threads_of("reloaded")) == 2)
    assert sorted(notes(folder)[1:]) in ([last, "pinged", "shutdown", "stop"] for last in ("None", "True"))
    assert len(assistant.skills.stage.listeners) == 2
    assistant.close()
    eventually(lambda: not threads_of("reloaded"))
    assert not assistant.skills.stage.listeners
    assert [line for line in notes(folder) if line.startswith("s")] == ["shutdown", "stop"] * 2


def test_a_failed_start_leaves_no_events_or_handlers(start_assistant, write):
    write("doomed", BUSY.format("1 / 0"))
    assistant = start_assistant()
    eventually(lambda: not any(thread.name == "events doomed" for thread in threading.enumerate()))
    assert not assistant.skills.stage.listeners


def test_the_bus_between_skills(start_assistant, write, doing):
    body = """
    def initialize(self):
        self.bus.on("sum", lambda message: self.bus.emit(message.response({"sum": sum(message.data["of"])})))
        self.bus.once("speak", lambda message: note(message.data["utterance"]))
        self.add_event("recognizer_loop:utterance", lambda message: note(message.data["utterances"]))
    """
    folder = write("adder", body)
    code = """
    self.bus.once("own", lambda: self.speak("Own."))
    self.bus.emit(Message("own"))
    self.speak(self.bus.wait_for_response(Message("sum", {"of": [1, 2]})).data["sum"])
    self.bus.emit(Message("speak", {"utterance": self.bus.wait_for_response(Message("nobody"), timeout=999)}))
    """
    doing(code)
    assistant = start_assistant()
    assert [assistant.ask("go").answer for _ in range(2)] == ["Own. 3 None"] * 2
    eventually(lambda: notes(folder) == ["['go']", "Own. 3 None", "['go']"])
