# The service builds no part that has extras, so the script checks its holes. It saves the part at
# exit, after the extras at the end of the script have changed it.

import atexit
import copy
import pathlib
import sys
from collections.abc import Callable

from .body import Body, as_body
from .holes import Hole, drill
from .patterns import ORIGINAL, Places, each_once
from .step_file import check_step_file, save_step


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
        if as_body(given.cut(meant)).volume + as_body(meant.cut(given)).volume > 1e-4:
            raise ValueError(f"{axis} is {value}, but the hole runs along it; give start instead")


def save_at_exit(get_body: Callable[[], Body], label: str, script: str) -> None:
    """Nothing is saved if the script ends with an exception."""

    def save() -> None:
        if not hasattr(sys, "last_value"):
            save_step(as_body(get_body()), label, script)

    check_step_file(pathlib.Path(script).with_suffix(".step"))
    atexit.register(save)
