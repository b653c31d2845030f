"""Signs that carry meaning, which a voice would drop or misname, and the spaces between words."""

from cqd.values.spoken.rules import Found, Rule, follows, precedes
from cqd.values.spoken.spelling import AFTER_A

_SIGNS = {
    "×": "times", "÷": "divided by", "±": "plus or minus", "≈": "is about", "=": "equals", "&": "and",
    "√": "the square root of", "π": "pi", "%": "percent", "°": "degrees", "−": "minus", "+": "plus",
    "≤": "less than or equal to", "≥": "greater than or equal to", "≠": "is not equal to", "→": "to",
    "←": "from", "↔": "to and from", "↑": "up", "↓": "down", "∞": "infinity", "‰": "per thousand",
    "§": "section", "@": "at", "^": "to the power of", "✓": "yes", "✔": "yes", "✅": "yes", "☑": "yes",
    "✗": "no", "✘": "no", "❌": "no", "🚫": "no", "⚠": "warning",
}  # fmt: skip
_TYPED = {"<=": "≤", ">=": "≥", "=<": "≤", "!=": "≠", "<->": "↔", "->": "→", "=>": "→", "<-": "←"}
_TYPED |= {"+/-": "±"}
_PERIODS = {"hr": "hour", "h": "hour", "wk": "week", "mo": "month", "yr": "year", "kg": "kilogram"}
_PERIODS |= {"lb": "pound", "kWh": "kilowatt hour", "L": "liter", "l": "liter", "min": "minute"}
_PER = "|".join([*_PERIODS, "hour|day|night|week|month|year|person|head|dose|gallon|liter|litre|mile"])
_AMOUNT = r" ?[-−$£€]?\.?\d"


def _comparison(found: Found) -> str:
    if not precedes(found, _AMOUNT):
        if not (follows(found, " ") and precedes(found, " ")):
            return " "  # The bracket of some markup.
        if found[0] == ">" and precedes(found, r" [A-Z][\w-]"):
            return ", then"  # "Settings > Network"
    return " greater than " if found[0] == ">" else " less than "


def _inches(found: Found) -> str:
    if follows(found, r'(?<!\w)"[^"]*'):  # The mark closes a quotation.
        return found[0]
    is_measure = found[1] != "1" and precedes(found, r" (?:wide|long|tall|high|deep|thick|by|of|from|and)\b")
    return f"{found[1]} {'inches' if is_measure else 'inch'}"


def _times(found: Found) -> str:
    """Tell the size "4x6 ft" from the product "4 x 6 = 24"."""
    return " times " if "*" in found[0] or precedes(found, r"[\d.,]+ ?(?:=|is\b)") else " by "


CLEANING: list[Rule] = [
    (r"[\s\x00-\x1f\x7f-\x9f\ud800-\udfff]+", " "),
    (r"^ | $|[\u00ad\u200b\ufeff]", ""),
    (r"[\u2010\u2011]", "-"),
    (r"(?<!\S)(\*\*|`)([^*`]{1,200})\1(?![^\s.,;:])", r"\2"),  # Markdown's bold and code.
]

BESIDE_NUMBERS: list[Rule] = [
    (r"<->|<=|>=|=<|!=|->|=>|<-(?!\d)|\+/-", lambda found: f" {_TYPED[found[0]]} "),
    (r"^> (?=[A-Za-z])", ""),  # A quotation.
    (r"[<>]", _comparison),
    (r"(?<=\d)~(?=\d)", " to "),
    (rf"~(?={_AMOUNT}| ?[a-z])", " about "),
    (r"(?<=\d)(?: ?[x*] ?| X )(?=\d)", _times),
    (r"(?<=\d)x\b", " times"),
    (r"\bx(?=\d\d?\b)", "times "),
    (rf"(?<![kK]m)(?<!mi)(?<!\bg)/({_PER})\b", lambda found: f" per {_PERIODS.get(found[1], found[1])}"),
    (r"(?<![\w'\"″])(\d{1,3}(?:\.\d)?)[\"″](?= [a-z])", _inches),
    (r"\b(A|B|AB|O)-(?=[.,;]|$| [a-z])", r"\1 negative"),
    (r"(?<=[^\W_])_(?=[^\W_])", " underscore "),
    (r"#(?=\d)", " number "),
]

REMAINING: list[Rule] = [
    (r"\bA(?= ?\+)", "A" + AFTER_A),
    (f"[{''.join(_SIGNS)}]", lambda found: f" {_SIGNS[found[0]]} "),
    (r"\[[xX]\]", " done, "),
    (r"[\[\]]", " "),
    (r" ?\| ?", ", "),
    (r" {2,}", " "),
    (rf"{AFTER_A}(?= [^\W_])", ","),
    (AFTER_A, ""),
    (r"(?<=\w) (?=[.,;:?!)](?:\s|$))", ""),
]
