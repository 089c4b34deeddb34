#!/usr/bin/env bash
# Builds the web app as static files, and the browser extension.
#
#   web.sh            the web app as it is published, in target/site
#   web.sh extension  the extension as it is published, unpacked in target/extension and as archives in target/archives
#   web.sh quick      larger builds of both for the tests, which take less time, in target/site-quick and
#                     target/extension-quick
#   web.sh digest     prints a checksum of the sources. A build stores it beside its folder, so that a test can tell
#                     whether that build is stale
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
# Each kind of build has its own folder for the WebAssembly, so that two can run side by side.
bound=$out/bound-${1:-site}
target=wasm32-unknown-unknown
version=$(sed -n '/^version = "/{s/.*"\(.*\)"/\1/p;q;}' Cargo.toml)

# Compiles the WebAssembly into $bound. Takes the profile, and the features that all three builds share, and those of the reader.
compile() {
    PATH=${WEB_TOOLCHAIN:+$WEB_TOOLCHAIN/bin:}$PATH
    [ -d "$(rustc --print target-libdir --target $target)" ] || rustup target add $target
    # The wasm-bindgen program must be of the same release as the library.
    local release paths name features
    release=$(sed -n '/^name = "wasm-bindgen"$/{n;s/.*"\(.*\)"/\1/p;}' Cargo.lock)
    [ "$(.tools/bin/wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $release" ] ||
        cargo install wasm-bindgen-cli --version "$release" --bin wasm-bindgen --root .tools --debug --config profile.dev.debug=false

    # The messages of panics name source files. Without the builder's folders in them, every machine builds the same bytes.
    paths="'--remap-path-prefix=$PWD=.', '--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo'"
    rm -rf "$bound"
    for name in engine reader pdf; do
        case $name in
        engine) features=$2 ;;
        reader) features=$2,$3 ;;
        pdf) features=$2,pdf ;;
        esac
        cargo rustc --locked --package sudoku-pilot-wasm --lib --crate-type cdylib --profile "$1" --target $target \
            --features "$features" --config "target.$target.rustflags = [$paths]"
        .tools/bin/wasm-bindgen --target web --no-typescript --remove-name-section --out-name $name \
            --out-dir "$bound" "$out/$target/$1/wasm.wasm"
    done
}

# Starts a folder with the play page and its workers. The second argument replaces the host that talks to a local server.
copy_play_page() {
    rm -rf "$1" "$1.digest"
    mkdir -p "$1"/{app,play,shared}
    cp web/play/*.{css,js,svg} "$1/play"
    cp web/shared/*.{css,js} "$1/shared"
    cp "$bound"/* web/app/{files,line,worker}.js "$1/app"
    cp "$2" "$1/play/host.js"
}

make_site() {
    copy_play_page "$1" web/app/host.js
    cp web/app/{icon.png,manifest.json,offline.js} "$1"
    sed '/<meta charset/r web/app/head.html' web/play/index.html >"$1/index.html"
    # The service worker is told which files to keep for offline use.
    local digest files
    digest=$(cd "$1" && checksum .)
    files=$(cd "$1" && find . -type f | LC_ALL=C sort | sed 's|index.html$||; s|.*|"&", |' | tr -d '\n')
    sed "s|^const BUILD = .*|const BUILD = { digest: \"$digest\", files: [$files] };|" web/app/offline.js >"$1/offline.js"
    echo "$sources" >"$1.digest"
    echo "The web app is in $1. Any static host can serve that folder."
}

make_extension() {
    copy_play_page "$1" web/extension/host.js
    mkdir "$1"/{extension,overlay}
    cp web/play/index.html LICENSE-* "$1"
    cp web/overlay/overlay.css "$1/overlay"
    cp web/extension/*.{css,html,js,png} "$1/extension"
    rm "$1"/extension/{host,imitation}.js
    rustc --edition 2024 -o "$bound-joiner" web/build.rs
    "$bound-joiner" web/extension/content.js "$1/extension/content.js" >/dev/null
    sed "s/\"version\": \"0\"/\"version\": \"$version\"/" web/extension/manifest.json >"$1/manifest.json"
    echo "$sources" >"$1.digest"
    echo "The extension is in $1. docs/extension.md says how to load it."
}

# Packs the extension for one store, without the lines of the manifest that only the other store understands.
# The order, the times and the modes of the files are fixed, so that the same sources give the same archive.
pack() {
    local folder=$out/extension-$1 archive
    mkdir -p "$out/archives"
    archive=$(cd "$out/archives" && pwd)/sudoku-pilot-$version-$1.zip
    rm -rf "$folder" "$archive"
    cp -R "$out/extension" "$folder"
    grep -Ev "$2" "$out/extension/manifest.json" >"$folder/manifest.json"
    find "$folder" -type f -exec chmod 644 {} + -exec env TZ=UTC touch -t 202001010000 {} +
    (cd "$folder" && find . -type f | LC_ALL=C sort | TZ=UTC zip -q -X -9 "$archive" -@)
    rm -r "$folder"
    echo "Packed $archive."
}

case ${1:-site} in
site)
    compile web '' reader
    make_site "$out/site"
    ;;
extension)
    compile web '' extension
    make_extension "$out/extension"
    pack chrome '"scripts"|"browser_specific_settings"'
    pack firefox '"service_worker"|"minimum_chrome_version"'
    ;;
quick)
    # With these features the three builds differ only in the last crate, so the rest is compiled once.
    compile web-quick extension-libraries,pdf-libraries extension
    make_site "$out/site-quick"
    make_extension "$out/extension-quick"
    ;;
digest) echo "$sources" ;;
*) echo "usage: $0 [extension | quick | digest]" >&2 && exit 2 ;;
esac
