#!/bin/sh
# Usage: test.sh DENO check|test|all. Runs that much of the tests, and ends with the totals.
deno=$1 extent=$2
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

# Usage: suite TITLE FILES [WRAPPER…]
suite() {
  echo "== $1"
  files=$2
  shift 2
  : >"$report"
  "$@" "$deno" task --quiet test --junit-path="$report" $files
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
[ "$extent" != all ] || export THOROUGH=1
suite "in process" "$(ls tests/*/*_test.ts | grep -Ev '_(e2e|client)_test|windows')"
[ "$extent" = check ] || suite "the binaries" "tests/*/*_e2e_test.ts" offline
if [ "$extent" = all ]; then
  suite "the hooks under Deno" "$HOOK_TESTS" env HOOKS_RUNTIME=deno
  suite "each client" "tests/*/*_client_test.ts" offline
fi

[ "$skipped" -eq 0 ] || echo "$skipped skipped: see \"ignored\" above, and docs/architecture.md"
echo "$passed passed, $failed failed"
[ "$failed" -eq 0 ]
