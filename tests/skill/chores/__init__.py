from datetime import timedelta

from cqd.skill import Answer, GrammarSkill, acts, answers, replies, slot


class Chores(GrammarSkill):
    def cqd_examples(self):
        return ["set a timer", "clear the list"]

    @slot("item")
    def item(self, words):
        return None if words == "something" else words

    @replies("chores.item")
    def which_item(self, item: str):
        return item

    @acts("chores.add")
    def add(self, item: str = ""):
        item = item or self.ask_back("What shall I add?", self.which_item)
        if not item:
            return Answer("Nothing added.")
        self.saved.setdefault("items", []).append(item)
        if item == "lead":
            raise ValueError(item)
        return Answer(f"Added {item}.")

    @answers("chores.read")
    def read(self):
        return Answer(", ".join(self.saved.get("items", [])) or "nothing")

    @acts("chores.clear")
    def clear(self):
        if self.ask_yesno("Sure?") != "yes":
            return Answer("Kept.")
        self.saved["items"] = []
        return Answer("Cleared.", undone="The list is back.")

    @acts("chores.drop")
    def drop(self):
        item = self.ask_selection(self.saved["items"], "Which?")
        if item:
            self.saved["items"].remove(item)
        return Answer(f"Dropped {item}.")

    @acts("chores.hoard")
    def hoard(self):
        self.alerts.add("Hoarded.", after=timedelta(minutes=1))
        self.saved["hoard"] = "x" * 2**21
        return Answer("Saved.")

    @replies("chores.length")
    def length(self, duration: timedelta):
        return duration

    @acts("chores.timer")
    def timer(self, duration: timedelta | None = None):
        duration = duration or self.ask_back("For how long?", self.length)
        if not duration:
            return Answer("No timer.")
        if duration > timedelta(hours=2):
            return Answer("That is too long.", refusal=True)
        self.alerts.add("Time is up.", after=duration)
        return Answer(f"Timer {duration}.")

    @answers("chores.timers")
    def timers(self):
        return Answer(", ".join(str(alert.left) for alert in self.alerts.all()) or "none")

    @acts("chores.tick")
    def tick(self):
        self.schedule(lambda: self.speak("Tick."), 600, every=timedelta(minutes=10), name="tick")
        return Answer("Ticking.")

    @acts("chores.untick")
    def untick(self):
        self.cancel_scheduled("tick")
        return Answer("Quiet.")

    @answers("chores.weather")
    def weather(self):
        return Answer("I can't get the weather.", refusal=True)


def create_skill():
    return Chores()
