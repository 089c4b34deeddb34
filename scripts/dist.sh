#!/usr/bin/env bash
# Builds the download for this machine, or for the target that is named, as an archive in target/archives.
set -euo pipefail
cd "$(dirname "$0")/.."

target=${1:-$(rustc --print host-tuple)}
out=${CARGO_TARGET_DIR:-target}
# A megabyte less, and a faster start. It needs glibc 2.36.
[[ $target == *linux-gnu ]] && packed=-Clink-arg=-Wl,-z,pack-relative-relocs || packed=
cargo rustc --locked --bin sudoku-pilot --profile dist --target "$target" -- ${packed:+"$packed"}

name=sudoku-pilot-$(sed -n 's/^version = "\(.*\)".*/\1/p' Cargo.toml)-$target
rm -rf "$out/archives"
mkdir -p "$out/archives/$name"
[[ $target == *windows* ]] && suffix=.exe || suffix=
cp -R "$out/$target/dist/sudoku-pilot$suffix" README.md LICENSE-APACHE LICENSE-MIT docs "$out/archives/$name"
cd "$out/archives"
wc -c "$name/sudoku-pilot$suffix"
if [ -n "$suffix" ]; then 7z a "$name.zip" "$name"; else tar czf "$name.tar.gz" "$name"; fi
rm -r "$name"
