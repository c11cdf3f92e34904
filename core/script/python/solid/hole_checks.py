# The service builds no part that has extras, so the script makes this check on its holes.

import copy

from .body import Body
from .holes import Hole, drill
from .places import ORIGINAL, Places, each_once


def check_axial_coordinate(
    body: Body, hole: Hole, axis: str, value: float, places: Places = ORIGINAL
) -> None:
    """Refuses a coordinate along the hole's own axis that would give another solid as `start`."""
    started = copy.copy(hole)
    started.point, started.has_start = hole.point | {axis: value}, True
    for place in each_once(places):
        given, meant = drill(body, hole, [place]), drill(body, started, [place])
        # A plain through hole is the same from either end, so its point may lie past all material.
        if hole.is_plain and body.volume - meant.volume < 1e-4:
            continue
        if given.cut(meant).volume + meant.cut(given).volume > 1e-4:
            raise ValueError(f"{axis} is {value}, but the hole runs along it; give start instead")
