"""`pip install` into this Python's environment, by way of uv, which is several times quicker.

    .venv/bin/python scripts/pip_install.py --editable ".[all]"

uv comes from pip's index and is given pip's settings. Whenever uv cannot do the job, pip does it.
"""

import ast
import os
import subprocess
import sys
from collections.abc import Mapping, Sequence

PIP = [sys.executable, "-m", "pip"]
UV = [sys.executable, "-m", "uv"]
# uv reads none of pip's settings. As variables, they keep an index's password out of the process list.
_VARIABLES = {
    "index-url": "UV_INDEX_URL",
    "extra-index-url": "UV_EXTRA_INDEX_URL",
    "find-links": "UV_FIND_LINKS",
    "constraint": "UV_CONSTRAINT",
    "trusted-host": "UV_INSECURE_HOST",
    "cert": "SSL_CERT_FILE",
    "client-cert": "SSL_CLIENT_CERT",
    "proxy": "ALL_PROXY",
}
_UV_OPTIONS = [
    "--no-config",
    # As pip does, take the best version from any index: Raspberry Pi OS adds piwheels to PyPI.
    *("--index-strategy", "unsafe-best-match"),
    # A Pi has no compiler, so an older wheel beats a newer source package. These two are plain Python.
    *("--only-binary", ":all:", "--no-binary", "cqd", "--no-binary", "srt"),
]


def pip_settings() -> dict[str, str]:
    """What `pip install` would use, from lines such as global.index-url='https://...'."""
    listing = subprocess.run([*PIP, "config", "list"], capture_output=True, text=True).stdout
    settings = {}
    for section in ("global.", "install.", ":env:."):  # Each overrides the one before.
        for line in listing.splitlines():
            if line.startswith(section):
                name, _, value = line.removeprefix(section).partition("=")
                settings[name] = ast.literal_eval(value)
    return settings


def uv_variables(settings: Mapping[str, str]) -> dict[str, str]:
    variables = {}
    for name, variable in _VARIABLES.items():
        if value := settings.get(name):
            separator = "," if name == "find-links" else " "
            variables[variable] = value if name.endswith("cert") else separator.join(value.split())
    return variables


def install_with_uv(arguments: Sequence[str]) -> bool:
    settings = pip_settings()
    if "no-index" in settings:
        return False
    if subprocess.run([*PIP, "install", "--quiet", "--only-binary", ":all:", "uv>=0.5"]).returncode:
        return False
    command = [*UV, "pip", "install", "--python", sys.executable, *_UV_OPTIONS, *arguments]
    return not subprocess.run(command, env=os.environ | uv_variables(settings)).returncode


def main(arguments: Sequence[str]) -> int:
    if install_with_uv(arguments):
        return 0
    print("Installing with pip instead of uv, which takes a few minutes.", file=sys.stderr, flush=True)
    return subprocess.run([*PIP, "install", "--prefer-binary", *arguments]).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
