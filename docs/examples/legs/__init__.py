"""How many legs an animal has."""

from cqd.skill import Answer, GrammarSkill, answers

LEGS = {"spider": 8, "scorpion": 8, "ant": 6, "bee": 6, "crab": 10, "horse": 4, "chicken": 2}


class Legs(GrammarSkill):
    @answers("legs.count")
    def count(self, animal, unit="leg"):
        number = LEGS[animal] // 2 if unit == "pair" else LEGS[animal]
        amount = f"{number} {unit}" if number == 1 else f"{number} {unit}s"
        text = self.render("legs", animal=animal, amount=amount)
        return Answer(text, mouth=amount, subject=animal, value=number)


def create_skill():
    return Legs()
