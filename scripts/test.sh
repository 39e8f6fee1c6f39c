#!/bin/sh
# Usage: test.sh DENO. Runs every check, and ends with the totals.
deno=$1
export NO_COLOR=1
log=$(mktemp)
trap 'rm -f "$log"' EXIT
passed=0 failed=0 skipped=0

check() {
  echo "== deno $*"
  if "$deno" "$@"; then passed=$((passed + 1)); else failed=$((failed + 1)); fi
}

# The number before a word in Deno's summary line.
count() {
  number=$(grep -E '^(ok|FAILED) \| ' "$log" | grep -Eo "[0-9]+ $1" | cut -d' ' -f1)
  echo "${number:-0}"
}

# Usage: suite FOLDERS [WRAPPER…]
suite() {
  folders=$1
  shift
  echo "== $folders"
  "$@" "$deno" task --quiet test $folders 2>&1 | tee "$log"
  passed=$((passed + $(count passed)))
  failed=$((failed + $(count failed)))
  skipped=$((skipped + $(count ignored)))
  # A run that died before its summary is a failure too.
  grep -q '^ok | ' "$log" || [ "$(count failed)" -gt 0 ] || failed=$((failed + 1))
}

# Leaves the real clients nothing but loopback, where the system allows that.
offline() {
  for flags in -n -rn; do
    if unshare $flags ip link set lo up 2>/dev/null; then
      unshare $flags sh -c 'ip link set lo up && exec "$@"' sh "$@"
      return
    fi
  done
  echo "No network namespace here: only their settings keep the clients offline."
  "$@"
}

check fmt --check
check lint
check task check
suite "tests/unit tests/hooks tests/cli tests/store tests/properties"
suite tests/hooks env HOOKS_RUNTIME=deno
suite tests/clients offline

[ "$skipped" -eq 0 ] || echo "$skipped skipped: see \"ignored\" above, and docs/testing.md"
echo "$passed passed, $failed failed"
[ "$failed" -eq 0 ]
