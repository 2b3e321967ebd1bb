#!/bin/sh
# Installs lc from a release:  sh install.sh ADDRESS
#
#   ADDRESS, or LC_RELEASE   the URL or folder that holds the archives and SHA256SUMS
#   LC_INSTALL_DIR           where lc goes (default: ~/.local/bin)
#
# The checksum catches a damaged download. It comes from the same address, so it does not vouch for that address.
set -eu

fail() {
  printf 'install.sh: %s\n' "$1" >&2
  exit "${2:-1}"
}

fetch() {
  case $release in
    *://*) curl --fail --silent --show-error --location --output "$work/$1" --url "$release/$1" ;;
    *) cp -- "$release/$1" "$work/$1" ;;
  esac || fail "cannot fetch $release/$1"
}

sha256() {
  if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi | cut -d ' ' -f 1
}

# All is in functions, so that a download of this script that was cut short runs nothing.
main() {
  release=${1:-${LC_RELEASE:-}}
  [ -n "$release" ] || fail "give the release's URL or folder as an argument, or in LC_RELEASE" 2
  release=${release%/}
  folder=${LC_INSTALL_DIR:-$HOME/.local/bin}

  case $(uname -m) in
    x86_64 | amd64) processor=x86_64 ;;
    aarch64 | arm64) processor=aarch64 ;;
    *) fail "lc is not built for the processor $(uname -m)" ;;
  esac
  case $(uname -s) in
    Linux) program=lc archive=lc-$processor-unknown-linux-gnu.tar.gz ;;
    Darwin) program=lc archive=lc-$processor-apple-darwin.tar.gz ;;
    MINGW* | MSYS* | CYGWIN*) program=lc.exe archive=lc-x86_64-pc-windows-msvc.zip ;;
    *) fail "lc is not built for $(uname -s)" ;;
  esac

  # Unpacked beside its final place: the move is then atomic, and /tmp need not allow programs.
  mkdir -p -- "$folder" && work=$(mktemp -d "$folder/.lc-install.XXXXXX") || fail "cannot write to $folder"
  trap 'rm -rf "$work"' EXIT
  trap 'exit 130' INT TERM HUP

  fetch SHA256SUMS
  expected=$(tr -d '\r*' <"$work/SHA256SUMS" | awk -v name="$archive" '$2 == name { print tolower($1) }')
  [ -n "$expected" ] || fail "this release has no $archive"
  fetch "$archive"
  [ "$(sha256 <"$work/$archive")" = "$expected" ] || fail "$archive does not match its checksum; nothing was installed"

  case $archive in
    *.zip) unzip -q "$work/$archive" "$program" -d "$work" ;;
    *) tar -xzof "$work/$archive" -C "$work" "$program" ;;
  esac
  chmod 755 "$work/$program"
  version=$("$work/$program" --version) || fail "this build does not start here; nothing was installed"
  [ ! -d "$folder/$program" ] || fail "$folder/$program is a folder"
  mv -f "$work/$program" "$folder/$program"

  printf 'Installed %s as %s\n' "$version" "$folder/$program"
  case :$PATH: in
    *:"$folder":*) ;;
    *) printf 'next: add %s to your PATH\n' "$folder" ;;
  esac
}

main "$@"
