"""Times a pot of tea, and learns how long you like each kind."""

from datetime import timedelta

from cqd.skill import Answer, GrammarSkill, acts, replies


class Tea(GrammarSkill):
    @acts("tea.brew")
    def brew(self, kind):
        if kind not in self.saved:
            length = self.ask_back(f"How long do you brew {kind} tea?", self.length)
            if length is None:
                return Answer("Okay, no tea.")
            self.saved[kind] = length.total_seconds()
        seconds = self.saved[kind]
        self.alerts.add(f"Your {kind} tea is ready.", after=timedelta(seconds=seconds), countdown=True)
        return Answer(f"Brewing {kind} tea for {seconds / 60:g} minutes.")

    @replies("tea.length")
    def length(self, duration):
        return duration


def create_skill():
    return Tea()
