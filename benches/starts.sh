#!/bin/sh
# How often `ops stress` starts a wrong program to explain it, with and without batches.
# Usage, from the repository: benches/starts.sh [PATH OF ops]
set -eu
ops=${1:-target/release/ops}
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
rustc --edition 2024 -O -o "$folder/solution" tests/cli/solution/main.rs

starts() {
    bug=$1
    shift
    : >"$folder/starts"
    "$ops" stress "$@" -- sh -c 'echo >>"$0/starts"; exec "$0/solution" "$1"' "$folder" "$bug" \
        >/dev/null 2>&1 || [ $? = 1 ]
    wc -l <"$folder/starts"
}

echo "| The program | \`kattis\` | \`kickstart --batch 500 --cases 2\` |"
echo "| --- | --- | --- |"
for bug in double-merge wrong-pair-right-down no-merge-above-64 careless; do
    alone=$(starts $bug --format kattis)
    echo "| \`$bug\` | $alone | $(starts $bug --format kickstart --batch 500 --cases 2) |"
done
