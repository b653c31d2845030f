"""Make WordNet's glosses, which are written as notes, fit into a spoken sentence."""

import re

from .outdated import corrected
from .wordnet import Sense, Topic, WordNet

_ASIDE = re.compile(r"\s*\([^()]*\)")
_COARSE = re.compile(r"\b(f(?=uck)|s(?=hit))\w+")
_PREPOSITION = (
    r"(?:of|in|on|at|to|for|from|with|without|by|as|into|over|under|between|near|about|through|around|along"
    r"|during|against|within|throughout|like|upon|across|above|below|after|before|since)"
)
_ADVERB = (
    r"(?:(?:(?!\w*fly|family|jelly|lily|supply|assembly)\w+ly|often|sometimes|now|once|also|not|later) )"
)
_PARTICIPLE = (
    r"(?:\w{2,}(?<!e)ed|made|found|grown|known|worn|eaten|held|built|sold|taken|thought|born|bred|kept)"
)
_DETERMINED = re.compile(
    r"(?:an?|the|any\w*|one|some\w*|either|each|every\w*|all|two|three|several|various|your|that|what\w*"
    r"|formerly|originally|similar to|usually an?|especially an?)(?![\w-])",
    re.IGNORECASE,
)
_UNIQUE = re.compile(
    r"(?:(?:larg|small|tall|long|high|bigg|fast|deep|old|heavi|bright)est|most|\d+(?:st|nd|rd|th)"
    r"|capital|first|king|queen|son|daughter|wife) "
)
# Where the words before a noun and the noun itself end: "large feline | of forests", "steps | consisting of".
_AFTER_THE_NOUN = re.compile(
    rf" {_ADVERB}*(?:{_PREPOSITION}|that|which|who|whose|where|when|having|used|native|similar|such"
    r"|especially|an?|the|another"
    rf"|(?:{_PARTICIPLE}|\w{{3,}}ing)(?= (?:{_ADVERB}|(?:{_PREPOSITION}|an?|the) ))"
    rf"(?<!building|covering|clothing|painting|dwelling)"
    r"|resembling|containing|producing|bearing|using|(?<=[^su]s )\w{3,}ing)(?![\w-])|[;:]"
)
# WordNet does not mark the nouns that take no "a". These are the ones that its glosses often turn on.
_MASS_NOUNS = """apparel armor bedding candy clothing cloth cream cutlery dough equipment fabric flesh food
    footwear fur furniture hair headgear herbage ice information jewelry land luggage machinery material
    matter meat milk money music paper pasta payment sand skin software tableware tissue underwear water wood
    work writing"""
_CONCRETE = frozenset(
    {Topic.ANIMAL, Topic.ARTIFACT, Topic.BODY, Topic.FOOD, Topic.LOCATION}
    | {Topic.OBJECT, Topic.PERSON, Topic.PLANT, Topic.SHAPE, Topic.SUBSTANCE}
)


def definition(wordnet: WordNet, sense: Sense, most_words: int = 32, counted: bool = False) -> str:
    """The gloss as it follows "means" or "is", cut at a clause. Empty if even one clause is too long.

    A `counted` noun is one that was asked about with "a".
    """
    clauses = _clauses(sense, most_words)
    if not clauses:
        return ""
    text, *rest = clauses
    if sense.part == "n":
        text = _noun_phrase(wordnet, sense, text, counted)
    elif sense.part == "v" and not text.startswith("to "):
        text = f"to {text}"
    for clause in rest:
        text += _joined(wordnet, sense, clause)
    return _COARSE.sub(r"\1-word", text).replace("e.g.", "for example")


def second_definition(wordnet: WordNet, sense: Sense, after: str, counted: bool) -> str:
    """A short gloss, if the answer has room for it: 38 words in all."""
    return definition(wordnet, sense, min(16, 38 - len(after.split())), counted)


def names_several(wordnet: WordNet, meaning: str) -> bool:
    """Whether a definition is a bare plural, which cannot follow "a ladder is"."""
    return not _DETERMINED.match(meaning) and is_plural(wordnet, _main_noun(meaning))


def with_article(phrase: str) -> str:
    """By sound: an hour, a unit, an uninvited guest, a one-way street, an 8-sided die."""
    vowel = re.match(
        r"(?!uni(?![mn])|eu|ewe|u[rst][aeiou]|one\b)[aeiou]|hour|honest|hono|heir|8|1[18]\b", phrase.lower()
    )
    return f"an {phrase}" if vowel else f"a {phrase}"


def without_asides(text: str) -> str:
    return _ASIDE.sub("", _ASIDE.sub("", text))


def _clauses(sense: Sense, most_words: int) -> list[str]:
    """As many of the gloss's clauses as fit, without examples and asides."""
    text = re.split(r'[;:,]?\s*(?:e\.g\.,? )?"', corrected(sense))[0]
    text = re.sub(r"[()\[\]`]|(?<=\w)'(?!\w)", "", without_asides(text) or text)
    clauses = [" ".join(clause.replace("--", ", ").split()).strip(" ,:.") for clause in text.split(";")]
    kept: list[str] = []
    for clause in filter(None, clauses):
        if len(" ".join([*kept, clause]).split()) > most_words:
            break
        kept.append(clause)
    if not kept and most_words >= 30:
        start = " ".join(" ".join(clauses).split()[:most_words])
        kept = [re.sub(r"(.{60,})(,| and| or| that| which| who| with| in| by) .*", r"\1", start)]
    return kept


def _noun_phrase(wordnet: WordNet, sense: Sense, text: str, counted: bool) -> str:
    if _is_sentence(wordnet, sense, text):
        return f"when {text}"
    if _DETERMINED.match(text):
        return text
    # "Of southeast Asia" and "lifts and moves heavy objects" leave out what kind of thing it is.
    kinds = sense.linked("@") or sense.linked("@i")
    acts = re.match(r"\w+s (?:and \w+s|an?|the) ", text) and _is_verb(wordnet, text.split()[0])
    if kinds and sense.topic in _CONCRETE and (acts or _describes(text)):
        kind = wordnet.sense("n", kinds[0].offset).words[0]
        kind = kind if _is_mass(kind) else with_article(kind)
        return f"{kind} that {text}" if acts else f"{kind} {text}"
    if _UNIQUE.match(text) and (sense.is_name or text.split()[0].endswith(("est", "th"))):
        return f"the {text}"
    noun = _main_noun(text)
    if is_plural(wordnet, noun):
        return f"any of the {text}" if counted and sense.topic in (Topic.ANIMAL, Topic.PLANT) else text
    if _is_mass(noun):
        return text
    return with_article(text) if counted or sense.is_name or sense.topic in _CONCRETE else text


def _joined(wordnet: WordNet, sense: Sense, clause: str) -> str:
    """A later clause, with the punctuation and the subject that it needs."""
    if re.match(r"(?:especially|such as|as in|as from|for example)\b", clause) or _describes(clause):
        return f", {clause}"
    bare = re.sub(rf"^{_ADVERB}+", "", clause)
    if sense.part == "n" and _is_verb(wordnet, bare.split()[0]):
        return f", who {clause}" if sense.topic == Topic.PERSON else f"; it {clause}"
    # "Endangered" and "usually sterile".
    if sense.part == "n" and " " not in bare and wordnet.entry(bare, "a") and not sense.is_name:
        return f"; it is {clause}"
    if sense.part == "n" and re.match(r"(?:male|female|only|sole|largest|smallest) ", clause):
        return f"; the {clause}"
    return f"; {clause}"


def _describes(clause: str) -> bool:
    """Whether the clause has no noun of its own: "of Asia", "often used in soup", "having a spotted coat"."""
    opening = rf"{_PREPOSITION}|having|native to|{_PARTICIPLE} (?:\w+ly )?{_PREPOSITION}"
    return bool(re.match(rf"{_ADVERB}*(?:{opening}) (?!\w+-sized|medium|large)", clause))


def _is_sentence(wordnet: WordNet, sense: Sense, text: str) -> bool:
    """Some events are glossed by what happens: "one celestial body obscures another"."""
    happening = re.match(r"(?:one|an?) (?:[\w-]+ ){1,2}(\w+s) (?:another|an?|the)\b", text)
    if sense.topic != Topic.EVENT or not happening or re.search(r"\b(?:that|which|of)\b", happening[0]):
        return False
    return _is_verb(wordnet, happening[1])


def _is_verb(wordnet: WordNet, word: str) -> bool:
    """Whether this is plainly a verb that lacks its subject: "has", "feeds", "achieved"."""
    if word in ("is", "was", "has", "can", "may"):
        return True
    if not word.islower() or word.endswith("ing") or word == "are":
        return False
    entries = wordnet.entries(word)
    return bool(entries) and entries[0].part == "v" and entries[0].lemma != word


def _main_noun(text: str) -> str:
    return _AFTER_THE_NOUN.split(text)[0].split()[-1].strip(",")


def is_plural(wordnet: WordNet, noun: str) -> bool:
    if noun.endswith(("ss", "us", "is", "ics", "series", "species", "means", "lens", "gas")):
        return False
    return noun == "people" or any(wordnet.entry(form, "n") for form in wordnet.base_forms(noun, "n"))


def _is_mass(noun: str) -> bool:
    return noun in _MASS_NOUNS.split()
