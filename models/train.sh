#!/usr/bin/env bash
# Trains the built-in models. Usage: models/train.sh BINARY DATA, where DATA is the folder of docs/benchmarks.md.
set -euo pipefail
binary=$1 data=$2 models=$(dirname "$0")

"$binary" train "$data"/zh/{csl,fudan,sohu}-train.jsonl --base none -o "$models/zh.model"
"$binary" train "$data"/en/{inspec,krapivin,semeval}-train.jsonl --base none -o "$models/en.model"
