#!/bin/sh
# Installs hardwon from a release archive into ~/.local/bin, and registers its hooks.
set -eu

fail() {
  echo "install.sh: $1" >&2
  exit "${2:-1}"
}

[ $# -ge 2 ] || fail "usage: sh install.sh ADDRESS_OR_PATH SHA256 [OPTIONS OF hardwon install]" 2
source=$1 wanted=$(echo "${2%% *}" | tr A-F a-f)
shift 2

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
archive=$folder/archive.tar.gz
case $source in
  *://*) curl -fsSL --connect-timeout 30 --max-time 600 -o "$archive" "$source" ;;
  *) cp -- "$source" "$archive" ;;
esac || fail "could not get $source. Check the address or the path."

# macOS has only the second.
found=$(sha256sum "$archive" 2>/dev/null || shasum -a 256 "$archive") ||
  fail "neither sha256sum nor shasum is here to check the archive. Install one."
[ "${found%% *}" = "$wanted" ] ||
  fail "the archive's checksum is ${found%% *}, not $wanted. Nothing was installed."

tar -xzf "$archive" -C "$folder"
# Without its other names beside it, the binary copies itself to ~/.local/bin.
mv "$folder"/hardwon-*/bin/hardwon "$folder/hardwon"
"$folder/hardwon" install "$@"
