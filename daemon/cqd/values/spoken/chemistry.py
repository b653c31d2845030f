"""Chemical symbols and formulas. "He" and "In" are spelled only where they are given as symbols."""

import re

from cqd.values.spoken.rules import Found, Rule, after, before, follows, precedes
from cqd.values.spoken.spelling import spell
from cqd.values.words import say_number

_TABLE = """
H:hydrogen He:helium Li:lithium Be:beryllium B:boron C:carbon N:nitrogen O:oxygen F:fluorine Ne:neon
Na:sodium Mg:magnesium Al:aluminum Si:silicon P:phosphorus S:sulfur Cl:chlorine Ar:argon
K:potassium Ca:calcium Sc:scandium Ti:titanium V:vanadium Cr:chromium Mn:manganese Fe:iron Co:cobalt
Ni:nickel Cu:copper Zn:zinc Ga:gallium Ge:germanium As:arsenic Se:selenium Br:bromine Kr:krypton Rb:rubidium
Sr:strontium Y:yttrium Zr:zirconium Nb:niobium Mo:molybdenum Tc:technetium Ru:ruthenium Rh:rhodium
Pd:palladium Ag:silver Cd:cadmium In:indium Sn:tin Sb:antimony Te:tellurium I:iodine Xe:xenon Cs:cesium
Ba:barium La:lanthanum Ce:cerium Pr:praseodymium Nd:neodymium Pm:promethium Sm:samarium Eu:europium
Gd:gadolinium Tb:terbium Dy:dysprosium Ho:holmium Er:erbium Tm:thulium Yb:ytterbium Lu:lutetium Hf:hafnium
Ta:tantalum W:tungsten Re:rhenium Os:osmium Ir:iridium Pt:platinum Au:gold Hg:mercury Tl:thallium Pb:lead
Bi:bismuth Po:polonium At:astatine Rn:radon Fr:francium Ra:radium Ac:actinium Th:thorium Pa:protactinium
U:uranium Np:neptunium Pu:plutonium Am:americium Cm:curium Bk:berkelium Cf:californium Es:einsteinium
Fm:fermium Md:mendelevium No:nobelium Lr:lawrencium Rf:rutherfordium Db:dubnium Sg:seaborgium Bh:bohrium
Hs:hassium Mt:meitnerium Ds:darmstadtium Rg:roentgenium Cn:copernicium Nh:nihonium Fl:flerovium Mc:moscovium
Lv:livermorium Ts:tennessine Og:oganesson Al:aluminium S:sulphur Cs:caesium
"""
_ELEMENTS = [entry.split(":") for entry in _TABLE.split()]
_NAMES = {symbol: "|".join(name for same, name in _ELEMENTS if same == symbol) for symbol, _ in _ELEMENTS}
# These are also words, names or everyday abbreviations.
_WORDS = (
    "He", "In", "As", "No", "At", "Be", "Am", "Al", "Mo", "Li", "Lu", "La", "Ho", "Pa", "Po", "Co", "Re",
    "Er", "Mt", "Sr", "Fr", "Th", "Pt", "Fl", "Ra", "Si", "Ta", "Ga", "Mc", "Md",
)  # fmt: skip
_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_CLAUSE_END = r"[\"”'’]?(?:[.,;:)?!]|$| (?:and|or|is|for|on|in|from|which|because|stands|means)\b)"
_CALLED_A_SYMBOL = r"(?i:\b(?:symbol|formula)(?: (?:of|for)(?: [\w-]+){1,3})?(?: is|:| =|,)? [\"“'‘]?)"


def _symbol(found: Found) -> str:
    symbol = found[0]
    if symbol in _NAMES and (_is_given_as_symbol(found) or _stands_alone(found)):
        return spell(symbol)
    return symbol


def _is_given_as_symbol(found: Found) -> bool:
    name = f"(?i:{_NAMES[found[0]]})"
    if follows(found, rf"{_CALLED_A_SYMBOL}|\b{name}(?:(?: is|:| =|,| -)? | \()"):
        return precedes(found, _CLAUSE_END)
    link = r" (?:is|=|-|means|stands for|for|is (?:short|the (?:\w+ )?symbol) (?:for|of)) |: | \("
    if precedes(found, rf"(?:{link}){name}\b"):
        return True
    # One of a list: "The symbols are He, Ne and Ar."
    listed = follows(found, r"(?i:\bsymbols|elements|gases|metals)\b[^.]*(?:,|:| are| and| or) ")
    return listed and precedes(found, r"[.,;]|$| and\b| or\b")


def _stands_alone(found: Found) -> bool:
    """Tell "low in Fe" from "Santa Fe" and "Au pair"."""
    if found[0] in _WORDS or re.search(r"[A-Z]\w+ $", before(found)):
        return False
    return re.match(rf"{_CLAUSE_END}| levels?\b", after(found)) is not None


def _formula(found: Found) -> str:
    parts = re.findall(r"[A-Z][a-z]?|\d+", found[0])
    symbols = [part for part in parts if part.isalpha()]
    is_plural = re.fullmatch(r"[A-Z]+s", found[0])  # "PCs"
    is_acronym = found[0].isalpha() and found[0].isupper()
    if is_plural or is_acronym or not all(symbol in _NAMES for symbol in symbols):
        return found[0]
    is_organic = re.match(r"C\d+H\d", found[0])
    # Capitals and digits alone may be a postcode or a plate, and "CoCo" is a name.
    is_doubtful = (found[0].isupper() and not is_organic) or all(symbol in _WORDS for symbol in symbols)
    if is_doubtful and not follows(found, _CALLED_A_SYMBOL):
        return found[0]
    return " ".join(spell(part) if part.isalpha() else say_number(int(part)) for part in parts)


RULES: list[Rule] = [
    (r"[₀-₉]", lambda found: found[0].translate(_SUBSCRIPTS)),
    (r"\b(?:[A-Z][a-z]?(?:[1-9]\d?)?){2,12}\b", _formula),
    (r"\b[A-Z][a-z]\b(?!['’-]\w)", _symbol),
]
