"""The user's settings: one frozen dataclass for each section of the TOML file."""

import os
from dataclasses import dataclass, field, replace
from pathlib import Path

from cqd.paths import Paths
from cqd.settings.answers import KnowledgeSettings, QuerySettings, SkillSettings
from cqd.settings.device import MARK1_PINS, FaceplateSettings, GpioSettings
from cqd.settings.listen import ListenSettings
from cqd.settings.location import LocationSettings
from cqd.settings.log import LogSettings
from cqd.settings.models import ModelSettings
from cqd.settings.reader import ConflictError, read_sections
from cqd.settings.speak import SpeakSettings


@dataclass(frozen=True)
class Settings:
    location: LocationSettings = field(default_factory=LocationSettings)
    query: QuerySettings = field(default_factory=QuerySettings)
    skills: SkillSettings = field(default_factory=SkillSettings)
    knowledge: KnowledgeSettings = field(default_factory=KnowledgeSettings)
    listen: ListenSettings = field(default_factory=ListenSettings)
    speak: SpeakSettings = field(default_factory=SpeakSettings)
    models: ModelSettings = field(default_factory=ModelSettings)
    faceplate: FaceplateSettings = field(default_factory=FaceplateSettings)
    gpio: GpioSettings = field(default_factory=GpioSettings)
    log: LogSettings = field(default_factory=LogSettings)

    def __post_init__(self) -> None:
        for key, pin in vars(self.gpio).items():
            if self.faceplate.mark1 and pin in MARK1_PINS:
                taken = ", ".join(map(str, MARK1_PINS))
                raise ConflictError("gpio", key, f"is {pin}, but a Mark-1's faceplate uses the pins {taken}")


def load_settings(path: Path | None, paths: Paths) -> Settings:
    """Read `path`, or else the default file, which may be absent. Raises InputError."""
    absent = path is None and not os.path.lexists(paths.settings)
    settings = Settings() if absent else read_sections(path or paths.settings, Settings)
    notes = settings.knowledge.notes or paths.config / "notes.txt"
    return replace(settings, knowledge=replace(settings.knowledge, notes=notes))
