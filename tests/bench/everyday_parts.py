"""Times each example and Party Pack part to STEP over RPC, by turns with warm build123d.

The cache is off. The peer builds the same part, which is first held to our volume, and exports it.
"""

import argparse
import json
import statistics
import tempfile
import time
from functools import partial
from pathlib import Path

import build123d as bd
import everyday_peers
from clocks import cpu_clock, timed
from exact_volume import exact_volume
from harness import ROOT, Server
from intents import EXAMPLES

PARTS = EXAMPLES | {
    f"party-{path.stem}": json.loads(path.read_text())
    for path in sorted(ROOT.glob("examples/party-pack/*.json"))
}
# Two versions of the kernel fit their blends and lofts a little differently.
VOLUME_TOLERANCE = 1e-5
TARGET_MEAN, TARGET_WORST = 2, 1


def peer_of(server, name):
    """Returns a function that builds the part, once it is seen to have our volume."""
    build = getattr(everyday_peers, name.replace("-", "_"))
    scope = {"__name__": "script"}
    if name in everyday_peers.NEED_HELPERS:
        exec(server.part(PARTS[name], formats=["FORMAT_BUILD123D"]).files[0].data, scope)
    peer = partial(build, scope.get("mechc"))
    ours = server.part(PARTS[name], formats=["FORMAT_STEP"]).report.volume_mm3
    theirs = exact_volume(peer())
    assert abs(theirs / ours - 1) < VOLUME_TOLERANCE, f"{name} has {theirs} mm3, and not {ours}"
    return peer


def compare(server, name, path, clock, rounds):
    """Prints a row, and returns how many times as long the peer takes."""
    peer = peer_of(server, name)
    works = (
        lambda: server.part(PARTS[name], formats=["FORMAT_STEP"]),
        lambda: bd.export_step(peer(), path),
    )
    pairs = [[timed(work, clock) for work in works] for _ in range(rounds)]
    ours, theirs = map(statistics.median, zip(*pairs, strict=True))
    print(f"{name:16}{ours * 1e3:10.1f}{theirs * 1e3:14.1f}{theirs / ours:8.2f}", flush=True)
    return theirs / ours


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("server")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS), metavar="NAME")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--cpu", action="store_true", help="count CPU time, on a busy machine")
    flags = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(flags.server, "--workers=1", "--worker-cache-percent=0") as server,
    ):
        clock = cpu_clock(server) if flags.cpu else time.perf_counter
        print(f"{'part':16}{'mechc, ms':>10}{'build123d, ms':>14}{'ratio':>8}")
        path = Path(folder, "part.step")
        ratios = {name: compare(server, name, path, clock, flags.rounds) for name in flags.parts}
    worst = min(ratios, key=ratios.get)
    for label, ratio, target in (
        ("geometric mean", statistics.geometric_mean(ratios.values()), TARGET_MEAN),
        (f"worst, {worst}", ratios[worst], TARGET_WORST),
    ):
        print(f"{label}: {ratio:.2f}, target {target}, {'met' if ratio >= target else 'MISSED'}")


if __name__ == "__main__":
    main()
