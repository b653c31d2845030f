# What pi3 and guest share.
# shellcheck shell=bash disable=SC2034

project=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# The models and the trained parser of scripts/test.
test_data=$project/.venv/test-data
# shellcheck source=scripts/device/steps.sh
. "$project/scripts/device/steps.sh"

refuse() {
    printf '%s\n' "$1" >&2
    exit 2
}

# begin FOLDER PROGRAM...: check for what is needed, and go to the folder that takes every change.
begin() {
    local program
    [ "$(id -u)" -eq 0 ] || refuse "Run this with sudo: debootstrap needs root."
    for program in debootstrap "${@:2}"; do
        command -v "$program" >/dev/null ||
            refuse "$program is missing: sudo apt install debootstrap qemu-system-x86 qemu-user e2fsprogs"
    done
    [ -d "$test_data/cqd/models/piper" ] || refuse "Run scripts/test first, which gets the models."
    if [ -n "$(ls -A "$1" 2>/dev/null)" ] && [ ! -e "$1/$(basename "$0").check" ]; then
        refuse "$1 holds other files. Name a new folder, or one from an earlier run of this check."
    fi
    mkdir -p "$1"/{logs,tmp}
    cd "$1" || exit 2
    touch "$(basename "$0").check"
    work=$PWD root=$PWD/root logs=$PWD/logs
    export TMPDIR=$work/tmp PYTHONDONTWRITEBYTECODE=1
    export XDG_CONFIG_HOME=$work/config XDG_DATA_HOME=$work/data XDG_CACHE_HOME=$work/cache
    export XDG_STATE_HOME=$work/state XDG_RUNTIME_DIR=$work/state
}

# bootstrap OPTION...: make a small Debian 13 in $root, from the mirror that apt uses here.
bootstrap() {
    local mirror
    # shellcheck disable=SC2016  # apt fills it in
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
    eval "$(apt-config shell http_proxy Acquire::http::Proxy)"
    export http_proxy
    rm -rf --one-file-system "$root"
    # Its mounts end with it, even if it is killed.
    unshare --mount debootstrap --variant=minbase "$@" trixie "$root" ${mirror:+"$mirror"}
}
