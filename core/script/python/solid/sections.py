# A strap section as the outline of a sketch.

import cmath
import math
from collections.abc import Callable

import build123d as bd

from ..section.strips import StripLayout, neighbours
from .figures import polygon, turn_at


def ring_wire(ring: list[complex], convex: float, concave: float, grow: float = 0) -> bd.Wire:
    """Rounds the corners of a ring that has material to its left, and offsets it by `grow`."""
    points = []
    for before, at, after in neighbours(ring):
        turn = turn_at(before, at, after)
        outward = cmath.phase(at - before) + (turn - math.pi) / 2
        moved = at + cmath.rect(grow / math.cos(turn / 2), outward)
        radius = convex + grow if turn > 0 else concave - grow
        points.append((moved.real, moved.imag, max(0, radius)))
    return polygon(*points)[0]


def section_outline(
    lay_out: Callable[..., None],
    strap_width_mm: float,
    strap_thickness_mm: float,
    bundle_count: float = 1,
    clearance_mm: float = 0.25,
    edge_clearance_mm: float | None = None,
    min_wall_mm: float = 0.8,
    wall_mm: float | None = None,
    edge_wall_mm: float | None = None,
    web_mm: float | None = None,
    fillet_mm: float = 1,
    corner_radius_mm: float | None = None,
    outer_only: bool = False,
    grow: float = 0,
    **profile_parameters: float,
) -> list[bd.Wire]:
    """A parameter that is left out has the default that it has in a request."""
    edge_clearance_mm = clearance_mm if edge_clearance_mm is None else edge_clearance_mm
    wall_mm = max(1.2, min_wall_mm) if wall_mm is None else wall_mm
    edge_wall_mm = wall_mm if edge_wall_mm is None else edge_wall_mm
    web_mm = wall_mm if web_mm is None else web_mm
    if corner_radius_mm is None:
        corner_radius_mm = min(wall_mm, edge_wall_mm) / 2
    if min(fillet_mm, corner_radius_mm) < 0:
        raise ValueError("fillet_mm and corner_radius_mm must not be negative")

    channel = strap_width_mm, strap_thickness_mm, bundle_count, clearance_mm, edge_clearance_mm
    layout = StripLayout(*channel, min_wall_mm, wall_mm, edge_wall_mm, web_mm)
    lay_out(layout, **profile_parameters)
    wires = [ring_wire(layout.outline, corner_radius_mm, fillet_mm, grow)]
    if not outer_only:
        wires += [ring_wire(bore, corner_radius_mm, fillet_mm) for bore in layout.bores]
        wires += [ring_wire(corners, 0, 0) for corners in layout.channels]
    return wires
