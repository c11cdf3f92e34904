"""Runs the core's benchmark, then builds and measures the same Y in Shapely."""

import itertools
import json
import math
import subprocess
import sys
import time
import timeit

import shapely
from shapely import affinity


def shapely_y():
    """The default Y at 48 chords a circle, with the figures that Shapely can give."""
    width, height, wall, fillet, corner = 16.375, 1.008, 1.2, 1.0, 0.6
    hub = (wall / 2 + height / 2 * math.cos(math.pi / 3)) / math.sin(math.pi / 3)

    def spokes(start, end, thickness):
        box = shapely.box(start, -thickness / 2, end, thickness / 2)
        return [affinity.rotate(box, angle, origin=(0, 0)) for angle in (30, 150, 270)]

    outline = shapely.union_all(spokes(0, hub + width + wall, height + 2 * wall))
    for offset in (fillet, -fillet - corner, corner):
        outline = outline.buffer(offset, quad_segs=12)
    channels = [channel.exterior for channel in spokes(hub, hub + width, height)]
    section = shapely.Polygon(outline.exterior, channels)
    loops = itertools.combinations([outline.exterior, *channels], 2)
    min_wall = min(a.distance(b) for a, b in loops)
    return section.area, section.length, section.bounds, section.centroid, min_wall


def main(benchmark):
    flags = ["--benchmark_format=json", "--benchmark_repetitions=5", "--benchmark_min_time=0.1"]
    runs = json.loads(subprocess.check_output([benchmark, *flags]))["benchmarks"]
    ours = {run["run_name"]: run for run in runs if run.get("aggregate_name") == "median"}
    for name, run in ours.items():
        print(f"{name:26}{run['cpu_time'] / 1000:9.1f} us")

    if not math.isclose(shapely_y()[0], ours["Y"]["area_mm2"], rel_tol=1e-3):
        sys.exit("Shapely built another shape")
    rounds = timeit.repeat(shapely_y, number=300, repeat=5, timer=time.process_time)
    peer_ns = sorted(rounds)[2] / 300 * 1e9
    ratio = peer_ns / ours["Y"]["cpu_time"]
    print(f"{'Y in Shapely':26}{peer_ns / 1000:9.1f} us, {ratio:.0f} times as long")


if __name__ == "__main__":
    main(sys.argv[1])
