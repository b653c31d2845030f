"""The words that the clock knows, and which intent may use each."""

from cqd.values.words import MONTHS as MONTH_NAMES
from cqd.values.words import WEEKDAYS as WEEKDAY_NAMES


def bag(words: str) -> frozenset[str]:
    return frozenset(words.split())


MONTHS = [name.lower() for name in MONTH_NAMES]
WEEKDAYS = [name.lower() for name in WEEKDAY_NAMES]
# These may stand in any question without changing it.
FILLER = bag("""
    what which is are it its the this now right current currently present presently moment at in of be will
    would does do exact exactly actual actually precise precisely correct local locally please just again
    already yet about roughly over down up out going gonna to we and so then really even still for like""")
# What each intent may say besides.
WORDS = {
    "clock.sun": bag("""
        when time sun sunrise sunset sunup sundown rise rises rising rose set sets setting go goes went
        come comes came dawn dusk twilight get gets dark light daylight how long many much hours hour
        until on did was there have day length next morning evening times left outside happen occur has"""),
    "clock.moon": bag("""
        moon phase phases lunar full new next last when was a there date day on how long many days until
        look looks waxing waning or kind stage have see first quarter third"""),
    "clock.change": bag("""
        when dst clocks clock change changes go goes forward forwards back ahead start starts begin
        begins end ends next last on date day did was time spring fall set put turn move i have observe
        use"""),
    "clock.difference": bag("""
        time times timezone timezones difference differences different between how many much far hours
        hour ahead behind apart from or with than there offset compared versus vs by same as a convert
        into gap big i am earlier later distance"""),
    "clock.zone": bag("""
        where contain contains reside resides found can
        timezone timezones use uses used using under on fall falls located belong belongs lie lies
        follow follows name called i am my our a part how many have has there offset observe observes
        set considered standard live living sit go by if was were applies covers kind that they you
        include includes applicable different"""),
    "clock.convert": bag("""
        time timezone when if convert converted change translate from into on as equivalent equal equals
        same corresponding was while i have a given"""),
    "clock.until": bag("""
        how many much long far soon more days day weeks week months month hours minutes seconds sleeps
        years until before since between from left remain remaining have has had there been passed away
        off ago was were go i wait time number count countdown next last year end a comes come did got
        longer""")
    | {f"{name}s" for name in WEEKDAYS},
    "clock.holidays": bag("""
        holiday holidays next upcoming coming comes come when a an any there on date day days how long
        many until public federal national bank official legal major big nearest closest soon soonest
        following after have has list all name fall falls was last previous calendar off celebrate
        celebrated celebrating my our i get before away far wait much time one observed month year week
        us vacation occur happen scheduled expect take place left remaining more dayoff recognized
        recognised federally arrives arrive longer weeks period line that government"""),
    "clock.holiday": bag("""
        when date day week month on fall falls fell land lands occur occurs happen happens celebrate
        celebrated observed start starts begin begins next last was did holiday take place held coming
        come a year arrive weekend known as"""),
    "clock.check": bag("was a an on or day date month year leap weekend weekday not fall falls true that"),
    "clock.time": bag("""
        time hour hours clock oclock how late day have got say says show shows read reads on by timezone
        my our was minute minutes date and standard check update they from with i am where your watch
        set getting h24"""),
    "clock.date": bag("""
        date dates day days week weekday month year number on fall falls fell land lands was were did
        when calendar have full complete name with leap next last called season a comes come that
        weekend"""),
}
KNOWN = FILLER.union(*WORDS.values())
# A question with none of these is not for the clock, unless it names a date or a holiday.
CUES = bag("""
    time times timezone timezones hour hours clock clocks oclock late date dates day days week weeks weekday
    weekend month months year years holiday holidays sun sunrise sunset sunup sundown dawn dusk twilight
    dark dayoff oclock am pm noon midnight
    light daylight moon lunar dst ahead behind until since when season convert today tomorrow yesterday""")
