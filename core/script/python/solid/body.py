# Bodies, points and directions, and how bodies are rotated and combined.

from collections.abc import Callable

import build123d as bd

Body = bd.Solid | bd.Compound
Profile = bd.Face | bd.Sketch  # A sketch has one or more faces, in one plane.
Point = tuple[float, float, float]
Direction = str | Point | bd.Vector  # This is a name such as "+z", or a vector of any length.


def heading(direction: Direction) -> bd.Vector:
    """Returns the unit vector."""
    if not isinstance(direction, str):
        return bd.Vector(direction).normalized()
    sign = -1 if direction[0] == "-" else 1
    return bd.Vector(*(axis == direction[1] for axis in "xyz")) * sign


def rotate(body: Body, axis: Direction, angle_deg: float, about: Point = (0, 0, 0)) -> Body:
    return body.rotate(bd.Axis(about, heading(axis)), angle_deg)


def checked_boolean(boolean: Callable[..., Body], tools: tuple[Body, ...]) -> Body:
    """After a boolean, build123d merges the faces of one surface. That can spoil a valid solid."""
    result = boolean(*tools)
    if result.is_valid:
        return result
    with bd.SkipClean():
        return boolean(*tools)


def unite(body: Body, *others: Body) -> Body:
    return checked_boolean(body.fuse, others) if others else body


def cut(body: Body, *tools: Body) -> Body:
    return checked_boolean(body.cut, tools) if tools else body


def intersect(body: Body, *tools: Body) -> Body:
    for tool in tools:
        shared = body.intersect(tool)
        if not shared:
            raise ValueError("the intersection is empty")
        body = bd.Part(shared.solids())
    return body
