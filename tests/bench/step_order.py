"""Times 100 steps against 10 where the kernel must do them, and an enclosure with 200 features."""

import argparse
import time
from functools import partial

from clocks import cpu_clock, timed
from harness import Server
from intents import entry, steps

TARGET = 12


def plate(length=220, width=220):
    return entry("box", length=length, width=width, height=10, z=-5)


def by_turns(i):
    return {"op": ("add", "cut")[i % 2], "x": 20 * (i % 10) - 90, "y": 20 * (i // 10) - 90}


def tilted_box(**place):
    turn = {"axis": [1, 2, 0], "angle_deg": 20, "about": [place["x"], place["y"], 0]}
    return entry("box", length=8, width=8, height=6, rotate=turn, **place)


def balls(count):
    return steps(plate(), *(entry("sphere", radius=4, **by_turns(i)) for i in range(count)))


def tilted_boxes(count):
    return steps(plate(), *(tilted_box(**by_turns(i)) for i in range(count)))


def overlapping_balls(count):
    cuts = (entry("sphere", op="cut", radius=3, x=4 * i - 200) for i in range(count))
    return steps(plate(420, 20), *cuts)


def overlapping_boxes(count):
    cuts = (tilted_box(op="cut", x=6 * i - 300, y=i % 2) for i in range(count))
    return steps(plate(620, 20), *cuts)


def enclosure(count):
    """Holes, windows, pads and dimples follow each other round four sides."""

    def feature(i):
        side = ("front", "right", "back", "left")[i % 4]
        on = {"on": f"case.{side}", "u": 16 * (i // 4 % 10) - 72, "v": 16 * (i // 40) - 32}
        window = entry("rectangle", width=8, height=6, **on)
        return [
            entry("hole", diameter=5, depth=4, **on),
            entry("extrude", op="cut", distance=4, profile=window),
            entry("extrude", distance=3, profile=entry("circle", diameter=7, **on)),
        ][i % 3]

    return steps(
        entry("box", "case", length=200, width=200, height=100),
        entry("fillet", radius=8, edges="parallel_z"),
        entry("shell", thickness=3, open_face="top"),
        *map(feature, range(count)),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("server")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--cpu", action="store_true", help="count CPU time, on a busy machine")
    flags = parser.parse_args()
    with Server(flags.server, "--workers=1", "--worker-cache-percent=0") as server:
        clock = cpu_clock(server) if flags.cpu else time.perf_counter

        def seconds(intent):
            work = partial(server.part, intent, formats=["FORMAT_STEP"])
            return min(timed(work, clock) for _ in range(flags.rounds))

        seconds(balls(2))
        for case in (balls, tilted_boxes, overlapping_balls, overlapping_boxes):
            few, many = seconds(case(10)), seconds(case(100))
            verdict = "met" if many <= TARGET * few else "MISSED"
            print(
                f"{case.__name__}: 10 in {few:.3f} s, 100 in {many:.3f} s, "
                f"{many / few:.1f} times, target {TARGET}, {verdict}",
                flush=True,
            )
        print(f"an enclosure with 200 features: {seconds(enclosure(200)):.2f} s")


if __name__ == "__main__":
    main()
