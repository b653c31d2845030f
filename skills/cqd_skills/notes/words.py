"""The English words that reading and matching notes rely on. The lists are model-compiled."""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def first_word(text: str) -> str:
    found = re.search(r"\w+", text)
    return found[0].lower() if found else ""


DETERMINERS = _words("the my our")
COPULAS = _words("is are was were am be")
# Words that change no question.
LIGHT = DETERMINERS | _words("a an is are am be do does i we s exactly it there can should")
PLACING = _words("keep kept put find located stored leave left have hidden hide")
PLACES = _words(
    "in on at under behind inside beside by near next above below underneath beneath with outside"
)
PREPOSITIONS = PLACES | _words("to from for of into before after until every and or per than")
NEGATIONS = _words("not no never dont doesnt isnt arent cant cannot without non")
WEEKDAYS = _words("monday tuesday wednesday thursday friday saturday sunday")
TIMES = WEEKDAYS | _words("""january february march april may june july august september october november
    december morning afternoon evening night noon midnight day week weekday weekend month year daily weekly
    fortnightly monthly tomorrow spring summer autumn winter christmas easter""")

# A line with one of these after its first word is a sentence.
VERBS = _words("""is are was were has have go goes live lives take takes like likes need needs come comes
    open opens close closes start starts finish finishes end ends cost costs expire expires leaves arrives
    get gets eat eats wears works keep keeps hates loves prefers owes runs renews uses plays belongs""")
# More verbs, for telling a spoken statement from a name such as "the Titans".
MORE_VERBS = _words("""s re ll am will can cant doesn don isn aren won should must had did does put
    left lent gave took got bought sold paid said says told went came made lost found hid wants drinks
    sleeps sits stays visits turns moves fits owns love hate prefer want use keep owe""")
# A note that starts with one of these has no subject to ask for it by.
NO_SUBJECT = _words("to me it that this he she they you and or if about for how is are do does did can")
# A line that starts with one of these leans on the line above.
CONTINUING = _words("""it its they their he his she her this that these those there then and but or so if
    when once until after before also otherwise make check wait ask do don you your please press hold
    turn""")
# Labels of a part of an answer, as in "Phone: 555 0147".
DETAILS = WEEKDAYS | _words("""step note tip warning nb ps phone tel telephone mobile cell number email
    address website name password username user network opening hours open weekdays weekends""")

PHONE = _words("phone telephone number")
# Everybody and everything has one of these, so they never pick out a note by themselves.
GENERIC = PHONE | _words("name address email date time day year birthday age size weight height price")
# What a topic's last word tends to be.
LOOKED_UP = _words(
    "number code password passcode pin combination key address birthday plate login size dose day"
)

# Common nouns and the like that are nobody's name. Only these, and words after "the", are forgiven a typo.
EVERYDAY = (
    GENERIC
    | LOOKED_UP
    | _words("""account alarm allergic allergy anniversary appointment babysitter basement bathroom battery
    bedroom bike bill bin blood boiler booking breaker bus cabinet calendar car card cat certificate charger
    cleaner collection computer contact cupboard dentist dishwasher doctor document dog door dosage dryer
    electric electrician electricity emergency exchange filter flashlight flight freezer fridge front fuse
    garage garbage garden gardener gate guest heater heating holiday hospital insurance internet kitchen
    ladder landlord laptop lesson library licence license locker machine mailbox medication medicine meeting
    membership meter mortgage neighbor neighbour network office oven padlock painter parking passport
    pharmacy plumber policy postcode practice prescription pressure printer rate recipe recycling reference
    registration remote rent router rubbish schedule school scissors security serial service shed shoe spare
    station stopcock tablet teacher temperature thermostat ticket toolbox torch train trash tyre username
    vet warranty washing water wedding wifi window""")
)
