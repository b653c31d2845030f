"""Find what is wanted, and of which word. Every other word of the question must be harmless."""

import re
import unicodedata
from typing import NamedTuple

from cqd_skills._shared.small_talk import SMALL_TALK, Vocabulary

_WORD = re.compile(r"[^\W_]+(?:['.-][^\W_]+)*")
_MOST_WORDS = 40
_LONGEST_TERM = 4

_SYNONYM = (
    r"synonyms?|synonymous|thesaurus|(?:another|other|different) ways? (?:to say|of saying)"
    r"|(?:another|other|different|similar|alternative|better) (?:words?|terms?|names?(?= for))"
    r"|words? (?:that |which )?(?:is |are )?similar|(?:words? (?:that |which )?)?means? the same(?: thing)?"
    r"|words? (?:that|which) means?"
)
_CUES = {
    "count": (
        r"(?:how many|number of(?: the)?|count(?: all)?(?: the)?) (?:letters|times (?:is|does) the letter "
        r"(?P<named>[a-z])|(?:letter )?(?P<letter>[a-z])(?:'?s| s)?)(?= |$)"
    ),
    "opposite": r"(?:means? the )?(?:opposites?|antonyms?)(?: meaning)?",
    "synonyms": _SYNONYM,
    "spell": r"(?<!\ba )(?<!the )spell|spelling|spelled|spelt|(?:what|which|the) letters",
    "example": r"in (?:a|an example) sentence|(?:example )?sentence (?:with|using|for)",
    "define": (
        r"define[ds]?|definitions?|meanings?|mean[st]?|signify|dictionary|explain(?= the (?:word|term))"
    ),
}
_CUE = {kind: re.compile(rf"\b(?:{pattern})\b") for kind, pattern in _CUES.items()}
_ANY_CUE = re.compile(rf"\b(?:{'|'.join(_CUES.values())})\b")
# The plainest shapes come first, as their word may itself be one that frames a question.
_PLAIN = [
    (kind, re.compile(rf"(?:^| )(?:{before}) (?:the word )?(\S+){after}(?: please| for me)*$"))
    for kind, before, after in (
        ("opposite", "(?:opposite|antonyms?) (?:of|for|to)", ""),
        ("synonyms", "(?:synonyms?|another word) (?:of|for|to)", ""),
        ("spell", "spell|spelling (?:of|for)", ""),
        ("spell", "how is|hows", " spel(?:led|t)"),
        ("define", "define(?: the)?|(?:definition|meaning) (?:of|for)", ""),
        ("define", "what does", " mean"),
    )
]
_FRAME = """how hows word words term phrase expression correct correctly proper properly right way ways exact
    one someone somebody people they when says said saying use used heard read came across and in it its
    that this not sure unsure no clue never before should go goes about on as there which good few list
    name english letter letters make write written full complete official precise basic simple usual common
    standard actual real teach supposed having trouble problem unfamiliar familiar confused seeing keep ask
    describe dictionary has got appear contain many two may best literal"""
_HARMLESS = SMALL_TALK | frozenset(_FRAME.split())
_TYPOS = Vocabulary(
    ["definition", "meaning", "define", "spelling", "spell", "synonym", "opposite", "antonym"]
)
_REAL_NEIGHBOURS = frozenset(
    {"meeting", "moaning", "defile", "divine", "selling", "smelling", "spilling", "swelling", "shelling"}
)
_POINTING = frozenset({"it", "that", "this"})
_PERSONS = frozenset({"you", "me", "i", "he", "she", "they", "we", "please"})
_PARTICULAR = frozenset({"the", "this", "my", "your", "his", "her", "our", "their", "these", "those"})
_LINKS = frozenset(
    {"of", "in", "for", "with", "to", "backwards", "backward", "on", "from", "or", "not", "wrong"}
)
_TERM_ENDS = frozenset({"up", "out", "way", "name", "letter", "list", "check", "show", "problem", "question"})
_TERM_STARTS = frozenset(
    {
        "best",
        "common",
        "real",
        "good",
        "right",
        "proper",
        "standard",
        "simple",
        "full",
        "english",
        "no",
        "computer",
        "love",
        "well",
    }
)
# The same cues, where no word's meaning is wanted.
_NO_DEFINITION = re.compile(
    r"\b(the|a|so|be|being|are|i) mean\b|\bmeans? to (you|me|us)\b|\bword means? \w|\bthink\b.*\bmean"
    r"|\b(there|have|has) (a |any )?meaning\b"
)
# Wordings that have no cue of their own, and the plain request that each amounts to.
_LETTER = r"(?:an?|one or two|one|two|(?:a )?double) [a-z](?:'?s)?"
_LETTERS = rf"{_LETTER}(?: or (?:one|two|{_LETTER}))?"
_PLAINER = [
    (re.compile(pattern), plain)
    for pattern, plain in (
        (r"\b(spell \S+) (?:as in|the kind|like in) .+", r"\1"),
        (r"^(?:i|i'?m|my|we) .* (?:how|need|needs|trying) to spell (?:the word )?(\S+)$", r"spell \1"),
        (
            r"^(?:i|i'?m|my|we|someone|somebody) .*\b(?:the word|called me(?: an?)?) (\S+)(?: \S+){0,5}"
            r" what (?:does (?:it|that) mean|(?:it|that) means)$",
            r"define \1",
        ),
        (r"^is it spel(?:led|t) with .+ in (\S+)$", r"spell \1"),
        (r"\b(?:write|write out) the word (\S+)$", r"spell \1"),
        (
            rf"^(?:is|do you spell) (?:the word )?(\S+) (?:spelled |spelt )?with {_LETTERS}$",
            r"spell \1",
        ),
        (rf"^does (?:the word )?(\S+) have (?=one |two |a double ){_LETTERS}$", r"spell \1"),
        (r"^what(?:'?s| is) the (?:first|last) letter (?:of|in) (?:the word )?(\S+)$", r"spell \1"),
        (r"\b(?:don'?t|do not) (?:understand|know) the (?:word|term) ", "define "),
        (r"\blook up the (?:word|term) ", "define "),
        (r"(?<=the )((?:word|term) .+) refer to$", r"\1 mean"),
    )
]
_MAY_BE_PLAINER = re.compile(r"spel|word|term|letter|^does|called me")
_ABOUT_LIFE = re.compile(r"\bmeaning (of|to|in|is) life\b|\blife('?s)? mean(ing|s)\b")


class Request(NamedTuple):
    """An empty `term` stands for "that". `part` is "n" after an article and "v" after "to"."""

    kind: str
    term: str
    part: str = ""
    letter: str = ""


def words_of(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFC", text).lower().replace("’", "'"))


def read_request(text: str, taught: frozenset[str] = frozenset()) -> Request | None:
    words = words_of(text)
    if len(words) > _MOST_WORDS:
        return None
    line = " ".join(words)
    if _ABOUT_LIFE.search(line):
        return None
    if _MAY_BE_PLAINER.search(line):
        for pattern, plain in _PLAINER:
            line = pattern.sub(plain, line)
    if found := _CUE["count"].search(line):
        request = _framed("count", line, taught)
        if request is None or " " in request.term or request.term in ("alphabet", "total", "all", "today"):
            return None
        return request._replace(letter=found["named"] or found["letter"] or "")
    if not _ANY_CUE.search(line):
        line = " ".join(word if word in _REAL_NEIGHBOURS else _TYPOS.mend(word) for word in words)
        if not _ANY_CUE.search(line):
            return None
    for kind, pattern in _PLAIN:
        found = pattern.search(line)
        if found and _harmless(line[: found.start()].split()) and not re.search(r"\b(a|the) spell ", line):
            term = found[1]
            if term in _PERSONS and not (kind == "spell" and term != "please"):
                return None
            return Request(kind, "" if term in _POINTING and "the word" not in line else term)
    kind = next((kind for kind, cue in _CUE.items() if cue.search(line)), "")
    return _framed(kind, line, taught) if kind else None


def is_plain_term(term: str) -> bool:
    """Tell "ice cream" from "the capital of Peru" and "my name", which describe the word wanted."""
    words = term.split()
    describing = any(word in _PARTICULAR | _LINKS or word.endswith("'s") for word in words)
    return len(words) == 1 or (len(words) <= 3 and not describing)


def _harmless(words: list[str]) -> bool:
    return all(word.replace("'", "") in _HARMLESS for word in words)


def _framed(kind: str, line: str, taught: frozenset[str]) -> Request | None:
    """Take the term to be what remains between the cue and the harmless words."""
    if kind == "define" and _NO_DEFINITION.search(line):
        return None
    if kind == "define" and not re.search(r"\b(what'?s?|defin\w+|meanings?|dictionary|explain)\b", line):
        return None
    terms = set()
    part = ""
    for stretch in _CUE[kind].sub("|", line).split("|"):
        words = stretch.split()
        kept = [i for i, word in enumerate(words) if not _harmless([word]) and word not in taught]
        if kind == "count":
            kept = [i for i in kept if words[i] != "spell"]
        if not kept:
            continue
        first, last = kept[0], kept[-1]
        before = words[first - 1] if first else ""
        if before in _PARTICULAR or last - first >= _LONGEST_TERM:
            return None
        # These are harmless elsewhere, but may belong to the term: "common cold", "give up".
        if before in _TERM_STARTS and kind != "example":
            first -= 1
        if (
            last + 1 < len(words)
            and words[last + 1] in _TERM_ENDS
            and (kind, words[last + 1]) != ("spell", "out")
        ):
            last += 1
        terms.add(" ".join(words[first : last + 1]).removesuffix("'s" if kind == "define" else ""))
        part = {"a": "n", "an": "n"}.get(before, "v" if words[:first] in (["to"], ["of", "to"]) else "")
    if not terms:
        pointing = _POINTING & set(line.split()) and not re.search(r"\bmeans? (to|when|if) ", line)
        return Request(kind, "") if pointing else None
    return Request(kind, terms.pop(), part) if len(terms) == 1 else None
