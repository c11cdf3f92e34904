"""The published figures of the standard shapes, and dimensions for the plain profiles."""

import csv
import random
from pathlib import Path

import grpc
from harness import Error

with (Path(__file__).parent / "published_shapes.csv").open() as file:
    PUBLISHED = {name: tuple(map(float, figures)) for name, *figures in [*csv.reader(file)][1:]}

FLANGED = {"depth_mm": 100, "width_mm": 60, "web_thickness_mm": 6, "flange_thickness_mm": 10}
PLAIN = {
    "I": FLANGED,
    "Channel": FLANGED,
    "Angle": {"depth_mm": 100, "width_mm": 60, "thickness_mm": 8},
    "Tee": FLANGED,
    "Tube": {"depth_mm": 100, "width_mm": 60, "wall_mm": 4},
    "Pipe": {"diameter_mm": 50, "wall_mm": 3},
    "Rod": {"diameter_mm": 50},
}


def mended(server, profile, seed):
    """Draws each dimension at random, and moves it to any limit that comes back until it builds."""
    draw = random.Random(seed)
    params = {}
    for parameter in profile.parameters:
        is_size = parameter.name in ("depth_mm", "width_mm", "diameter_mm")
        params[parameter.name] = draw.uniform(5, 200) if is_size else draw.uniform(0.5, 25)
    for _ in range(2 * len(params) + 1):
        try:
            return params, server.section(profile.name, params)
        except grpc.RpcError as error:
            violation = Error.of(error).rejection.violations[0]
            assert violation.HasField("limit"), violation.message
            params[violation.parameter] = violation.limit
    raise AssertionError(f"the limits never let {params} build")
