"""Putting a question into its direct order: "what time it is" as "what time is it"."""

from collections.abc import Iterator

from cqd.grammar.words import Words, made_up

QUESTION_WORDS = frozenset({"what", "when", "where", "who", "which", "how", "why"})
_HELPERS = frozenset({"is", "are", "was", "were", "am", "will", "would", "can", "has", "have"})
_DO = frozenset({"do", "does", "did"})
_SUBJECTS = frozenset({"i", "you", "we", "they"})
# "What day of the week" is the longest phrase that a verb is moved behind.
_LONGEST_PHRASE = 5


def direct_orders(words: Words, indirect: bool) -> Iterator[Words]:
    """Which words make the question's phrase is not known, so there is one order for each guess.

    A question is `indirect` after an opening such as "tell me".
    """
    plain = [word.plain for word in words]
    helpers = [at for at, word in enumerate(plain) if word in _HELPERS and at > 0]
    if plain[0] in ("if", "whether"):
        if helpers and indirect:  # if tomorrow is a holiday
            yield (words[helpers[0]], *words[1 : helpers[0]], *words[helpers[0] + 1 :])
    elif plain[0] not in QUESTION_WORDS:
        for at in helpers:
            if plain[at + 1 : at + 2] and plain[at + 1] in QUESTION_WORDS:  # the time is what
                yield (*words[at + 1 :], words[at], *words[:at])
    elif _DO.isdisjoint(plain) and 1 not in helpers:
        for at in helpers[-1:]:
            if indirect or at == len(words) - 1:
                helper = words[at]._replace(said=plain[at], gap=" ")
                yield from _with_helper(words[:at], (helper,), words[at + 1 :])
        if all(plain[at] in ("has", "have") for at in helpers):
            yield from _with_do(words, plain)


def _with_do(words: Words, plain: list[str]) -> Iterator[Words]:
    """Supply the missing "do": "how you spell cat", "what laconic means", "when Elvis died"."""
    for at, word in enumerate(plain[: _LONGEST_PHRASE + 1]):
        if word in _SUBJECTS:
            yield (*words[:at], *made_up("do"), *words[at:])
            return
    # A plural or a name looks like a verb too, so the last two that do are tried.
    for at in [at for at in range(2, len(words)) if _do_forms(plain[at])][-2:]:
        for do, verb in _do_forms(plain[at]):
            yield from _with_helper(words[:at], made_up(do), (*made_up(verb), *words[at + 1 :]))


def _do_forms(verb: str) -> list[tuple[str, str]]:
    if verb == "has":
        return [("does", "have")]
    if verb == "goes":
        return [("does", "go")]
    if verb.endswith("ed") and len(verb) > 3:
        return [("did", verb[:-1]), ("did", verb[:-2])]
    if verb.endswith("s") and len(verb) > 3:
        return [("does", verb[:-1])]
    return []


def _with_helper(before: Words, helper: Words, after: Words) -> Iterator[Words]:
    """Put the helper into `before`, behind the question's phrase and ahead of its subject."""
    longest = _LONGEST_PHRASE if before[0].plain in ("what", "which", "how") else 1
    for cut in range(1, min(longest + 1, len(before))):
        yield (*before[:cut], *helper, *before[cut:], *after)
