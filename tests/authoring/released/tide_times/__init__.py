"""This is the Tide Times skill. It greets people, until you teach it something better."""

from typing import Any

from cqd.skill import CommonQuerySkill, CQSMatchLevel


class TideTimesSkill(CommonQuerySkill):
    def CQS_match_query_phrase(self, phrase: str) -> tuple[Any, ...] | None:
        """Bid for a question, or return None. Every skill is asked, so be quick and change nothing."""
        reading = self.parse
        # Unexplained words are ones that the grammar never uses: the question is probably another.
        if reading.intent != "tide_times.greet" or reading.unexplained:
            return None
        person = reading.entity("person")
        name = person.text.title() if person else "there"
        answer = self.dialog_renderer.render("hello", {"name": name})
        return phrase, CQSMatchLevel.EXACT, answer, {"mouth": name if person else "Hello"}

    def CQS_action(self, phrase: str, data: Any) -> None:
        """Runs only if the bid won, as the answer starts to be spoken."""
        self.enclosure.mouth_text(data["mouth"])
        self.enclosure.eyes_color(0, 255, 0)

    def cqd_topic(self) -> str:
        """Finishes "I can answer questions about"."""
        return "the Tide Times skill"


def create_skill() -> TideTimesSkill:
    return TideTimesSkill()
