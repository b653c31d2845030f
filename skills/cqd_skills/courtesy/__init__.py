"""Small talk, a coin and dice, and plain refusals of what cqd cannot do.

Every answer is modest, so that an installed skill which takes the same words wins.
"""

import random
from fractions import Fraction
from typing import Any

from cqd.skill import Answer, CQSMatchLevel, GrammarSkill, acts, answers, slot
from cqd_skills._shared.figures import listed
from cqd_skills._shared.time_wording import counted

_MOST_DICE = 10
_MOST_SIDES = 1000


class Courtesy(GrammarSkill):
    def __init__(self, chance: random.Random) -> None:
        super().__init__()
        self._chance = chance

    @slot("anything", pronouns=False)
    def anything(self, words: str) -> str:
        return words

    @slot("shape", pronouns=False)
    def shape(self, words: str) -> Fraction | None:
        """The sides of a "d20"."""
        sides = words[1:]
        return Fraction(sides) if words[0] in "dD" and sides.isdecimal() and len(sides) < 5 else None

    @slot("joked", pronouns=False)
    def after_a_joke(self, _: str) -> bool | None:
        return self._follows("joke") or None

    @slot("tossed", pronouns=False)
    def after_a_coin(self, _: str) -> bool | None:
        return self._follows("coin") or None

    @answers("courtesy.hello")
    def hello(self, part: str = "") -> Answer:
        return _modest(f"Good {part}." if part else "Hello.")

    @answers("courtesy.wellbeing")
    def wellbeing(self) -> Answer:
        return _modest("I'm fine, thank you.")

    # This stands first, as "thanks" also fits once the "no" has been passed over.
    @answers("courtesy.no_thanks")
    def no_thanks(self) -> Answer:
        return _modest("Okay.")

    @answers("courtesy.thanks")
    def thanks(self) -> Answer:
        return _modest("You're welcome.")

    @answers("courtesy.goodbye")
    def goodbye(self, part: str = "") -> Answer:
        return _modest("Good night. Sleep well." if part else "Goodbye.")

    @answers("courtesy.name")
    def own_name(self) -> Answer:
        wake = ' I answer to "hey Mycroft".' if self.config.listen.wake_word else ""
        return _modest(f"I'm cqd, a computer program that runs on this device.{wake}", mouth="cqd")

    @answers("courtesy.maker")
    def maker(self) -> Answer:
        return _modest("I come from the open source project cqd, which made me for the Mycroft Mark 1.")

    @answers("courtesy.listening")
    def listening(self) -> Answer:
        """The answer must be true of these very settings."""
        listen, log = self.config.listen, self.config.log
        if listen.wake_word:
            when = 'Unless I\'m muted, I listen all the time for "hey Mycroft", and then to your request.'
        else:
            when = "I listen for a request only after you press my button, or when I ask you something."
        if listen.wyoming:
            where = "Its sound can go to the speech server in my settings, but I don't keep it."
        else:
            where = "Its sound stays on this device, and I don't keep it."
        kept = f"I keep the words for {counted(log.keep_days, 'day')}." if log.enabled else "I keep no log."
        return _modest(f"{when} {where} {kept}")

    @answers("courtesy.present")
    def present(self) -> Answer:
        return _modest("Yes, I'm here.")

    @answers("courtesy.joke")
    def joke(self, joked: bool = False) -> Answer:
        return _modest(self.render("joke"), data="joke")

    @acts("courtesy.knock")
    def knock(self) -> Answer:
        caller = self.get_response("Who's there?")
        if caller and self.get_response(f"{caller.capitalize()} who?", validator=bool):
            return Answer("Ha! That's a good one.")
        return Answer("Come back any time.")

    @answers("chance.coin")
    def coin(self, tossed: bool = False) -> Answer:
        side = self._chance.choice(("heads", "tails"))
        return _modest(f"It's {side}.", mouth=side.capitalize(), data="coin")

    @answers("chance.dice")
    def dice(
        self,
        count: Fraction = Fraction(1),
        sides: Fraction = Fraction(6),
        shape: Fraction | None = None,
        pair: str = "",
    ) -> Answer:
        count = Fraction(2) if pair else count
        sides = sides if shape is None else shape
        if not (_is_whole(count, 1, _MOST_DICE) and _is_whole(sides, 2, _MOST_SIDES)):
            return _refusal(f"I can roll up to {_MOST_DICE} dice, with 2 to {_MOST_SIDES:,} sides.")
        rolls = [self._chance.randint(1, int(sides)) for _ in range(int(count))]
        kind = "" if sides == 6 else f" out of {sides}"
        total = f", which makes {sum(rolls)}" if len(rolls) > 1 else ""
        text = f"I rolled {listed([str(roll) for roll in rolls])}{kind}{total}."
        return _modest(text, mouth=str(sum(rolls)), value=Fraction(sum(rolls)))

    @answers("chance.number")
    def number(self, low: Fraction = Fraction(1), high: Fraction = Fraction(100)) -> Answer:
        if low.denominator != 1 or high.denominator != 1:
            return _refusal("I can only pick between whole numbers.")
        least, most = sorted((int(low), int(high)))
        picked = self._chance.randint(least, most)
        text = f"From {least:,} to {most:,}, I pick {picked:,}."
        return _modest(text, mouth=str(picked), value=Fraction(picked))

    @answers("unable.weather")
    def weather(self, anything: list[str] | None = None) -> Answer:
        return _refusal("I can't get the weather, because I work offline.")

    @answers("unable.news")
    def news(self, anything: list[str] | None = None) -> Answer:
        return _refusal("I can't get the news, because I work offline.")

    @answers("unable.music")
    def music(self, anything: list[str] | None = None) -> Answer:
        return _refusal("I can't play music, radio, videos or games.")

    @answers("unable.home")
    def home(self, anything: list[str] | None = None) -> Answer:
        return _refusal("I can't control or check things in your home.")

    @answers("unable.user_name")
    def user_name(self, anything: list[str] | None = None) -> Answer:
        return _refusal("I can't call you by name, because I can't tell voices apart.")

    @answers("unable.calls")
    def calls(self, anything: list[str] | None = None) -> Answer:
        return _refusal("I can't make calls, or send or read messages.")

    def _follows(self, topic: str) -> bool:
        previous = self.previous
        return previous is not None and previous.skill == self.skill_id and previous.data.data == topic

    def cqd_examples(self) -> list[str]:
        return ["flip a coin"]


def _modest(text: str, **fields: Any) -> Answer:
    return Answer(text, level=CQSMatchLevel.GENERAL, modest=True, **fields)


def _refusal(text: str) -> Answer:
    return _modest(text, refusal=True)


def _is_whole(number: Fraction, least: int, most: int) -> bool:
    return number.denominator == 1 and least <= number <= most


def create_skill() -> Courtesy:
    return Courtesy(random.Random())
