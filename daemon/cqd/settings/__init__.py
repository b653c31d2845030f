"""The user's settings: one frozen dataclass for each section of the TOML file."""

import os
from dataclasses import dataclass, field, replace
from pathlib import Path

from cqd.paths import Paths
from cqd.settings import sections
from cqd.settings.location import LocationSettings
from cqd.settings.reader import ConflictError, read_sections


@dataclass(frozen=True)
class Settings:
    location: LocationSettings = field(default_factory=LocationSettings)
    query: sections.QuerySettings = field(default_factory=sections.QuerySettings)
    skills: sections.SkillSettings = field(default_factory=sections.SkillSettings)
    knowledge: sections.KnowledgeSettings = field(default_factory=sections.KnowledgeSettings)
    listen: sections.ListenSettings = field(default_factory=sections.ListenSettings)
    speak: sections.SpeakSettings = field(default_factory=sections.SpeakSettings)
    models: sections.ModelSettings = field(default_factory=sections.ModelSettings)
    faceplate: sections.FaceplateSettings = field(default_factory=sections.FaceplateSettings)
    gpio: sections.GpioSettings = field(default_factory=sections.GpioSettings)
    log: sections.LogSettings = field(default_factory=sections.LogSettings)

    def __post_init__(self) -> None:
        for key, pin in vars(self.gpio).items():
            if self.faceplate.mark1 and pin in sections.MARK1_PINS:
                taken = ", ".join(map(str, sections.MARK1_PINS))
                raise ConflictError("gpio", key, f"is {pin}, but a Mark-1's faceplate uses the pins {taken}")


def load_settings(path: Path | None, paths: Paths) -> Settings:
    """Read `path`, or else the default file, which may be absent. Raises InputError."""
    absent = path is None and not os.path.lexists(paths.settings)
    settings = Settings() if absent else read_sections(path or paths.settings, Settings)
    notes = settings.knowledge.notes or paths.config / "notes.txt"
    download = settings.knowledge.download or paths.data / "wikipedia" / "wikipedia.zim"
    return replace(settings, knowledge=replace(settings.knowledge, notes=notes, download=download))
