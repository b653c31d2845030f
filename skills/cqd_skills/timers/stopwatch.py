"""One stopwatch, which goes on counting through a restart."""

from datetime import timedelta

from cqd.skill import Answer, GrammarSkill, acts, answers
from cqd_skills._shared.time_wording import length_words
from cqd_skills.timers.wording import digits

_NOT_STARTED = "The stopwatch hasn't been started."


class Stopwatch(GrammarSkill):
    """Saves the `seconds` of its earlier runs and, while it runs, the mark of when it `started`."""

    @acts("stopwatch.start")
    def start_stopwatch(self, afresh: str = "") -> Answer:
        watch = None if afresh else self.saved.get("stopwatch")
        if watch and watch["started"]:
            return self._telling("The stopwatch is already running, at {}.")
        self.saved["stopwatch"] = {"seconds": watch["seconds"] if watch else 0, "started": self.alerts.mark()}
        return self._telling("The stopwatch goes on from {}.") if watch else Answer("Stopwatch started.")

    @answers("stopwatch.status")
    def read_stopwatch(self) -> Answer:
        watch = self.saved.get("stopwatch")
        if not watch:
            return Answer(_NOT_STARTED)
        return self._telling(
            "The stopwatch is at {}." if watch["started"] else "The stopwatch stopped at {}."
        )

    @acts("stopwatch.stop")
    def stop_stopwatch(self) -> Answer:
        if not self.saved.get("stopwatch"):
            return Answer(_NOT_STARTED)
        self.saved["stopwatch"] = {"seconds": self._seconds(), "started": None}
        return self._telling("The stopwatch stopped at {}.")

    @acts("stopwatch.reset")
    def reset_stopwatch(self) -> Answer:
        if not self.saved.get("stopwatch"):
            return Answer(_NOT_STARTED)
        answer = self._telling("Stopwatch reset. It was at {}.")
        del self.saved["stopwatch"]
        return answer

    def _seconds(self) -> float:
        watch = self.saved["stopwatch"]
        this_run = self.alerts.since(watch["started"]).total_seconds() if watch["started"] else 0
        return float(watch["seconds"] + this_run)

    def _telling(self, template: str) -> Answer:
        reading = timedelta(seconds=int(self._seconds()))
        return Answer(template.format(length_words(reading)), mouth=digits(reading), value=reading)
