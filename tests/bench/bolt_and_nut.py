"""Times an M10 x 30 bolt and its nut to STEP over RPC, against their scripts in warm build123d."""

import statistics
import sys
import tempfile
import timeit
from functools import partial
from pathlib import Path

import build123d as bd
from harness import Server
from intents import steps
from shape_cases import bolt, nut

ROUNDS = 7
TARGET_S = 3


def run_script(code, folder):
    scope = {"__name__": "script"}
    exec(code, scope)
    bd.export_step(scope["part"], Path(folder, "part.step"))


def main(folder):
    with Server(sys.argv[1], "--workers=1", "--worker-cache-percent=0") as server:
        for name, part in (("bolt", steps(*bolt())), ("nut", steps(*nut()))):
            script = server.part(part, formats=["FORMAT_BUILD123D"]).files[0].data
            works = (
                partial(server.part, part, formats=["FORMAT_STEP"]),
                partial(run_script, compile(script, name, "exec"), folder),
            )
            pairs = [[timeit.timeit(work, number=1) for work in works] for _ in range(ROUNDS)]
            ours, peer = map(statistics.median, zip(*pairs, strict=True))
            ratio = statistics.median(theirs / own for own, theirs in pairs)
            verdict = "met" if ours < TARGET_S else "MISSED"
            print(f"{name}: {ours:.2f} s, target {TARGET_S} s, {verdict}")
            print(f"  warm build123d, with no checks: {peer:.2f} s, {ratio:.2f} times as long")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(scratch)
