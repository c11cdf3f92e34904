"""Measures mechc and each peer by turns, on the same work, and prints the ratios."""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import peers
import psutil
from google.protobuf import json_format
from harness import Server, api, load, wait_until
from intents import cube, dimpled_plate, hole, intent

ROUNDS = 5
PROGRAMS = Path(sys.argv[1]).parent
TOOLS = PROGRAMS.parent / "tests"


def core_seconds(*flags):
    command = [TOOLS / "section_bench", "--benchmark_format=json", "--benchmark_min_time=0.2"]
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


def share(ours, peer):
    return ours / peer


def per_second(rate):
    return f"{rate:,.0f}/s"


def compare_unary(ours, bare):
    def at(*flags):
        runs = (partial(each, "--duration=1.2", "--check=0", *flags) for each in (ours, bare))
        return by_turns(*runs)

    def pick(reports, figure):
        return [tuple(map(figure, pair)) for pair in reports]

    for connections in (1, 4):
        full = at("--concurrency=64", f"--connections={connections}")
        rates = pick(full, lambda report: report["good_calls_per_second"])
        title = f"unary on {connections} connection{'s' * (connections > 1)} / bare server"
        compare(title, rates, least=0.85, show=per_second, ratio=share)
        compare("  CPU a call", pick(full, lambda report: report["cpu_seconds"]), ratio=share)
        half = round(statistics.median(rate for rate, _ in rates) / 2)
        paced = at(f"--rate={half}", "--warm-up=0.2", f"--connections={connections}")
        p99s = pick(paced, lambda report: report["latency_ms"]["p99"] / 1000)
        compare(f"  p99 at {half:,} a second", p99s, most=1.5, ratio=share)


def compare_stream(ours):
    def rate(*flags):
        return lambda: ours(*flags, "--connections=2", "--duration=1")["sections_per_second"]

    stream, batch = (
        rate("--mix=stream", "--concurrency=1000"),
        rate("--mix=batch", "--concurrency=4"),
    )
    title = "stream, one section to a message / batches"
    compare(title, by_turns(stream, batch), least=0.5, show=per_second, ratio=share)


def compare_waits(server):
    """Times a short job that comes just after some long ones, and the same job alone."""

    def compare_wait(title, short, method, requests):
        def beside():
            calls = [method.future(request) for request in requests]
            wait_until(lambda: server.metric("mechc_in_flight") == len(calls))
            time.sleep(0.1)
            seconds = peers.median_seconds(short, 1)
            assert all(call.cancel() for call in calls), "a long job has ended"
            wait_until(lambda: server.metric("mechc_in_flight") == 0)
            server.workers()
            return seconds

        compare(title, by_turns(beside, partial(peers.median_seconds, short, 5)), ratio=share)

    stl = partial(server.member, "Y", formats=["FORMAT_STL"])
    batch = api.BatchBuildSectionsRequest(sections=[{"profile": "Y"}] * 2000, analyze=True)
    title = "STL behind two analysed batches / alone"
    compare_wait(title, stl, server.stub.BatchBuildSections, [batch] * 2)

    drilled = partial(server.part, intent(cube(50), hole(20)), formats=["FORMAT_STEP"])
    large = json_format.ParseDict({"intent": dimpled_plate()}, api.BuildPartRequest())
    compare_wait(
        "cube behind four large parts / alone", drilled, server.stub.BuildPart, [large] * 4
    )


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
            flags = f"--mix={kind}", "--concurrency=1", "--warm-up=0.1", "--duration=0.5"
            return lambda: ours(*flags)["latency_ms"]["p50"] / 1000

        shapely = peers.shapely_section(server)
        compare("section in the core / Shapely", by_turns(core, shapely), least=50)
        compare("section in a batch, server's CPU / Shapely", by_turns(batch, shapely), least=125)
        compare_stream(ours)
        with peers.bare_server(TOOLS / "bare_server", server, folder) as bare:
            compare_unary(ours, partial(run_load, *bare))
        peak_mb = server.memory_mib("VmHWM") * 1.048576

        stl = by_turns(latency("stl"), peers.openscad_stl(server, folder))
        compare("member to STL / OpenSCAD process", stl, least=30)
        step = by_turns(latency("step"), peers.build123d_step(server, folder))
        compare("member to STEP / warm build123d", step, least=60)
        compare_waits(server)
    print(f"\nThe server's peak memory under the sections: {peak_mb:.0f} MB; target 60")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
