#!/usr/bin/env python3
"""Reproduce the accuracy tables of docs/benchmarks.md, which says what the data folder must hold."""

import argparse
import tempfile
from collections.abc import Callable
from pathlib import Path

import chinese
import dictionaries
import methods
import vectors
from harness import Bench

PARTS: dict[str, Callable[[Bench], None]] = {**chinese.PARTS, **dictionaries.PARTS, **methods.PARTS, **vectors.PARTS}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("data", type=Path)
    parser.add_argument("--dictionaries", type=Path, help="a folder of THUOCL_*.txt and computing.scel")
    parser.add_argument("--only", choices=PARTS, action="append", help="run these parts only")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options.binary.resolve(), options.data, Path(scratch), options.dictionaries)
        for name in options.only or PARTS:
            PARTS[name](bench)


if __name__ == "__main__":
    main()
