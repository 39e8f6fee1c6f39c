#!/bin/sh
# Usage: test.sh DENO [quick]. Runs every check, or those that need no build, and ends with the totals.
deno=$1
export NO_COLOR=1
report=$(mktemp)
trap 'rm -f "$report"' EXIT
passed=0 failed=0 skipped=0

check() {
  echo "== deno $*"
  if "$deno" "$@"; then passed=$((passed + 1)); else failed=$((failed + 1)); fi
}

# How many elements of a kind Deno's JUnit report has.
count() {
  grep -Ec "<($1)[ />]" "$report"
}

# Usage: suite FOLDERS [WRAPPER…]
suite() {
  folders=$1
  shift
  echo "== $folders"
  : >"$report"
  "$@" "$deno" task --quiet test --junit-path="$report" $folders
  status=$? bad=$(count 'failure|error') left_out=$(count skipped)
  passed=$((passed + $(count testcase) - bad - left_out))
  skipped=$((skipped + left_out))
  # A run that died before its report is a failure too.
  [ "$status" -eq 0 ] || [ "$bad" -gt 0 ] || bad=1
  failed=$((failed + bad))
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
suite tests/unit
if [ "$2" != quick ]; then
  suite "tests/hooks tests/cli tests/store tests/properties"
  suite tests/hooks env HOOKS_RUNTIME=deno
  suite tests/clients offline
fi

[ "$skipped" -eq 0 ] || echo "$skipped skipped: see \"ignored\" above, and docs/architecture.md"
echo "$passed passed, $failed failed"
[ "$failed" -eq 0 ]
