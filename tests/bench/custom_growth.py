"""How a custom section's time and memory grow with its points, and its member's STEP."""

import re
import statistics
import sys
import timeit
from pathlib import Path

from drawings import LARGE, gear, rack, ring_of, shape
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


def solid_gear(count):
    """Is thinnest across its middle, which is the hardest case for the search for necks."""
    return shape(ring_of(count, lambda i: count / 4 + i // 2 % 2))


def member_seconds(server, drawing, formats):
    """The time until the whole reply has come."""
    request = api.StreamMemberRequest(request={"section": {"custom": drawing}, "formats": formats})
    return min(timeit.repeat(lambda: list(server.stub.StreamMember(request)), number=1, repeat=3))


def print_step_growth(program):
    header = "".join(f"{sides:21}" for sides in STEP_SIDES)
    print(f"\nA member's STEP, and in brackets the member alone\n{'sides':12}{header}   growth")
    with Server(program, "--workers=0", "--job-threads=1", "--metrics-listen=off") as server:
        for draw in (gear, rack, solid_gear):
            times = [
                [member_seconds(server, draw(sides), formats) for formats in (["FORMAT_STEP"], [])]
                for sides in STEP_SIDES
            ]
            cells = (f"{whole * 1000:.1f} ({alone * 1000:.1f}) ms" for whole, alone in times)
            row = "".join(f"{cell:>21}" for cell in cells)
            growth = times[1][0] / times[0][0]
            verdict = "met" if growth <= MOST_STEP_GROWTH else "MISSED"
            print(f"{draw.__name__:12}{row}   {growth:.1f}; {MOST_STEP_GROWTH}, {verdict}")


def main():
    print(f"{'points':8}" + "".join(f"{count:21}" for count in COUNTS))
    for draw in LARGE:
        print(f"{draw.__name__:8}" + "".join(cost(sys.argv[1], draw(count)) for count in COUNTS))
    print_step_growth(sys.argv[1])


if __name__ == "__main__":
    main()
