#!/usr/bin/env bash
# Builds the web app as static files.
#
#   web.sh          the small build that is published, in target/site
#   web.sh quick    a larger build for the tests, which takes less time, in target/site-quick
#   web.sh digest   prints a checksum of the sources. A build stores it beside its folder, so that a test can tell
#                   whether that build is stale
#
# If rustup cannot add the WebAssembly target, set WEB_TOOLCHAIN to the folder of a toolchain that has it.
set -euo pipefail
cd "$(dirname "$0")/.."

# Prints one checksum for the names and contents of all the files that `find` gives for these arguments.
checksum() {
    find "$@" -type f -exec cksum {} + | LC_ALL=C sort | cksum | tr ' ' -
}

sources=$(checksum .cargo Cargo.lock Cargo.toml boards crates models/*.onnx scripts/web.sh web)
out=${CARGO_TARGET_DIR:-target}
case ${1:-small} in
small) profile=web site=$out/site engine_features='' ;;
# With these features the engine and the reader differ only in the last crate, so the rest is compiled once.
quick) profile=web-quick site=$out/site-quick engine_features=reader-libraries ;;
digest) echo "$sources" && exit ;;
*) echo "usage: $0 [quick | digest]" >&2 && exit 2 ;;
esac

PATH=${WEB_TOOLCHAIN:+$WEB_TOOLCHAIN/bin:}$PATH
target=wasm32-unknown-unknown
[ -d "$(rustc --print target-libdir --target $target)" ] || rustup target add $target
# The wasm-bindgen program must be of the same release as the library.
version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/.*"\(.*\)"/\1/p;}' Cargo.lock)
[ "$(.tools/bin/wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $version" ] ||
    cargo install wasm-bindgen-cli --version "$version" --bin wasm-bindgen --root .tools --debug --config profile.dev.debug=false

rm -rf "$site" "$site.digest"
mkdir -p "$site/play" "$site/shared"
build() {
    cargo rustc --locked --package sudoku-pilot-wasm --lib --crate-type cdylib --profile "$profile" --target $target --features "$2"
    .tools/bin/wasm-bindgen --target web --no-typescript --remove-name-section --out-name "$1" --out-dir "$site" \
        "$out/$target/$profile/wasm.wasm"
}
build engine "$engine_features"
build reader reader

cp web/play/*.{css,js,svg} "$site/play"
cp web/shared/*.{css,js} "$site/shared"
cp web/app/{files.js,icon.png,manifest.json,offline.js,worker.js} "$site"
# The web app's host replaces the one that talks to a local server.
cp web/app/host.js "$site/play"
sed '/<meta charset/r web/app/head.html' web/play/index.html >"$site/index.html"

# The service worker is told which files to keep for offline use.
digest=$(cd "$site" && checksum .)
files=$(cd "$site" && find . -type f | LC_ALL=C sort | sed 's|index.html$||; s|.*|"&", |' | tr -d '\n')
sed "s|^const BUILD = .*|const BUILD = { digest: \"$digest\", files: [$files] };|" web/app/offline.js >"$site/offline.js"
echo "$sources" >"$site.digest"
echo "The web app is in $site. Any static host can serve that folder."
