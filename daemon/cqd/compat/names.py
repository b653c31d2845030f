"""Each module that skills import, and where in cqd each of its names lives."""


def _from(module: str, names: str) -> dict[str, str]:
    """`names` are separated by spaces. `Theirs=ours` renames one."""
    pairs = (name.partition("=") for name in names.split())
    return {theirs: f"cqd.{module}:{ours or theirs}" for theirs, _, ours in pairs}


_LEVELS = _from("skill", "CQSMatchLevel CQSVisualMatchLevel")
_MESSAGE = _from("compat.message", "Message dig_for_message")
_CLIENT = _from("compat.bus", "MessageBusClient=Bus")
_BUILDER = _from("compat.keywords", "IntentBuilder Intent=IntentBuilder AdaptIntent=IntentBuilder")
_DECORATORS = _from(
    "compat.decorators",
    "intent_handler intent_file_handler=intent_handler adds_context removes_context fallback_handler "
    "common_query resting_screen_handler=ignored skill_api_method=unchanged killable_intent=ignored "
    "killable_event=ignored",
)
_SKILL = _from("compat.skill", "MycroftSkill")
_FALLBACK = _from("compat.kinds", "FallbackSkill")
_QUERY = _from("compat.kinds", "CommonQuerySkill") | _LEVELS
_CORE = _SKILL | _FALLBACK | _DECORATORS | _BUILDER | _MESSAGE
_OVOS = _from("compat.ovos", "OVOSSkill FallbackSkill ConversationalSkill=OVOSSkill")
_OVOS_QUERY = _from("compat.ovos", "CommonQuerySkill") | _LEVELS
_LOG = _from("compat.util", "LOG getLogger=get_logger")
_WAIT = _from("compat.util", "wait_while_speaking")
_FOLDERS = _from(
    "compat.util", "get_cache_directory get_temp_path ensure_directory_exists resolve_resource_file"
)
_STRINGS = _from("compat.util", "camel_case_split")
_SOUND = _from(
    "compat.sound",
    "play_audio play_audio_file=play_audio play_wav=play_audio play_mp3=play_audio play_ogg=play_audio",
)
_THREADS = _from("compat.util", "create_daemon")
_CONFIGURATION = _from("compat.environment", "Configuration") | _from(
    "compat.storage", "LocalConf USER_CONFIG"
)
_LOCALE = _from("compat.environment", "get_default_lang=default_language get_default_tz=default_timezone")
_SESSION = _from("compat.environment", "Session SessionManager")
_TIME = _from(
    "compat.environment",
    "now_local now_utc to_local to_utc to_system default_timezone is_leap_year get_next_leap_year",
)
_FUZZY = _from("compat.parse", "fuzzy_match match_one")
_PARSE = _FUZZY | _from(
    "compat.parse", "normalize extract_number extract_numbers extract_duration extract_datetime"
)
_NUMBERS = _from("compat.format", "pronounce_number nice_number")
_DATES = _from(
    "compat.format",
    "nice_time nice_date nice_date_time nice_year nice_month nice_weekday nice_day nice_duration "
    "date_time_format",
)
_FORMAT = (
    _NUMBERS
    | _DATES
    | _from("compat.format", "join_list")
    | _from("skill.expansion", "expand_options=expand")
)
_LANGUAGES = _from(
    "compat.util", "load_language=do_nothing load_languages=do_nothing set_default_lang=do_nothing"
)

MODULES = {
    "adapt.intent": _BUILDER,
    "alsaaudio": _from("compat.volume", "Mixer mixers ALSAAudioError"),
    "lingua_franca": _LANGUAGES | _LOCALE,
    "lingua_franca.format": _FORMAT,
    "lingua_franca.parse": _PARSE,
    "lingua_franca.time": _TIME,
    "mycroft": _CORE,
    "mycroft.audio": _WAIT,
    "mycroft.audio.utils": _WAIT,
    "mycroft.configuration": _CONFIGURATION,
    "mycroft.configuration.config": _CONFIGURATION,
    "mycroft.configuration.locations": _CONFIGURATION,
    "mycroft.messagebus": _MESSAGE | _CLIENT,
    "mycroft.messagebus.client": _CLIENT,
    "mycroft.messagebus.client.client": _CLIENT,
    "mycroft.messagebus.message": _MESSAGE,
    "mycroft.skills": _CORE | _QUERY,
    "mycroft.skills.audioservice": _from("compat.sound", "AudioService"),
    "mycroft.skills.common_query_skill": _QUERY,
    "mycroft.skills.context": _DECORATORS,
    "mycroft.skills.core": _CORE,
    "mycroft.skills.fallback_skill": _FALLBACK,
    "mycroft.skills.intent_service": _BUILDER,
    "mycroft.skills.mycroft_skill": _SKILL | _DECORATORS,
    "mycroft.skills.mycroft_skill.decorators": _DECORATORS,
    "mycroft.skills.skill_data": _from("compat.resources", "read_vocab_file"),
    "mycroft.util": _LOG | _FOLDERS | _THREADS | _WAIT | _PARSE | _FORMAT | _SOUND | _STRINGS,
    "mycroft.util.audio_utils": _SOUND,
    "mycroft.util.file_utils": _FOLDERS,
    "mycroft.util.format": _FORMAT,
    "mycroft.util.log": _LOG,
    "mycroft.util.parse": _PARSE,
    "mycroft.util.string_utils": _STRINGS,
    "mycroft.util.time": _TIME,
    "mycroft_bus_client": _MESSAGE | _CLIENT,
    "mycroft_bus_client.client": _CLIENT,
    "mycroft_bus_client.message": _MESSAGE,
    "ovos_bus_client": _MESSAGE | _SESSION | _CLIENT,
    "ovos_bus_client.client": _CLIENT,
    "ovos_bus_client.message": _MESSAGE,
    "ovos_bus_client.session": _SESSION,
    "ovos_bus_client.util": _from("compat.environment", "get_message_lang=default_language"),
    "ovos_config": _CONFIGURATION | _LOCALE,
    "ovos_config.config": _CONFIGURATION,
    "ovos_config.locale": _LOCALE,
    "ovos_date_parser": _DATES
    | _from("compat.parse", "extract_duration extract_datetime=ovos_extract_datetime"),
    "ovos_number_parser": _NUMBERS
    | _from("compat.parse", "extract_number=ovos_extract_number numbers_to_digits"),
    "ovos_utils": _LOG | _THREADS | _STRINGS | _from("compat.util", "classproperty"),
    "ovos_utils.bracket_expansion": _from("compat.wording", "expand_template=alternatives"),
    "ovos_utils.file_utils": _FOLDERS,
    "ovos_utils.gui": _from(
        "compat.util", "can_use_gui=has_screen is_gui_running=has_screen is_gui_connected=has_screen"
    ),
    "ovos_utils.intents": _BUILDER,
    "ovos_utils.log": _LOG,
    "ovos_utils.messagebus": _MESSAGE,
    "ovos_utils.parse": _FUZZY,
    "ovos_utils.process_utils": _from("compat.util", "RuntimeRequirements"),
    "ovos_utils.sound": _SOUND,
    "ovos_utils.time": _TIME,
    "ovos_utterance_normalizer": _from("compat.parse", "UtteranceNormalizerPlugin=UtteranceNormalizer"),
    "ovos_workshop": _OVOS | _DECORATORS,
    "ovos_workshop.decorators": _DECORATORS,
    "ovos_workshop.decorators.killable": _DECORATORS,
    "ovos_workshop.intents": _BUILDER,
    "ovos_workshop.skills": _OVOS | _SKILL,
    "ovos_workshop.skills.common_query_skill": _OVOS_QUERY,
    "ovos_workshop.skills.converse": _OVOS,
    "ovos_workshop.skills.decorators": _DECORATORS,
    "ovos_workshop.skills.fallback": _OVOS,
    "ovos_workshop.skills.mycroft_skill": _SKILL,
    "ovos_workshop.skills.ovos": _OVOS | _from("compat.format", "join_word_list"),
}

# Nothing comes from the real ones, whose classes would look for a message bus. The rest are libraries.
FRAMEWORKS = ("mycroft", "ovos_workshop")
# These are used only where the real one is not installed.
STAND_INS = ("alsaaudio",)
