# Bodies, points and directions, and how bodies are rotated and combined.

import build123d as bd

Body = bd.Solid | bd.Compound
Point = tuple[float, float, float]
Direction = str | Point  # This is a name such as "+z", or a vector of any length.


def heading(direction: Direction) -> bd.Vector:
    """Returns the unit vector."""
    if not isinstance(direction, str):
        return bd.Vector(direction).normalized()
    sign = -1 if direction[0] == "-" else 1
    return bd.Vector(*(axis == direction[1] for axis in "xyz")) * sign


def rotate(body: Body, axis: Direction, angle_deg: float, about: Point = (0, 0, 0)) -> Body:
    return body.rotate(bd.Axis(about, heading(axis)), angle_deg)


def unite(body: Body, *others: Body) -> Body:
    return body.fuse(*others) if others else body


def cut(body: Body, *tools: Body) -> Body:
    return body.cut(*tools) if tools else body


def intersect(body: Body, *tools: Body) -> Body:
    for tool in tools:
        shared = body.intersect(tool)
        if not shared:
            raise ValueError("the intersection is empty")
        body = bd.Part(shared.solids())
    return body
