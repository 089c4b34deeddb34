#!/usr/bin/env bash
# Builds the web app as static files in target/site.
# Where rustup cannot add the target, WEB_TOOLCHAIN names the folder of a toolchain that has it.
set -euo pipefail
cd "$(dirname "$0")/.."

PATH=${WEB_TOOLCHAIN:+$WEB_TOOLCHAIN/bin:}$PATH
target=wasm32-unknown-unknown
out=${CARGO_TARGET_DIR:-target}
site=$out/site

[ -d "$(rustc --print target-libdir --target $target)" ] || rustup target add $target
# The tool must be of the same release as the library.
version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/.*"\(.*\)"/\1/p;}' Cargo.lock)
[ "$(.tools/bin/wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $version" ] ||
    cargo install wasm-bindgen-cli --version "$version" --bin wasm-bindgen --root .tools --debug --config profile.dev.debug=false

rm -rf "$site"
mkdir -p "$site"
build() {
    cargo rustc --locked --package sudoku-pilot-play --lib --crate-type cdylib --profile web --target $target --no-default-features --features "$2"
    .tools/bin/wasm-bindgen --target web --no-typescript --remove-name-section --out-name "$1" --out-dir "$site" \
        "$out/$target/web/play.wasm"
}
build engine webapp
build reader webapp,reader

cp web/play/* web/shared/* "$site"
cp web/app/* "$site"
sed '/<meta charset/r web/app/head.html' web/play/index.html >"$site/index.html"
cd "$site"
rm types.d.ts head.html tsconfig.json

digest=$(cat ./* | cksum | tr ' ' -)
files=$(for file in *; do printf '"%s", ' "${file/#index.html/./}"; done)
offline=$(sed "s|^const BUILD = .*|const BUILD = { digest: \"$digest\", files: [$files] };|" offline.js)
echo "$offline" >offline.js
echo "The web app is in $site. Any static host can serve that folder."
