"""What a skill may know of a question that was spoken, and so may have been misheard."""

from dataclasses import dataclass
from difflib import SequenceMatcher

from cqd.values import fold


@dataclass(frozen=True)
class Spoken:
    """The transcript in hand, and `others` that the recogniser thought nearly as likely, the likeliest first.

    spoken = Spoken("define cat", ("define cot", "the fine cat"))
    spoken.rivals("cat") == ["cot"]
    """

    text: str
    others: tuple[str, ...] = ()

    def holds(self, words: str) -> bool:
        """False for words that came from elsewhere, such as the last answer's for "spell that"."""
        return f" {fold(words)} " in f" {fold(self.text)} "

    def rivals(self, words: str) -> list[str]:
        """Return what the other transcripts have in place of just these words."""
        own, wanted = self.text.split(), fold(words)
        found = []
        for other in map(str.split, self.others):
            for change, start, end, other_start, other_end in SequenceMatcher(None, own, other).get_opcodes():
                if change == "replace" and fold(" ".join(own[start:end])) == wanted:
                    found.append(" ".join(other[other_start:other_end]))
        return list(dict.fromkeys(found))
