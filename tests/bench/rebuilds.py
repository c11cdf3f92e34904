"""Times the adding and the editing of a part's last step, against a build with no cache."""

import itertools
import statistics
import sys
import time

from conversations import housing
from harness import Server
from intents import box, hole, steps

RUNS = 7
TARGET = 5
OUTPUTS = {"the mesh": {"include_mesh": True}, "STEP": {"formats": ["FORMAT_STEP"]}}

_sizes = itertools.count()


def pocketed(last_diameter):
    blocks = [
        box(8, 8, 6, x=12 * (i % 7) - 36, y=12 * (i // 7) - 18, z=5, op=("add", "cut")[i % 2])
        for i in range(28)
    ]
    return steps(box(100, 60, 10), *blocks, hole(last_diameter, x=45, y=0))


def drilled(last_diameter):
    holes = [hole(4, x=12 * (i % 7) - 36, y=12 * (i // 7) - 18) for i in range(28)]
    return steps(box(100, 60, 10), *holes, hole(last_diameter, x=45, y=0))


def seconds(server, part, output):
    start = time.perf_counter()
    server.part(part, **output)
    return time.perf_counter() - start


def timings(draw, output, cold, warm):
    """Each turn's first step has a new length, so that it shares nothing with the last turn."""
    first = draw(3)["steps"][0]
    first["params"]["length"] += next(_sizes) / 1000
    whole, edited = (steps(first, *draw(size)["steps"][1:]) for size in (3, 3.5))
    assert len(whole["steps"]) == 30
    warm.part(steps(*whole["steps"][:-1]), **output)
    return [seconds(*each, output) for each in ((cold, whole), (warm, whole), (warm, edited))]


def main():
    with Server(sys.argv[1], "--worker-cache-percent=0") as cold, Server(sys.argv[1]) as warm:
        for draw, (name, output) in itertools.product(
            (housing, pocketed, drilled), OUTPUTS.items()
        ):
            turns = [timings(draw, output, cold, warm) for _ in range(RUNS)]
            whole, *others = (statistics.median(each) for each in zip(*turns, strict=True))
            ratios = [whole / each for each in others]
            print(
                f"{draw.__name__}, with {name}: cold {whole * 1e3:.0f} ms; adding is "
                f"{ratios[0]:.1f} and editing {ratios[1]:.1f} times as quick; "
                f"target {TARGET}, {'met' if min(ratios) >= TARGET else 'MISSED'}"
            )


if __name__ == "__main__":
    main()
