"""Turning an encyclopedia's prose into sentences that can be spoken."""

import re
from collections.abc import Sequence

from .markup import FORMULA

MAX_WORDS = 44
_ABBREVIATION = re.compile(
    r"(?:\b(?:[A-Z]|Mr|Mrs|Ms|Dr|St|Mt|Jr|Sr|No|Co|Inc|Ltd|Bros|Gen|Lt|Col|Rev|Prof|Sgt|Capt|Vol|vs?|c|ca|approx)"
    r"|e\.g|i\.e)\.$"
)
_UNTIDY = re.compile(r"[()\[\]/]|\s[,;:.]|,[,.;]")
_OPENER = re.compile(r"(?:The|It|Its|He|She|His|Her|They|In|At|With|This|As|After)\b")
_VERB = r"(?:is|are|was|were)"
# Where a long sentence can stop and still be whole, best first.
_PAUSES = (
    r"; |: | ?— ?| – ",
    r", (?=(?:and|but|which|who|whose|where|while|with|although|though"
    r"|including|making|such as|\w+ing|\w+ed)\b)",
    r" (?=(?:which|who|where|whose|because|when|while) )",
    r", ",
    r" (?=that )",
)


def unbracketed(text: str) -> str:
    """The text without anything in brackets."""
    if not _UNTIDY.search(text):
        return " ".join(text.split())
    for _ in range(4):
        text = re.sub(r" ?(?:\([^()]*\)|\[[^\[\]]*\])", "", text)
    text = re.sub(r" ?/[^/ ]*[ˈˌːəɪʊ][^/]*/|[()\[\]]", "", text)
    text = re.sub(r" (?=[,;:.](?: |$))", "", " ".join(text.split()))
    return re.sub(r",+(?=[,.;])", "", text)


def untagged(title: str) -> str:
    """Some archives keep a title's italics, or give its path for it."""
    return re.sub(r"<[^<>]*>", "", title).replace("_", " ")


def sentences(paragraph: str) -> list[str]:
    """The whole sentences of a paragraph, without brackets, and without those that hold a formula."""
    found: list[str] = []
    for part in re.split(r"(?:(?<=[.!?])|(?<=[.!?][\"”])) (?=[\"“]?[A-Z0-9])", unbracketed(paragraph)):
        if found and _ABBREVIATION.search(found[-1][-12:]) and not _OPENER.match(part):
            found[-1] += f" {part}"
        else:
            found.append(part)
    whole = [re.sub(r":$", ".", text) if text is found[0] else text for text in found]
    return [text for text in whole if FORMULA not in text and re.search(r"[.!?][\"”]?$", text)]


def shortened(sentence: str, limit: int = MAX_WORDS) -> str:
    """The sentence, without its asides and last clauses if that is needed to fit `limit` words."""
    if len(sentence.split()) > limit:
        aside = (
            rf"^([^,]+), (?:also|officially|commonly|formally|often|sometimes|known|or)\b.*?, (?={_VERB} )"
        )
        sentence = re.sub(aside, r"\1 ", sentence)
    words = sentence.split()
    if len(words) <= limit:
        return sentence
    head = " ".join(words[: limit + 1])
    verb = re.search(rf"\b{_VERB}\b", head)
    earliest = max(verb.end() + 25 if verb else 0, 50)
    for pause in _PAUSES:
        if ends := [found.start() for found in re.finditer(pause, head) if found.start() > earliest]:
            return head[: ends[-1]].rstrip(",. ") + "."
    return " ".join(words[:limit]).rstrip(",;:. ") + "."


def passage(lead: Sequence[str], start: int, limit: int = MAX_WORDS) -> tuple[str, int]:
    """One sentence, or two if they are short, and the index of the sentence after them."""
    first = shortened(lead[start], limit)
    both = " ".join(lead[start : start + 2])
    if len(first.split()) < 25 and len(both.split()) <= limit:
        return both, start + 2
    return first, start + 1
