# Shared by run and test, which source it from the project's root. Each step is skipped once done.
# shellcheck shell=bash

# shellcheck disable=SC2034  # used by the scripts that source this
# uv takes the soundfile wheel that has no library in it, so libsndfile1 must be there.
RUN_PACKAGES=(
    python3 python3-venv ca-certificates libatomic1 espeak-ng libportaudio2 libsndfile1 libspeexdsp1 wordnet-base
)

# Whether the set-up has said anything.
said=false
say() {
    printf '%s\n' "$*" >&2
    said=true
}

# install_packages NAME...: install the Debian packages that are missing.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        if ! command -v espeak-ng >/dev/null; then
            say "This is not Debian, so install these yourself: $*"
            say "On a Mac: brew install python espeak-ng libsndfile portaudio speexdsp wordnet"
        fi
        return 0
    fi
    local name missing=() root=()
    for name in "$@"; do
        dpkg-query -W -f='${db:Status-Status}\n' "$name" 2>/dev/null | grep -x installed >/dev/null ||
            missing+=("$name")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    if [ "$(id -u)" -eq 0 ]; then
        say "Installing system packages: ${missing[*]}"
    else
        say "Using sudo to install system packages: ${missing[*]}"
        root=(sudo)
    fi
    # One broken source makes the update fail, though the packages may still be there.
    "${root[@]}" apt-get update -qq </dev/null >&2 || true
    "${root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -q --no-install-recommends "${missing[@]}" </dev/null >&2
}

# once NAME COMMAND...: run the command unless it has succeeded since the set-up was last changed.
once() {
    local stamp=".venv/done-$1" wanted
    shift
    wanted=$({ pwd; echo "$*"; cat pyproject.toml scripts/environment.sh; } | cksum)
    [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ] || return 0
    "$@" </dev/null >&2
    echo "$wanted" >"$stamp"
}

# install_project EXTRAS: make .venv, with this checkout installed in it.
install_project() {
    local python=${PYTHON:-python3}
    if ! .venv/bin/python -c '' 2>/dev/null || [ ! -x .venv/bin/pip ]; then
        if ! "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
            say "cqd needs Python 3.11 or later. Name one like this: PYTHON=python3.12 $0"
            exit 2
        fi
        say "Making a Python environment in .venv"
        "$python" -m venv --clear .venv
    fi
    once "$1" pip_install --editable ".[$1]"
}

pip_install() {
    say "Installing Python packages in .venv"
    # Python compiles what it imports, unless it is told not to. Then every start would be slow.
    [ -z "${PYTHONDONTWRITEBYTECODE:-}" ] || local -x UV_COMPILE_BYTECODE=1
    .venv/bin/python scripts/pip_install.py "$@"
}
