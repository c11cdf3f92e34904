"""Times the drilling and chamfering of plates of holes over RPC, against warm build123d."""

import statistics
import sys
import timeit
from functools import partial

import build123d as bd
import pytest
from finish_cases import perforated_and_blended
from harness import Server

RUNS = 5
TARGET_S = 3


def median_seconds(work):
    return statistics.median(timeit.repeat(work, number=1, repeat=RUNS))


def with_build123d(per_side, volume):
    side = 10 * per_side + 10
    plate = bd.Box(side, side, 5) - bd.GridLocations(10, 10, per_side, per_side) * bd.Cylinder(
        2.5, 7
    )
    rims = plate.edges().filter_by(bd.GeomType.CIRCLE).group_by(bd.Axis.Z)[-1]
    assert bd.chamfer(rims, 0.5).volume == pytest.approx(volume)


def main():
    with Server(sys.argv[1], "--workers=1", "--worker-cache-percent=0") as server:
        for per_side in (6, 10, 20, 32):
            part, volume = perforated_and_blended(per_side, "chamfer", 0.5, "rims")
            assert server.part(part).report.volume_mm3 == pytest.approx(volume)
            whole = median_seconds(partial(server.part, part))
            drilling = median_seconds(partial(server.part, part | {"steps": part["steps"][:-1]}))
            print(
                f"{per_side**2:4} holes: {whole:.2f} s, the chamfer alone {whole - drilling:.2f} s"
            )
            if per_side == 20:
                peer = timeit.timeit(partial(with_build123d, per_side, volume), number=1)
                print(f"  target {TARGET_S} s, {'met' if whole < TARGET_S else 'MISSED'}")
                print(
                    f"  build123d, with no checks: {peer:.1f} s, {peer / whole:.1f} times as long"
                )


if __name__ == "__main__":
    main()
