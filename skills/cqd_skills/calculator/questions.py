"""Account for a whole question: the words round a calculation, and the shapes that are no expression."""

import itertools
import math
import operator
import re
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction

from cqd_skills._shared.small_talk import SMALL_TALK

from . import arithmetic
from .arithmetic import Term, work
from .expression import OPERATORS, Expression, NotArithmetic, Operation, split
from .symbols import NUMBER, Symbol, restated, term_of

_FRAME = """calculate calculating calculation calculator compute solve solving evaluate work determine equal
    equals equaled equalled = answer result value solution math maths problem equation expression much how
    many make makes come comes gives when that and about following amount number numbers together end
    correct right simple approximately roughly exact on in add convert something"""
_HARMLESS = SMALL_TALK | frozenset(_FRAME.split())
_ASKING = frozenset({"what", "whats", "how", "calculate", "compute", "tell"})
_STEP_VERBS = OPERATORS | {"double", "triple", "halve", "square", "round"}
_UNDONE: dict[str, tuple[str, Operation]] = {
    "plus": ("minus", operator.sub),
    "minus": ("plus", operator.add),
    "times": ("divided by", operator.truediv),
    "div": ("times", operator.mul),
}
_MOST_STEPS = 10
_MOST_STARTS = 25
_LARGEST_TESTED = 10**10


@dataclass(frozen=True)
class Sum:
    """A result and the dialog that says it. `form` is "", "percent", "fraction" or "decimal"."""

    term: Term
    dialog: str = "result"
    form: str = ""
    fields: dict[str, str] = field(default_factory=dict)


def solve(symbols: list[Symbol], that: Term | None, taught: Container[str] = ()) -> Sum | None:
    """Work out the question, unless some word in it is neither arithmetic nor harmless."""
    harmless = [symbol.name in _HARMLESS or symbol.name in taught for symbol in symbols]
    first = harmless.index(False) if False in harmless else len(symbols)
    end = len(symbols) - harmless[::-1].index(False) if False in harmless else 0
    # "Is 5 less than 7" asks for a yes or a no.
    yes_or_no = symbols[0].name in ("is", "are", "does") and not _ASKING & {s.name for s in symbols}
    for start in range(max(0, first - _MOST_STARTS), first + 1):
        for result, stop in _readings(symbols, start, that):
            # A leading "add" that is left over would have changed the sum.
            unused = any(symbol.name == "add" for symbol in symbols[max(0, start - 1) : start])
            if stop >= end and not unused and (not yes_or_no or result.dialog != "result"):
                return result
    if steps := _in_steps(symbols, that, taught):
        return steps
    if that and (carried := _carried(symbols, first, that)):
        return solve(carried, None, taught)
    return None


def _in_steps(symbols: list[Symbol], that: Term | None, taught: Container[str]) -> Sum | None:
    """Read "take 5, add 3 and then double it", where each step works on the result so far."""
    cuts = [
        index
        for index in range(1, len(symbols) - 1)
        if symbols[index].name in ("and", "then", ",") and symbols[index + 1].name in _STEP_VERBS
    ]
    if not 0 < len(cuts) <= _MOST_STEPS:
        return None
    first = [symbol for symbol in symbols[: cuts[0]] if symbol.name not in _HARMLESS | {"then", "start"}]
    if [symbol.name for symbol in first] in ([NUMBER], ["subtract", NUMBER]):
        result = Sum(first[-1].term) if first[-1].term else None
    else:
        result = solve(_without_link(symbols[: cuts[0]]), that, taught)
    for start, end in itertools.pairwise([*cuts, len(symbols)]):
        if result is None or result.term.refusal:
            break
        so_far = restated(result.term)
        result = solve(_without_link(symbols[start + 1 : end]), so_far, taught)
    return result


def _without_link(symbols: list[Symbol]) -> list[Symbol]:
    return [symbol for symbol in symbols if symbol.name != "then"] or symbols


def _carried(symbols: list[Symbol], first: int, that: Term) -> list[Symbol] | None:
    """Put the last result before "times two" or "add five"."""
    if first and symbols[first - 1].name == "add":
        first -= 1
    unknown = first and symbols[first - 1].name in ("what", "number")  # "what times itself is 81"
    if first < len(symbols) and symbols[first].name in OPERATORS | {"as"} and not unknown:
        return [*symbols[:first], Symbol(NUMBER, that), *symbols[first:]]
    return None


def _readings(symbols: list[Symbol], start: int, that: Term | None) -> Iterator[tuple[Sum, int]]:
    rest = [Symbol(NUMBER, that) if that and s.name == "that" else s for s in symbols[start:]]
    shape = " ".join(symbol.name for symbol in rest) + " "
    for pattern, read in _SHAPES:
        if found := pattern.match(shape):
            used = rest[: found[0].count(" ")]
            if result := read(found[0], *(symbol.term for symbol in used if symbol.term)):
                yield result, start + len(used)
    reader = Expression(symbols, start, that)
    try:
        term = reader.read()
    except NotArithmetic:
        return
    shape = " ".join(symbol.name for symbol in symbols[reader.index :]) + " "
    if found := _FORM.match(shape):
        yield Sum(term, form=found[1].replace("simplest", "fraction")), reader.index + found[0].count(" ")
    elif found := _ROUNDING.match(shape):
        used = symbols[reader.index : reader.index + found[0].count(" ")]
        if result := _round(found[0], term, *(symbol.term for symbol in used if symbol.term)):
            yield result, reader.index + len(used)
    elif term.worked and (found := _CLAIM.match(shape)):
        stop = reader.index + found[0].count(" ")
        claimed = symbols[stop - 1].term
        yield Sum(term, "yes" if claimed and abs(claimed.value - term.value) < 1e-12 else "no"), stop
    elif term.worked:
        yield Sum(term), reader.index


def _share(part: Term, whole: Term) -> Sum:
    return Sum(work(f"{part.text} out of {whole.text}", operator.truediv, part, whole), form="percent")


def _whole(part: Term, rate: Term) -> Sum:
    term = work("", lambda a, b: 100 * a / b, part, rate)
    return Sum(term, "whole", fields={"part": part.text, "rate": rate.text})


def _change(_: str, old: Term, new: Term) -> Sum:
    text = f"the {'increase' if new.value >= old.value else 'decrease'} from {old.text} to {new.text}"
    return Sum(work(text, lambda a, b: abs((b - a) / a), old, new), form="percent")


def _tip(shape: str, first: Term, second: Term) -> Sum:
    rate, bill = (second, first) if shape.rindex("#") == shape.find("# percent") else (first, second)
    kind = next(word for word in ("tip", "tax", "discount") if word in shape)
    text = f"the {rate.text}% {kind} on {bill.text}"
    return Sum(work(text, lambda a, b: a * b / 100, rate, replace(bill, money=True)))


def _remainder(_: str, number: Term, divisor: Term) -> Sum:
    return Sum(
        work(f"the remainder of {number.text} divided by {divisor.text}", operator.mod, number, divisor)
    )


def _quotient(number: Term, divisor: Term) -> Sum:
    return Sum(work(f"{number.text} divided by {divisor.text}", operator.truediv, number, divisor))


def _missing(shape: str, known: Term, result: Term) -> Sum:
    """Read "what times 6 is 42" and "10 minus what is 3" by undoing the step."""
    words = shape.split()
    name = next(word for word in words if word in _UNDONE)
    if words[0] == NUMBER and name in ("minus", "div"):
        known, result, name = result, known, "plus" if name == "minus" else "times"
    wording, operation = _UNDONE[name]
    return Sum(work(f"{result.text} {wording} {known.text}", operation, result, known))


def _gathered(shape: str, *terms: Term) -> Sum:
    if "multiplied" in shape:
        return Sum(work(" times ".join(term.text for term in terms), lambda *n: math.prod(n), *terms))
    return Sum(work(" plus ".join(term.text for term in terms), lambda *n: sum(n), *terms))


def _story(shape: str, start: Term, change: Term) -> Sum:
    if re.search(rf" ({_GAIN}) #", shape):
        return _gathered("", start, change)
    return Sum(work(f"{start.text} minus {change.text}", operator.sub, start, change))


def _divisible(_: str, number: Term, divisor: Term) -> Sum:
    quotient = _quotient(number, divisor).term
    return Sum(quotient, "yes" if quotient.value.denominator == 1 else "no")


def _prime(_: str, term: Term) -> Sum | None:
    number = term.value.numerator
    if term.value.denominator > 1:
        return None
    if number > _LARGEST_TESTED:
        return Sum(replace(term, refusal="too.large"), "prime")
    if number < 2:
        return Sum(term, "prime.never")
    factor = next((n for n in range(2, math.isqrt(number) + 1) if number % n == 0), 0)
    if not factor:
        return Sum(term, "prime")
    return Sum(term, "prime.not", fields={"factor": f"{factor:,}", "other": f"{number // factor:,}"})


def _round(shape: str, term: Term, size: Term | None = None) -> Sum | None:
    step = Fraction(1)
    if size and "nearest" in shape:
        step = 1 / size.value if "#th" in shape and size.value else size.value
    elif size:
        if size.value.denominator > 1 or size.value > 15:
            return None
        step = Fraction(1, 10 ** int(size.value))
    rounded = work(f"{term.text}, rounded,", arithmetic.rounded, term, term_of(step))
    return Sum(replace(rounded, exact=True))


_PLACES = r"to (the nearest (#th|#|whole number|integer|number)|# (decimal )?(places?|decimals?)) "
_ROUNDING = re.compile(rf"(, )?(rounded ({_PLACES})?|{_PLACES})")
_FORM = re.compile(
    r"(?:(?:is )?(?:written |expressed )?(?:as|in|to|into)|is what) (?:a )?"
    r"(percent|fraction|decimal|simplest)s? (?:form )?"
)
_CLAIM = re.compile(r"(is equal to|equal to|equals|equal|is|makes|make|=) # ")
_GAIN = "get|got|buy|bought|find|found|earn|earned|add|gain|receive|win|won"
_LOSS = "spend|spent|lose|lost|eat|ate|sell|sold|use|used|give away|gave away|pay|paid|minus|subtract"
_BILL = r"(on|for|of) (a |an |the |my )?(bill of )?# (bill |meal |check )?"
_STEP = f"({'|'.join(_UNDONE)})"
_EXTRA = r"(sales )?(tip|tax|discount)"
_PATTERNS: dict[str, Callable[..., Sum | None]] = {
    r"percent of # (is|equals|makes) # ": lambda _, whole, part: _share(part, whole),
    r"percent (is |of )?# (is )?(of|over|from|in) # ": lambda _, part, whole: _share(part, whole),
    r"# (is|as) (what|a|how many) percent of # ": lambda _, part, whole: _share(part, whole),
    r"# is # percent of what ": lambda _, part, rate: _whole(part, rate),
    r"# percent of what (number )?(is|equals) # ": lambda _, rate, part: _whole(part, rate),
    r"percent (change|increase|decrease) (from|between) # (to|and) # ": _change,
    rf"# percent {_EXTRA} (be )?{_BILL}": _tip,
    rf"{_EXTRA} (of # percent {_BILL}|{_BILL}(at|with) # percent )": _tip,
    r"remainder (of|when|if|for|from) # (is )?(div|over) # ": _remainder,
    r"remainder (of|when|if|after) (you |i )?divide # by # ": _remainder,
    r"(how )?many times (does |can |will |would )?# goes_into # ": lambda _, a, b: _quotient(b, a),
    r"(how )?many times can # be split_into # ": lambda _, a, b: Sum(split(a, b)),
    rf"(what (number )?{_STEP} #|# {_STEP} what( number)?) (is equal to|is|equals|makes|=) # ": _missing,
    r"(how )?many # (s |' s )?(are |is )?(there )?(in|make|goes_into) # ": lambda _, a, b: _quotient(b, a),
    r"(have |bought |buy )?# (box|pack|bag|group|set|row|case|crate)e?s of # (each )?": (
        lambda _, a, b: _gathered("multiplied", a, b)
    ),
    r"# times itself ": lambda _, a: _gathered("multiplied", a, a),
    r"# goes_into # how many times ": lambda _, a, b: _quotient(b, a),
    r"# split_into # (equal )?(parts |pieces |groups )?": lambda _, a, b: Sum(split(a, b)),
    r"(divide # (evenly )?|# divide )(# ways|(between|among) # people|(in|into) # (equal )?parts) ": (
        lambda _, a, b: _quotient(a, b)
    ),
    r"(# (, )?){1,20}and # (added |multiplied )?": _gathered,
    r"# (is )?(a )?prime ": _prime,
    r"# (is )?(evenly )?divisible by # ": _divisible,
    rf"(have|had) # (?P<things>[a-z]+ )?(, )?(and|but) (then )?(i |you |we )?({_GAIN}|{_LOSS}) # (more )?"
    r"(?P=things)?(of them )?([,.] )?(how (many|much)|what) ((?P=things)|money )?"
    r"((do|will|would) (i|you|we) have "
    r"|are |is )(left |remaining |now |altogether |in add )?": _story,
    rf"round (off )?# (off )?({_PLACES})?": _round,
    r"(convert|change|write|express|turn) # (as|in|to|into) (a )?(percent|fraction|decimal) ": (
        lambda shape, term: Sum(term, form=shape.split()[-1])
    ),
    r"(simplify|reduce) # over # ": lambda _, a, b: replace(_quotient(a, b), form="fraction"),
}
_SHAPES = [(re.compile(pattern), read) for pattern, read in _PATTERNS.items()]
