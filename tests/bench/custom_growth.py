"""How a custom section's time and memory grow with its points, and its member's STEP."""

import re
import statistics
import sys
import timeit
from pathlib import Path

from drawings import LARGE, ring_of, shape
from harness import Server, api

COUNTS = (200, 2000, 20000)
STEP_SIDES = (1000, 10000, 20000)
MOST_STEP_GROWTH = 12


def peak_mb(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024


def cost(program, drawing):
    """On a new server, so that the peak is this shape's."""
    request = api.BuildSectionRequest(section={"custom": drawing})
    with Server(program, "--workers=0", "--job-threads=1", "--metrics-listen=off") as server:
        server.custom(LARGE[0](20))
        before = peak_mb(server)
        runs = timeit.repeat(lambda: server.stub.BuildSection(request), number=1, repeat=5)
        return f"{statistics.median(runs) * 1000:9.1f} ms{peak_mb(server) - before:6.1f} MB"


def step_seconds(server, sides):
    """The time until a gear's whole reply has come."""
    gear = shape(ring_of(sides, lambda i: sides / 4 + i // 2 % 2))
    member = {"section": {"custom": gear}, "formats": ["FORMAT_STEP"]}
    request = api.StreamMemberRequest(request=member)
    return min(timeit.repeat(lambda: list(server.stub.StreamMember(request)), number=1, repeat=2))


def print_step_growth(program):
    with Server(program, "--workers=0", "--job-threads=1", "--metrics-listen=off") as server:
        rounds = [[step_seconds(server, sides) for sides in STEP_SIDES] for _ in range(7)]
    print(f"\n{'sides':8}" + "".join(f"{sides:21}" for sides in STEP_SIDES))
    medians = map(statistics.median, zip(*rounds, strict=True))
    print(f"{'STEP':8}" + "".join(f"{seconds * 1000:18.1f} ms" for seconds in medians))
    growth = statistics.median(times[1] / times[0] for times in rounds)
    verdict = "met" if growth <= MOST_STEP_GROWTH else "MISSED"
    print(f"Ten times the sides take {growth:.1f} times as long; {MOST_STEP_GROWTH}, {verdict}")


def main():
    print(f"{'points':8}" + "".join(f"{count:21}" for count in COUNTS))
    for draw in LARGE:
        print(f"{draw.__name__:8}" + "".join(cost(sys.argv[1], draw(count)) for count in COUNTS))
    print_step_growth(sys.argv[1])


if __name__ == "__main__":
    main()
