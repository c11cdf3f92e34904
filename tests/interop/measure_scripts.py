"""Runs each script whose path comes on a line of stdin, and answers with a line of JSON.

It needs only build123d, so it can run under a Python that has another version than the tests do.
"""

import json
import os
import runpy
import sys
import traceback
from pathlib import Path

import build123d as bd
from exact_volume import exact_volume


def measured(script):
    part = runpy.run_path(script, run_name="__main__")["part"]
    step = Path(script).with_suffix(".step").read_text()
    box = part.bounding_box()
    return {
        "volume": exact_volume(part),
        "bounds": [*box.min, *box.max],
        "solids": len(part.solids()),
        "saved_solids": step.count("MANIFOLD_SOLID_BREP(") + step.count("BREP_WITH_VOIDS("),
    }


if __name__ == "__main__":
    # The scripts and the kernel print too, so their output goes to stderr.
    answers = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)
    print(json.dumps(bd.__version__), file=answers)
    for line in sys.stdin:
        try:
            answer = measured(line.rstrip("\n"))
        except (Exception, SystemExit):
            answer = {"error": traceback.format_exc()}
        print(json.dumps(answer), file=answers)
