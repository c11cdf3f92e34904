"""Counts how seeded blends and shells end, with us and with plain build123d's own operations.

A result is right if it is one valid solid with the volume of the case's formula. Ours is judged by
its report, and by its STEP file as build123d reads it.
"""

import multiprocessing
import sys
import tempfile
from collections import Counter
from pathlib import Path

import build123d as bd
import grpc
from exact_volume import exact_volume
from finish_cases import KINDS, draw_case
from harness import Error, Server, saved
from intents import steps

SEEDS = range(100, 112)
DEADLINE_S = 20
TOLERANCE = 1e-5
OUTCOMES = ("right", "refused", "wrong", "crashed")  # A hang counts as a crash.


def is_right(volume, case):
    return abs(volume / case.volume - 1) <= TOLERANCE


def judged(shape, case):
    is_sound = shape.is_valid and len(shape.solids()) == 1
    return "right" if is_sound and is_right(exact_volume(shape), case) else "wrong"


def with_mechc(server, case, folder):
    try:
        built = server.part(case.intent(), timeout=DEADLINE_S, formats=["FORMAT_STEP"])
    except grpc.RpcError as error:
        return (
            "refused"
            if error.code() == grpc.StatusCode.INVALID_ARGUMENT
            and Error.of(error).reason != "KERNEL_FAILED"
            else "crashed"
        )
    if not is_right(built.report.volume_mm3, case):
        return "wrong"
    return judged(bd.import_step(saved(built.files[0], folder)), case)


def finished(sharp, case):
    faces = [
        sharp.faces().sort_by(lambda face, at=at: face.distance_to(at))[0] for at in case.faces
    ]
    edges = [
        sharp.edges().sort_by(lambda edge, at=at: edge.distance_to(at))[0] for at in case.edges
    ]
    if case.kind == "shell":
        offset = bd.offset(sharp, -case.size, openings=faces, kind=bd.Kind.INTERSECTION)
        return offset if faces else sharp - offset
    edges = edges or [edge for each in faces or [sharp] for edge in each.edges()]
    return (bd.fillet if case.kind == "fillet" else bd.chamfer)(edges, case.size)


def finish_and_exit(script, case):
    scope = {"__name__": "script"}
    exec(script, scope)
    try:
        outcome = judged(finished(scope["part"], case), case)
    except Exception:  # The kernel's exceptions have no base of their own.
        outcome = "refused"
    sys.exit(10 + OUTCOMES.index(outcome))


def with_build123d(processes, script, case):
    """Our script makes the sharp solid. It runs in a process of its own, since it may crash."""
    process = processes.Process(target=finish_and_exit, args=(script, case))
    process.start()
    process.join(DEADLINE_S)
    process.kill()
    process.join()
    assert process.exitcode >= 10 or process.exitcode < 0, "the sharp solid's script failed"
    return OUTCOMES[process.exitcode - 10] if process.exitcode > 0 else "crashed"


def row(name, *counts):
    print(
        f"{name:30}",
        *(" ".join(f"{each[key]:>7}" for key in OUTCOMES) for each in counts),
        sep=" | ",
        flush=True,
    )


def main(folder):
    processes = multiprocessing.get_context("forkserver")
    processes.set_forkserver_preload(["build123d", "finish_cases"])
    totals = Counter(), Counter()
    row("mechc, then build123d", *[dict(zip(OUTCOMES, OUTCOMES, strict=True))] * 2)
    with Server(sys.argv[1], "--workers=1", "--worker-cache-percent=0") as server:
        for name in KINDS:
            ours, theirs = Counter(), Counter()
            for case in (draw_case(name, seed) for seed in SEEDS):
                script = server.part(steps(*case.sharp), formats=["FORMAT_BUILD123D"]).files[0].data
                ours[with_mechc(server, case, folder)] += 1
                theirs[with_build123d(processes, script, case)] += 1
            row(name, ours, theirs)
            totals = totals[0] + ours, totals[1] + theirs
    row("all", *totals)
    is_met = totals[0]["right"] >= 0.98 * totals[0].total() and not totals[0]["wrong"]
    print(f"target 98% right and none wrong, {'met' if is_met else 'MISSED'}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
