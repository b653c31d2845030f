"""Where cqd keeps its files."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Paths:
    """cqd's own folders. None of them need exist: whoever writes creates them."""

    config: Path
    data: Path
    cache: Path
    state: Path
    runtime: Path

    @classmethod
    def find(cls, environ: Mapping[str, str] = os.environ) -> "Paths":
        """The unit's directories under systemd and for the service's own user, else the XDG folders."""

        def unit(variable: str) -> Path | None:
            # A shell that some other service started inherits that service's directories.
            folder = Path(environ.get(variable, "").split(":")[0])
            return folder if folder.name == "cqd" else None

        def xdg(variable: str) -> Path | None:
            folder = Path(environ.get(variable, ""))
            return folder / "cqd" if folder.is_absolute() else None

        home = Path(environ.get("HOME") or os.path.expanduser("~"))  # noqa: PTH111 (Path.home can raise)
        if home == SERVICE.state and not unit("STATE_DIRECTORY") and not xdg("XDG_STATE_HOME"):
            return SERVICE
        state = unit("STATE_DIRECTORY") or xdg("XDG_STATE_HOME") or home / ".local/state/cqd"
        return cls(
            config=unit("CONFIGURATION_DIRECTORY") or xdg("XDG_CONFIG_HOME") or home / ".config/cqd",
            data=unit("STATE_DIRECTORY") or xdg("XDG_DATA_HOME") or home / ".local/share/cqd",
            cache=unit("CACHE_DIRECTORY") or xdg("XDG_CACHE_HOME") or home / ".cache/cqd",
            state=state,
            runtime=unit("RUNTIME_DIRECTORY") or xdg("XDG_RUNTIME_DIR") or state,
        )

    @property
    def settings(self) -> Path:
        return self.config / "cqd.toml"

    @property
    def models(self) -> Path:
        return self.data / "models"

    @property
    def skills(self) -> Path:
        return self.data / "skills"


SERVICE = Paths(
    config=Path("/etc/cqd"),
    data=Path("/var/lib/cqd"),
    cache=Path("/var/cache/cqd"),
    state=Path("/var/lib/cqd"),
    runtime=Path("/run/cqd"),
)
