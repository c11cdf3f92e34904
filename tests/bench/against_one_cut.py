"""Times the plate with 400 holes over RPC, against one bare cut of them in build123d."""

import statistics
import sys
import timeit

import build123d as bd
from harness import Server
from intents import perforated_plate
from OCP.BRepAlgoAPI import BRepAlgoAPI_Cut

RUNS = 5


def main():
    places = range(-95, 96, 10)
    plate = bd.Box(200, 200, 5)
    tools = bd.Compound([bd.Pos(x, y) * bd.Cylinder(2.5, 7) for x in places for y in places])
    with Server(sys.argv[1], "--workers=1", "--worker-cache-percent=0") as server:
        server.workers()
        ours, cut = (
            statistics.median(timeit.repeat(work, number=1, repeat=RUNS))
            for work in (
                lambda: server.part(perforated_plate()),
                lambda: BRepAlgoAPI_Cut(plate.wrapped, tools.wrapped),
            )
        )
    print(f"400 holes, checked and measured, over RPC: {ours:.2f} s, {ours / cut:.1f} times")
    print(f"one bare cut of them in build123d's kernel: {cut:.2f} s")


if __name__ == "__main__":
    main()
