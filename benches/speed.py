#!/usr/bin/env python3
"""Reproduce the speed tables of docs/benchmarks.md, which says what they need. Nothing else should be running."""

import command_speed
import dictionaries
import format_speed
import learning_speed
import python_speed
import service
import vectors
from harness import main

MODULES = (command_speed, learning_speed, vectors, dictionaries, format_speed, python_speed, service)

if __name__ == "__main__":
    main(__doc__, {name: part for module in MODULES for name, part in module.SPEED_PARTS.items()})
