"""The `(a|b|)` alternatives of vocabulary and dialog files."""

import itertools
import math
import re

LIMIT = 20_000
_DEPTH_LIMIT = 50


def expand(line: str, gap: str = " ") -> list[str]:
    """Every sentence that `line` stands for. Raises ValueError when there are absurdly many.

    As in Mycroft, the pieces are joined by `gap`, and brackets with no bar inside are plain text.
    """
    # Each open bracket has a list of alternatives, each a list of parts, each a list of strings.
    stack: list[list[list[list[str]]]] = [[[]]]
    for token in re.split(r"([()|])", line):
        if token == "(" and len(stack) < _DEPTH_LIMIT:
            stack.append([[]])
        elif token == "|":
            stack[-1].append([])
        elif token == ")" and len(stack) > 1:
            _close(stack, ")", gap)
        else:
            stack[-1][-1].append([token])
    while len(stack) > 1:
        _close(stack, "", gap)
    return list(dict.fromkeys(" ".join(text.split()) for text in _sentences(stack[0])))


def _close(stack: list[list[list[list[str]]]], bracket: str, gap: str) -> None:
    alternatives = stack.pop()
    before, after = (gap, gap) if len(alternatives) > 1 else ("(", bracket)
    stack[-1][-1].append([before + text + after for text in _sentences(alternatives)])


def _sentences(alternatives: list[list[list[str]]]) -> list[str]:
    if sum(math.prod(map(len, parts)) for parts in alternatives) > LIMIT:
        raise ValueError(f"this line stands for more than {LIMIT:,} sentences")
    return ["".join(choice) for parts in alternatives for choice in itertools.product(*parts)]
