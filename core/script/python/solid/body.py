# What the other helpers call a body, and the directions of the world axes.

import build123d as bd

Body = bd.Solid | bd.Compound


def heading(name: str) -> bd.Vector:
    """Returns the unit vector for a name such as "+z"."""
    return bd.Vector(*(axis == name[1] for axis in "xyz")) * (-1 if name[0] == "-" else 1)
