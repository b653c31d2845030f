from cqd.compat.keywords import CONTEXT_SECONDS, IntentBuilder, Keywords
from cqd.compat.wording import PlainWord, PlainWording
from cqd.skill.resources import Resources
from support.process import eventually
from support.skills import notes, write_skill


def answers(assistant, *questions):
    return [assistant.ask(question).answer for question in questions]


def test_intents_go_first_but_catch_alls_wait_for_common_query(start_assistant, write, user_skills):
    body = """
    @intent_handler("sides.intent")
    @intent_handler("term.intent")
    def handle(self, message):
        self.speak("intent " + message.data["term"])
    """
    write("polygons", body, {"sides.intent": "how many sides has a {term}", "term.intent": "what is {term}"})
    write_skill(user_skills, "query", 'return "kite" in utt and (utt, Level.GENERAL, "query")')
    asked = answers(start_assistant(), "how many sides has a kite", "what is a kite", "what is love", "why")
    assert asked == ["intent kite", "query", "intent love", None]


def test_the_more_specific_sentence_wins_across_skills(start_assistant, doing):
    doing('self.speak("a")', name="a", files={"go.intent": "what is the area of {place}"})
    doing('self.speak("b")', name="b", files={"go.intent": "what is the area of a circle of radius {r}"})
    assert answers(
        start_assistant(), "what is the area of a circle of radius 2", "what's the area of peru"
    ) == ["b", "a"]


def test_keywords_in_the_old_layout(start_assistant, write):
    body = """
    @intent_handler(IntentBuilder("").require("Ask").one_of("Rain", "Snow").optionally("Place").build())
    def weather(self, message):
        found = [message.data.get(key) for key in ("Ask", "Rain", "Snow", "Place")]
        self.speak_dialog("report", {"found": found, "rest": message.utterance_remainder()})
    """
    files = {
        "vocab/en-us/Ask.voc": "(will it|is it going to)",
        "vocab/en-us/sub/Rain.voc": "rain",
        "vocab/en-us/Snow.voc": "snow",
        "regex/en-us/place.rx": "# where\n.* in (?P<Place>.*)\n",
        "dialog/en-us/report.dialog": "{{found}} {rest}",
    }
    write("weather", body, files)
    assert answers(
        start_assistant(), "Is it going to rain in New York, please?", "snow, will it", "will it train"
    ) == [
        "['will it', 'rain', None, 'new york'] in please",
        "['will it', None, 'snow', None]",
        None,
    ]


def test_a_rephrasing_never_takes_a_question_from_common_query(start_assistant, doing, user_skills):
    doing('self.speak(message.data["term"])', files={"go.intent": "how many sides has a {term}"})
    write_skill(user_skills, "query", 'return "kite" in utt and (utt, Level.GENERAL, "query")')
    questions = ("um, how many sides has a kite", "how mnay sides has a kite", "how mnay sides has a square")
    assert answers(start_assistant(), *questions) == ["kite", "query", "square"]


def test_a_correction_decides_between_intents(start_assistant, doing, write):
    doing('self.speak("capital")', name="a", files={"go.intent": "what is the capital of {place}"})
    doing('self.speak("size")', name="b", files={"go.intent": "how big is {place}"})
    body = """
    @intent_handler(IntentBuilder("").require("Turn").require("Thing"))
    def turn(self, message):
        self.speak(message.data["Thing"])
    """
    write("switch", body, {"Turn.voc": "turn on", "Thing.voc": "reading lamp\nfan"})
    questions = (
        "what is the capital of Peru, I mean how big is Peru",
        "turn on the reading lamp, I mean fan",
    )
    assert answers(start_assistant(), *questions) == ["size", "fan"]


def test_one_word_does_not_fill_two_keywords(start_assistant, write):
    body = '@intent_handler(IntentBuilder("x").require("A").require("B"))\ndef both(self): self.speak("yes")'
    write("both", body, {"A.voc": "red", "B.voc": "red\nblue"})
    assert answers(start_assistant(), "red", "red blue") == [None, "yes"]


def test_context_and_disabling(start_assistant, doing):
    more = """
    @intent_handler(IntentBuilder("more").require("More").require("Topic"))
    def more(self, message):
        self.speak("more " + message.data["Topic"])
        self.remove_context("Topic")
        self.disable_intent("go.intent")
    """
    doing('self.set_context("Topic", "owls"); self.speak("went")', more, {"More.voc": "more"})
    asked = answers(start_assistant(), "tell me more", "go", "tell me more", "tell me more", "go")
    assert asked == [None, "went", "more owls", None, None]


def test_context_runs_out(tmp_path):
    now = [0.0]
    keywords, intent = (
        Keywords(Resources(tmp_path), lambda: now[0]),
        IntentBuilder().require("A").require("B"),
    )
    keywords.add_phrase("A", "more", "more")
    keywords.set_context("B", "")
    more = [PlainWording("more", (PlainWord("more", 0, 4),))]
    assert keywords.match(intent, more)
    now[0] = CONTEXT_SECONDS
    assert keywords.match(intent, more) is None


def test_a_handler_that_raises_apologises(start_assistant, doing, caplog):
    doing("self.send_email('a', 'b')")
    assert answers(start_assistant(), "go") == ["Sorry, something went wrong in the Sample skill."]
    assert "doer/__init__.py:" in caplog.text
    assert "cqd does not provide self.send_email" in caplog.text


def test_converse_is_offered_to_the_newest_active_skill_first(start_assistant, doing):
    new = 'def converse(self, message):\n    self.speak("new"); return "x" in message.data["utterances"][0]'
    old = 'def converse(self, utterances, lang="en-us"):\n    self.speak("old"); return utterances[0] in "xy"'
    doing('self.speak("one")', old, {"go.intent": "first"}, name="one")
    doing('self.speak("two")', new, {"go.intent": "second"}, name="two")
    asked = answers(start_assistant(), "x", "first", "x", "second", "x", "y", "z")
    assert asked == [None, "one", "old", "two", "new", "old", None]


def test_fallbacks_stand_round_common_query(start_assistant, write, user_skills):
    body = """
    def initialize(self):
        self.register_fallback(self.late, 50)
        self.register_fallback(lambda message: self.speak("early") or "early" in message.data["utterance"], 3)

    def late(self, message):
        self.speak("late")
        return self.remove_fallback(self.late)
    """
    write("net", body, base="FallbackSkill")
    write_skill(user_skills, "query", 'return "query" in utt and (utt, Level.GENERAL, "query")')
    assert answers(start_assistant(), "early query", "query", "x", "x") == ["early", "query", "late", None]


def test_a_losers_speech_is_dropped(start_assistant, write):
    body = """
    def CQS_match_query_phrase(self, phrase):
        self.speak_dialog("Let me see. Hm.")
        return phrase, CQSMatchLevel.{}, "{}"
    """
    write("a", body.format("GENERAL", "a"), base="CommonQuerySkill")
    write("b", body.format("CATEGORY", "b"), base="CommonQuerySkill")
    assistant = start_assistant()
    turn = assistant.new_turn()
    assistant.ask("anything", turn)
    assert turn.said == ["Let me see. Hm.", "b"]


def test_get_response_retries_until_the_validator_agrees(start_assistant, doing):
    code = "self.speak(f\"got {self.get_response('ask', None, str.isdigit, 'again', 1)}\")"
    doing(code, files={"ask.dialog": "Which?", "again.dialog": "Not {utterance}."})
    assistant = start_assistant()
    assert answers(assistant, "go", "go", "7.") == ["Which?", "Not go.", "got 7"]
    assert answers(assistant, "go", "x", "y") == ["Which?", "Not x.", "got None"]
    assert answers(assistant, "go", "oh forget it then") == ["Which?", "got None"]


def test_a_reply_that_looks_like_a_command_reaches_the_skill(start_assistant, doing):
    doing("self.speak(f\"got {self.get_response('Well?')}\")")
    assistant = start_assistant()
    replies = ("cancel", "Never mind.", "the time is five pm", "help", "stop", "volume up")
    got = [answers(assistant, "go", reply)[1] for reply in replies]
    assert got == ["got None", "got None", "got the time is five pm", "got help", "", "Volume 9."]


def test_silence_is_retried_once_and_a_stop_ends_the_wait(start_assistant, doing):
    folder = doing('note(self.get_response("Which?"))')
    assistant = start_assistant()
    assistant.ask("go")
    for _ in range(2):
        eventually(assistant.skills.awaiting_reply)
        assert not notes(folder)
        assistant.skills.no_reply()
    eventually(lambda: notes(folder) == ["None"])
    assistant.ask("go")
    assistant.skills.stop()
    eventually(lambda: notes(folder) == ["None", "None"])


def test_yes_or_no(start_assistant, doing):
    doing('self.speak(self.ask_yesno("Well?"))')
    assistant = start_assistant()
    replies = ("Yeah, sure.", "no thanks", "that's not correct", "please do not", "i'm not sure", "bananas")
    got = [answers(assistant, "go", reply)[1] for reply in replies]
    assert got == ["yes", "no", "no", "no", "i'm not sure", "bananas"]


def test_selection(start_assistant, doing):
    doing('self.speak(self.ask_selection(["Tea", "Coffee", "Hot milk"], "Which?"))')
    assistant = start_assistant()
    replies = ("cofee", "i would like some tea", "the last one", "the second one", "number 3", "nine", "soup")
    assert answers(assistant, "go", "tea")[0] == "Tea, Coffee or Hot milk? Which?"
    got = [answers(assistant, "go", reply)[1] for reply in replies]
    assert got == ["Coffee", "Tea", "Hot milk", "Coffee", "Hot milk", "None", "None"]


def test_stop_reaches_a_handler_that_loops_until_then(start_assistant, doing):
    code = 'self.on = True\nwhile self.on: self.get_response("More?")\nnote("left")'
    folder = doing(code, 'def stop(self):\n    self.on = False; note("stop")')
    assistant = start_assistant()
    answers(assistant, "go", "stop")
    eventually(lambda: "left" in notes(folder))
    assert answers(assistant, "go") == ["More?"]
    assert notes(folder) == ["stop", "left"]


def test_a_loop_that_ignores_stop_is_ended(start_assistant, doing, caplog):
    doing('while True: self.get_response("More?")')
    answers(start_assistant(), "go", "stop")
    eventually(lambda: "went on talking" in caplog.text)
