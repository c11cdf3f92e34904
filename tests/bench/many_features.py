"""Times a plate with 200 holes against warm build123d, and how time grows with the features."""

import statistics
import sys
import tempfile
import timeit
from functools import partial
from pathlib import Path

import build123d as bd
import large_parts
import pytest
from harness import Server, api
from streams import joined, streamed_part

ROUNDS = 7


def timed_build(server, part, volume):
    """Returns a call that builds the part to STEP, which has first shown the right volume."""
    request = streamed_part(part, formats=["FORMAT_STEP"])

    def work():
        return joined(server.stub.StreamPart(request))

    assert api.BuildPartResponse.FromString(work()).report.volume_mm3 == pytest.approx(volume)
    return work


def by_turns(*works):
    """Returns each work's times. Each is run once just before it is timed, so that it is warm."""
    rounds = [[timeit.repeat(work, number=1, repeat=2)[1] for work in works] for _ in range(ROUNDS)]
    return list(zip(*rounds, strict=True))


def ratio(some, others):
    return statistics.median(a / b for a, b in zip(some, others, strict=True))


def milliseconds(times):
    return f"{statistics.median(times) * 1000:.1f} ms"


def against_build123d(server, folder):
    side, places = large_parts.grid(200)
    part, volume = large_parts.holes(200)

    def cut_solid():
        return bd.Box(side, side, 5) - bd.Locations(places) * bd.Cylinder(2.5, 7)

    def cut_sketch():
        return bd.extrude(bd.Rectangle(side, side) - bd.Locations(places) * bd.Circle(2.5), 5)

    def export(make):
        bd.export_step(make(), folder / "plate.step", write_pcurves=False)

    makers = cut_solid, cut_sketch
    assert [make().volume for make in makers] == pytest.approx([volume] * 2)
    ours, *peers = by_turns(
        timed_build(server, part, volume), *(partial(export, m) for m in makers)
    )
    print(f"200 holes to STEP: {milliseconds(ours)}; the target is 20 times the quicker peer")
    for make, times in zip(makers, peers, strict=True):
        print(
            f"  build123d, {make.__name__}: {milliseconds(times)}, {ratio(times, ours):.1f} times"
        )


def growth(server, title, part_of, *counts):
    times = by_turns(*(timed_build(server, *part_of(count)) for count in counts))
    print(f"{title}, {counts[0]:,}: {milliseconds(times[0])}")
    for count, fewer, more in zip(counts[1:], times, times[1:], strict=False):
        print(f"  {count:,}: {milliseconds(more)}, {ratio(more, fewer):.1f} times; target 12")


def main(folder):
    with Server(sys.argv[1], "--workers=1", "--worker-cache-percent=0") as server:
        server.workers()
        against_build123d(server, folder)
        growth(server, "holes", large_parts.holes, 10, 100, 1000, 10000)
        growth(server, "boxes by turns", large_parts.boxes_by_turns, 10, 100, 990)
        growth(server, "overlapping cuts", large_parts.overlapping_cuts, 10, 100, 990)
        growth(server, "a polygon's points", large_parts.star, 100, 1000, 10000)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
