"""Facts that the lead states in so many words, for pages whose infobox lacks them.

Only a clause about the page's own subject is read: "It was founded by ..." and never "The rival
club was founded by ...". Where a fact is more than a name, the answer is the sentence itself.
"""

import re
from collections.abc import Iterator

from .article import Article
from .cells import DATE, read_date
from .prose import shortened, unbracketed
from .rows import government
from .statement import Statement

# "Jane Austen", "J. R. R. Tolkien", "Vincent van Gogh", "Bank of England".
_NAME_WORD = r"(?:St\.|Jr\.|(?:[A-Z]\.)+|[A-ZÀ-Þ][\w'’-]+)"
_NAME = rf"{_NAME_WORD}(?: (?:(?:van|von|der|de|da|di|del|la|le|the|of) )*{_NAME_WORD})*"
_NAMES = rf"{_NAME}(?:(?:, {_NAME})*,? and {_NAME})?"
# What introduces a name: "the Dutch Post-Impressionist painter".
_CALLING = (
    r"(?:the )?(?:(?![A-Z]\w+ and |(?:for|under|after|with|in|of) )[\w-]+ ){0,5}?(?!for |under |after )"
    r"(?:[a-z]+(?:ist|er|or|ian|eur)s?|poet|playwright|architect|band|duo|group|company|firm|nun|monk) "
)
# A name must be seen to end: "by Alexander Graham Bell's assistant" is not by Bell.
_THEN = (
    r"(?=[,.;]| (?:in|on|at|for|from|with|as|that|which|who|about|between|during|around|sometime|under"
    r"|(?:and )?[a-z]+ed)\b)"
)
_BY = rf"by (?:{_CALLING})?(?P<value>{_NAMES})(?<!['’]s){_THEN}"
# After one of these, a clause is about something else: "a film based on the novel written by ...".
_TURNS_AWAY = re.compile(
    r"\b(?:based on|adapt\w+|inspired|sequel|remake|version|part of|about|which|whose|who|where|when|after"
    r"|not|never|(?:of|in|to|from|on|for) (?:an?|the) [a-z]+)\b"
    r"|\b(?:of|from|after) the (?:[A-Z]\w+ )+$"
)
# The verbs that name a maker, and the kinds of work whose maker follows a plain "by".
_MAKERS = {
    "author": ("written", "novel|novella|book|play|poem|tragedy|comedy|story|tale|essay|treatise|memoir"),
    "composer": ("composed", "opera|oratorio|symphony|ballet|concerto|suite|sonata"),
    "artist": ("painted|sculpted|recorded", "painting|sculpture|fresco|print|song|album"),
    "creator": ("created|invented|devised|developed", ""),
    "inventor": ("invented|created|devised|developed", ""),
    "founder": ("founded|established", ""),
    "discoverer": ("discovered", ""),
    "architect": ("designed", ""),
    "builder": ("built|constructed", ""),
    "director": ("directed", ""),
}
# The words of a sentence that answers by itself. The subject comes just before them.
_OF_A_PERSON = {
    "death cause": r"(?:died (?:\w+ly )?(?:(?:in|on|at) [\w ,]{1,40}? )?(?:of|from|by) (?!age\b|\d)"
    r"|was (?:assassinated|murdered|killed|executed|beheaded|guillotined|hanged|fatally \w+|shot dead)"
    r"|committed suicide|(?:killed|shot) (?:him|her)self|drowned)",
    "religion": r"(?:converted to (?:\w+ism|Islam|Christianity)"
    r"|(?:was|is) a (?:devout|practi[sc]ing|lifelong) (?-i:[A-Z]))",
}
_ABOUT = {
    "religion": r"\bis the (?:official|state|predominant|dominant|largest|main|majority) religion\b"
    r"|^(?:The|Its) (?:official|state|predominant|dominant|largest|main|majority) religion (?:is|was)\b",
}
_GOVERNMENT = (
    r"(?:(?:federal|unitary|constitutional|parliamentary|presidential|semi-presidential|absolute|elective"
    r"|representative|democratic|socialist|one-party|Islamic|multi-party),? )+(?:republic|monarchy|democracy)"
)
_PLAYERS = {
    "trumpeter": "trumpet", "pianist": "piano", "guitarist": "guitar", "violinist": "violin",
    "cellist": "cello", "saxophonist": "saxophone", "drummer": "drums", "organist": "organ",
    "clarinetist": "clarinet", "bassist": "bass", "trombonist": "trombone", "flautist": "flute",
}  # fmt: skip


def stated(article: Article, attribute: str) -> Statement | None:
    if not article.lead:
        return None
    if article.is_person:
        return _of_person(article, attribute)
    if attribute in _MAKERS:
        return _maker(article, attribute)
    if attribute in _ABOUT:
        return _quoted(article, (text for text in article.lead if re.search(_ABOUT[attribute], text)))
    read = _READERS.get(attribute)
    return read(article) if read else None


def _own_clauses(article: Article) -> Iterator[str]:
    """What follows the subject, in each sentence that is about it: "was founded in 1975 by ..."."""
    if verb := re.search(r"\b(?:is|are|was|were) .*", article.lead[0]):
        yield verb[0]
    kind = "band|group|company|city|country|film|novel|book|play|song|work|painting|building|organi[sz]ation"
    subject = rf"(?:it|they|the (?:{kind})|(?:the )?{re.escape(unbracketed(article.title))})"
    for sentence in article.lead[1:]:
        # "Founded in 1975 by Bill Gates, it ..." says the same as "It was founded in 1975 by Bill Gates".
        if found := re.match(rf"(?i)(\w+(?:ed|en|ilt) .+,) {subject} ", sentence):
            yield f"was {found[1][0].lower()}{found[1][1:]}"
        if found := re.match(rf"(?i)(?:[^,]+, )?{subject} (.+)", sentence):
            yield found[1]


def _first_match(article: Article, pattern: str) -> re.Match[str] | None:
    for clause in _own_clauses(article):
        found = re.search(pattern, clause)
        if found and not _TURNS_AWAY.search(clause[: found.start()]):
            return found
    return None


def _maker(article: Article, attribute: str) -> Statement | None:
    verbs, works = _MAKERS[attribute]
    when_or_where = rf"(?: (?:in|on|around) (?:{DATE}|{_NAME}),?){{0,2}}"
    found = _first_match(
        article, rf"(?<![\w-])(?P<verb>{verbs})(?:(?:, \w+,?)? and \w+(?:ed|en))?{when_or_where} {_BY}"
    )
    if found:
        return Statement("by", found["value"], {"verb": found["verb"], "value": found["value"]})
    if works and (found := _first_match(article, rf"\b(?:{works})(?: in \w+ (?:acts|parts))? {_BY}")):
        return Statement("artist", found["value"], {"value": found["value"]})
    return None


def _independence(article: Article) -> Statement | None:
    verb = r"\b(?:(?P<declared>declared|proclaimed)|gained|achieved|attained|won|became)"
    noun = r"(?: its| full| fully)* independen(?:ce|t)"
    found = _first_match(article, rf"{verb}{noun}(?: from (?:the )?{_NAME})? (?:in|on) (?P<date>{DATE})")
    if not found or not (when := read_date(found["date"])):
        return None
    dialog = "independence.declared" if found["declared"] else "independent"
    return Statement(dialog, when.mouth, {"when": when.phrase}, when.day)


def _government(article: Article) -> Statement | None:
    tense = "was" if article.is_past else "is"
    clauses = (re.match(rf"{tense} an? ({_GOVERNMENT})\b", clause) for clause in _own_clauses(article))
    # "A federal constitutional monarchy, it consists of 13 states."
    asides = (re.match(rf"An? ({_GOVERNMENT}), it ", sentence) for sentence in article.lead)
    found = next(filter(None, (*clauses, *asides)), None)
    return government(found[1]) if found else None


def _members(article: Article) -> Statement | None:
    verb = r"(?:comprised|comprises|comprising|consist(?:s|ed|ing) of)"
    if not re.search(r"\b(?:band|group|duo|trio|quartet)\b", article.lead[0]):
        return None
    found = _first_match(article, rf"\b{verb} (?P<value>{_NAME}(?:, {_NAME})*,? and {_NAME})\.")
    dialog = "members.past" if article.is_past else "members.now"
    return Statement(dialog, found["value"].split(",")[0], {"value": found["value"]}) if found else None


def _headquarters(article: Article) -> Statement | None:
    found = _first_match(article, rf"\b(?:headquartered|based) in (?P<value>{_NAME}(?:, {_NAME})*)(?=[.,])")
    return Statement("based", found["value"].split(",")[0], {"value": found["value"]}) if found else None


def _whereabouts(article: Article) -> Statement | None:
    """The first sentence, if it says "is a (kind of place) in Somewhere"."""
    kinds = (
        "city|town|village|region|province|island|archipelago|peninsula|mountain|range|volcano|lake|sea|gulf"
        "|bay|strait|river|desert|valley|canyon|waterfall|park|temple|complex|cathedral|church|mosque|palace"
        "|castle|citadel|museum|monument|mausoleum|tower|bridge|stadium|university|site|empire|kingdom"
    )
    kind = rf"(?:is|are|was|were) (?:an?|the) (?:[\w,-]+ ){{0,6}}?(?:{kinds})\b"
    place = rf"{kind}[^.]*? (?:in|on|near|off) (?:[a-z-]+ ){{0,4}}[A-Z]"
    return _quoted(article, (text for text in article.lead[:1] if re.search(place, shortened(text))))


def _where_spoken(article: Article) -> Statement | None:
    spoken = r"\blanguage\b.*\bspoken (?:\w+ly )?(?:in|across|throughout) (?:[a-z]+ )*[A-Z]"
    return _quoted(article, (text for text in article.lead[:1] if re.search(spoken, shortened(text))))


def _full_name(article: Article) -> Statement | None:
    """What an abbreviation stands for: "The North Atlantic Treaty Organization (NATO) is"."""
    found = re.match(rf"(?:The )?([A-Z][\w ,-]+) \({re.escape(article.title)}[);,]", article.opening)
    return Statement("stands.for", article.title, {"value": found[1]}) if found else None


_READERS = {
    "independence": _independence,
    "government": _government,
    "members": _members,
    "headquarters": _headquarters,
    "location": _whereabouts,
    "country": _whereabouts,
    "where spoken": _where_spoken,
    "expansion": _full_name,
}


def _of_person(article: Article, attribute: str) -> Statement | None:
    if attribute in _OF_A_PERSON:
        surname = re.escape(article.name.split()[-1])
        subject = rf"(?:^|, |when |and )(?:he|she|{re.escape(article.name)}|{surname})"
        return _quoted(article, _saying(article, rf"(?i){subject} {_OF_A_PERSON[attribute]}"))
    if attribute == "instruments":
        calling = re.split(r" (?:who|whose|and the|of|with) ", article.lead[0])[0]
        played = [instrument for player, instrument in _PLAYERS.items() if f" {player}" in calling]
        return Statement("plays", played[0], {"value": " and the ".join(played)}) if played else None
    if attribute in ("full name", "middle name"):
        found = re.match(rf"(?:Sir |Dame )?({_NAME})(?:,| is | was )", unbracketed(article.opening))
        if found and len(found[1].split()) > max(2, len(article.name.split())):
            return Statement("full.name", found[1], {"value": found[1]})
    return None


def _saying(article: Article, pattern: str) -> Iterator[str]:
    """The sentences that still hold these words when they are cut to a speakable length."""
    for sentence in map(shortened, article.lead):
        if re.search(pattern, sentence):
            yield re.sub(r"^(?:He|She)\b", lambda _: article.name, sentence)


def _quoted(article: Article, sentences: Iterator[str]) -> Statement | None:
    text = next(sentences, None)
    return Statement("summary", unbracketed(article.title), {"text": shortened(text)}) if text else None
