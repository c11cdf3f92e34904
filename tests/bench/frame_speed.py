"""Times a frame's analysis against PyNite's, its growth, and the example rack with its files."""

import argparse
import sys
import time
from functools import partial

import numpy as np
from clocks import timed
from frames import FRAME_EXAMPLES, SQUARE, array, lattice, properties, streamed
from google.protobuf import json_format
from harness import FRAME_FORMATS, Server, api
from pynite_frames import at_nodes, pynite_model

FIGURES = (300, 3e4, 3e4, 0, 5e4, 3000, 1100)
BAR = properties(*FIGURES[:3], *FIGURES[4:])
# Each pair has about 500 members and ten times as many.
FAMILIES = {
    "a long rack": [(20, 1, 5), (200, 1, 5)],
    "a wide deck": [(9, 8, 2), (28, 28, 2)],
    "a cube": [(5, 5, 5), (11, 11, 12)],
}


def report(what, figure, target, is_met):
    print(f"{what}: {figure}, target {target}, {'met' if is_met else 'MISSED'}", flush=True)


def solved(drawn):
    """for the nodes alone"""
    model = pynite_model(drawn, {"beam": FIGURES})
    model.analyze_PDelta(check_stability=False)
    return model


def with_member_results(drawn):
    """with each member's end forces and deflections"""
    return [
        (
            [part.f() for part in member.sub_members.values()],
            [member.deflection_array(way, 17) for way in ("dy", "dz")],
        )
        for member in solved(drawn).members.values()
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("server")
    parser.add_argument("--rounds", type=int, default=5)
    flags = parser.parse_args()

    def best(work):
        work()
        return min(timed(work, time.perf_counter) for _ in range(flags.rounds))

    with Server(flags.server, "--worker-cache-percent=0") as server:

        def ours(drawn):
            request = json_format.ParseDict({"frame": drawn}, api.BuildFrameRequest())
            return partial(server.stub.BuildFrame, request)

        drawn = lattice((20, 1, 5), BAR, self_weight=False)
        seconds = best(ours(drawn))
        moved = [array(node.displacement_mm) for node in ours(drawn)().analysis.nodes]
        theirs = at_nodes(solved(drawn), drawn, "D")
        if not np.allclose(moved, theirs, atol=0.01 * np.abs(moved).max()):
            sys.exit("the answers differ")
        print(f"{len(drawn['members'])} members in second order: {1e3 * seconds:.1f} ms")
        for work in (solved, with_member_results):
            ratio = best(partial(work, drawn)) / seconds
            what = f"PyNite, {work.__doc__}, takes {ratio * seconds:.2f} s"
            report(what, f"{ratio:.0f} times", 100, ratio >= 100)

        for name, sizes in FAMILIES.items():
            for kind, section in [("analysis", BAR), ("with pieces", SQUARE)]:
                pair = [lattice(bays, section, self_weight=False) for bays in sizes]
                few, many = (best(ours(each)) for each in pair)
                counts = " and ".join(str(len(each["members"])) for each in pair)
                what = (
                    f"{name}, {kind}, {counts} members in {1e3 * few:.0f} and {1e3 * many:.0f} ms"
                )
                report(what, f"{many / few:.1f} times", 20, many <= 20 * few)

        for name, request in FRAME_EXAMPLES.items():
            seconds = best(partial(streamed, server, request, formats=FRAME_FORMATS))
            report(f"the {name}, with all its files", f"{seconds:.1f} s", "30 s", seconds < 30)


if __name__ == "__main__":
    main()
