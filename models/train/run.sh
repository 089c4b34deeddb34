#!/usr/bin/env bash
# Rebuilds models/cells.onnx from fonts and seeds. Needs Debian or Ubuntu for the fonts, and a Python
# (PYTHON, or python3) with the packages in requirements.txt.
set -euo pipefail
cd "$(dirname "$0")/../.."
table=models/train/fonts.tsv
work=target/train
mkdir -p "$work"

packages=$(tail -n +2 "$table" | cut -f1)
# shellcheck disable=SC2086
dpkg -s $packages >/dev/null 2>&1 || {
    echo "Install the fonts first: sudo apt-get install" $packages >&2
    exit 1
}

# Prints each face of one use, with its share of its package's weight. Symbol and hairline faces stay out.
faces() {
    awk -v use="$1" '$2 == use { print $1, $3 }' "$table" | while read -r package weight; do
        files=$(dpkg -L "$package" | grep -E '\.(ttf|otf)$' | grep -viE 'D050000L|Symbol|Initials|Math|_[IK]\.|Hairline' | LC_ALL=C sort)
        awk -v weight="$weight" '
            { path[NR] = $0; share[NR] = tolower($0) ~ /italic|oblique/ ? 0.3 : 1; total += share[NR] }
            END { for (i = 1; i <= NR; i++) printf "%f\t%s\n", weight * share[i] / total, path[i] }' <<<"$files"
    done
}

render() {
    faces "$1" >"$work/$1.tsv"
    cargo run --release --example render-samples -- "$work/$1.tsv" "$2" "$3" >"$work/$1.bin"
}

render train 1200000 1
render test 20000 2
"${PYTHON:-python3}" models/train/train.py "$work/train.bin" "$work/test.bin" models/cells.onnx 4
