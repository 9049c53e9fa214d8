#!/usr/bin/env bash
# Trains the built-in models. Usage: models/train.sh BINARY DATA, where DATA is the folder of docs/benchmarks.md.
set -euo pipefail
binary=$1 data=$2 models=$(dirname "$0")

"$binary" train "$data"/zh/{csl,fudan,sohu}-train.jsonl --balance --base none --topics 50 -o "$models/zh.model"

# The treebank's text, twenty sentences to a document, shows how common everyday words are.
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
mkdir "$scratch/ewt-train"
awk -F'\t' -v folder="$scratch/ewt-train" \
    '{ printf "%s", (NF ? $1 " " : "\n\n") > (folder "/" int(sentences / 20) ".txt"); sentences += !NF }' \
    "$data/en/ewt-train.tsv"
"$binary" train "$data"/en/{semeval,inspec,krapivin}-train.jsonl --corpus "$scratch/ewt-train" --base none --topics 50 -o "$models/en.model"
