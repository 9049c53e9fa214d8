#!/usr/bin/env python3
"""Reproduce the accuracy tables of docs/benchmarks.md, which says what the data folder must hold."""

import chinese
import dictionaries
import methods
import vectors
from harness import main

if __name__ == "__main__":
    main(__doc__, {**chinese.PARTS, **dictionaries.PARTS, **methods.PARTS, **vectors.PARTS})
