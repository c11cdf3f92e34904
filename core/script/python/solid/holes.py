# Drilled holes.

import itertools
import math

import build123d as bd
from OCP.gp import gp_Lin
from OCP.IntCurvesFace import IntCurvesFace_ShapeIntersector

from .body import Body, Direction, cut, heading
from .patterns import ORIGINAL, Places, each_once


class Hole:
    """It enters from the side `face`. A coordinate that is left out is that of the body's centre.

    Depths count from the first material on its axis, and with no depth it goes through. A
    counterbore is a diameter and a depth, and a countersink is a diameter and an angle.
    """

    def __init__(
        self,
        body: Body,
        diameter: float,
        face: Direction,
        *,
        x: float | None = None,
        y: float | None = None,
        z: float | None = None,
        start: float | None = None,
        depth: float | None = None,
        counterbore: tuple[float, float] | None = None,
        countersink: tuple[float, float] | None = None,
        tip_angle_deg: float = 180,
    ) -> None:
        given = {"x": x, "y": y, "z": z} | ({} if start is None else {str(face)[1]: start})
        # The tightest box is slow to find, so only a hole that is centred across its axis gets it.
        pairs = zip(given.values(), heading(face), strict=True)
        is_centred = any(at is None and abs(along) < 1 for at, along in pairs)
        centre = dict(zip("xyz", body.bounding_box(optimal=is_centred).center(), strict=True))
        self.point = {k: round(centre[k], 7) if at is None else at for k, at in given.items()}
        self.way, self.has_start = -heading(face), start is not None
        self.radius, self.depth = diameter / 2, depth
        self.counterbore, self.countersink = counterbore, countersink
        self.tip_length = self.radius * math.tan(math.radians(90 - tip_angle_deg / 2))
        self.counts_from_start = False
        self.is_plain = not (depth or counterbore or countersink)


def first_material(body: Body, line: bd.Axis) -> float:
    """Returns how far along the line the material starts."""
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


def hole_tool(body: Body, corners: list[bd.Vector], hole: Hole, line: bd.Axis) -> Body:
    """Returns what the hole removes along this line. The corners are those of the body's box."""
    reaches = [(corner - line.position).dot(line.direction) for corner in corners]
    back = 0 if hole.has_start else min(reaches) - 1
    line = bd.Axis(line.position + line.direction * back, line.direction)
    entry = 0 if hole.is_plain or hole.counts_from_start else first_material(body, line)

    side = [(hole.radius, 0.0)]  # Each point is a radius and a depth.
    if hole.counterbore:
        wide, floor = hole.counterbore[0] / 2, entry + hole.counterbore[1]
        side = [(wide, 0), (wide, floor), (hole.radius, floor)]
    elif hole.countersink:
        wide = hole.countersink[0] / 2
        floor = entry + (wide - hole.radius) / math.tan(math.radians(hole.countersink[1] / 2))
        side = [(wide, 0)] * (entry > 0) + [(wide, entry), (hole.radius, floor)]
    bottom = entry + hole.depth if hole.depth else max(max(reaches) - back, side[-1][1]) + 1
    frame = bd.Plane(line.position, z_dir=line.direction)
    outline = [(0, 0), *side, (hole.radius, bottom), (0, bottom + hole.tip_length)]
    wire = bd.Wire.make_polygon(
        frame.origin + frame.x_dir * r + frame.z_dir * d for r, d in outline
    )
    return bd.Solid.revolve(wire, 360, line)


def hole_tools(body: Body, hole: Hole, places: Places = ORIGINAL) -> list[Body]:
    """In every place, the hole finds its depth on the body as it was before any was drilled."""
    box = body.bounding_box(optimal=False)
    corners = [bd.Vector(*at) for at in itertools.product(*zip(box.min, box.max, strict=True))]
    axis = bd.Axis(bd.Vector(*hole.point.values()), hole.way)
    lines = [bd.Axis(axis.wrapped.Transformed(place)) for place in each_once(places)]
    return [hole_tool(body, corners, hole, line) for line in lines]


def drill(body: Body, hole: Hole, places: Places = ORIGINAL) -> Body:
    return cut(body, *hole_tools(body, hole, places))
