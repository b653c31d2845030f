# Runs and reports the steps of a check, on this machine and inside the guest.
# shellcheck shell=bash

failures=0

# step TITLE FUNCTION: print PASS or FAIL. The function ends at its first failing command.
step() {
    local log=$logs/$2.log TIMEFORMAT='%0U+%0S s of CPU' status
    set +e
    { time { (set -ex; "$2") </dev/null >"$log" 2>&1; }; } 2>"$logs/time"
    status=$?
    set -e
    if [ $status -eq 0 ]; then
        echo "PASS  $1 ($(cat "$logs/time"))"
    else
        echo "FAIL  $1; the end of $log:"
        tail -n 40 "$log" | sed 's/^/      /'
        failures=$((failures + 1))
    fi
}

# As step, for one that the later steps cannot do without.
needed_step() {
    local before=$failures
    step "$@"
    [ $failures -eq $before ] || exit 1
}

# prints PATTERN COMMAND...: the command must succeed, and its output match.
prints() {
    local output
    output=$("${@:2}")
    grep -E -- "$1" <<<"$output"
}
