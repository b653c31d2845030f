"""Recognising the built-in commands. Each must be the whole sentence, so that skills get the rest."""

import re
from dataclasses import dataclass
from enum import Enum, auto


class Verb(Enum):
    STOP = auto()
    MUTE = auto()
    REPEAT = auto()
    LOUDER = auto()
    QUIETER = auto()
    SET_VOLUME = auto()
    TELL_VOLUME = auto()
    EYE_COLOUR = auto()
    SET_CLOCK = auto()
    ABILITIES = auto()
    SOURCE = auto()


@dataclass(frozen=True)
class Command:
    verb: Verb
    argument: str = ""


_OPENING = r"(?:(?:hey |okay |ok )?mycroft |please |sorry |(?:can|could|would|will) you |just )*"
_CLOSING = r"(?: (?:please|now|again|for me|thanks|thank you|mycroft|a (?:little )?bit|a little))*"
_CANCEL = r"cancel(?: that)?|never ?mind|forget it"
_VOLUME = r"(?:the |your )?(?:speaker )?(?:volume|sound)(?: level)?"
_EYES = r"(?:the |your )?(?:eyes?(?: colou?r)?|colou?r of your eyes)"
_MICROPHONE = r"(?:the |your |my )?(?:microphones?|mics?|mike)"
_LISTENING = r"(?:listen|record|eavesdrop|spy)(?:p?ing)?(?: in)?(?: (?:to|on))?(?: me| us| this)?"
_AWHILE = r"(?: any ?more| right now| for now| for (?:a|an|the) \w+| for \w+ (?:minutes|hours))?"

_PATTERNS = {
    Verb.MUTE: (
        rf"(?:i (?:want|need) you to )?(?:stop|quit|don't|dont|do not|no more) {_LISTENING}{_AWHILE}",
        rf"(?:(?:mute|disable|(?:turn|switch|shut) off) (?:{_MICROPHONE}|listening)|mute(?: yourself)?"
        rf"|(?:turn |switch |shut )?{_MICROPHONE} off|go deaf|(?:close|cover) your ears){_AWHILE}",
    ),
    Verb.STOP: (
        rf"stop(?: it| that| talking| speaking)?|{_CANCEL}",
        r"be quiet|quiet|shut up|silence|shush|hush|(?:that's|that is) enough|enough",
    ),
    Verb.REPEAT: (
        r"repeat(?: that| it| yourself| (?:the|your)(?: last)? answer| what you (?:just )?said)?",
        r"say(?: that| it)? (?:again|one more time|once more)|come again|pardon(?: me)?|one more time",
        r"what did you(?: just)? say|what was that|i (?:didn't|did not) (?:hear|catch) (?:that|you)",
    ),
    Verb.LOUDER: (
        rf"(?:turn )?(?:{_VOLUME}|it) up|(?:turn up|raise|increase) {_VOLUME}",
        r"(?:speak |talk |be )?louder|speak up",
    ),
    Verb.QUIETER: (
        rf"(?:turn )?(?:{_VOLUME}|it) down|(?:turn down|lower|decrease|reduce) {_VOLUME}",
        r"(?:speak |talk |be )?(?:quieter|softer|more quietly|more softly)",
    ),
    Verb.TELL_VOLUME: (rf"(?:what's|what is|tell me) (?:the current volume|{_VOLUME})(?: set to| at)?",),
    Verb.SET_VOLUME: (
        rf"(?:(?:set|change|turn|put|raise|lower|increase|decrease) )?{_VOLUME}"
        r"(?: up| down)?(?: to| at)?(?: level)? (?P<argument>.+?)",
    ),
    Verb.EYE_COLOUR: (rf"(?:(?:make|set|change|turn) {_EYES}|eye colou?r)(?: to)? (?P<argument>.+?)",),
    Verb.SET_CLOCK: (
        r"(?:set|change|correct) (?:the |your )?(?:date and time|time and date|time|date|clock)"
        r" to (?P<argument>.+?)",
        r"(?:the (?:time|date) is|today's date is)(?: now)? (?P<argument>.+?)",
    ),
    Verb.ABILITIES: (
        r"help(?: me)?|(?:tell me )?what (?:else |things )?(?:can you|you can) (?:do|answer|help me with)",
        r"what (?:else )?do you know(?: about)?|what are your (?:skills|abilities|capabilities)",
        r"what (?:(?:kinds?|sorts?|types?) of )?(?:questions |things )?can (?:i ask(?: you)?|you answer)"
        r"(?: about)?",
    ),
    Verb.SOURCE: (
        r"(?:and |but )?how (?:do|did) you (?:know|find)(?: that| this)?(?: out)?",
        r"where (?:did|does) (?:you get (?:that|this)(?: from)?|(?:that|this) come from)",
        r"(?:what's|what is) (?:your|the) source(?: for that)?|says who|who told you that",
    ),
}

# The rest could well be replies: "help", "the time is five", or a "cancel" that the skill will confirm.
_BEFORE_A_REPLY = {Verb.STOP, Verb.MUTE, Verb.REPEAT, Verb.LOUDER, Verb.QUIETER, Verb.SET_VOLUME}

# What a recogniser should expect of them.
EXAMPLES = (
    *("stop", "cancel", "never mind", "be quiet", "yes", "no"),
    *("stop listening", "don't listen", "mute the microphone", "turn off your microphone"),
    *("repeat that", "say that again", "what did you say"),
    *("volume up", "volume down", "louder", "quieter", "turn it up", "turn it down", "what is the volume"),
    *(f"set the volume to {n}" for n in "one two three four five six seven eight nine ten".split()),  # noqa: SIM905
    *(f"make your eyes {colour}" for colour in ("red", "green", "blue", "yellow", "purple", "white")),
    *("set the time to three fifteen p m", "set the date to march fourteenth"),
    *("what can you do", "what can i ask you", "how do you know", "how do you know that"),
)


class Commands:
    def __init__(self) -> None:
        self._patterns = [
            (verb, re.compile(f"{_OPENING}(?:{pattern}){_CLOSING}"))
            for verb, patterns in _PATTERNS.items()
            for pattern in patterns
        ]

    def interrupts(self, text: str) -> bool:
        """Whether `text` is a command even while a skill is waiting for the user's reply."""
        command = self.match(text)
        return bool(command and command.verb in _BEFORE_A_REPLY and not re.search(_CANCEL, text.lower()))

    def match(self, text: str) -> Command | None:
        """The command that `text` has the shape of. Its argument may still turn out to mean nothing."""
        if len(text) > 200:
            return None
        plain = " ".join(re.sub(r"[,!?]", " ", text.lower().replace("’", "'")).split()).rstrip(". ")
        for verb, pattern in self._patterns:
            if found := pattern.fullmatch(plain):
                return Command(verb, found.groupdict().get("argument") or "")
        return None
