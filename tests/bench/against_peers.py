"""Measures mechc and each peer by turns, on the same work, and prints the ratios."""

import json
import statistics
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import peers
import psutil
from harness import Server, load

ROUNDS = 7
PROGRAMS = Path(sys.argv[1]).parent
TOOLS = PROGRAMS.parent / "tests"


def core_seconds(*flags):
    command = [TOOLS / "section_bench", "--benchmark_format=json", "--benchmark_min_time=0.3"]
    runs = json.loads(subprocess.check_output([*command, *flags]))["benchmarks"]
    return {run["name"]: run["cpu_time"] / 1e9 for run in runs}


def run_load(endpoint, process, *flags):
    """The report, with the server's CPU time for each section."""
    spent = psutil.Process(process.pid).cpu_times
    before = sum(spent()[:2])
    report = load(PROGRAMS, endpoint, "--profiles=Y", "--max-failed=0", *flags)
    assert report["passed"], report
    return report | {"cpu_seconds": (sum(spent()[:2]) - before) / max(report["sections"], 1)}


def timed(seconds):
    scale, unit = (1e6, "us") if seconds < 1e-3 else (1e3, "ms") if seconds < 1 else (1, "s")
    return f"{seconds * scale:.3g} {unit}"


def compare(work, pairs, least=None, most=None, show=timed, ratio=lambda ours, peer: peer / ours):
    ours, peer = (show(statistics.median(figures)) for figures in zip(*pairs, strict=True))
    ratios = sorted(ratio(*pair) for pair in pairs)
    middle = statistics.median(ratios)
    is_met = (least or 0) <= middle <= (most or middle)
    target = f"{least or most:g}, {'met' if is_met else 'MISSED'}" if least or most else ""
    spread = f"{middle:.3g} ({ratios[0]:.3g} to {ratios[-1]:.3g})"
    print(f"{work:46}{ours:>11}{peer:>11}   {spread:24}{target}", flush=True)


def by_turns(ours, peer):
    """The machine's speed drifts, so each ratio is of two figures that were taken together."""
    return [(ours(), peer()) for _ in range(ROUNDS)]


def compare_unary(ours, bare):
    def at(*flags):
        runs = (partial(each, "--duration=2", "--check=0", *flags) for each in (ours, bare))
        return by_turns(*runs)

    def pick(reports, figure):
        return [tuple(map(figure, pair)) for pair in reports]

    def share(ours, peer):
        return ours / peer

    for connections in (1, 4):
        full = at("--concurrency=64", f"--connections={connections}")
        rates = pick(full, lambda report: report["good_calls_per_second"])
        title = f"unary on {connections} connection{'s' * (connections > 1)} / bare server"
        compare(title, rates, least=0.7, show="{:,.0f}/s".format, ratio=share)
        compare("  CPU a call", pick(full, lambda report: report["cpu_seconds"]), ratio=share)
        half = round(statistics.median(rate for rate, _ in rates) / 2)
        paced = at(f"--rate={half}", f"--connections={connections}")
        p99s = pick(paced, lambda report: report["latency_ms"]["p99"] / 1000)
        compare(f"  p99 at {half:,} a second", p99s, most=2, ratio=share)


def main(folder):
    for name, seconds in core_seconds().items():
        print(f"{name:46}{timed(seconds):>11}")
    print(f"\n{'work / peer':46}{'mechc':>11}{'peer':>11}   {'ratio (range)':24}target")

    with Server(PROGRAMS / "mechc-server", "--worker-cache-percent=0") as server:
        server.workers()
        ours = partial(run_load, server.endpoint, server.process)

        def core():
            return core_seconds("--benchmark_filter=^Y$")["Y"]

        def batch():
            return ours("--mix=batch", "--concurrency=4", "--duration=1")["cpu_seconds"]

        def latency(kind):
            flags = f"--mix={kind}", "--concurrency=1", "--warm-up=0.2", "--duration=1"
            return lambda: ours(*flags)["latency_ms"]["p50"] / 1000

        shapely = peers.shapely_section(server)
        compare("section in the core / Shapely", by_turns(core, shapely), least=50)
        compare("section in a batch, server's CPU / Shapely", by_turns(batch, shapely), least=40)
        with peers.bare_server(TOOLS / "bare_server", server, folder) as bare:
            compare_unary(ours, partial(run_load, *bare))
        peak_mb = server.memory_mib("VmHWM") * 1.048576

        stl = by_turns(latency("stl"), peers.openscad_stl(server, folder))
        compare("member to STL / OpenSCAD process", stl, least=30)
        step = by_turns(latency("step"), peers.build123d_step(server, folder))
        compare("member to STEP / warm build123d", step, least=2)
        cube = by_turns(latency("part"), peers.new_python_cube(folder))
        compare("cube with a hole to STEP / new Python", cube, least=100)
    print(f"\nThe server's peak memory under sections and batches: {peak_mb:.0f} MB; target 60")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
