"""Shopping, to-do and named lists."""

from .changing import Changing
from .reading import Reading


class Lists(Reading, Changing):
    def cqd_topic(self) -> str:
        return "your lists"

    def cqd_examples(self) -> list[str]:
        return ["add milk to the shopping list"]


def create_skill() -> Lists:
    return Lists()
