"""Plays an NX Open journal against the stand-in beside this file, and prints its work as JSON."""

import argparse
import ast
import contextlib
import json
import runpy
import sys
from pathlib import Path

import NXOpen
from NXOpen import BasePart
from NXOpen._session import describe, edit, measure, start

__all__ = ["describe", "edit", "measure", "play"]

NX_12_PYTHON = (3, 6)


def play(journal, units=BasePart.Units.Millimeters):
    """Returns the work part."""
    for name in ("Features", "GeometricUtilities", "UF"):  # Each journal must import its own.
        sys.modules.pop(f"NXOpen.{name}", None)
        vars(NXOpen).pop(name, None)
    ast.parse(journal.read_bytes(), str(journal), feature_version=NX_12_PYTHON)
    part = start(units)
    try:
        with contextlib.redirect_stdout(sys.stderr):  # Keep stdout for the JSON.
            runpy.run_path(str(journal), run_name="__main__")
    except SystemExit as stop:
        if stop.code not in (None, 0):
            raise
    return part


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("journal", type=Path)
    part = parser.add_mutually_exclusive_group()
    part.add_argument("--no-part", action="store_true", help="start with no part open")
    part.add_argument("--inches", action="store_true", help="start with a part in inches")
    args = parser.parse_args()
    units = BasePart.Units.Inches if args.inches else BasePart.Units.Millimeters
    print(json.dumps(describe(play(args.journal, None if args.no_part else units))))


if __name__ == "__main__":
    main()
