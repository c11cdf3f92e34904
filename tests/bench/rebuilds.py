"""Times the adding and the editing of a part's last step, against a build with no cache."""

import itertools
import statistics
import sys
import time

from conversations import housing
from harness import Server
from intents import steps

RUNS = 7
TARGET = 5
OUTPUTS = {"the mesh": {"include_mesh": True}, "STEP": {"formats": ["FORMAT_STEP"]}}

_sizes = itertools.count()


def seconds(server, part, output):
    start = time.perf_counter()
    server.part(part, **output)
    return time.perf_counter() - start


def timings(output, cold, warm):
    """Each turn's first step has a new length, so that it shares nothing with the last turn."""
    first = housing(3)["steps"][0]
    first["params"]["length"] += next(_sizes) / 1000
    whole, edited = (steps(first, *housing(size)["steps"][1:]) for size in (3, 3.5))
    assert len(whole["steps"]) == 30
    warm.part(steps(*whole["steps"][:-1]), **output)
    return [seconds(*each, output) for each in ((cold, whole), (warm, whole), (warm, edited))]


def main():
    with Server(sys.argv[1], "--worker-cache-percent=0") as cold, Server(sys.argv[1]) as warm:
        for name, output in OUTPUTS.items():
            turns = [timings(output, cold, warm) for _ in range(RUNS)]
            whole, *others = (statistics.median(each) for each in zip(*turns, strict=True))
            ratios = [whole / each for each in others]
            print(
                f"With {name}: cold {whole * 1e3:.0f} ms; adding is "
                f"{ratios[0]:.1f} and editing {ratios[1]:.1f} times as quick; "
                f"target {TARGET}, {'met' if min(ratios) >= TARGET else 'MISSED'}"
            )


if __name__ == "__main__":
    main()
