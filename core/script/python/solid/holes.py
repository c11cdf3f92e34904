# Drilled holes.

import itertools
import math
from collections.abc import Sequence
from typing import Any

import build123d as bd

from .body import Body, heading
from .patterns import each_once


def first_material(body: Body, line: bd.Axis) -> float:
    """Returns how far along the line the material starts."""
    from OCP.gp import gp_Lin
    from OCP.IntCurvesFace import IntCurvesFace_ShapeIntersector

    if any(solid.is_inside(line.position + line.direction * 1e-5) for solid in body.solids()):
        return 0
    ray = IntCurvesFace_ShapeIntersector()
    ray.Load(body.wrapped, 1e-7)
    ray.Perform(gp_Lin(line.wrapped), 1e-5, 1e9)
    ahead: list[float] = [ray.WParameter(i + 1) for i in range(ray.NbPnt())]
    for corner in body.vertices():  # A ray can miss the tip of a cone.
        offset = bd.Vector(corner) - line.position
        if offset.dot(line.direction) > 1e-5 and offset.cross(line.direction).length < 1e-6:
            ahead.append(offset.dot(line.direction))
    if not ahead:
        raise ValueError(f"the axis of the hole at {line.position} meets no material")
    return min(ahead)


def drill_hole(
    body: Body,
    diameter: float,
    face: str,
    *,
    x: float | None = None,
    y: float | None = None,
    z: float | None = None,
    start: float | None = None,
    depth: float | None = None,
    counterbore: tuple[float, float] | None = None,
    countersink: tuple[float, float] | None = None,
    places: Sequence[bd.Location] = (),
) -> Body:
    """It enters from `face`. A counterbore is a diameter and a depth, a countersink a diameter and
    an angle. Depths count from the first material on the axis, and with none it goes through."""
    box = body.bounding_box()
    given = {"x": x, "y": y, "z": z, face[1]: start}.values()
    point = [
        round(mid, 7) if at is None else at for at, mid in zip(given, box.center(), strict=True)
    ]
    corners = [
        bd.Vector(*corner) for corner in itertools.product(*zip(box.min, box.max, strict=True))
    ]

    tools = []
    for place in each_once(places) or [bd.Pos()]:
        line = bd.Axis(bd.Vector(point), -heading(face)).located(place)
        reaches = [(corner - line.position).dot(line.direction) for corner in corners]
        back = min(reaches) - 1 if start is None else 0
        line = bd.Axis(line.position + line.direction * back, line.direction)
        entry = first_material(body, line) if depth or counterbore or countersink else 0

        radius = diameter / 2
        side = [(radius, 0.0)]  # Each a radius and a depth.
        if counterbore:
            wide, floor = counterbore[0] / 2, entry + counterbore[1]
            side = [(wide, 0), (wide, floor), (radius, floor)]
        elif countersink:
            wide = countersink[0] / 2
            floor = entry + (wide - radius) / math.tan(math.radians(countersink[1] / 2))
            side = [(wide, 0)] * (entry > 0) + [(wide, entry), (radius, floor)]
        bottom = entry + depth if depth else max(max(reaches) - back, side[-1][1]) + 1
        frame = bd.Plane(line.position, z_dir=line.direction)
        outline = [(0, 0), *side, (radius, bottom), (0, bottom)]
        wire = bd.Wire.make_polygon(
            frame.origin + frame.x_dir * r + frame.z_dir * d for r, d in outline
        )
        tools.append(bd.Solid.revolve(wire, 360, line))
    return body.cut(*tools)


def drill_checked_hole(
    body: Body, diameter: float, face: str, *, along: float, **hole: Any
) -> Body:
    """Refuses a coordinate `along` the hole's own axis that would give another solid as `start`."""
    is_plain = not hole.keys() & {"depth", "counterbore", "countersink"}
    for place in each_once(hole.get("places", ())) or [bd.Pos()]:
        one: dict[str, Any] = hole | {"places": [place]}
        drilled = drill_hole(body, diameter, face, **one)
        one["start"] = along
        started = drill_hole(body, diameter, face, **one)
        # A plain through hole is the same from either end, so its point may lie past all material.
        if is_plain and body.volume - started.volume < 1e-4:
            continue
        if drilled.cut(started).volume + started.cut(drilled).volume > 1e-4:
            raise ValueError(
                f"{face[1]} is {along}, but the hole runs along it; give start instead"
            )
    return drill_hole(body, diameter, face, **hole)
