# What the other helpers call a body, a point and a direction.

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
