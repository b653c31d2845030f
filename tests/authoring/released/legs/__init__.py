"""How many legs an animal has."""

from cqd.skill import CommonQuerySkill, CQSMatchLevel

LEGS = {"spider": 8, "scorpion": 8, "ant": 6, "bee": 6, "crab": 10, "horse": 4, "chicken": 2}


class Legs(CommonQuerySkill):
    def CQS_match_query_phrase(self, phrase):
        if self.parse.intent != "legs.count" or self.parse.unexplained:
            return None
        animal = self.parse.entity("legged")
        if animal is None or animal.value not in LEGS:
            return None
        facts = {"animal": animal.value, "legs": LEGS[animal.value]}
        return phrase, CQSMatchLevel.EXACT, self.dialog_renderer.render("legs", facts), facts

    def CQS_action(self, phrase, data):
        self.enclosure.mouth_text(f"{data['legs']} legs")
        self.enclosure.eyes_blink("b")


def create_skill():
    return Legs()
